// Standard input, and output to a terminal. Only Node's own streams give a Windows console UTF-8.
import { StringDecoder } from "node:string_decoder";
import { endBy } from "./Signals";

const decoders = { 1: new StringDecoder(), 2: new StringDecoder() };
let unread: Uint8Array = new Uint8Array();
/** The editor adds to it. */
const history: string[] = [];

/** Whether there is input, or its end, within the time. A negative time is for ever. */
function awaitInput(milliseconds: number): Promise<boolean> {
  const input = process.stdin;
  if (unread.length > 0 || input.readableEnded || input.destroyed) return Promise.resolve(true);
  return new Promise((resolve) => {
    const timer = milliseconds < 0 ? undefined : setTimeout(finish, milliseconds, false);
    function finish(isReady: boolean): void {
      clearTimeout(timer);
      input.off("data", take).off("end", take).off("error", fail).pause();
      resolve(isReady);
    }
    function take(bytes?: Uint8Array): void {
      unread = bytes ?? unread;
      finish(true);
    }
    function fail(): void {
      finish(true);
    }
    input.on("data", take).on("end", take).on("error", fail).resume();
  });
}

/** Empty at the end. */
async function readInput(most: number): Promise<Uint8Array> {
  await awaitInput(-1);
  const bytes = Uint8Array.from(unread.subarray(0, most));
  unread = unread.subarray(most);
  return bytes;
}

function readKeysAtOnce(isRaw: boolean): void {
  process.stdin.setRawMode(isRaw);
}

/** The editor gets a byte at a time, so that it leaves the rest of a paste for the next line. */
async function editLine(prompt: string): Promise<string | undefined> {
  const { createInterface } = await import("node:readline");
  const { PassThrough } = await import("node:stream");
  const input = Object.assign(new PassThrough(), { setRawMode: readKeysAtOnce });
  const editor = createInterface({ input, output: process.stdout, prompt, history });
  const reply: { line?: string; isOver?: true } = {};
  editor.on("line", (line) => Object.assign(reply, { line, isOver: true }));
  editor.on("close", () => (reply.isOver = true));
  editor.on("SIGINT", () => {
    readKeysAtOnce(false);
    endBy("SIGINT");
  });
  editor.prompt();
  while (!reply.isOver) {
    const byte = await readInput(1);
    if (byte.length === 0) break;
    input.emit("data", byte);
  }
  editor.close();
  if (reply.line === undefined) process.stdout.write("\n");
  return reply.line;
}

export const terminal = {
  awaitInput,
  editLine,
  readInput,
  readKeysAtOnce,

  writeToTerminal: (descriptor: 1 | 2, bytes: Uint8Array) =>
    new Promise<unknown>((resolve) => {
      const stream = descriptor === 1 ? process.stdout : process.stderr;
      stream.write(decoders[descriptor].write(Buffer.from(bytes)), resolve);
    }),

  sizeOfTerminal(descriptor: number): [rows: number, columns: number] {
    const { rows, columns } = descriptor === 2 ? process.stderr : process.stdout;
    return [rows || 0, columns || 0];
  },
};
