// A native Typst refuses a letter that no font has, as a rule of PDF/A. The WebAssembly build has no
// such option, and prints a font's glyph 0, the empty box. This finds that glyph in its PDF.
import { unzlibSync } from "fflate";

const STREAM = /<<\/Length (\d+)([^\n]*)\nstream\n/g;
const SHOWN_TEXT = / Tm ?([[(<].*)T[jJ]$/gm;

// A glyph is two bytes. Parentheses that pair up are not escaped, but none is a glyph's first byte.
const BYTE = String.raw`(?:\\[0-7]{3}|\\[^0-7]|[^\\])`;
const STRING = new RegExp(String.raw`\((?:(?!\))${BYTE}{2})*\)|<[0-9A-F]*>`, "g");
const WITH_GLYPH_ZERO = new RegExp(String.raw`^\((?:${BYTE}{2})*\\000\\000|^<(?:.{4})*0000`);

/** One character for each byte. */
const textOf = (bytes: Uint8Array): string => new TextDecoder("latin1").decode(bytes);

function showsGlyphZero(stream: string): boolean {
  return [...stream.matchAll(SHOWN_TEXT)].some(([, shown]) =>
    shown?.match(STRING)?.some((string) => WITH_GLYPH_ZERO.test(string)),
  );
}

/** Colour emoji are set in Type 3 fonts, whose glyph 0 is an ordinary one, and so leave a doubt. */
export function findEmptyBoxes(pdf: Uint8Array): "none" | "some" | "perhaps" {
  const text = textOf(pdf);
  for (const { 0: head, 1: length, 2: keys = "", index } of text.matchAll(STREAM)) {
    if (!keys.includes("/FlateDecode") || keys.includes("/Image")) continue;
    const start = index + head.length;
    if (showsGlyphZero(textOf(unzlibSync(pdf.subarray(start, start + Number(length))))))
      return text.includes("/Subtype/Type3") ? "perhaps" : "some";
  }
  return "none";
}
