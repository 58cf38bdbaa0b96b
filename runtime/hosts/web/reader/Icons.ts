import { svg } from "./Dom";

/** Strokes on a square of 24. */
const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  sheet: "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h2",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  up: "M12 19V5m-6 6 6-6 6 6",
  right: "M5 12h14m-6-6 6 6-6 6",
  down: "M12 5v14m-6-6 6 6 6-6",
  left: "M19 12H5m6-6-6 6 6 6",
  crate: "M3 3h18v18H3zM3 3l18 18M21 3 3 21",
  hero: "M12 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M5.5 19a6.5 5 0 0 1 13 0z",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
