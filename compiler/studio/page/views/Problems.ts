import { nameOf } from "../files/Paths";
import type { Problem } from "../Jobs";
import { type Fix, markProblems } from "../language/Hints";
import type { Diagnostic } from "../language/Protocol";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { fill, html } from "../ui/Dom";
import { counted, message } from "../ui/Words";

const MAX_PROBLEMS_LISTED = 100;

/** Each leads to its line. */
export function problemList(
  { editor }: Studio,
  problems: (Problem & { fixes?: Fix[] })[],
): HTMLElement {
  const rows = problems.slice(0, MAX_PROBLEMS_LISTED).map((problem) => {
    const { severity, path, line, details = [], fixes = [] } = problem;
    const label = [
      html("span", { class: `severity ${severity}`, role: "img", "aria-label": severity }),
      html("span", {}, message(problem.message), ...details.map((each) => html("small", {}, each))),
      html("small", {}, `${nameOf(path)}:${line}`),
    ];
    const buttons = fixes.map((fix) => button(fix.title, fix.apply, "small"));
    return html(
      "li",
      {},
      button(label, () => editor.showLine(path, line), "problem"),
      buttons.length > 0 && html("div", { class: "row" }, ...buttons),
    );
  });
  const rest = problems.length - rows.length;
  const more = rest > 0 && html("li", { class: "hint" }, `and ${rest} more`);
  return html("ul", { class: "problem-list" }, ...rows, more);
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
    const fixes = file ? await markProblems(client, file) : new Map<Diagnostic, Fix[]>();
    const paths = new Set([...(file ? [file.path] : []), ...workspace.book.files]);
    const problems = [...paths].flatMap((path) =>
      (client.problems.get(path) ?? []).map((problem) => ({
        severity: problem.severity === 1 ? "error" : "warning",
        message: problem.message,
        path,
        line: problem.range.start.line + 1,
        fixes: fixes.get(problem),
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
