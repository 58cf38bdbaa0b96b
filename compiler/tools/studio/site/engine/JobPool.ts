import type { Download } from "../Assets";
import type { Folder } from "../storage/Folder";
import { type EngineProgram, EngineWorker } from "./EngineWorker";
import { type Order, toolFor } from "./Tools";

const MAX_IDLE_WORKERS = 2;
/** Typing cancels many jobs that are nearly done, and a new worker would cost more than their end. */
const GRACE_MILLISECONDS = 400;
/** A worker never gives memory back, so one that has worked for this long is not used again. */
const LONG_JOB_MILLISECONDS = 5_000;

/** Runs each job in a worker that has no other. */
export class JobPool {
  private readonly idle: EngineWorker[];

  constructor(
    private readonly program: EngineProgram,
    private readonly folder: Folder,
  ) {
    this.idle = [this.newWorker()];
  }

  /** Gives the job's last line, once what the job wrote has been stored. */
  async run(
    order: Order,
    onProgress: (line: string) => void,
    signal?: AbortSignal,
  ): Promise<string> {
    const download = (what: string): Download => ({
      signal,
      onProgress: (part) => onProgress(JSON.stringify({ progress: `Loading ${what}`, part })),
    });
    const tool = await toolFor(order, this.folder, download);
    signal?.throwIfAborted();

    const worker = this.idle.pop() ?? this.newWorker();
    let timer: number | undefined;
    const cancel = (): void => {
      timer = setTimeout(() => worker.stop(), GRACE_MILLISECONDS);
    };
    signal?.addEventListener("abort", cancel);
    const start = performance.now();
    const { result, changes } = await worker
      .run(this.folder.files, { kind: "job", order: JSON.stringify(order), tool }, onProgress)
      .finally(() => {
        signal?.removeEventListener("abort", cancel);
        clearTimeout(timer);
      });

    const isSpent = tool?.name === "typst" || performance.now() - start > LONG_JOB_MILLISECONDS;
    if (isSpent || this.idle.length === MAX_IDLE_WORKERS) worker.stop();
    else this.idle.push(worker);
    signal?.throwIfAborted();
    if (changes.size > 0) await this.folder.write(changes);
    return result;
  }

  private newWorker(): EngineWorker {
    return new EngineWorker(this.program, this.folder.store.root);
  }
}
