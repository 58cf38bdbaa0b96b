// Loads a program's WebAssembly, and runs it on this thread.
import { closeSync, fstatSync, openSync, read, realpathSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Blocking } from "../Channel";
import { paths } from "../Paths";
import type { Services } from "../Supervisor";
import { ERRNO, orErrno } from "./Errno";
import { Memory } from "./Memory";
import { OpenFiles } from "./OpenFiles";
import { type System, systemCalls } from "./SystemCalls";

export interface Start {
  name: string;
  given: string[];
  variables: Record<string, string | undefined>;
  /** For V8, beside those that every run has. */
  flags: string;
  /** Absent where the program cannot catch an interrupt. */
  wasInterrupted?: Int32Array;
}

/** What Emscripten's loader gives. */
interface Loaded {
  ENV: Start["variables"];
  /** It changes `given`. */
  callMain(given: string[]): number;
}

/** What runtime/system/node/Launcher.h reaches: the services, and these. */
function launcherOf(start: Start, services: Blocking<Services>, files: OpenFiles): object {
  return {
    __proto__: services,
    wasInterrupted: () => !!start.wasInterrupted && Atomics.load(start.wasInterrupted, 0) !== 0,
    lockFile: (descriptor: number, waits: boolean) =>
      orErrno(() => (files.get(descriptor).lock(waits) ? 0 : ERRNO.EAGAIN)),
    realPath: (path: string) =>
      orErrno(() => paths.forProgram(realpathSync.native(paths.forSystem(path)))),
  };
}

/** `readFile` would need this thread between one part and the next. */
async function readInBackground(path: string): Promise<Buffer<ArrayBuffer>> {
  const file = openSync(path, "r");
  const { buffer } = await promisify(read)(file, {
    buffer: Buffer.allocUnsafe(fstatSync(file).size),
  });
  closeSync(file);
  return buffer;
}

export async function runProgram(
  start: Start,
  services: Blocking<Services>,
  fillRandomly: System["fillRandomly"],
): Promise<void> {
  const reading = readInBackground(join(__dirname, `${start.name}.wasm`));
  /* eslint-disable @typescript-eslint/no-require-imports -- They load while the file is read. */
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  const load = require(join(__dirname, `${start.name}.js`)) as (given: object) => Promise<Loaded>;
  /* eslint-enable */
  const bytes = await reading;
  const files = new OpenFiles(services);
  const memory = new Memory();

  function instantiateWasm(
    imports: Record<string, WebAssembly.ModuleImports>,
    receive: (instance: WebAssembly.Instance) => void,
  ): void {
    const program = join(__dirname, "..", "bin", start.name);
    const calls = systemCalls({ files, memory, services, program, fillRandomly });
    for (const module of Object.values(imports)) Object.assign(module, calls);
    // Most runs use little of the code. A flag that is set any earlier stops Node.js from using its
    // cache for its own modules.
    setFlagsFromString(`--wasm-lazy-validation ${start.flags}`);
    const code = new WebAssembly.Module(bytes);
    const instance = new WebAssembly.Instance(code, imports);
    memory.attach(instance.exports.memory as WebAssembly.Memory);
    receive(instance);
  }

  const loaded = await load({
    launcher: launcherOf(start, services, files),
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
  });
  services.exit(loaded.callMain([...start.given]));
}
