import { type Action, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { OpenFile } from "../files/OpenFile";
import type { Studio } from "../Studio";
import { attempt } from "../ui/Toast";
import { message } from "../ui/Words";
import { type Diagnostic, spanOf } from "./Protocol";

export interface Fix {
  /** With code in backticks. */
  title: string;
  apply: () => Promise<void>;
}

export type Fixable = Diagnostic & { fixes: Fix[] };

const WHOLE_FILE = { start: { line: 0, character: 0 }, end: { line: 2 ** 31 - 1, character: 0 } };

const keyOf = ({ range: { start }, message }: Diagnostic): string =>
  `${start.line}:${start.character} ${message}`;

/** Gives a test of whether the file still holds what it does now, open or not. */
function snapshotOf({ workspace }: Studio, path: string): () => boolean {
  const stamp = workspace.stampOf(path);
  const doc = workspace.files.get(path)?.state.doc;
  return () => {
    const file = workspace.files.get(path);
    return doc ? doc === file?.state.doc : stamp === workspace.stampOf(path) && !file?.revision;
  };
}

/** A fix is refused once the text has changed, since its positions would be wrong. */
export async function problemsIn(studio: Studio, path: string): Promise<Fixable[]> {
  const { client, editor } = studio;
  const problems = client.problems.get(path) ?? [];
  if (problems.length === 0) return [];
  const isUnchanged = snapshotOf(studio, path);
  const actions = await client.ask("textDocument/codeAction", {
    textDocument: { uri: client.uriOf(path) },
    range: WHOLE_FILE,
    context: { diagnostics: [] },
  });

  const fixes = new Map(problems.map((problem): [string, Fix[]] => [keyOf(problem), []]));
  for (const { title, diagnostics, edit = {} } of actions ?? []) {
    const apply = async (): Promise<void> => {
      if (!isUnchanged()) throw new Error("The text has changed; try again in a moment.");
      await client.apply(edit);
      if (editor.file?.path !== path) await editor.show(path, diagnostics[0]?.range.start);
      editor.view.focus();
    };
    for (const problem of diagnostics) fixes.get(keyOf(problem))?.push({ title, apply });
  }
  return problems.map((problem) => ({ ...problem, fixes: fixes.get(keyOf(problem)) ?? [] }));
}

export function underline(file: OpenFile, problems: Fixable[]): void {
  const actionOf = ({ title, apply }: Fix): Action => ({
    name: title.replaceAll("`", ""),
    apply: () => attempt(apply),
  });
  const marks = problems.map((problem): Mark => ({
    ...spanOf(file.state.doc, problem.range),
    severity: problem.severity === 1 ? "error" : "warning",
    message: problem.message,
    renderMessage: () => message(problem.message),
    actions: problem.fixes.map(actionOf),
  }));
  file.apply([file.state.update(setDiagnostics(file.state, marks))]);
}
