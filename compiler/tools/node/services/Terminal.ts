// Standard input, and output to a terminal. Only Node's own streams give a Windows console UTF-8.
import { StringDecoder } from "node:string_decoder";
import { endBy } from "./Signals";

const decoders = { 1: new StringDecoder(), 2: new StringDecoder() };
let unread: Uint8Array = new Uint8Array();
let history: string[] = [];
/** What was pasted or typed ahead. The last is unfinished. */
const typedLines = [""];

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

async function editLine(prompt: string): Promise<string | undefined> {
  if (typedLines.length > 1) {
    process.stdout.write(`${prompt}${typedLines[0]}\n`);
    return typedLines.shift();
  }
  const { createInterface } = await import("node:readline");
  const editor = createInterface({ input: process.stdin, output: process.stdout, prompt, history });
  editor.prompt();
  editor.write(typedLines.pop() ?? "");
  editor.on("history", (lines) => (history = lines));
  editor.on("SIGINT", () => void endBy("SIGINT"));
  // The rest of a paste comes in the same turn.
  editor.on("line", (line) => typedLines.push(line)).once("line", () => setImmediate(close));
  function close(): void {
    typedLines.push(editor.line);
    editor.close();
  }
  await new Promise((resolve) => editor.on("close", resolve));
  if (typedLines.length === 0) process.stdout.write("\n");
  return typedLines.shift();
}

export const terminal = {
  awaitInput,
  editLine,

  /** Empty at the end. */
  async readInput(most: number): Promise<Uint8Array> {
    await awaitInput(-1);
    const bytes = Uint8Array.from(unread.subarray(0, most));
    unread = unread.subarray(most);
    return bytes;
  },

  writeToTerminal: (descriptor: 1 | 2, bytes: Uint8Array) =>
    new Promise<unknown>((resolve) => {
      const stream = descriptor === 1 ? process.stdout : process.stderr;
      stream.write(decoders[descriptor].write(Buffer.from(bytes)), resolve);
    }),

  sizeOfTerminal(descriptor: number): [rows: number, columns: number] {
    const { rows, columns } = descriptor === 2 ? process.stderr : process.stdout;
    return [rows || 0, columns || 0];
  },

  readKeysAtOnce(isRaw: boolean): void {
    process.stdin.setRawMode(isRaw);
  },
};
