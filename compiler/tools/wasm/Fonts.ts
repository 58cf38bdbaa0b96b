import {
  type TypstCompilerBuilder,
  TypstFontResolverBuilder,
} from "@myriaddreamin/typst-ts-web-compiler";

/** Reads a font file. It is called again if the book uses the font, so that no other is kept. */
export type FontReader = () => Uint8Array;

export const FONT_FILE = /\.(otf|ttf|otc|ttc)$/i;

/** Typst's description of a font file. */
interface FontFile {
  /** For each face, the lengths of the runs of code points that it lacks and has, by turns. */
  info: { coverage: number[] }[];
}

/** The fonts in an asset, where each follows its length. */
export function* fontsIn(asset: Uint8Array): Generator<FontReader> {
  const view = new DataView(asset.buffer, asset.byteOffset);
  for (let start = 0; start < asset.length;) {
    const font = asset.subarray(start + 4, start + 4 + view.getUint32(start));
    yield () => font;
    start += 4 + font.length;
  }
}

function covers(coverage: number[], code: number): boolean {
  let end = 0;
  const run = coverage.findIndex((length) => code < (end += length));
  return run % 2 === 1;
}

/** Gives the fonts to Typst, and returns a test of whether any of them has a letter. */
export async function addFonts(
  builder: TypstCompilerBuilder,
  fonts: FontReader[],
): Promise<(letter: string) => boolean> {
  const describer = new TypstFontResolverBuilder();
  const coverages: number[][] = [];
  for (const read of fonts) {
    const file = describer.get_font_info(read()) as FontFile;
    coverages.push(...file.info.map((face) => face.coverage));
    await builder.add_lazy_font(file, read);
  }
  describer.free();
  return (letter) => coverages.some((coverage) => covers(coverage, letter.codePointAt(0) ?? 0));
}
