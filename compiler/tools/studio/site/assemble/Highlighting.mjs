// Colours books and scripts in the manual, with the grammars that editors use.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { require, root } from "./Packages.mjs";
import { escaped } from "./Text.mjs";

const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma) });

function grammarOf(name) {
  const file = join(root, `compiler/tools/lsp/editors/${name}.tmLanguage.json`);
  return registry.addGrammar(JSON.parse(readFileSync(file, "utf8")));
}

const grammars = new Map([
  ["ff", await grammarOf("book")],
  ["fight", await grammarOf("fight")],
]);

function spansOf(source, grammar) {
  let state = textmate.INITIAL;
  const lines = source.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const spans = tokens.map(({ startIndex, endIndex, scopes }) => {
      const text = escaped(line.slice(startIndex, endIndex));
      const [kind] = scopes.at(-1).split(".");
      return scopes.length > 1 && kind !== "meta" ? `<span class="${kind}">${text}</span>` : text;
    });
    return spans.join("");
  });
  return lines.join("\n");
}

/** As HTML. */
export function codeBlock(source, language) {
  const grammar = grammars.get(language);
  const code = grammar ? spansOf(source, grammar) : escaped(source);
  return `<pre tabindex="0"><code>${code}</code></pre>\n`;
}
