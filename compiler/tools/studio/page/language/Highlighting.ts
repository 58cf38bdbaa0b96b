import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { OpenFile } from "../files/OpenFile";
import type { Client } from "./Client";
import { type Legend, offsetOf, rangeOf } from "./Protocol";

const recolour = StateEffect.define<DecorationSet>();

/** Until fresh colours arrive, the old ones move with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const HEADING = Decoration.line({ class: "heading-line" });

/** Each token is five numbers, of which the first two count from the token before. */
function decorationsOf(doc: Text, data: number[], legend: Legend): DecorationSet {
  const marks: Range<Decoration>[] = [];
  const declaration = 1 << legend.tokenModifiers.indexOf("declaration");
  for (let at = 0, line = 0, character = 0; at < data.length; at += 5) {
    const [down = 0, across = 0, length = 0, type = 0, modifiers = 0] = data.slice(at, at + 5);
    line += down;
    character = down === 0 ? character + across : across;
    const from = offsetOf(doc, { line, character });
    const to = Math.min(from + length, doc.length);
    const name = legend.tokenTypes[type] ?? "";
    const attributes = { class: `token-${name}`, spellcheck: String(name === "string") };
    if (to > from) marks.push(Decoration.mark({ attributes }).range(from, to));
    if (name === "namespace" && modifiers & declaration)
      marks.push(HEADING.range(doc.lineAt(from).from));
  }
  return Decoration.set(marks, true);
}

/** Colours what is in view with the language service's semantic tokens. */
export function highlighting(client: Client, file: OpenFile): Extension {
  const plugin = ViewPlugin.define((view) => {
    let isAsking = false;
    let isWanted = false;
    const ask = async (): Promise<void> => {
      isWanted = true;
      if (isAsking) return;
      for (isAsking = true; isWanted && view.state.doc === file.state.doc;) {
        isWanted = false;
        const { doc } = file.state;
        const range = rangeOf(doc, view.viewport.from, view.viewport.to);
        const params = { ...client.about(file), range };
        const tokens = await client.ask("textDocument/semanticTokens/range", params);
        if (!tokens || doc !== file.state.doc) continue;
        const effects = recolour.of(decorationsOf(doc, tokens.data, client.legend));
        file.apply([file.state.update({ effects })]);
      }
      isAsking = false;
    };
    // The client must hear of a change before it is asked about it.
    const askSoon = (): void => queueMicrotask(() => void ask());
    askSoon();
    return {
      update: ({ docChanged, viewportChanged }) => {
        if (docChanged || viewportChanged) askSoon();
      },
      destroy: client.checked.listen(askSoon),
    };
  });
  return [colours, plugin];
}
