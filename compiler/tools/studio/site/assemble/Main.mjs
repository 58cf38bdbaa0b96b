// Usage: node Main.mjs ENGINE PLAYER PACKAGE SITE
// Makes the folder SITE. ENGINE is the folder of studio.mjs and studio.wasm, PLAYER is player.wasm,
// and PACKAGE is the npm package's folder, which has Typst and the licences of the engine's libraries.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { examples } from "./Examples.mjs";
import { manualFiles } from "./Manual.mjs";
import { require, root } from "./Packages.mjs";
import { filled } from "./Text.mjs";

const SOURCES = join(root, "compiler/tools/studio/site");
const SERVICE_WORKER = "service-worker.js";
/** These are downloaded when they are first needed, or later for use offline. */
const LATE_ASSETS = ["graphviz", "typst", "typst.wasm.zz", "fonts.zz"];
/** WebAssembly is not aligned, so the position of a byte says nothing about it. */
const XZ_OPTIONS = ["--threads=1", "--check=crc32", "--lzma2=dict=16MiB,lc=4,pb=0"];

const [engine, player, npmPackage, site] = process.argv.slice(2);
if (!site) throw new Error("usage: node Main.mjs ENGINE PLAYER PACKAGE SITE");
const tools = join(npmPackage, "lib/typst");

/** Contents by path. */
const files = new Map();
/** As Manifest.ts has them. */
const assets = {};
/** The folders of the npm packages that have been bundled. */
const packages = new Set();

function hashOf(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 12);
}

function bundle(entry, options = {}) {
  const { outputFiles, metafile } = require("esbuild").buildSync({
    entryPoints: [join(SOURCES, entry)],
    absWorkingDir: root,
    nodePaths: [process.env.NODE_PATH],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    target: "es2022",
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const [folder] = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input) ?? [];
    if (folder) packages.add(join(root, folder));
  }
  return outputFiles[0].contents;
}

/** Gives its address. */
function addAsset(name, bytes) {
  const { name: stem, ext } = parse(name);
  // Some hosts refuse an extension that they do not know.
  const url = `assets/${stem}-${hashOf(bytes)}${ext === ".zz" ? ".bin" : ext}`;
  files.set(url, bytes);
  assets[name] = { url, size: bytes.length };
  return url;
}

/** Takes contents by name. Compressing is slow, so it is not done again for the same ones. */
function addCompressed(name, contents) {
  const input = Buffer.concat(Object.values(contents));
  const url = `assets/${name}-${hashOf(input)}.bin`;
  const bytes = existsSync(join(site, url))
    ? readFileSync(join(site, url))
    : execFileSync("xz", XZ_OPTIONS, { input, maxBuffer: Infinity });
  const parts = Object.entries(contents).map(([part, { length }]) => [part, length]);
  files.set(url, bytes);
  assets[name] = { url, size: bytes.length, parts };
}

function addPrograms() {
  // The engine holds a copy of the player, for exported pages. Together, that is sent only once.
  addCompressed("studio", {
    "studio.wasm": readFileSync(join(engine, "studio.wasm")),
    "player.wasm": readFileSync(player),
    "studio.mjs": readFileSync(join(engine, "studio.mjs")),
    "page.js": bundle("Main.ts", { format: "esm" }),
    "worker.js": bundle("engine/Worker.ts"),
  });
  addCompressed("graphviz", { "graphviz.js": bundle("../../wasm/Graphviz.ts", { format: "esm" }) });
  addCompressed("typst", { "typst.js": bundle("../../wasm/Typst.ts", { format: "esm" }) });
  for (const name of ["typst.wasm.zz", "fonts.zz"]) addAsset(name, readFileSync(join(tools, name)));
}

function addManual(icon) {
  for (const [path, contents] of manualFiles()) files.set(`manual/${path}`, contents);
  files.set("manual/manual.css", bundle("manual/Manual.css"));
  files.set("manual/manual.js", bundle("manual/Manual.ts"));
  files.set("manual/icon.svg", icon);
}

function licences() {
  const ofPackages = [...packages].sort().flatMap((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const title = `==== ${folder.split("node_modules/").at(-1)}`;
    const { license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const notice = [`${license} License`, author?.name ?? author].filter(Boolean).join(", by ");
    return [title, file ? readFileSync(join(folder, file), "utf8") : notice];
  });
  const texts = [
    join(root, "LICENSE"),
    join(root, "runtime/hosts/web/page/Licences.txt"),
    join(npmPackage, "LICENCES-OF-LIBRARIES.txt"),
    join(tools, "licences.txt"),
  ].map((file) => readFileSync(file, "utf8"));
  // A plain host does not say what a text file's encoding is.
  return `\uFEFF${[...texts, ...ofPackages].join("\n\n")}`;
}

function manifestOf(books, template) {
  const late = LATE_ASSETS.map((name) => assets[name].url);
  const essentials = Object.values(assets)
    .map(({ url }) => url)
    .filter((url) => !late.includes(url));
  const pages = [...files.keys()].filter((path) => !path.startsWith("assets/"));
  const [graphviz, ...typst] = late;
  return {
    version: hashOf(template, bundle("offline/ServiceWorker.ts"), ...files.values()),
    assets,
    examples: books,
    essentials,
    extras: [graphviz, ...pages.map((path) => path.replace(/index\.html$/, "")), ...typst],
  };
}

function write() {
  if (existsSync(site) && readdirSync(site).length > 0 && !existsSync(join(site, SERVICE_WORKER)))
    throw new Error(`${site} holds something other than an earlier site; name another folder`);
  rmSync(site, { recursive: true, force: true });
  for (const [path, contents] of files) {
    mkdirSync(dirname(join(site, path)), { recursive: true });
    writeFileSync(join(site, path), contents);
  }
}

const icon = readFileSync(join(SOURCES, "Icon.svg"));
const template = readFileSync(join(SOURCES, "Site.html"), "utf8");
const books = await examples();
const addresses = {
  ICON: addAsset("icon.svg", icon),
  STYLES: addAsset("site.css", bundle("Site.css")),
  BOOT: addAsset("boot.js", bundle("Boot.ts")),
};
addPrograms();
for (const { example, zip } of books) addAsset(`${example.name}.zip`, zip);
addManual(icon);
files.set("licences.txt", licences());

const manifest = manifestOf(
  books.map(({ example }) => example),
  template,
);
const MANIFEST = JSON.stringify(manifest).replaceAll("<", "\\u003c");
files.set("index.html", filled(template, { ...addresses, MANIFEST }));
files.set(SERVICE_WORKER, bundle("offline/ServiceWorker.ts", { define: { MANIFEST } }));
write();
