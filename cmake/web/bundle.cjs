// Usage: node bundle.cjs ENTRY OUTPUT browser|old-browser|node [EXTERNAL...]
// Bundles ENTRY, and lists the files that went into it in OUTPUT.d for the build tool.
const { writeFileSync } = require("node:fs");
const { resolve } = require("node:path");
const { buildSync } = require("esbuild");
const oldestBrowsers = require("./oldest-browsers.json");

const [entry, outfile, host, ...external] = process.argv.slice(2);
const oldest = Object.entries(oldestBrowsers).map(([name, version]) => name + version);
const { metafile } = buildSync({
  entryPoints: [entry],
  outfile,
  platform: host === "node" ? "node" : "browser",
  external,
  bundle: true,
  minify: true,
  metafile: true,
  target: host === "old-browser" ? oldest : "es2022",
  // It would otherwise hide the pattern in a string, to fail when the page runs.
  logOverride: { "unsupported-regexp": "error" },
  // It counts `\p{L}` as missing from every browser that lacks the newest Unicode.
  supported: { "regexp-unicode-property-escapes": true },
  nodePaths: [process.env.NODE_PATH],
});

const escaped = (path) => resolve(path).replaceAll(" ", "\\ ");
const inputs = Object.keys(metafile.inputs).map(escaped);
writeFileSync(`${outfile}.d`, `${escaped(outfile)}: ${inputs.join(" ")}\n`);
