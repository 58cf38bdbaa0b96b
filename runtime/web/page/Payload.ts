// What compiler/publish/page has put into the page.

function inflate(id: "player" | "book"): ReadableStream<Uint8Array> {
  const element = document.getElementById(id);
  const packed = Uint8Array.fromBase64(element?.firstChild?.nodeValue ?? "");
  element?.remove();
  const source = new ReadableStream<BufferSource>({
    start(stream): void {
      stream.enqueue(packed);
      stream.close();
    },
  });
  return source.pipeThrough(new DecompressionStream("deflate"));
}

export function unpackPlayer(): Promise<ArrayBuffer> {
  return new Response(inflate("player")).arrayBuffer();
}

/** In pieces, since joining them would copy a large book once more. */
export async function unpackBook(): Promise<Uint8Array[]> {
  const pieces: Uint8Array[] = [];
  await inflate("book").pipeTo(new WritableStream({ write: (piece) => void pieces.push(piece) }));
  return pieces;
}

export function pictureUrl(file: string): string | undefined {
  return document.querySelector(`script[data-picture="${CSS.escape(file)}"]`)?.textContent;
}
