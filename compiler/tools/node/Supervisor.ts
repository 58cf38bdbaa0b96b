// Starts `ffc`, `ffvm` or `ffc-studio` under Node.js, and does for it what it cannot do itself.
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { type Channel, offer } from "./Channel";
import { environmentOn } from "./Environment";
import { paths } from "./Paths";
import { locks } from "./services/Locks";
import { signals, wasInterrupted } from "./services/Signals";
import { terminal } from "./services/Terminal";
import { tools } from "./services/Tools";
import { webServer } from "./services/WebServer";

/** What program/Program.ts is given. */
export interface Start {
  name: string;
  given: string[];
  variables: Record<string, string | undefined>;
  channel: Channel;
  wasInterrupted: Int32Array;
}

export type Services = typeof services;

/** The limits on nesting are set for a native stack of 8 MiB. */
const STACK_MEBIBYTES = 32;
const CANNOT_RUN = 2;

const services = {
  ...locks,
  ...signals,
  ...terminal,
  ...tools,
  ...webServer,
  /** As `execv`, it never returns. */
  execute: (program: string, given: string[]) =>
    new Promise<number>(() => start(basename(program), given)),
  exit: (code: number) => process.exit(code),
};

function start(name: string, given: string[]): void {
  const folders = { home: homedir(), package: dirname(__dirname) };
  const variables = environmentOn(process.platform, process.env, folders);
  const workerData: Start = { name, given, variables, channel: offer(services), wasInterrupted };
  new Worker(join(__dirname, "program.cjs"), {
    workerData,
    transferList: [workerData.channel.port],
    resourceLimits: { stackSizeMb: STACK_MEBIBYTES },
    // The program writes for itself, and setting up these streams would take longer than it does.
    stdout: true,
    stderr: true,
  }).on("error", (error) => {
    console.error(`${name} has failed, through no fault of the book:`, error);
    process.exit(CANNOT_RUN);
  });
}

export function run(name: string): void {
  process.title = name;
  start(name, paths.inArguments(process.argv.slice(2), process.cwd()));
}
