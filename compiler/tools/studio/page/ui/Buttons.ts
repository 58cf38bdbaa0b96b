import { type Child, html, svg } from "./Dom";
import { attempt } from "./Toast";

/** Strokes on a grid of 16 by 16. */
const ICONS = {
  add: "M8 3v10M3 8h10",
  subtract: "M3 8h10",
  books: "M2.5 3v10M6 3v10M9.5 3.5l3.5 9.5",
  rename: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  delete: "M3 4.5h10M6.5 4.5V3h3v1.5M4.5 4.5 5 13h6l.5-8.5",
  undo: "M5.5 3 3 5.5 5.5 8M3 5.5h6.25a3.75 3.75 0 0 1 0 7.5H6",
  redo: "M10.5 3 13 5.5 10.5 8M13 5.5H6.75a3.75 3.75 0 0 0 0 7.5H10",
  tidy: "M3 3.5h10M6 6.5h7M6 9.5h7M3 12.5h10",
  find: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3l3.2 3.2",
  close: "M4 4l8 8M12 4l-8 8",
  download: "M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10",
  fit: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  back: "M10 3.5 5.5 8l4.5 4.5",
  on: "M6 3.5 10.5 8 6 12.5",
  theme: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11v11M8 5l4-.5M8 8h5.5M8 11l4 .5",
  help: "M5.5 5.5a2.5 2.5 0 1 1 4 2C8.5 8.2 8 8.7 8 10M8 12.7v.1",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const path = svg("path", { d: ICONS[name] });
  return svg("svg", { class: "glyph", viewBox: "0 0 16 16", "aria-hidden": "true" }, path);
}

/** If `action` fails, the writer is told. */
export function button(
  label: Child | Child[],
  action: () => unknown,
  kind = "",
): HTMLButtonElement {
  const made = html("button", { type: "button", class: `button ${kind}` }, ...[label].flat());
  made.addEventListener("click", () => attempt(action));
  return made;
}

export function iconButton(
  name: keyof typeof ICONS,
  label: string,
  action: () => unknown,
): HTMLButtonElement {
  return Object.assign(button(icon(name), action, "quiet square"), {
    title: label,
    ariaLabel: label,
  });
}
