// The worker in which a program runs.
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { workerData } from "node:worker_threads";
import { connect } from "../Channel";
import type { Services, Start } from "../Main";
import { paths } from "../Paths";
import { ERRNO, orErrno } from "./Errno";
import { Memory } from "./Memory";
import { OpenFiles } from "./OpenFiles";
import { systemCalls } from "./SystemCalls";

/** What Emscripten's loader gives. */
interface Loaded {
  ENV: Start["variables"];
  callMain(given: string[]): void;
}

const start = workerData as Start;
const services = connect<Services>(start.channel);
const files = new OpenFiles(services);
const memory = new Memory();

/** What runtime/system/node/Launcher.h reaches: the main thread's services, and these. */
const launcher = {
  __proto__: services,
  wasInterrupted: () => Atomics.load(start.wasInterrupted, 0) !== 0,
  lockFile: (descriptor: number, waits: boolean) =>
    orErrno(() => (files.get(descriptor).lock(waits) ? 0 : ERRNO.EAGAIN)),
  realPath: (path: string) =>
    orErrno(() => paths.forProgram(realpathSync.native(paths.forSystem(path)))),
};

function instantiateWasm(
  imports: Record<string, WebAssembly.ModuleImports>,
  receive: (instance: WebAssembly.Instance) => void,
): void {
  const program = join(__dirname, "..", "bin", start.name);
  const calls = systemCalls({ files, memory, services, program });
  for (const module of Object.values(imports)) Object.assign(module, calls);
  // Most runs are short, and use little of the code. A flag that is set any earlier stops Node.js
  // from using its cache for its own modules.
  setFlagsFromString("--wasm-lazy-validation --wasm-tiering-budget=20000000");
  const code = new WebAssembly.Module(readFileSync(join(__dirname, `${start.name}.wasm`)));
  const instance = new WebAssembly.Instance(code, imports);
  memory.attach(instance.exports.memory as WebAssembly.Memory);
  receive(instance);
}

// eslint-disable-next-line @typescript-eslint/no-require-imports -- The name is known only now.
const load = require(join(__dirname, `${start.name}.js`)) as (given: object) => Promise<Loaded>;
void load({
  launcher,
  tools: services,
  instantiateWasm,
  thisProgram: start.name,
  preRun: [
    ({ ENV }: Loaded) => {
      // Emscripten makes up a value for each of these that it is not told is unset.
      const unset = { USER: undefined, LOGNAME: undefined, HOME: undefined, LANG: undefined };
      Object.assign(ENV, unset, start.variables);
    },
  ],
  onExit: services.exit,
}).then((loaded) => loaded.callMain(start.given));
