// The exported page uses nothing that the browsers of cmake/web/oldest-browsers.json lack.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { FIGHT, publishText } from "./Books.mjs";
import * as compatibility from "./Compatibility.mjs";
import { root } from "./Harness.mjs";

const book = publishText(FIGHT);
const partOfPage = (pattern) => pattern.exec(readFileSync(book.html, "utf8"))[1];
const script = partOfPage(/<script>(.*?)<\/script>/s);

/** Payload.ts asks whether these are there. every_browser.test.mjs runs where neither is. */
const WITH_FALLBACK = [
  "api.DecompressionStream",
  "api.Navigator.permissions",
  "api.Permissions.query",
  "api.ReadableStream.pipeThrough",
  "javascript.builtins.Uint8Array.fromBase64",
];

const OPTIONAL_STYLE = [
  // lower.cjs repeats each of these rules as a media query.
  "css.at-rules.container",
  "css.properties.container",
  // Without these, the page is a little plainer or slower.
  "css.properties.content-visibility",
  "css.properties.cursor",
  "css.properties.forced-color-adjust",
  "css.properties.hanging-punctuation",
  "css.properties.initial-letter",
  "css.properties.overscroll-behavior",
  "css.properties.text-size-adjust",
  "css.properties.text-wrap",
];

const isUnder = (features) => (path) => features.some((each) => `${path}.`.startsWith(`${each}.`));

test("the script's syntax", () => {
  assert.ok(!compatibility.hasNewSyntax(script));
  for (const newer of ["/(?<!a)b/.test(text)", "class A { static { go() } }"])
    assert.ok(compatibility.hasNewSyntax(newer), newer);
});

test("the script's built-in objects and functions", () => {
  const main = join(root, "runtime/hosts/web/page/Main.ts");
  const newer = join(book.folder, "Newer.ts");
  const uses = `[1].toSorted(); document.body.showPopover(); Object.groupBy([], String); "".isWellFormed()`;
  writeFileSync(newer, `import ${JSON.stringify(main)}; ${uses}; requestIdleCallback(String);`);
  const planted = [
    "api.HTMLElement.showPopover",
    "api.Window.requestIdleCallback",
    "javascript.builtins.Array.toSorted",
    "javascript.builtins.Object.groupBy",
    "javascript.builtins.String.isWellFormed",
  ];
  assert.deepEqual(compatibility.lackingInSource(newer), [...WITH_FALLBACK, ...planted].sort());
});

test("the style sheet", () => {
  const lacking = compatibility.lackingInStyle(partOfPage(/<style>(.*?)<\/style>/s));
  assert.deepEqual(
    lacking.filter((path) => !isUnder(OPTIONAL_STYLE)(path)),
    [],
  );
  const newer =
    "p:has(b){scale:2;--ink:light-dark(red,tan);height:1dvh;overflow:clip;&:hover{top:0}}";
  assert.deepEqual(compatibility.lackingInStyle(newer), [
    "css.properties.overflow.clip",
    "css.properties.scale",
    "css.selectors.has",
    "css.selectors.nesting",
    "css.types.color.light-dark",
    "css.types.length.viewport_percentage_units_dynamic",
  ]);
});

test("the player's WebAssembly", async () => {
  const packed = partOfPage(/id="player"[^>]*><!--(.*?)-->/s);
  await compatibility.validateModule(inflateSync(Buffer.from(packed, "base64")));
  // One type, of a function that takes a vector.
  const withSimd = Buffer.from("0061736d0100000001050160017b00", "hex");
  assert.ok(WebAssembly.validate(withSimd));
  await assert.rejects(compatibility.validateModule(withSimd));
});

test("the security policy lets WebAssembly run, and the script runs no text as code", () => {
  const narrower = "http.headers.Content-Security-Policy.script-src.wasm-unsafe-eval";
  const keyword = compatibility.isSupported(narrower) ? "'wasm-unsafe-eval'" : "'unsafe-eval'";
  assert.ok(partOfPage(/script-src ([^;]*)/).includes(keyword));
  assert.doesNotMatch(script, /\b(eval|Function)\(/);
});
