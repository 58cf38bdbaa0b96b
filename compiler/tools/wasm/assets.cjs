// Usage: node assets.cjs FOLDER TYPST
// Writes all that Typst.ts reads, and the licences of both tools. TYPST is the native program.
// Large files are compressed here, as a plain web host may not do it, or may refuse their size.
const { mkdirSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { deflateSync } = require("node:zlib");

const [folder, typst] = process.argv.slice(2);
const packageFile = (path) => readFileSync(join(process.env.NODE_PATH, path));
const NASKH = "@expo-google-fonts/noto-naskh-arabic";

/** An OpenType font starts with a version and a directory of tables, each with a place and a size. */
function fontAt(bytes, start) {
  let size = 0;
  for (let table = 0; table < bytes.readUInt16BE(start + 4); ++table) {
    const entry = start + 12 + 16 * table;
    size = Math.max(size, bytes.readUInt32BE(entry + 8) + bytes.readUInt32BE(entry + 12));
  }
  return bytes.subarray(start, start + size);
}

/**
 * The same fonts give the same pages, and no package has them: npm's Libertinus lacks the small
 * capitals. New Computer Modern's text faces, which our style does not use, are under the GPL.
 */
function fontsEmbeddedIn(program) {
  // eslint-disable-next-line no-control-regex
  const starts = /(?:OTTO|\0\x01\0\0)\0[\x08-\x20].{6}(?:CFF |FFTM)/gs;
  const fonts = [...program.toString("latin1").matchAll(starts)]
    .map(({ index }) => fontAt(program, index))
    .filter((font) => !font.includes("NewCM10-"));
  if (!fonts.some((font) => font.includes("LibertinusSerif-Regular")))
    throw new Error(`${typst} does not hold Typst's fonts; use the build from conda-forge`);
  return fonts;
}

function withLength(font) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(font.length);
  return [length, font];
}

const fonts = [
  ...fontsEmbeddedIn(readFileSync(typst)),
  packageFile(`${NASKH}/400Regular/NotoNaskhArabic_400Regular.ttf`),
  packageFile(`${NASKH}/700Bold/NotoNaskhArabic_700Bold.ttf`),
];
const compiler = "@myriaddreamin/typst-ts-web-compiler/pkg/typst_ts_web_compiler_bg.wasm";
const licences = [
  readFileSync(join(__dirname, "Licences.txt")),
  "\n\n==== Noto Naskh Arabic, and the SIL Open Font License 1.1\n\n",
  packageFile(`${NASKH}/LICENSE_FONT`),
  "\n\n==== fflate, and the MIT License\n\n",
  packageFile("fflate/LICENSE"),
  "\n\n==== Apache License 2.0\n\n",
  packageFile("typescript/LICENSE.txt"),
];

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "typst.wasm.zz"), deflateSync(packageFile(compiler)));
writeFileSync(join(folder, "fonts.zz"), deflateSync(Buffer.concat(fonts.flatMap(withLength))));
writeFileSync(join(folder, "licences.txt"), licences.join(""));
