// Graphviz and Typst are downloaded when a job first needs them.
import { type Download, fetchAssets } from "../Assets";
import { scriptUrlOf } from "../Scripts";
import { isFont, topOf } from "../storage/Kinds";
import type { Folder } from "../storage/Folder";
import type { Tool } from "./Messages";

/** As much of a job's order as says which tool it needs. */
export interface Order {
  kind?: string;
  format?: string;
  book?: string;
}

let graphviz: Tool | undefined;
let typst: { scriptUrl: string; assets: Record<string, Blob> } | undefined;

export async function toolFor(
  { kind, format, book = "" }: Order,
  folder: Folder,
  download: (what: string) => Download,
): Promise<Tool | undefined> {
  if (kind === "map") {
    if (graphviz) return graphviz;
    const file = await fetchAssets(["graphviz"], download("what draws maps"));
    return (graphviz ??= { name: "graphviz", scriptUrl: scriptUrlOf(file("graphviz.js")) });
  }
  if (format !== "pdf") return undefined;
  if (!typst) {
    const data = ["typst.wasm.zz", "fonts.zz"];
    const file = await fetchAssets(["typst", ...data], download("what makes PDFs"));
    const assets = Object.fromEntries(data.map((name) => [name, new Blob([file(name)])]));
    typst = { scriptUrl: scriptUrlOf(file("typst.js")), assets };
  }
  return { name: "typst", ...typst, fonts: folder.pathsUnder(topOf(book)).filter(isFont).sort() };
}
