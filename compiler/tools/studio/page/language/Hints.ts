import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Action, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import type { OpenFile } from "../files/OpenFile";
import { html } from "../ui/Dom";
import { attempt } from "../ui/Toast";
import { message } from "../ui/Words";
import type { Client } from "./Client";
import { type Diagnostic, offsetOf, spanOf } from "./Protocol";

/** Fixes are fetched ahead, so that they are there when a problem is pointed at. */
const MAX_PROBLEMS_WITH_FIXES = 30;

export interface Fix {
  title: string;
  apply: () => Promise<void>;
}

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

/** A fix is refused once the text has changed, since its positions would be wrong. */
async function fixesOf(client: Client, file: OpenFile, problem: Diagnostic): Promise<Fix[]> {
  const { doc } = file.state;
  const params = {
    ...client.about(file),
    range: problem.range,
    context: { diagnostics: [problem] },
  };
  const actions = (await client.ask("textDocument/codeAction", params)) ?? [];
  return actions.map(({ title, edit = {} }) => ({
    title: title.replaceAll("`", ""),
    apply: async () => {
      if (doc !== file.state.doc) throw new Error("The text has changed; try again in a moment.");
      await client.apply(edit);
    },
  }));
}

/** Underlines a file's problems. Gives the fixes that it found for them. */
export async function markProblems(
  client: Client,
  file: OpenFile,
): Promise<Map<Diagnostic, Fix[]>> {
  const { doc } = file.state;
  const problems = client.problems.get(file.path) ?? [];
  const fetching = [...problems]
    .sort((a, b) => Number(b.severity === 1) - Number(a.severity === 1))
    .slice(0, MAX_PROBLEMS_WITH_FIXES)
    .map(async (problem) => [problem, await fixesOf(client, file, problem)] as const);
  const fixes = new Map(await Promise.all(fetching));
  if (doc !== file.state.doc) return fixes;

  const actionOf = (fix: Fix): Action => ({ name: fix.title, apply: () => attempt(fix.apply) });
  const marks = problems.map((problem): Mark => ({
    ...spanOf(doc, problem.range),
    severity: problem.severity === 1 ? "error" : "warning",
    message: problem.message,
    renderMessage: () => message(problem.message),
    actions: fixes.get(problem)?.map(actionOf),
  }));
  file.apply([file.state.update(setDiagnostics(file.state, marks))]);
  return fixes;
}
