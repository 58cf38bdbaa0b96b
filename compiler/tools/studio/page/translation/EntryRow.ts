import type { ChangeDesc, ChangeSpec, Text } from "@codemirror/state";
import type { CatalogueEntry, Problem } from "../Jobs";
import { spanOf } from "../language/Protocol";
import { button } from "../ui/Buttons";
import { fill, html } from "../ui/Dom";
import { message } from "../ui/Words";
import { fuzzyMarkRemoved, quoted } from "./EntryEdits";

export type Status = "done" | "missing" | "fuzzy" | "faulty";

/** What the texts are that stand among a section's, but have one entry for the whole book. */
export const ASIDES = new Map([
  ["~ key", "A key that the reader can type"],
  ["~ compared", "A text that the game compares"],
]);

/** The catalogue that a row edits. */
export interface Owner {
  language: string;
  doc: () => Text;
  change: (changes: ChangeSpec) => void;
}

/** Inserts are set as code, since a translation must keep them. */
function withInserts(text: string): (HTMLElement | string)[] {
  return text.split(/(\{[^{}]*\})/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** One text of the book, beside its translation. */
export class EntryRow {
  /** Where the translation stands in the file. */
  private span: { from: number; to: number };
  private problems: Problem[] = [];
  /** These are made when the row is first shown. */
  private view?: { element: HTMLElement; remarks: HTMLElement; field: HTMLTextAreaElement };

  constructor(
    readonly entry: CatalogueEntry,
    private readonly owner: Owner,
  ) {
    this.span = spanOf(owner.doc(), entry.range);
  }

  get status(): Status {
    if (this.problems.some(({ severity }) => severity === "error")) return "faulty";
    if (this.entry.translated === "") return "missing";
    return this.entry.isFuzzy ? "fuzzy" : "done";
  }

  get element(): HTMLElement {
    this.view ??= this.render();
    this.showRemarks();
    return this.view.element;
  }

  follow(changes: ChangeDesc): void {
    this.span = { from: changes.mapPos(this.span.from, -1), to: changes.mapPos(this.span.to, 1) };
  }

  setProblems(problems: Problem[]): void {
    if (problems.length + this.problems.length === 0) return;
    this.problems = problems;
    this.showRemarks();
  }

  /** A text that a translator has touched or approved is no longer fuzzy. */
  private write(translated: string): void {
    const { entry, owner, span } = this;
    const unmarking = entry.isFuzzy ? fuzzyMarkRemoved(owner.doc(), span.from) : [];
    Object.assign(entry, { translated, isFuzzy: false });
    owner.change([...unmarking, { ...span, insert: quoted(translated) }]);
    this.showRemarks();
  }

  private render(): NonNullable<EntryRow["view"]> {
    const { context, original, translated } = this.entry;
    const note = this.entry.note || ASIDES.get(context);
    const attributes = { rows: 1, lang: this.owner.language, dir: "auto", "aria-label": original };
    const field = html("textarea", attributes, translated);
    // The wrapper holds an unseen copy of the text, which makes the field as tall as it needs.
    const wrapper = html("div", { class: "growing", "data-text": translated }, field);
    field.addEventListener("input", () => {
      wrapper.dataset.text = field.value;
      this.write(field.value);
    });
    const remarks = html("div", { class: "remarks" });
    const element = html(
      "div",
      { class: "pair" },
      html(
        "div",
        {},
        html("p", { dir: "auto" }, ...withInserts(original)),
        note && html("small", {}, message(note)),
      ),
      html("div", {}, wrapper, remarks),
    );
    return { element, remarks, field };
  }

  private showRemarks(): void {
    if (!this.view) return;
    const { element, remarks, field } = this.view;
    const { earlierOriginal, isFuzzy, original, translated } = this.entry;
    const type = (text: string): void => {
      field.value = text;
      field.dispatchEvent(new Event("input"));
      field.focus();
    };
    const doubt = earlierOriginal
      ? `The original has changed. It was: “${earlierOriginal}”`
      : "This waits to be checked.";
    element.dataset.status = this.status;
    fill(
      remarks,
      ...this.problems.map((problem) =>
        html("small", { class: problem.severity }, message(problem.message)),
      ),
      isFuzzy && html("small", {}, doubt),
      isFuzzy && button("It still fits", () => type(translated), "small"),
      translated === "" &&
        original.includes("{") &&
        button("Copy the original", () => type(original), "small"),
    );
  }
}
