import { parentPort, workerData } from "node:worker_threads";
import { loadGraphviz } from "../wasm/Graphviz";
import { outcomeOf } from "../wasm/Tools";

void loadGraphviz().then((layOut) =>
  parentPort?.postMessage(outcomeOf(() => layOut(workerData as string))),
);
