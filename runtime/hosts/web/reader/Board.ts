import { append, html, type Content } from "./Dom";
import { icon, type IconName } from "./Icons";
import { render, slice, textOf, type Line } from "./RichText";

const FLOOR = ".";
const ROW = /^ ?\S(?: \S)*$/u;
/** A mark, and two spaces before what it stands for. */
const KEY_LINE = /^ ?(\S) {2}/u;
const MAX_SIDE = 24;

interface Look {
  name: string;
  kind: string;
  icon?: IconName;
}

/** Any other mark is a piece that bears it. */
const LOOKS = new Map<string, Look>([
  ["#", { name: "Wall", kind: "wall" }],
  ["=", { name: "Crate", kind: "crate", icon: "crate" }],
  ["@", { name: "You", kind: "piece hero", icon: "hero" }],
  ["^", { name: "Bolt flying up", kind: "bolt", icon: "up" }],
  [">", { name: "Bolt flying right", kind: "bolt", icon: "right" }],
  ["v", { name: "Bolt flying down", kind: "bolt", icon: "down" }],
  ["<", { name: "Bolt flying left", kind: "bolt", icon: "left" }],
]);

function token(mark: string): Content {
  if (mark === FLOOR) return undefined;
  const look = LOOKS.get(mark);
  if (!look) return html("span", "token piece", mark);
  return html("span", `token ${look.kind}`, look.icon && icon(look.icon));
}

function describe(rows: string[][]): string {
  const things = rows.flatMap((row, y) =>
    row.flatMap((mark, x) =>
      mark === FLOOR ? [] : `${LOOKS.get(mark)?.name ?? mark} in row ${y + 1}, column ${x + 1}.`,
    ),
  );
  const size = `${rows.length} rows and ${rows[0]?.length ?? 0} columns`;
  return [`A board of ${size}, counted from the top left.`, ...things].join(" ");
}

/** What follows a colon, such as a fighter's figures, goes under the name. */
function renderMeaning(line: Line): HTMLElement {
  const colon = textOf(line).indexOf(": ");
  if (colon < 0) return html("span", { dir: "auto" }, render(line));
  const [name, figures] = [slice(line, 0, colon + 2), slice(line, colon + 2)];
  return html("span", { dir: "auto" }, render(name), html("small", {}, render(figures)));
}

/** Verse that is a grid of single marks, drawn as a board. The arena is shown this way. */
export class Board {
  readonly element: HTMLElement;
  private readonly key = html("div", "board-key");

  static from(lines: Line[]): Board | undefined {
    const texts = lines.map(textOf);
    if (texts.length < 2 || !texts.every((text) => ROW.test(text))) return undefined;
    const rows = texts.map((text) => text.trim().split(" "));
    const width = rows[0]?.length ?? 0;
    const isGrid = rows.every((row) => row.length === width);
    const hasGround = rows.some((row) => row.includes(FLOOR) || row.includes("@"));
    const fits = Math.max(width, rows.length) <= MAX_SIDE;
    return isGrid && hasGround && fits ? new Board(rows, width) : undefined;
  }

  private constructor(
    private readonly rows: string[][],
    width: number,
  ) {
    const grid = html(
      "div",
      { class: "grid", role: "img", "aria-label": describe(rows), lang: "en", dir: "ltr" },
      rows.map((row, y) =>
        row.map((mark, x) => html("span", (x + y) % 2 === 0 ? "tile" : "tile odd", token(mark))),
      ),
    );
    grid.style.setProperty("--columns", `${width}`);
    this.element = html("div", "board", grid, this.key);
  }

  /** Takes verse whose every line explains one of the board's marks. False for any other. */
  addToKey(lines: Line[]): boolean {
    const entries = [];
    for (const line of lines) {
      const [lead, mark] = KEY_LINE.exec(textOf(line)) ?? [];
      if (lead === undefined || mark === undefined) return false;
      if (!this.rows.some((row) => row.includes(mark))) return false;
      entries.push(html("p", {}, token(mark), renderMeaning(slice(line, lead.length))));
    }
    append(this.key, entries);
    return true;
  }
}
