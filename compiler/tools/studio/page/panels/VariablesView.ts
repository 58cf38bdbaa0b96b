import type { Variable } from "../../../../../runtime/hosts/web/engine/Events";
import type { Game } from "../../../../../runtime/hosts/web/engine/Game";
import { fill, html } from "../ui/Dom";

/** A name as the book would write it, and its value in words. */
type Row = [string, string];

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const holdsRecord = (value: unknown): boolean =>
  isRecord(value) || (Array.isArray(value) && value.some(holdsRecord));

function inWords(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inWords).join(", ")}]`;
  if (!isRecord(value)) return String(value);
  const fields = Object.entries(value).map(([field, part]) => `${field}: ${inWords(part)}`);
  return `(${fields.join(", ")})`;
}

/** A record has a row for each field, and a list of records one for each element. */
function rowsOf(name: string, value: unknown, shown = inWords(value)): Row[] {
  if (isRecord(value))
    return Object.entries(value).flatMap(([field, part]) => rowsOf(`${name}.${field}`, part));
  if (!Array.isArray(value) || !holdsRecord(value)) return [[name, shown]];
  return value.map((element, at) => [`${name}[${at + 1}]`, inWords(element)]);
}

/** What a game can be started with, by name, and what each now holds. */
export function settablesOf(game: Game, items: string[]): Map<string, string> {
  const rows = game.variables().flatMap(({ name, value, shown }) => rowsOf(name, value, shown));
  const { stats, inventory } = game.sheet();
  const counts = new Map(inventory.map(({ name, count }) => [name, count]));
  return new Map([
    ...rows.filter(([name]) => !name.includes("[")),
    ...items.map((name): Row => [name, String(counts.get(name) ?? 0)]),
    ...stats.flatMap(({ name, score }): Row[] =>
      score ? [[`initial(${name})`, String(score.initial)]] : [],
    ),
  ]);
}

/** The book's own come first, and those that the last move changed are marked. */
export class VariablesView {
  private readonly body = html("tbody");
  private values = new Map<string, string>();

  readonly element = html(
    "details",
    { class: "variables" },
    html("summary", {}, "Variables"),
    html("div", { tabindex: 0 }, html("table", { "aria-label": "Variables" }, this.body)),
  );

  show(game: Game, isNewGame: boolean): void {
    const rank = ({ library, isStat, value }: Variable): number =>
      Number(library !== "") * (isStat ? 2 : 4) + Number(holdsRecord(value));
    const variables = game.variables().sort((a, b) => rank(a) - rank(b));
    const values = new Map<string, string>();
    for (const { name, library, value, shown } of variables) {
      for (const [part, words] of rowsOf(name, value, shown))
        values.set(library ? `${part} (${library})` : part, words);
    }
    for (const { name, count } of game.sheet().inventory)
      values.set(`count(${name})`, String(count));

    const rowOf = ([name, value]: Row): HTMLElement => {
      const hasChanged = !isNewGame && this.values.get(name) !== value;
      const cell = html("td", {}, hasChanged ? html("mark", {}, value) : value);
      return html("tr", {}, html("th", { scope: "row" }, name), cell);
    };
    const none = html("tr", {}, html("td", { class: "hint" }, "The book has no variables yet."));
    fill(this.body, ...(values.size > 0 ? [...values].map(rowOf) : [none]));
    this.values = values;
  }
}
