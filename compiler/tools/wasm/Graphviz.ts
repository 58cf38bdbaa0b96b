// Viz.js holds its WebAssembly, 1 MB, inside its script, so bundle this apart from what starts first.
import { instance } from "@viz-js/viz";
import type { GraphLayout } from "./Tools";

export async function loadGraphviz(): Promise<GraphLayout> {
  const viz = await instance();
  return (dot) => {
    try {
      return viz.renderString(dot, { format: "svg" });
    } catch (error) {
      const complaint = error instanceof Error ? error.message : String(error);
      throw new Error(`Graphviz could not lay out the map: ${complaint}`, { cause: error });
    }
  };
}
