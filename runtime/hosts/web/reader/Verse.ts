import { hasRightToLeft } from "./Direction";
import { html, meter } from "./Dom";
import { render, renderLines, slice, textOf, type Line } from "./RichText";

/** A bar of full and empty blocks, and then what it measures. */
const GAUGE = /^(?=[\u2588\u2591]{2})(\u2588*)\u2591* (?=\S)/;
/** Columns lined up with spaces, or a drawing. */
const NEEDS_EVEN_LETTERS = /\S {2,}\S|[|_\\\u2500-\u259f]|[-=+]{3}/;

function gaugeOf(line: Line): HTMLElement | undefined {
  const [bar, full] = GAUGE.exec(textOf(line)) ?? [];
  if (bar === undefined || full === undefined) return undefined;
  const label = html("span", { dir: "auto" }, render(slice(line, bar.length)));
  return html("p", "gauge", label, meter(full.length / (bar.length - 1)));
}

export function renderVerse(lines: Line[]): HTMLElement {
  const gauges = lines.map(gaugeOf);
  if (!gauges.includes(undefined)) return html("div", "gauges", gauges);
  const isTable = lines.some((line) => NEEDS_EVEN_LETTERS.test(textOf(line)));
  // A drawing would be mirrored if it followed a book that runs right to left.
  const dir = isTable && !lines.map(textOf).some(hasRightToLeft) ? "ltr" : "auto";
  return html("p", { class: isTable ? "verse table" : "verse", dir }, renderLines(lines));
}
