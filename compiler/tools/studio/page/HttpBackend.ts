// The back end of `ffc studio`. The page's own address holds the token.
import { encoded } from "./files/Paths";
import { type Backend, contact, Unreachable } from "./Server";

/** A studio that is suspended, as by Ctrl-Z, takes a save and never answers. */
const SAVE_PATIENCE_MILLISECONDS = 8_000;

async function post(name: string, order: object, init?: RequestInit): Promise<Response> {
  const request = { method: "POST", body: JSON.stringify(order), ...init };
  const timer = setTimeout(() => {
    if (name === "save") contact.send(false);
  }, SAVE_PATIENCE_MILLISECONDS);
  const response = await fetch(name, request)
    .catch(() => init?.signal?.throwIfAborted())
    .finally(() => clearTimeout(timer));
  // A studio that refuses the token is a later one on the same port.
  const isReached = response !== undefined && response.status !== 403;
  contact.send(isReached);
  if (!isReached) throw new Unreachable();
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function* linesOf(response: Response, signal?: AbortSignal): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let start = ""; reader !== undefined;) {
    const part = await reader.read().catch(() => undefined);
    signal?.throwIfAborted();
    if (part?.value === undefined) return;
    const [end = "", ...others] = part.value.split("\n");
    const lines = [start + end, ...others];
    start = lines.pop() ?? "";
    yield* lines.filter((line) => line !== "");
  }
}

export const httpBackend: Backend = {
  otherWriter: "Another program",
  call: async (name, order, init) => (await post(name, order, init)).json() as Promise<unknown>,
  async *job(order, signal) {
    yield* linesOf(await post("job", order, { signal }), signal);
  },
  pictureUrl: (path, stamp) =>
    Promise.resolve(`picture/${encoded(path)}?v=${encodeURIComponent(stamp)}`),
  player: () => WebAssembly.compileStreaming(fetch("player.wasm")),
  folderForBook: () => Promise.resolve(""),
};
