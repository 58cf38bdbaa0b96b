// Graphviz and Typst as WebAssembly, held to the native programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { program, root, run, scratchFolder } from "./Harness.mjs";

const require = createRequire(import.meta.url);
const source = join(root, "compiler/tools/wasm");
const scratch = scratchFolder();
const assets = join(scratch, "assets");
const newFolder = () => mkdtempSync(join(scratch, "book-"));
const output = (command, args, input) => execFileSync(command, args, { input, encoding: "utf8" });

const typst = existsSync(program("typst")) ? program("typst") : output("which", ["typst"]).trim();
output(process.execPath, [join(source, "assets.cjs"), assets, typst]);
require("esbuild").buildSync({
  stdin: {
    contents: ["Graphviz", "Typst", "node/SystemFonts"]
      .map((n) => `export * from "./${n}";`)
      .join(""),
    resolveDir: source,
  },
  outfile: join(assets, "tools.cjs"),
  bundle: true,
  platform: "node",
  nodePaths: [process.env.NODE_PATH],
});
const { loadGraphviz, loadTypst, systemFonts } = require(join(assets, "tools.cjs"));
const read = (name) => readFile(join(assets, name));

// The site's security policy lets no text be run as code.
globalThis.Function = new Proxy(Function, { construct: () => assert.fail("new Function") });
const typeset = await loadTypst(read);

// A copy, since printing a book writes its numbers beside it.
const BOOK = join(scratchFolder(), "book.ff");
cpSync(join(root, "examples/tucking-in"), dirname(BOOK), { recursive: true });
const JAPANESE = "日本語";

/** The files of a book's Typst source, of which "book.typ" is the main one. */
function projectOf(book) {
  const folder = newFolder();
  run("ffc", ["export", book, "--to", "typst", "-o", join(folder, "book.typ")]);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

function projectWith(prose, restyle = (style) => style) {
  const book = join(newFolder(), "book.ff");
  writeFileSync(book, `== end\n${prose}\n~ win\n`);
  const files = projectOf(book);
  return files.set("book.style.typ", Buffer.from(restyle(String(files.get("book.style.typ")))));
}

const fontsOf = (pdf) => output("pdffonts", ["-"], pdf);
const placedWords = (pdf) => output("pdftotext", ["-bbox", "-", "-"], pdf).match(/<word .*/g);

test("a map has the sections and links that the native Graphviz draws", async () => {
  const exported = (format) => {
    run("ffc", ["export", BOOK, "--to", format, "-o", join(assets, `map.${format}`)]);
    return readFileSync(join(assets, `map.${format}`), "utf8");
  };
  const titlesOf = (svg) => svg.match(/<title>.*?<\/title>/g).sort();
  const layOut = await loadGraphviz();
  const dot = exported("dot");
  const svg = layOut(dot);
  assert.deepEqual(titlesOf(svg), titlesOf(exported("svg")));
  assert.throws(() => layOut("digraph {"), /Graphviz could not lay out the map: syntax error/);
  assert.equal(layOut(dot), svg);
});

test("a map's labels are measured in the font that shows them", async () => {
  const layOut = await loadGraphviz();
  run("ffc", ["export", BOOK, "--to", "dot", "-o", join(assets, "fonts.dot")]);
  const dot = readFileSync(join(assets, "fonts.dot"), "utf8");
  const sizeOf = (svg) => /viewBox="[^"]*"/.exec(svg)[0];
  const sizeIn = (font) => sizeOf(layOut(dot.replace(/fontname="[^"]*"/g, `fontname=${font}`)));
  const svg = layOut(dot);
  assert.equal(sizeOf(svg), sizeIn("Arial"));
  assert.notEqual(sizeOf(svg), sizeIn("Times"));
  assert.deepEqual(
    new Set(svg.match(/font-family="[^"]*"/g)),
    new Set(['font-family="Arial,sans-serif"']),
  );
});

test("every word of a PDF stands where the native Typst puts it", () => {
  const native = join(assets, "native.pdf");
  run("ffc", ["export", BOOK, "--to", "pdf", "-o", native]);
  const words = placedWords(typeset(projectOf(BOOK), "book.typ"));
  assert.ok(words.length > 500);
  assert.deepEqual(words, placedWords(readFileSync(native)));
});

test("the same source gives the same bytes, whatever the time", (t) => {
  const files = projectWith("Zażółć gęślą jaźń.");
  const first = typeset(files, "book.typ");
  t.mock.timers.enable({ apis: ["Date"], now: Date.UTC(2040, 0) });
  assert.deepEqual(typeset(files, "book.typ"), first);
});

test("Greek, Cyrillic, Hebrew, Arabic and symbols need no other font", () => {
  const pdf = typeset(projectWith("Ωμέγα Жук שלום مرحبا ★ ⚔ ⟹ non\u2011stop"), "book.typ");
  assert.match(fontsOf(pdf), /NotoNaskhArabic/);
});

test("a letter that no font has is named, and never printed as a box", () => {
  // Enough different letters that the box comes after codes of every spelling.
  const latin = String.fromCodePoint(...Array.from({ length: 300 }, (_, at) => 0xc0 + at));
  const letters = latin.replace(/.{5}/gu, "$& ");
  assert.ok(typeset(projectWith(letters), "book.typ"));
  for (const prose of [JAPANESE, `${letters.trim()}${JAPANESE[0]}`]) {
    assert.throws(
      () => typeset(projectWith(prose), "book.typ"),
      /no font here has the book's letter `"日"`; .* add the font's `.ttf` or `.otf` file/,
    );
  }
  const drawn = projectWith("Plain.", (style) => `${style}\n#let story() = [\\u{f0000}]`);
  assert.throws(() => typeset(drawn, "book.typ"), /no font here has all of the book's letters/);
});

test("a fault in the style is placed as the native Typst places it", () => {
  const files = projectWith("Plain.", (style) => `\n#oops\n${style}`);
  assert.throws(() => typeset(files, "book.typ"), {
    message: "Typst could not set the book: book.style.typ:2:1: error: unknown variable: oops",
  });
});

test("a style can read no other file, and no package", () => {
  const settingWith = (line) => () =>
    typeset(
      projectWith("Plain.", (style) => `${line}\n${style}`),
      "book.typ",
    );
  assert.throws(settingWith('#read("notes.txt")'), /style.typ:1:6: error: failed to load file/);
  assert.throws(
    settingWith('#import "@local/frames:1.0.0"'),
    /style.typ:1:8: error: package not found/,
  );
});

test("a font that the style names must be given, and may be the computer's", async () => {
  const inDejaVu = (style) => style.replace("Libertinus Serif", "DejaVu Serif");
  const files = projectWith("Plain.", inDejaVu);
  assert.throws(
    () => typeset(files, "book.typ"),
    /names the font `dejavu serif`, which is not here/,
  );

  const { from, files: fonts } = systemFonts();
  const damaged = () => Buffer.from("not a font");
  const withSystemFonts = await loadTypst(read, { from, files: [damaged, ...fonts] });
  assert.match(fontsOf(withSystemFonts(files, "book.typ")), /DejaVuSerif/);
  assert.throws(
    () => withSystemFonts(projectWith("\u{f0000}"), "book.typ"),
    /no font on this computer has the book's letter `"\\u\{f0000\}"`; install one/,
  );
});
