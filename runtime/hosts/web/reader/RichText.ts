import type { RichText } from "../engine/Events";
import { hasRightToLeft } from "./Direction";
import { html, type Content } from "./Dom";

/** A stretch of one line in one style. */
export interface StyleRun {
  text: string;
  style?: "italic" | "bold" | "bold-italic";
}

export type Line = StyleRun[];

/** A symbol die's face, such as `[Lore]`, and the name of a colour, which tints those after it. */
const FACE_OR_COLOUR = /(\[[^[\]]{1,20}\]|\b(?:red|yellow|green|blue)\b)/;

const SIGNED_NUMBER = /(?<![\p{L}\p{N}])([-+\u2212]\d+)/u;

function runsOf({ text, emphasis }: RichText): StyleRun[] {
  if (!emphasis) return [{ text }];
  const characters = Array.from(text);
  const between = (start: number, end?: number): string => characters.slice(start, end).join("");
  const runs: StyleRun[] = [];
  let done = 0;
  for (const { start, end, style } of emphasis) {
    runs.push({ text: between(done, start) }, { text: between(start, end), style });
    done = end;
  }
  return [...runs, { text: between(done) }];
}

export function linesOf(rich: RichText): Line[] {
  const lines: Line[] = [[]];
  for (const run of runsOf(rich)) {
    run.text.split("\n").forEach((text, index) => {
      if (index > 0) lines.push([]);
      if (text !== "") lines.at(-1)?.push({ ...run, text });
    });
  }
  return lines;
}

export function textOf(line: Line): string {
  return line.map((run) => run.text).join("");
}

/** In code units of the line's text. */
export function slice(line: Line, start: number, end = Infinity): Line {
  let passed = 0;
  return line.map((run) => {
    const text = run.text.slice(Math.max(start - passed, 0), Math.max(end - passed, 0));
    passed += run.text.length;
    return { ...run, text };
  });
}

/** Among words that run right to left, a sign would fall on the wrong side of its number. */
function withSignsIsolated(text: string): Content {
  const parts = text.split(SIGNED_NUMBER);
  return parts.map((part, index) => (index % 2 === 1 ? html("bdi", {}, part) : part));
}

/** The brackets stay in the text, for whoever copies it or hears it. */
function withFaces(text: string, plain: (text: string) => Content): Content {
  let colour = "";
  return text.split(FACE_OR_COLOUR).map((part, index) => {
    const isMatch = index % 2 === 1;
    if (!isMatch && part.trim() !== "") colour = "";
    if (isMatch && !part.startsWith("[")) colour = part;
    if (!isMatch || !part.startsWith("[")) return plain(part);
    const [open, close] = ["[", "]"].map((bracket) => html("span", "unseen", bracket));
    return html("span", `face ${colour}`, open, part.slice(1, -1), close);
  });
}

/** Faces are drawn in bold text, and anywhere in a choice. */
export function render(line: Line, isChoice = false): Content {
  const plain = hasRightToLeft(textOf(line)) ? withSignsIsolated : String;
  return line.map(({ text, style }) => {
    const content = isChoice || style === "bold" ? withFaces(text, plain) : plain(text);
    if (style === undefined) return content;
    if (style === "italic") return html("em", {}, content);
    return html("strong", {}, style === "bold" ? content : html("em", {}, content));
  });
}

export function renderLines(lines: Line[]): Content {
  return lines.map((line, index) => [index > 0 ? "\n" : undefined, render(line)]);
}
