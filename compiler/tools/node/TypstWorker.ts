import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { systemFonts } from "../wasm/node/SystemFonts";
import { outcomeOf } from "../wasm/Tools";
import { loadTypst } from "../wasm/Typst";

const { files, main } = workerData as { files: Map<string, Uint8Array>; main: string };
void loadTypst((name) => readFile(join(__dirname, "typst", name)), systemFonts()).then((typeset) =>
  parentPort?.postMessage(outcomeOf(() => typeset(files, main))),
);
