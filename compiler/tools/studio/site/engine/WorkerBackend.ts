import { dataUrlOf } from "../../page/files/Uploads";
import type { Backend } from "../../page/Server";
import { BrowserStore } from "../storage/BrowserStore";
import type { Folder } from "../storage/Folder";
import { type EngineProgram, EngineStopped, EngineWorker } from "./EngineWorker";
import { JobPool } from "./JobPool";

/** A drawing can hold scripts. Opened from a `data:` address, they cannot reach the books. */
function addressOf(picture: File): Promise<string> {
  if (picture.type.includes("svg")) return dataUrlOf(picture);
  return Promise.resolve(URL.createObjectURL(picture));
}

/**
 * The site's back end. Files, the language service and each job have an engine of their own, so a
 * save never waits for the compiler. A call is answered only once what it changed has been stored.
 */
export class WorkerBackend implements Backend {
  private readonly files: EngineWorker;
  private readonly language: EngineWorker;
  private readonly jobs: JobPool;
  private readonly pictures = new Map<string, { stamp: string; url: string }>();

  constructor(
    program: EngineProgram,
    private readonly playerModule: WebAssembly.Module,
    private readonly folder: Folder,
  ) {
    this.files = new EngineWorker(program, folder.store.root);
    this.jobs = new JobPool(program, folder);
    this.language = new EngineWorker(program, folder.store.root);
  }

  get otherWriter(): Backend["otherWriter"] {
    return this.folder.store instanceof BrowserStore ? "Another tab" : "Another program";
  }

  async call(name: string, order: object): Promise<unknown> {
    const task = { kind: "call", name, body: JSON.stringify(order) } as const;
    // The language client sends one batch at a time.
    const answer =
      name === "language"
        ? (await this.language.run(this.folder.files, task)).result
        : await this.folder.transact((files) => this.files.run(files, task));
    return JSON.parse(answer);
  }

  async *job(order: object, signal?: AbortSignal): AsyncGenerator<string> {
    const lines: string[] = [];
    let wake = (): void => undefined;
    const add = (line: string): void => {
      lines.push(line);
      wake();
    };
    const end = this.jobs.run(order, add, signal).catch((error: unknown) => {
      // The page explains a job that ends with no last line.
      if (error instanceof EngineStopped) return "";
      throw error;
    });
    const onAbort = (): void => wake();
    signal?.addEventListener("abort", onAbort);
    try {
      for (;;) {
        const woken = new Promise<undefined>((resolve) => (wake = () => resolve(undefined)));
        const last = await Promise.race([end, lines.length > 0 ? undefined : woken]);
        signal?.throwIfAborted();
        yield* lines.splice(0);
        if (last) yield last;
        if (last !== undefined) return;
      }
    } finally {
      signal?.removeEventListener("abort", onAbort);
    }
  }

  async pictureUrl(path: string, stamp: string): Promise<string> {
    const known = this.pictures.get(path);
    if (known?.stamp === stamp) return known.url;
    const picture = await this.folder.transact((files) =>
      this.files.run(files, { kind: "picture", path }),
    );
    const url = picture ? await addressOf(picture) : "";
    if (known) URL.revokeObjectURL(known.url);
    this.pictures.set(path, { stamp, url });
    return url;
  }

  player(): Promise<WebAssembly.Module> {
    return Promise.resolve(this.playerModule);
  }

  /** In the browser each book has a folder, which is what is zipped or deleted. */
  async folderForBook(title: string): Promise<string> {
    if (!(this.folder.store instanceof BrowserStore)) return "";
    await this.folder.refresh();
    return this.folder.freeSubfolder(title);
  }
}
