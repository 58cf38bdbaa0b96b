// Starting a worker takes as long as checking a book, so the commands that need none go without.
import type { Blocking } from "./Channel";
import { environment } from "./Environment";
import { reportFailure } from "./Failure";
import { runProgram } from "./program/Program";
import { ENDING_SIGNALS, endBy, signals } from "./services/Signals";
import { terminal } from "./services/Terminal";
import type { Services } from "./Supervisor";

/**
 * The main thread has 8 MiB of stack on every system. These commands are also soon over, so little
 * of their code is worth optimising.
 */
const FLAGS = "--stack-size=7000 --wasm-tiering-budget=200000000";

/** A plain check, and compiling, whose first word is a path where any other's is a command. */
export function neverWaits(name: string, [first = "", ...rest]: string[]): boolean {
  if (name !== "ffc") return false;
  return first === "check" ? !rest.some((word) => word.startsWith("--deep")) : /[./]/.test(first);
}

/** A signal is seen only once the program has returned, which it does after its one write. */
const services: Partial<Blocking<Services>> = {
  deferSignals(isDeferred) {
    if (isDeferred) for (const signal of ENDING_SIGNALS) process.once(signal, endBy);
  },
  endAsBrokenPipe: signals.endAsBrokenPipe,
  exit: (code) => void setImmediate(() => process.exit(code)),
  sizeOfTerminal: terminal.sizeOfTerminal,
  writeToTerminal: terminal.writeToTerminal,
};

/** It only names a temporary file here, and `node:crypto` is slow to load. */
function fillRandomly(bytes: Uint8Array): void {
  bytes.set(bytes.map(() => Math.random() * 256));
}

export function runOnMainThread(name: string, given: string[]): Promise<void> {
  const start = { name, given, variables: environment(), flags: FLAGS };
  return runProgram(start, services as Blocking<Services>, fillRandomly).catch((error) =>
    reportFailure(name, error),
  );
}
