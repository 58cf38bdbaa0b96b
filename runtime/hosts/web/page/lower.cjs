// Rewrites the page's style sheet for the oldest browsers that the page supports.
const { transform } = require("lightningcss");
const oldestBrowsers = require("../../../../cmake/web/oldest-browsers.json");

const CONTAINER_RULE = /@container reader (.*?\{(?:[^{}]*\{[^{}]*\})*\})/g;

function targetOf([name, version]) {
  const [major, minor = 0] = version.split(".");
  return [name === "ios" ? "ios_saf" : name, (major << 16) | (minor << 8)];
}

const targets = Object.fromEntries(Object.entries(oldestBrowsers).map(targetOf));
const minified = (style) =>
  String(transform({ code: Buffer.from(style), targets, minify: true }).code);

exports.lowered = (style) => {
  // The reader fills the page's window, so a question about its width can be put to the window.
  const withFallback = (rule, rest) => `${rule}@supports not (container-type:size){@media ${rest}}`;
  return minified(minified(style).replace(CONTAINER_RULE, withFallback));
};
