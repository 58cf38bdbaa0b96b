// What compiler/publish/page has put into the page.

export async function unpack(id: "player" | "book"): Promise<Uint8Array<ArrayBuffer>> {
  const element = document.getElementById(id);
  const binary = atob(element?.firstChild?.nodeValue ?? "");
  element?.remove();
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < packed.length; ++index) packed[index] = binary.charCodeAt(index);

  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  const [bytes] = await Promise.all([
    new Response(inflater.readable).arrayBuffer(),
    writer.write(packed),
    writer.close(),
  ]);
  return new Uint8Array(bytes);
}

export function pictureUrl(file: string): string | undefined {
  return document.querySelector(`script[data-picture="${CSS.escape(file)}"]`)?.textContent;
}
