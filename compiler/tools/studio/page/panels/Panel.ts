import { JobError } from "../Jobs";
import type { Studio } from "../Studio";
import { html } from "../ui/Dom";
import { message, wordsOf } from "../ui/Words";
import { problemList } from "../views/Problems";

/** One of the views beside the text. Each is made anew for each book. */
export interface Panel {
  element: HTMLElement;
  /** Catches up with the book's files. It is called only while the panel is in sight. */
  refresh(): void;
  /** It has come into sight, where it can measure itself. */
  onShow?(): void;
  /** Stops its work, for good. */
  close(): void;
}

/** Why a job failed, with a way to each mistake. */
export function failureOf(studio: Studio, error: unknown): HTMLElement {
  const problems = error instanceof JobError ? error.problems : [];
  const list = problems.length > 0 && problemList(studio, problems);
  return html("div", { class: "failure" }, html("p", {}, message(wordsOf(error))), list);
}

export function labelled(words: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = words;
  return html("label", { class: "labelled" }, html("span", {}, words), control);
}
