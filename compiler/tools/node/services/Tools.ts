// Graphviz and Typst. Each use has a worker of its own, which can be ended.
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Outcome } from "../../wasm/Tools";
import { interruption } from "./Signals";

function useTool(name: string, workerData: unknown): Promise<Outcome> {
  const worker = new Worker(join(__dirname, `${name}.cjs`), { workerData });
  return new Promise<Outcome>((resolve) => {
    interruption.signal.addEventListener("abort", () => resolve({ error: "it was stopped" }));
    worker.on("message", resolve).on("error", (error: NodeJS.ErrnoException) => {
      const isMissing = error.code === "MODULE_NOT_FOUND";
      const advice = "this is the small package that checks books; install the whole one";
      resolve({ error: isMissing ? advice : error.message });
    });
  }).finally(() => void worker.terminate());
}

export const tools = {
  layOutGraph: (dot: string) => useTool("graphviz", dot),
  typeset: (files: Map<string, Uint8Array>, main: string) => useTool("typst", { files, main }),
};
