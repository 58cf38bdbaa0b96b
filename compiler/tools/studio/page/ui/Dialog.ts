import { type Fields, JobError, type Problem, type Watch } from "../Jobs";
import { button } from "./Buttons";
import { type Child, fill, html, option } from "./Dom";
import { Progress } from "./Progress";
import { message, wordsOf } from "./Words";

export interface Field {
  name: string;
  label: string;
  value?: string;
  /** An example, shown while it is empty. */
  example?: string;
  /** Labels by value make it a list to pick from. */
  options?: Record<string, string>;
  /** Under a list: what its pick means. */
  note?: HTMLElement;
  isCheckbox?: boolean;
  suggestions?: string[];
  /** It shares a row with its neighbour. */
  isHalf?: boolean;
  isShown?: (fields: Fields) => boolean;
}

export interface Form {
  title: string;
  intro?: string;
  fields: Field[];
  /** Below the fields. */
  extra?: Child;
  verb: string;
  onInput?: (fields: Fields) => void;
  /** What is shown while `submit` works, if that can take long. */
  progress?: string;
  /** If it throws, the form stays open and shows why. Closing the form aborts `watch`. */
  submit: (fields: Fields, watch: Watch) => Promise<void>;
}

/** Work that is done sooner than this shows no progress. */
const PATIENCE_MILLISECONDS = 500;

/** It is removed when it closes. */
export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const heading = html("h2", {}, title);
  const dialog = html("dialog", { class: "modal", "aria-label": title }, heading, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function tell(title: string, ...content: Child[]): HTMLDialogElement {
  const close = button("Close", () => dialog.close(), "primary");
  const dialog = openDialog(title, ...content, html("div", { class: "actions" }, close));
  return dialog;
}

/** Shows the progress of long work, with a way to cancel it. That gives nothing. */
export async function patiently<Result>(
  title: string,
  work: (watch: Watch) => Promise<Result>,
): Promise<Result | undefined> {
  const progress = new Progress("Working…");
  const stop = new AbortController();
  let dialog: HTMLDialogElement | undefined;
  const timer = setTimeout(() => {
    const cancel = button("Cancel", () => stop.abort());
    dialog = openDialog(title, progress.element, html("div", { class: "actions" }, cancel));
    dialog.addEventListener("cancel", () => stop.abort());
  }, PATIENCE_MILLISECONDS);
  try {
    return await work({ signal: stop.signal, onProgress: progress.show });
  } catch (error) {
    if (stop.signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
    dialog?.close();
    dialog?.remove();
  }
}

function rowOf({ name, label, value, example, options, ...field }: Field): HTMLElement {
  const id = `field-${name}`;
  const row = html("div", { class: field.isHalf ? "field half" : "field" });
  const caption = html("label", { for: id }, label);
  if (field.isCheckbox) {
    row.classList.add("tick");
    row.append(html("input", { id, name, type: "checkbox" }), caption);
  } else if (options) {
    const picks = Object.entries(options).map(([key, words]) => option(key, words));
    fill(row, caption, html("select", { id, name }, ...picks), field.note);
  } else {
    const list = field.suggestions && `${id}-list`;
    const input = html("input", {
      id,
      name,
      value,
      placeholder: example,
      list,
      autocomplete: "off",
    });
    const suggestions = field.suggestions?.map((each) => option(each)) ?? [];
    fill(row, caption, input, list && html("datalist", { id: list }, ...suggestions));
  }
  return row;
}

/** For problems in files that the editor cannot show. */
export function listOfProblems(problems: Problem[]): HTMLElement {
  const rows = problems.map(({ path, line, details = [], ...problem }) =>
    html(
      "li",
      {},
      line > 0 ? `${path}, line ${line}: ` : `${path}: `,
      message(problem.message),
      ...details.map((detail) => html("div", { class: "hint" }, detail)),
    ),
  );
  return html("ul", {}, ...rows);
}

export function explanationOf(error: unknown): HTMLElement {
  const problems = error instanceof JobError ? error.problems.slice(0, 5) : [];
  return html("div", {}, message(wordsOf(error)), problems.length > 0 && listOfProblems(problems));
}

/** Settles when the form has closed. */
export function ask(form: Form): Promise<void> {
  const rows = new Map(form.fields.map((field) => [field, rowOf(field)]));
  const failure = html("div", { class: "failure", role: "alert" });
  const confirm = html("button", { class: "button primary" }, form.verb);
  const cancel = button("Cancel", () => dialog.close());
  const actions = html("div", { class: "actions" }, cancel, confirm);
  const busy = html("div", { class: "busy" });
  const element = html("form", {}, ...rows.values(), form.extra, busy, failure, actions);
  const closing = new AbortController();
  const values = (): Fields => Object.fromEntries(new FormData(element)) as Fields;

  const update = (): void => {
    for (const [field, row] of rows) row.hidden = field.isShown?.(values()) === false;
    fill(failure);
    form.onInput?.(values());
  };
  element.addEventListener("input", update);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    const progress = new Progress(form.progress ?? "");
    fill(failure);
    fill(busy, form.progress && progress.element);
    form
      .submit(values(), { signal: closing.signal, onProgress: progress.show })
      .finally(() => {
        element.ariaBusy = "false";
        fill(busy);
      })
      .then(() => dialog.close())
      .catch((error: unknown) => fill(failure, explanationOf(error)));
  });

  const intro = form.intro && html("p", { class: "hint" }, message(form.intro));
  const dialog = openDialog(form.title, intro, element);
  element.querySelector<HTMLInputElement>("input:focus")?.select();
  update();
  dialog.addEventListener("close", () => closing.abort());
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve()));
}
