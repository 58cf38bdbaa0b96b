import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { require, root } from "./Packages.mjs";

const { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = require("@zip.js/zip.js");

const EXAMPLES = join(root, "examples");
/** So that the same sources always make the same site. */
const ZIP_OPTIONS = {
  lastModDate: new Date(2000, 0),
  extendedTimestamp: false,
  useWebWorkers: false,
};

async function exampleOf(name, folder, book, paths) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), ZIP_OPTIONS);
  for (const path of paths)
    await zip.add(path, new Uint8ArrayReader(new Uint8Array(readFileSync(join(folder, path)))));
  const text = readFileSync(join(folder, book), "utf8");
  const about = (field) => new RegExp(`^~ ${field} "(.*)"$`, "m").exec(text)[1];
  const example = { name, book, title: about("title"), description: about("description") };
  return { example, zip: await zip.close() };
}

/** Each book of examples/: an `Example` of Manifest.ts, and its files as a zip. */
export async function examples() {
  const found = [];
  for (const entry of readdirSync(EXAMPLES).sort()) {
    const folder = join(EXAMPLES, entry);
    if (entry.endsWith(".ff")) {
      found.push(await exampleOf(entry.slice(0, -".ff".length), EXAMPLES, entry, [entry]));
    } else if (existsSync(join(folder, "book.ff"))) {
      const isPart = (path) => statSync(join(folder, path)).isFile() && !path.endsWith(".ffb");
      const paths = readdirSync(folder, { recursive: true }).filter(isPart).sort();
      found.push(await exampleOf(entry, folder, "book.ff", paths));
    }
  }
  // The largest show most of what a book can be.
  return found.sort((a, b) => b.zip.length - a.zip.length);
}
