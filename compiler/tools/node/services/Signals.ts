// As runtime/system/Interrupt.h and DeferredSignals.h describe. While Node.js has no listener for a
// signal, the signal ends the process.
import { constants } from "node:os";
import { sharedFlag } from "../SharedFlag";

export const ENDING_SIGNALS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"] as const;

export const wasInterrupted = sharedFlag();
/** Aborts at a Ctrl-C that the program has caught. */
export const interruption = new AbortController();

let deferrals = 0;
let deferred: NodeJS.Signals | undefined;

function noteInterrupt(): void {
  Atomics.store(wasInterrupted, 0, 1);
  interruption.abort();
}

function defer(signal: NodeJS.Signals): void {
  deferred = signal;
}

export function endBy(signal: NodeJS.Signals): never {
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
  // The first process of a container is not ended by its own signal.
  process.exit(128 + constants.signals[signal]);
}

export const signals = {
  endAsInterrupted: () => endBy("SIGINT"),

  endAsBrokenPipe(): void {
    if (process.platform === "win32") process.exit(1);
    // Once it has had a listener, it is no longer ignored.
    process.on("SIGPIPE", defer);
    endBy("SIGPIPE");
  },

  catchInterrupt(isCaught: boolean): void {
    if (isCaught) process.once("SIGINT", noteInterrupt);
    else process.off("SIGINT", noteInterrupt);
  },

  deferSignals(isDeferred: boolean): void {
    deferrals += isDeferred ? 1 : -1;
    for (const signal of ENDING_SIGNALS) process[isDeferred ? "on" : "off"](signal, defer);
    if (deferrals === 0 && deferred) endBy(deferred);
  },

  endWithParent(): void {
    process.on("disconnect", () => endBy("SIGTERM"));
  },
};
