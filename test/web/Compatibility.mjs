// Finds what a page uses that MDN's data says the oldest supported browsers lack.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { root } from "./Harness.mjs";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");
const css = require("css-tree");
const esbuild = require("esbuild");
const ts = require("typescript");

const OLDEST = JSON.parse(readFileSync(join(root, "cmake/web/oldest-browsers.json"), "utf8"));

const entryAt = (path) => path.split(".").reduce((parent, key) => parent?.[key], data)?.__compat;

function isNoLater(version, oldest) {
  const numeric = { numeric: true };
  return (
    /^≤?\d/.test(version) && version.replace("≤", "").localeCompare(oldest, "en", numeric) <= 0
  );
}

/** `prefixes` are those with which the feature is also written. */
export function isSupported(path, prefixes = []) {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [entryAt(path)?.support[browser === "ios" ? "safari_ios" : browser] ?? []]
      .flat()
      .filter(({ flags, alternative_name }) => !flags && !alternative_name)
      .filter(({ prefix }) => !prefix || prefixes.includes(prefix))
      .some(
        (each) => isNoLater(each.version_added, oldest) && !isNoLater(each.version_removed, oldest),
      ),
  );
}

const lacking = (paths) => [...new Set(paths)].filter((path) => !isSupported(path)).sort();

// ---- Scripts

/** Whether rewriting a script for those browsers changes it. Throws if it cannot be rewritten. */
export function hasNewSyntax(script) {
  const rewritten = (target) =>
    esbuild.transformSync(script, {
      target,
      supported: { "regexp-unicode-property-escapes": true },
    }).code;
  return rewritten(Object.entries(OLDEST).map((each) => each.join(""))) !== rewritten("esnext");
}

function namesOfType(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(namesOfType);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name ?? "", ...bases.flatMap(namesOfType)];
}

/** The places in MDN's data where a member of one of TypeScript's interfaces may be. */
function pathsOfMember(interfaceName, member) {
  const owner = interfaceName.replace(/^Readonly|Constructor$/g, "");
  const builtIn = /^(Big)?(Ui|I)nt\d+Array$/.test(owner) ? [owner, "TypedArray"] : [owner];
  return [
    ...["api", "webassembly.api", "javascript.builtins.Intl"].map((area) => `${area}.${owner}`),
    ...builtIn.map((name) => `javascript.builtins.${name}`),
    ...(owner === "WebAssembly" ? ["webassembly.api"] : []),
  ].flatMap((place) => [`${place}.${member}`, `${place}.${member}_static`]);
}

function pathsOfName(node, checker) {
  const { parent, text } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== node)
    return ["api", "api.Window", "javascript.builtins"].map((area) => `${area}.${text}`);
  const type = checker.getApparentType(
    checker.getTypeAtLocation(parent.expression).getNonNullableType(),
  );
  return [...namesOfType(type), parent.expression.getText()].flatMap((name) =>
    pathsOfMember(name, text),
  );
}

/** The built-in objects and members that a TypeScript file and its imports use. */
export function lackingInSource(entry) {
  const program = ts.createProgram([entry], {
    lib: ["lib.esnext.full.d.ts"],
    module: ts.ModuleKind.Preserve,
    strict: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const paths = [];
  const isOurs = (declaration) => !declaration.getSourceFile().isDeclarationFile;
  const visit = (node) => {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    if (ts.isIdentifier(node) && !checker.getSymbolAtLocation(node)?.declarations?.some(isOurs))
      paths.push(pathsOfName(node, checker).find(entryAt) ?? []);
    ts.forEachChild(node, visit);
  };
  program.getSourceFiles().filter(isOurs).forEach(visit);
  return lacking(paths.flat());
}

// ---- Style sheets

const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

function pathOfUnit(unit) {
  return `css.types.length.${UNITS.find(([start]) => start.test(unit))?.[1] ?? unit}`;
}

function pathsUnder(path) {
  const parent = path.split(".").reduce((each, key) => each[key], data);
  const keys = Object.keys(parent).filter((key) => key !== "__compat");
  return [path, ...keys.flatMap((key) => pathsUnder(`${path}.${key}`))];
}

const TYPES = pathsUnder("css.types").sort((a, b) => a.split(".").length - b.split(".").length);

/** By the kind of node, the places in MDN's data where it may be. */
const PATHS_OF_NODE = {
  Atrule: ({ name }) => [`css.at-rules.${name}`],
  Declaration: ({ property }) => [`css.properties.${property}`],
  Dimension: ({ unit }) => [pathOfUnit(unit)],
  FeatureRange: () => ["css.at-rules.media.range_syntax"],
  Function: ({ name }) => TYPES.filter((path) => path.endsWith(`.${name}`)),
  Identifier: ({ name }, property) =>
    [name, `flex_context.${name}`].map((key) => `css.properties.${property}.${key}`),
  NestingSelector: () => ["css.selectors.nesting"],
  PseudoClassSelector: ({ name }) => [`css.selectors.${name}`],
  PseudoElementSelector: ({ name }) => [`css.selectors.${name}`],
};

/** What stands under `@supports` is taken to have a fallback, unless it is itself the fallback. */
export function lackingInStyle(style) {
  const paths = [];
  css.walk(css.parse(style, { parseCustomProperty: true }), function (node) {
    const isSupports = (each) => each?.type === "Atrule" && each.name === "supports";
    if (isSupports(node) && !css.generate(node.prelude).startsWith("not")) return css.walk.skip;
    if (
      node.type === "AtrulePrelude" &&
      (isSupports(this.atrule) || this.atrule.name === "container")
    )
      return css.walk.skip;
    paths.push(PATHS_OF_NODE[node.type]?.(node, this.declaration?.property).find(entryAt) ?? []);
  });
  const prefixesOf = (path) =>
    ["-webkit-", "-moz-"].filter((prefix) => style.includes(`${prefix}${path.split(".")[2]}:`));
  return lacking(paths.flat()).filter((path) => !isSupported(path, prefixesOf(path)));
}

// ---- WebAssembly

/** MDN's names for the features that WABT can turn off. */
const FEATURES = {
  bulk_memory: "bulk-memory-operations",
  exceptions: "exceptionsFinal",
  extended_const: "extended-constant-expressions",
  function_references: "typedFunctionReferences",
  gc: "garbage-collection",
  memory64: "memory64",
  multi_memory: "multiMemory",
  multi_value: "multi-value",
  reference_types: "reference-types",
  relaxed_simd: "relaxed-SIMD",
  sat_float_to_int: "non-trapping-float-to-int-conversions",
  sign_extension: "sign-extension-operations",
  simd: "fixed-width-SIMD",
  tail_call: "tail-calls",
};

/** Rejects if the module needs a feature that any of those browsers lacks. */
export async function validateModule(bytes) {
  const wabt = await require("wabt")();
  const features = Object.fromEntries(
    Object.entries(FEATURES).map(([flag, name]) => [flag, isSupported(`webassembly.${name}`)]),
  );
  wabt.readWasm(bytes, { check: true, ...features }).validate(features);
}
