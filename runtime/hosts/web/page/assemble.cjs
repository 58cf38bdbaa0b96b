// Usage: node assemble.cjs FRAME SCRIPT STYLE LICENCES OUTPUT
// Puts the script, the style and the licences into the frame, and hashes into its security policy.
// compiler/publish/html fills the gaps that are left.
const { createHash } = require("node:crypto");
const { readFileSync, writeFileSync } = require("node:fs");
const { lowered } = require("./lower.cjs");

const [frame, script, modernStyle, licences] = process.argv
  .slice(2, 6)
  .map((path) => readFileSync(path, "utf8"));
const style = lowered(modernStyle);
const hashOf = (text) => createHash("sha256").update(text).digest("base64");
const parts = {
  "@SCRIPT@": script,
  "@SCRIPT_HASH@": hashOf(script),
  "@STYLE@": style,
  "@STYLE_HASH@": hashOf(style),
  "@LICENCES@": licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const filled = frame.replace(/@[A-Z_]+@/g, (gap) => parts[gap] ?? gap);
writeFileSync(process.argv[6], filled);
