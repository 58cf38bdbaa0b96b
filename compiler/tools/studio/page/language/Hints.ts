import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import type { OpenFile } from "../files/OpenFile";
import { html } from "../ui/Dom";
import type { Client } from "./Client";
import { offsetOf } from "./Protocol";

async function completionsAt(
  client: Client,
  file: OpenFile,
  { pos, explicit, state }: CompletionContext,
): Promise<CompletionResult | null> {
  const typed = state.sliceDoc(pos - 1, pos);
  if (!explicit && state.sliceDoc(state.doc.lineAt(pos).from, pos).trim() === "") return null;
  const context =
    !explicit && typed === " " ? { triggerKind: 2, triggerCharacter: typed } : undefined;
  const result = await client.ask("textDocument/completion", {
    ...client.about(file, pos),
    context,
  });
  const items = Array.isArray(result) ? result : (result?.items ?? []);
  const start = items[0]?.textEdit?.range.start;
  if (!start) return null;
  const from = offsetOf(state.doc, start);
  if (!explicit && items.some(({ label }) => label === state.sliceDoc(from, pos))) return null;
  const options = items.map(({ label, detail, sortText, textEdit }) => ({
    label,
    detail,
    sortText,
    apply: textEdit?.newText,
  }));
  return { from, options };
}

async function tooltipAt(client: Client, file: OpenFile, offset: number): Promise<Tooltip | null> {
  const hover = await client.ask("textDocument/hover", client.about(file, offset));
  if (!hover) return null;
  const dom = html("div", { class: "hover" }, hover.contents.value);
  return { pos: offset, above: true, create: () => ({ dom }) };
}

/** Completion, and a note on whatever the pointer rests on. */
export function hints(client: Client, file: OpenFile): Extension {
  return [
    autocompletion({
      icons: false,
      // Otherwise Enter after `-> 4` would make it `-> 40`.
      selectOnOpen: false,
      override: [(context) => completionsAt(client, file, context)],
    }),
    hoverTooltip((_view, offset) => tooltipAt(client, file, offset)),
  ];
}
