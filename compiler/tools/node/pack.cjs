// Usage: node pack.cjs PACKAGE NOTICE...
// Adds the manual, the examples and the licences to the programs in PACKAGE, and packs it beside it.
// A NOTICE is a path, in which one folder may be `*`.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { basename, dirname, join } = require("node:path");

const [folder, ...notices] = process.argv.slice(2);
const root = join(__dirname, "../../..");
const at = (path) => join(folder, path);

/** All that `ffc check` needs. A new book carries this much, for its workflow. */
const CHECKER = ["bin/ffc", "lib/ffc.js", "lib/ffc.wasm", "lib/main.cjs", "lib/program.cjs"];

function filesOf(pattern) {
  const [before, after] = pattern.split("*");
  if (after === undefined) return [pattern];
  const paths = fs.readdirSync(before).map((name) => before + name + after);
  return paths.filter((path) => fs.existsSync(path));
}

function addLicences() {
  const texts = notices.flatMap(filesOf).map((path) => {
    const name = basename(dirname(path).replace(/\/debian$/, ""));
    return `==== ${name}\n\n${fs.readFileSync(path, "utf8")}\n`;
  });
  fs.writeFileSync(at("LICENCES-OF-LIBRARIES.txt"), texts.join(""));
}

function addReading() {
  const filter = (path) => !/(\.ffb|CMakeLists\.txt|\/man)$/.test(path);
  for (const name of ["CHANGELOG.md", "LICENSE", "README.md", "docs", "examples", "stdlib"]) {
    fs.rmSync(at(name), { recursive: true, force: true });
    fs.cpSync(join(root, name), at(name), { recursive: true, filter });
  }
}

/** A book is a .ff file in examples/, or a folder there that holds a book.ff. */
function addCompiledBooks() {
  fs.mkdirSync(at("share/books"), { recursive: true });
  for (const name of fs.readdirSync(at("examples"))) {
    const source = join(at("examples"), name, name.endsWith(".ff") ? "" : "book.ff");
    const compiled = at(`share/books/${basename(name, ".ff")}.ffb`);
    if (fs.existsSync(source)) execFileSync(at("bin/ffc"), [source, "-o", compiled]);
  }
}

function pack(source) {
  const options = ["pack", "--silent", "--pack-destination", dirname(source)];
  const name = execFileSync("npm", options, { cwd: source, encoding: "utf8" }).trim();
  return join(dirname(source), name);
}

function addChecker() {
  const small = at("share/checker");
  for (const path of [...CHECKER, "LICENSE", "LICENCES-OF-LIBRARIES.txt"])
    fs.cpSync(at(path), join(small, path));
  const manifest = JSON.parse(fs.readFileSync(at("package.json"), "utf8"));
  delete manifest.bin.ffvm;
  fs.writeFileSync(join(small, "package.json"), JSON.stringify(manifest, null, 2));
  fs.renameSync(pack(small), at("share/checker.tgz"));
  fs.rmSync(small, { recursive: true });
}

fs.rmSync(at("share"), { recursive: true, force: true });
addLicences();
addReading();
addCompiledBooks();
addChecker();
pack(folder);
