import { XzReadableStream } from "xz-decompress";
import type { Manifest } from "./Manifest";
import { SiteCache } from "./offline/Cache";

export const manifest = JSON.parse(
  document.getElementById("manifest")?.textContent ?? "",
) as Manifest;

export const cache = new SiteCache(manifest, new URL(".", location.href).href);

export interface Download {
  signal?: AbortSignal;
  /** Takes the part that has come, from 0 to 1. */
  onProgress?: (part: number) => void;
}

/** Gives a file that has been downloaded, by its name. */
export type Downloaded = (name: string) => ArrayBuffer;

function lookUp<Value>(table: Record<string, Value>, name: string): Value {
  const value = table[name];
  if (value === undefined) throw new Error(`The site has no \`${name}\`.`);
  return value;
}

async function filesOf(
  name: string,
  signal: AbortSignal | undefined,
  onBytes: (count: number) => void,
): Promise<[string, ArrayBuffer][]> {
  const { url, size, parts } = lookUp(manifest.assets, name);
  const { ok, body } = await fetch(url, { signal });
  if (!ok || !body) throw new Error(`The host has no ${url}.`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      onBytes(chunk.length);
      output.enqueue(chunk);
    },
  });
  const sent = await new Response(body.pipeThrough(counter)).blob();
  if (sent.size !== size) throw new Error(`The host has another ${url}.`);
  cache.offer(url, sent).catch(() => undefined);
  if (!parts) return [[name, await sent.arrayBuffer()]];

  const bytes = await new Response(new XzReadableStream(sent.stream())).arrayBuffer();
  let end = 0;
  return parts.map(([part, length]) => [part, bytes.slice(end, (end += length))]);
}

export async function fetchAssets(
  names: string[],
  { signal, onProgress }: Download = {},
): Promise<Downloaded> {
  const total = names.reduce((sum, name) => sum + lookUp(manifest.assets, name).size, 0);
  let received = 0;
  const onBytes = (count: number): void => onProgress?.((received += count) / total);
  try {
    const fetching = names.map((name) => filesOf(name, signal, onBytes));
    const files = Object.fromEntries((await Promise.all(fetching)).flat());
    return (name) => lookUp(files, name);
  } catch (cause) {
    signal?.throwIfAborted();
    const advice = "Check that you are online. If you are, reload the page; your books are safe.";
    throw new Error(`A part of the studio could not be downloaded. ${advice}`, { cause });
  }
}
