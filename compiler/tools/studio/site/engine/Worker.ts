// The script of a worker that runs one engine. EngineWorker.ts is its other end.
import type * as Graphviz from "../../../wasm/Graphviz";
import type { Tools } from "../../../wasm/Tools";
import type * as Typst from "../../../wasm/Typst";
import { wordsOf } from "../../page/ui/Words";
import { Engine, type EngineFactory } from "../../wasm/Engine";
import type { Reply, Request, Results, Setup, Task, Tool } from "./Messages";
import { Mirror } from "./Mirror";

const LAST_LINE = /^\{"(result|error)":/;

const reply = (message: Reply): void => postMessage(message);

class Session {
  private readonly tools: Tools = {};

  private constructor(
    private readonly engine: Engine,
    private readonly mirror: Mirror,
  ) {}

  static async start({ module, loaderUrl, root }: Setup): Promise<Session> {
    const loader = (await import(loaderUrl)) as { default: EngineFactory };
    const engine = await Engine.start(loader.default, module);
    const mirror = new Mirror(engine.files, root);
    engine.open(root);
    return new Session(engine, mirror);
  }

  async answer({ updates, task }: Request): Promise<void> {
    this.mirror.update(updates);
    const result = await this.perform(task);
    reply({ result, changes: this.mirror.takeChanges() });
  }

  private async perform(task: Task): Promise<Results[keyof Results]> {
    if (task.kind === "call") return this.engine.call(task.name, task.body);
    if (task.kind === "picture") {
      const picture = this.engine.picture(task.path);
      return picture && new File([picture.bytes as BlobPart], task.path, { type: picture.type });
    }
    if (task.tool) await this.load(task.tool);
    let last = "";
    this.engine.job(task.order, this.tools, (line) => {
      if (LAST_LINE.test(line)) last = line;
      else reply({ progress: line });
    });
    return last;
  }

  private async load(tool: Tool): Promise<void> {
    const script: unknown = await import(tool.scriptUrl);
    if (tool.name === "graphviz") {
      this.tools.layOutGraph ??= await (script as typeof Graphviz).loadGraphviz();
      return;
    }
    const read = async (name: string): Promise<Uint8Array> =>
      new Uint8Array(await new Response(tool.assets[name]).arrayBuffer());
    const files = tool.fonts.map((path) => () => this.mirror.read(path));
    this.tools.typeset = await (script as typeof Typst).loadTypst(read, { from: "book", files });
  }
}

let session: Promise<Session> | undefined;

addEventListener("message", ({ data }: MessageEvent<Setup | Request>) => {
  const work =
    "task" in data ? session?.then((it) => it.answer(data)) : (session = Session.start(data));
  work?.catch((error: unknown) => reply({ crash: wordsOf(error) }));
});
