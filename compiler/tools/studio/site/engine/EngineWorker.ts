import type { Changes, Snapshot, StoredFile } from "../storage/Store";
import type { Reply, Request, Results, Setup, Task } from "./Messages";

/** studio.wasm, and the scripts that run it. */
export interface EngineProgram extends Omit<Setup, "root"> {
  /** Of a blob, since only such a worker is bound by the page's security policy. */
  workerUrl: string;
}

export class EngineStopped extends Error {
  constructor(reason: string) {
    super(`the compiler stopped (${reason})`);
  }
}

interface Answer<Result> {
  result: Result;
  changes: Changes;
}

/** An engine in a worker. It takes one task at a time, and starts afresh after it has stopped. */
export class EngineWorker {
  private worker?: Worker;
  /** What the worker has, by path. Null is for a file that it has changed itself. */
  private sent = new Map<string, StoredFile | null>();
  private onReply?: (reply: Reply) => void;

  constructor(
    private readonly program: EngineProgram,
    private readonly root: string,
  ) {
    this.start();
  }

  /** Does the task on these files, and gives what it would change. It throws EngineStopped. */
  run<Kind extends Task["kind"]>(
    files: Snapshot,
    task: Task & { kind: Kind },
    onProgress?: (line: string) => void,
  ): Promise<Answer<Results[Kind]>> {
    const worker = this.worker ?? this.start();
    worker.postMessage({ updates: this.updatesTo(files), task } satisfies Request);
    return new Promise((resolve, reject) => {
      this.onReply = (reply) => {
        if ("progress" in reply) {
          onProgress?.(reply.progress);
        } else if ("crash" in reply) {
          reject(new EngineStopped(reply.crash));
        } else {
          for (const path of reply.changes.keys()) this.sent.set(path, null);
          resolve(reply as Answer<Results[Kind]>);
        }
      };
    });
  }

  stop(reason = "cancelled"): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.sent.clear();
    this.onReply?.({ crash: reason });
  }

  private start(): Worker {
    const { workerUrl, ...setup } = this.program;
    const worker = new Worker(workerUrl);
    const receive = (reply: Reply): void => {
      if (worker !== this.worker) return;
      if ("crash" in reply) this.stop(reply.crash);
      else this.onReply?.(reply);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
    worker.onerror = ({ message }) => receive({ crash: message });
    worker.postMessage({ ...setup, root: this.root } satisfies Setup);
    return (this.worker = worker);
  }

  private updatesTo(files: Snapshot): Request["updates"] {
    const updates: Request["updates"] = new Map();
    for (const path of this.sent.keys()) if (!files.has(path)) updates.set(path, null);
    for (const [path, file] of files)
      if (this.sent.get(path) !== file) updates.set(path, file.blob);
    this.sent = new Map(files);
    return updates;
  }
}
