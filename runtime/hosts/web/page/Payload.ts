// What compiler/publish/html has put into the page.
import type { PackedBook } from "../engine/Game";
import type * as Inflate from "./Inflate";

/** The bundler's. Unlike an import, it runs a module only when that is first needed. */
declare function require(name: "./Inflate"): typeof Inflate;

/** The tags of the languages that the page holds the book in. */
export function languages(): string[] {
  const list = document.querySelector<HTMLElement>("[data-languages]");
  return list?.dataset.languages?.split(" ") ?? [];
}

function takeElement(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error("A part is missing.");
  element.remove();
  return element;
}

function bytesOf(comment: Node | null | undefined): Uint8Array<ArrayBuffer> {
  const base64 = comment?.nodeValue ?? "";
  if (Object.hasOwn(Uint8Array, "fromBase64")) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** Unlike a `Response`, this copies nothing, and does not wait for a blank page to be drawn. */
async function unpack(id: string): Promise<Uint8Array[]> {
  const packed = bytesOf(takeElement(id).firstChild);
  if (typeof DecompressionStream === "undefined") return [inflateAtOnce(packed)];
  const source = new ReadableStream<BufferSource>({
    start(stream): void {
      stream.enqueue(packed);
      stream.close();
    },
  });
  const pieces: Uint8Array[] = [];
  const sink = new WritableStream<Uint8Array>({ write: (piece) => void pieces.push(piece) });
  await source.pipeThrough(new DecompressionStream("deflate")).pipeTo(sink);
  return pieces;
}

/** The VM cannot wait for the browser's own inflater, and older browsers have none. */
function inflateAtOnce(packed: Uint8Array): Uint8Array {
  return require("./Inflate").inflate(packed);
}

function sizeOf(pieces: Uint8Array[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

/** Empties `pieces`, to free them. */
function pour(pieces: Uint8Array[], file: Uint8Array, offset: number): void {
  for (const piece of pieces.splice(0)) {
    file.set(piece, offset);
    offset += piece.length;
  }
}

export async function unpackPlayer(): Promise<BufferSource> {
  const pieces = await unpack("player");
  const player = new Uint8Array(sizeOf(pieces));
  pour(pieces, player, 0);
  return player;
}

/** Damage to the strings is found only when they are read, and then `onDamage` is told. */
export async function unpackBook(
  language: string,
  onDamage: (error: unknown) => void,
): Promise<PackedBook> {
  const suffix = language === languages()[0] ? "" : "-" + language;
  const [head, tail] = await Promise.all([unpack("head" + suffix), unpack("tail" + suffix)]);
  const strings = takeElement("strings" + suffix);
  const stringsStart = sizeOf(head);
  const tailStart = stringsStart + Number(strings.dataset.size);
  const blockSize = Number(strings.dataset.block);
  const blocks = [...strings.childNodes];
  const unpacked = new Set<number>();
  if (blocks.length !== Math.ceil((tailStart - stringsStart) / blockSize))
    throw new Error("A part is missing.");

  function unpackBlock(file: Uint8Array, index: number): void {
    try {
      file.set(inflateAtOnce(bytesOf(blocks[index])), stringsStart + index * blockSize);
      unpacked.add(index);
    } catch (error) {
      onDamage(error);
      throw error;
    }
  }

  return {
    size: tailStart + sizeOf(tail),
    unpackInto(file): void {
      pour(head, file, 0);
      pour(tail, file, tailStart);
    },
    supply(file, start, end): void {
      const from = Math.max(start, stringsStart) - stringsStart;
      const to = Math.min(end, tailStart) - stringsStart;
      if (from >= to) return;
      for (let index = Math.floor(from / blockSize); index * blockSize < to; ++index)
        if (!unpacked.has(index)) unpackBlock(file, index);
    },
  };
}

export function pictureUrl(file: string): string | undefined {
  return document.querySelector(`script[data-picture="${CSS.escape(file)}"]`)?.textContent;
}

export function licences(): string | undefined {
  return document.getElementById("licences")?.textContent;
}
