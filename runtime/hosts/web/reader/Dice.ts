import type { Roll } from "../engine/Events";
import { html, own, svg } from "./Dom";
import { say } from "./Words";

const MAX_FACES_SHOWN = 24;

/** For each face of a six-sided die, which cells of a grid of nine have a pip. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** By the number of sides, on a square of 40. */
const OUTLINES: Record<string, string> = {
  4: "M20 1 39 35H1z",
  8: "M20 1 39 20 20 39 1 20z",
  10: "M20 1 38 23 20 39 2 23z",
  12: "M20 2 39 16 32 38H8L1 16z",
  20: "M20 1 37 10.5v19L20 39 3 29.5v-19z",
};
const SQUARE = "M10 2h20a8 8 0 0 1 8 8v20a8 8 0 0 1-8 8H10a8 8 0 0 1-8-8V10a8 8 0 0 1 8-8z";

function pipsOf(face: number): SVGElement[] {
  return Array.from(PIPS[face] ?? "", Number).map((cell) =>
    svg("circle", { cx: 11 + 9 * (cell % 3), cy: 11 + 9 * Math.floor(cell / 3), r: 3.3 }),
  );
}

function numeralOf(face: number): SVGElement {
  const digits = `${face}`;
  return svg("text", { x: 20, y: 22, "font-size": Math.min(18, 46 / digits.length) }, digits);
}

function die(sides: string, face: number, counts: boolean): SVGElement {
  return svg(
    "svg",
    { class: counts ? "die" : "die dropped", viewBox: "0 0 40 40" },
    svg("path", { d: OUTLINES[sides] ?? SQUARE }),
    sides === "6" ? pipsOf(face) : numeralOf(face),
  );
}

/** The positions of the dice that a roll such as `4d6kh3` leaves out. */
function droppedFrom({ dice, faces }: Roll): Set<number> {
  const [, end, kept] = /k([hl])(\d+)/.exec(dice) ?? [];
  if (kept === undefined) return new Set();
  const ranked = [...faces.entries()].sort(([, a], [, b]) => (end === "h" ? b - a : a - b));
  return new Set(ranked.slice(Number(kept)).map(([position]) => position));
}

export function renderRoll(roll: Roll): HTMLElement {
  const sides = /d(\d+)/.exec(roll.dice)?.[1] ?? "";
  const dropped = droppedFrom(roll);
  const faces = roll.faces.slice(0, MAX_FACES_SHOWN);
  const more = roll.faces.length > faces.length ? "…" : "";
  const isPlain = roll.faces.length === 1 && faces[0] === roll.total;
  const gaps = { dice: roll.dice, stat: roll.label ?? "", faces: faces.join(", ") + more };
  const rolled =
    roll.label === undefined
      ? say("Rolled {dice}: {faces}", gaps)
      : say("Rolled {dice} for {stat}: {faces}", gaps);
  const label = isPlain
    ? rolled
    : say("{roll}, making {total}", { roll: rolled, total: roll.total });
  const look = roll.label === undefined ? "roll" : "roll labelled";
  return own(
    "span",
    { class: look, role: "img", "aria-label": label, title: label },
    roll.label === undefined ? undefined : html("bdi", { class: "purpose", lang: "" }, roll.label),
    faces.map((face, position) => die(sides, face, !dropped.has(position))),
    isPlain ? undefined : html("bdi", "total", `${more}${roll.total}`),
  );
}
