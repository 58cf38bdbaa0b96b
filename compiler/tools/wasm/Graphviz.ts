// Viz.js holds its WebAssembly, 1 MB, inside its script, so bundle this apart from what starts first.
import { instance } from "@viz-js/viz";
import type { GraphLayout } from "./Tools";

/** Having no fonts, it knows the widths of a few by name, and measures any list of them as Times. */
const [FONTS, FIRST_FONT] = ['"Arial,sans-serif"', '"Arial"'];

export async function loadGraphviz(): Promise<GraphLayout> {
  const viz = await instance();
  return (dot) => {
    try {
      return viz
        .renderString(dot.replaceAll(`fontname=${FONTS}`, `fontname=${FIRST_FONT}`), {
          format: "svg",
        })
        .replaceAll(`font-family=${FIRST_FONT}`, `font-family=${FONTS}`);
    } catch (error) {
      const complaint = error instanceof Error ? error.message : String(error);
      throw new Error(`Graphviz could not lay out the map: ${complaint}`, { cause: error });
    }
  };
}
