// Usage: node assemble.cjs FRAME SCRIPT STYLE OUTPUT
// Puts the script and the style into the frame, and their hashes into its security policy.
// compiler/publish/page fills the gaps that are left.
const { createHash } = require("node:crypto");
const { readFileSync, writeFileSync } = require("node:fs");

const [frame, script, style] = process.argv.slice(2, 5).map((path) => readFileSync(path, "utf8"));
const hashOf = (text) => createHash("sha256").update(text).digest("base64");
const parts = {
  "@SCRIPT@": script,
  "@SCRIPT_HASH@": hashOf(script),
  "@STYLE@": style,
  "@STYLE_HASH@": hashOf(style),
};
const filled = frame.replace(/@[A-Z_]+@/g, (gap) => parts[gap] ?? gap);
writeFileSync(process.argv[5], filled);
