// Starting a worker takes as long as checking a book, so the commands that need none go without.
import { statSync } from "node:fs";
import type { Blocking } from "./Channel";
import { environment } from "./Environment";
import { reportFailure } from "./Failure";
import { paths } from "./Paths";
import { runProgram } from "./program/Program";
import { ENDING_SIGNALS, endBy, signals } from "./services/Signals";
import { terminal } from "./services/Terminal";
import type { Services } from "./Supervisor";

/** These commands are soon over, so little of their code is worth optimising. */
const FLAGS = "--wasm-tiering-budget=200000000";

/**
 * Whether it is `ffc FILE`, `ffc FILE -o OUT` or `ffc check FILE`. They wait for nothing, and can
 * be started again, since they read no pipe and show nothing until the book is compiled.
 */
export function suitsMainThread(name: string, given: string[]): boolean {
  const [first = "", second = ""] = given;
  const isCheck = first === "check" && given.length === 2;
  const isCompile = given.length === 1 || (given.length === 3 && second === "-o");
  const source = isCheck ? second : first;
  if (name !== "ffc" || !(isCheck || isCompile) || !source.includes(".")) return false;
  try {
    return statSync(paths.forSystem(source)).isFile();
  } catch {
    return false;
  }
}

/** A signal is seen only once the program has returned, which it does after its one write. */
const services: Partial<Blocking<Services>> = {
  deferSignals(isDeferred) {
    if (isDeferred) for (const signal of ENDING_SIGNALS) process.once(signal, endBy);
  },
  endAsBrokenPipe: () => signals.endAsBrokenPipe(),
  exit: (code) => void setImmediate(() => process.exit(code)),
  sizeOfTerminal: (descriptor) => terminal.sizeOfTerminal(descriptor),
  writeToTerminal: terminal.writeToTerminal,
};

/** It only names a temporary file here, and `node:crypto` is slow to load. */
function fillRandomly(bytes: Uint8Array): void {
  bytes.set(bytes.map(() => Math.random() * 256));
}

/** False if the book needs more stack than this thread has, as thousands of terms in a sum do. */
export async function runOnMainThread(name: string, given: string[]): Promise<boolean> {
  const start = { name, given, variables: environment(), flags: FLAGS };
  try {
    await runProgram(start, services as Blocking<Services>, fillRandomly);
    return true;
  } catch (error) {
    return error instanceof RangeError ? false : reportFailure(name, error);
  }
}
