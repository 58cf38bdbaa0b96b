// Usage: node bundle.cjs ENTRY OUTPUT browser|node [EXTERNAL...]
// Bundles ENTRY, and lists the files that went into it in OUTPUT.d for the build tool.
const { writeFileSync } = require("node:fs");
const { resolve } = require("node:path");
const { buildSync } = require("esbuild");

const [entry, outfile, platform, ...external] = process.argv.slice(2);
const { metafile } = buildSync({
  entryPoints: [entry],
  outfile,
  platform,
  external,
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  nodePaths: [process.env.NODE_PATH],
});

const escaped = (path) => resolve(path).replaceAll(" ", "\\ ");
const inputs = Object.keys(metafile.inputs).map(escaped);
writeFileSync(`${outfile}.d`, `${escaped(outfile)}: ${inputs.join(" ")}\n`);
