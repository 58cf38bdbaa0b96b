// Runs a program in a worker, and does for it what it cannot do itself.
import { basename, join } from "node:path";
import { Worker } from "node:worker_threads";
import { offer } from "./Channel";
import { environment } from "./Environment";
import { reportFailure } from "./Failure";
import type { Start } from "./program/Program";
import { locks } from "./services/Locks";
import { signals, wasInterrupted } from "./services/Signals";
import { terminal } from "./services/Terminal";
import { tools } from "./services/Tools";
import { webServer } from "./services/WebServer";

export type Services = typeof services;

/** The limits on nesting are set for a native stack of 8 MiB. */
const STACK_MEBIBYTES = 32;
const FLAGS = "--wasm-tiering-budget=20000000";

const services = {
  ...locks,
  ...signals,
  ...terminal,
  ...tools,
  ...webServer,
  /** As `execv`, it never returns. */
  execute: (program: string, given: string[]) =>
    new Promise<number>(() => runInWorker(basename(program), given)),
  exit: (code: number): void => process.exit(code),
};

export function runInWorker(name: string, given: string[]): void {
  const start: Start = { name, given, variables: environment(), flags: FLAGS, wasInterrupted };
  const channel = offer(services);
  new Worker(join(__dirname, "program.cjs"), {
    workerData: { start, channel },
    transferList: [channel.port],
    resourceLimits: { stackSizeMb: STACK_MEBIBYTES },
    // The program writes for itself, and setting up these streams would take longer than it does.
    stdout: true,
    stderr: true,
  }).on("error", (error) => reportFailure(name, error));
}
