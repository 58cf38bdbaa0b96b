import { button } from "../ui/Buttons";
import { fill, html, option } from "../ui/Dom";
import { ASIDES, type EntryRow } from "./EntryRow";

const ROWS_AT_A_TIME = 200;

/** For the contexts that translate/TextList.cpp gives to texts outside any section. */
const HEADINGS: Partial<Record<string, string>> = {
  "~ title": "The title",
  "~ author": "The author",
  "~ description": "The description",
  "~ setup": "Before the first section",
  "~ player": "The players’ own words",
};

function headingOf(context: string): string {
  return context.startsWith("~")
    ? (HEADINGS[context] ?? context.replace("~ use ", "The library "))
    : context;
}

/** A catalogue's rows, under their sections, with ways to narrow them down. */
export class EntryList {
  readonly element: HTMLElement;

  private readonly filter = html(
    "select",
    { "aria-label": "Which texts are shown" },
    option("", "All texts"),
    option("open", "Those that need work"),
  );
  private readonly search = html("input", {
    type: "search",
    placeholder: "Find a text",
    "aria-label": "Find a text",
  });
  private readonly body = html("fieldset", {
    class: "pairs",
    "aria-label": "Texts and their translations",
  });
  private rows: EntryRow[] = [];
  private limit = ROWS_AT_A_TIME;
  /** The context of the last heading. */
  private context = "";

  constructor() {
    const controls = html("div", { class: "toolbar" }, this.filter, this.search);
    controls.addEventListener("input", () => {
      this.limit = ROWS_AT_A_TIME;
      this.show(this.rows);
    });
    this.body.addEventListener("keydown", (event) => this.onKey(event));
    this.element = html(
      "div",
      { class: "entry-list" },
      controls,
      html("div", { class: "scroller" }, this.body),
    );
  }

  reset(): void {
    this.filter.value = this.search.value = "";
    [this.rows, this.limit] = [[], ROWS_AT_A_TIME];
    fill(this.body);
  }

  setLocked(isLocked: boolean): void {
    this.body.disabled = isLocked;
  }

  /** A row that is then translated stays in sight. */
  show(rows: EntryRow[]): void {
    this.rows = rows;
    const query = this.search.value.trim().toLowerCase();
    const wanted = rows.filter(
      ({ status, entry: { context, original, translated } }) =>
        (this.filter.value === "" || status !== "done") &&
        `${context}\n${original}\n${translated}`.toLowerCase().includes(query),
    );
    const none = html(
      "p",
      { class: "hint" },
      query === "" ? "Nothing is left to do." : "No text has those words.",
    );
    fill(this.body, wanted.length === 0 && none);
    this.context = "";
    this.append(wanted, 0, this.limit);
  }

  private append(rows: EntryRow[], from: number, to: number): void {
    for (const { entry, element } of rows.slice(from, to)) {
      if (entry.context !== this.context && !ASIDES.has(entry.context)) {
        this.context = entry.context;
        this.body.append(html("h3", {}, headingOf(entry.context)));
      }
      this.body.append(element);
    }
    this.limit = to;
    if (rows.length <= to) return;
    const showMore = (): void => {
      more.remove();
      this.append(rows, to, to + ROWS_AT_A_TIME);
      rows[to]?.element.querySelector("textarea")?.focus();
    };
    const more = button(
      `Show more (${(rows.length - to).toLocaleString("en")} left)`,
      showMore,
      "more",
    );
    this.body.append(more);
  }

  /** Enter goes on to the next text. With Shift it breaks the line. */
  private onKey(event: KeyboardEvent): void {
    const { key, shiftKey, isComposing, target } = event;
    if (key !== "Enter" || shiftKey || isComposing || !(target instanceof HTMLTextAreaElement))
      return;
    event.preventDefault();
    const stops = [...this.body.querySelectorAll<HTMLElement>("textarea, .more")];
    stops[stops.indexOf(target) + 1]?.focus();
  }
}
