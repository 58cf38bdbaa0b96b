// The studio's C++ in a browser's worker: see Engine.cpp. Its files are in memory.
import { outcomeOf, type Tools } from "../../wasm/Tools";

/** The part of Emscripten's file system that a host needs. Each throws if it fails. */
export interface FileSystem {
  writeFile(path: string, bytes: Uint8Array | string): void;
  readFile(path: string): Uint8Array;
  mkdirTree(path: string): void;
  /** With `.` and `..`. */
  readdir(path: string): string[];
  stat(path: string): { mode: number; size: number; ino: number; mtime: Date; ctime: Date };
  isDir(mode: number): boolean;
  lookupPath(path: string): { node: object };
  unlink(path: string): void;
  rmdir(path: string): void;
  rename(from: string, to: string): void;
  utime(path: string, accessed: number, modified: number): void;
}

export interface Picture {
  type: string;
  bytes: Uint8Array;
}

interface Folder {
  call(name: string, body: string): string;
  picture(path: string): Picture | undefined;
  job(order: string, onLine: (line: string) => void): void;
  delete(): void;
}

interface Loaded {
  FS: FileSystem;
  Engine: new (folder: string, book: string) => Folder;
  tools: object;
}

/** The default export of studio.mjs. */
export type EngineFactory = (settings: object) => Promise<Loaded>;

function missing(): never {
  throw new Error("this job was started without the tool that it needs");
}

export class Engine {
  private folder?: Folder;

  private constructor(private readonly loaded: Loaded) {}

  static async start(create: EngineFactory, module: WebAssembly.Module): Promise<Engine> {
    const loaded = await new Promise<Loaded>((resolve, reject) => {
      const instantiateWasm = (
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance) => void,
      ): void => void WebAssembly.instantiate(module, imports).then(receive, reject);
      // A worker gets no signals.
      const launcher = { deferSignals: () => undefined };
      create({ instantiateWasm, launcher }).then(resolve, reject);
    });
    return new Engine(loaded);
  }

  get files(): FileSystem {
    return this.loaded.FS;
  }

  /** As `ffc studio` does. The folder's path is absolute, and the book's starts from it. */
  open(folder: string, book = ""): void {
    this.folder?.delete();
    this.folder = new this.loaded.Engine(folder, book);
  }

  /** One of the `Calls` of page/Server.ts, as JSON. */
  call(name: string, body: string): string {
    return this.opened().call(name, body);
  }

  picture(path: string): Picture | undefined {
    return this.opened().picture(path);
  }

  /** Returns when the job is done. To cancel it, end the worker. */
  job(order: string, tools: Tools, onLine: (line: string) => void): void {
    const { layOutGraph = missing, typeset = missing } = tools;
    this.loaded.tools = {
      layOutGraph: (dot: string) => outcomeOf(() => layOutGraph(dot)),
      typeset: (files: Map<string, Uint8Array>, main: string) =>
        outcomeOf(() => typeset(files, main)),
    };
    this.opened().job(order, onLine);
  }

  private opened(): Folder {
    if (!this.folder) throw new Error("no folder is open");
    return this.folder;
  }
}
