import type { Figure, RichText } from "../engine/Events";
import { hasRightToLeft } from "./Direction";
import { html, meter, type Content } from "./Dom";
import { FACE_OR_COLOUR } from "./Shapes";

/** A stretch of one line in one style. */
export interface StyleRun {
  text: string;
  style?: "italic" | "bold" | "bold-italic";
  figure?: Figure;
}

export type Line = StyleRun[];

const SIGNED_NUMBER = /([-+\u2212]\d+)/;
const ENDS_IN_WORD = /[\p{L}\p{N}]$/u;

/** A figure is one run, since the book writes it as one insert. Arrows have no words. */
function runsOf({ text, emphasis = [], figures = [] }: RichText): StyleRun[] {
  if (emphasis.length + figures.length === 0) return [{ text }];
  const characters = Array.from(text);
  const drawn = figures.filter(({ start, end }) => start < end);
  const edges = [...emphasis, ...drawn].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges])].sort((a, b) => a - b);
  const figuresByStart = new Map(drawn.map((figure) => [figure.start, figure]));
  let next = 0;
  return cuts.map((start, index) => {
    while ((emphasis[next]?.end ?? Infinity) <= start) ++next;
    const span = emphasis[next];
    return {
      text: characters.slice(start, cuts[index + 1]).join(""),
      style: span && span.start <= start ? span.style : undefined,
      figure: figuresByStart.get(start),
    };
  });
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
  const isSigned = (index: number): boolean =>
    index % 2 === 1 && !ENDS_IN_WORD.test(parts.slice(Math.max(index - 2, 0), index).join(""));
  return parts.map((part, index) => (isSigned(index) ? html("bdi", {}, part) : part));
}

export function shareOf({ value, full }: { value: number; full: number }): number {
  return value <= 0 ? 0 : value / Math.max(full, 1);
}

/** The brackets stay in the text, for whoever copies it or hears it. */
function renderFace(bracketed: string, colour: string): HTMLElement {
  const [open, close] = ["[", "]"].map((bracket) => html("span", "unseen", bracket));
  return html("span", `face ${colour}`, open, bracketed.slice(1, -1), close);
}

/** Draws the faces of one line, those that are stated and those that are guessed. */
class FacePainter {
  private colour = "";

  constructor(private readonly plain: (text: string) => Content) {}

  stated(text: string, colour?: string): Content {
    return renderFace(text, colour ?? this.colour);
  }

  guessed(text: string): Content {
    return text.split(FACE_OR_COLOUR).map((part, index) => {
      const isMatch = index % 2 === 1;
      if (isMatch && part.startsWith("[")) return renderFace(part, this.colour);
      if (part.trim() !== "") this.colour = isMatch ? part : "";
      return this.plain(part);
    });
  }
}

/** Faces are guessed in bold text, and anywhere in a choice. */
export function render(line: Line, isChoice = false): Content {
  const plain = hasRightToLeft(textOf(line)) ? withSignsIsolated : String;
  const faces = new FacePainter(plain);
  const draw = ({ text, style, figure }: StyleRun): Content => {
    if (figure?.kind === "face" && text !== "") return faces.stated(text, figure.colour);
    if (figure?.kind === "gauge" && text !== "") return meter(shareOf(figure));
    return isChoice || style === "bold" ? faces.guessed(text) : plain(text);
  };
  return line.map((run) => {
    const [content, style] = [draw(run), run.style];
    if (style === undefined) return content;
    if (style === "italic") return html("em", {}, content);
    return html("strong", {}, style === "bold" ? content : html("em", {}, content));
  });
}

export function renderLines(lines: Line[]): Content {
  return lines.map((line, index) => [index > 0 ? "\n" : undefined, render(line)]);
}
