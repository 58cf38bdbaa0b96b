import { ChangeSet, type Text } from "@codemirror/state";
import { changesBetween } from "../files/Changes";
import { nameOf } from "../files/Paths";
import type { Problem } from "../Jobs";
import { type Fix, problemsIn, underline } from "../language/Fixes";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { fill, html } from "../ui/Dom";
import { counted, message } from "../ui/Words";

const MAX_PROBLEMS_LISTED = 100;
/** The only note says that the deep check is incomplete, which bears on all its warnings. */
const SEVERITIES = ["error", "note", "warning"];

/** Where a line of one text has gone in a later one. Lines count from 1. */
function lineAfterEdit(line: number, before: Text, after: Text): number {
  if (before === after || line < 1 || line > before.lines) return line;
  const changes = ChangeSet.of(changesBetween(before.toString(), after.toString()), before.length);
  const { from } = before.line(line);
  return changes.touchesRange(from) === "cover"
    ? line
    : after.lineAt(changes.mapPos(from, 1)).number;
}

/** Mistakes come first. Each problem leads to its line, even after an edit has moved that. */
export function problemList(
  studio: Studio,
  problems: (Problem & { fixes?: Fix[] })[],
): HTMLElement {
  const { workspace, editor } = studio;
  const docs = new Map(Array.from(workspace.files, ([path, file]) => [path, file.state.doc]));
  const show = (path: string, line: number): Promise<void> => {
    const [before, after] = [docs.get(path), workspace.files.get(path)?.state.doc];
    return editor.showLine(path, before && after ? lineAfterEdit(line, before, after) : line);
  };
  const rowOf = (problem: (typeof problems)[number]): HTMLElement => {
    const { severity, path, line, details = [], fixes = [], consequences = [] } = problem;
    const label = [
      html("span", { class: `severity ${severity}`, role: "img", "aria-label": severity }),
      html("span", {}, message(problem.message), ...details.map((each) => html("small", {}, each))),
      html("small", {}, `${nameOf(path)}:${line}`),
    ];
    const buttons = fixes.map((fix) => button(message(fix.title), fix.apply, "small"));
    return html(
      "li",
      {},
      button(label, () => show(path, line), "problem"),
      buttons.length > 0 && html("div", { class: "row" }, ...buttons),
      consequences.length > 0 &&
        html(
          "details",
          { class: "consequences" },
          html("summary", {}, counted(consequences.length, "consequence")),
          problemList(studio, consequences),
        ),
    );
  };

  const rank = ({ severity }: Problem): number => SEVERITIES.indexOf(severity);
  const sorted = [...problems].sort((a, b) => rank(a) - rank(b));
  const rest = sorted.splice(MAX_PROBLEMS_LISTED);
  const showRest = (): void => {
    const rows = rest.map(rowOf);
    more.replaceWith(...rows);
    rows[0]?.querySelector("button")?.focus();
  };
  const more = html("li", {}, button(`Show ${rest.length} more`, showRest, "quiet small"));
  return html("ul", { class: "problem-list" }, ...sorted.map(rowOf), rest.length > 0 && more);
}

function summaryOf(problems: Problem[]): string {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  const parts = [errors && counted(errors, "mistake"), warnings && counted(warnings, "warning")];
  return parts.filter(Boolean).join(", ") || "No problems";
}

/** The drawer under the text, with all that is wrong with the book as it is typed. */
export function problemsOf(studio: Studio): HTMLElement {
  const { workspace, client, editor } = studio;
  const summary = html("span", { role: "status" }, "Checking…");
  const body = html("div");
  const element = html(
    "details",
    { class: "problems", open: true },
    html("summary", {}, summary),
    body,
  );

  const update = async (): Promise<void> => {
    const { file } = editor;
    const doc = file?.state.doc;
    const paths = [...new Set([...(file ? [file.path] : []), ...workspace.book.files])];
    const found = await Promise.all(paths.map((path) => problemsIn(studio, path)));
    if (file && doc === file.state.doc) underline(file, found[0] ?? []);
    const problems = paths.flatMap((path, at) =>
      (found[at] ?? []).map(({ severity, message, range, fixes }) => ({
        severity: severity === 1 ? "error" : "warning",
        message,
        path,
        line: range.start.line + 1,
        fixes,
      })),
    );
    if (summary.textContent !== summaryOf(problems)) summary.textContent = summaryOf(problems);
    element.classList.toggle("clean", problems.length === 0);
    fill(body, problems.length > 0 && problemList(studio, problems));
  };

  let shownFile = editor.file;
  client.checked.listen(() => void update());
  editor.moved.listen(() => {
    if (shownFile !== editor.file && client.problems.size > 0) void update();
    shownFile = editor.file;
  });
  return element;
}
