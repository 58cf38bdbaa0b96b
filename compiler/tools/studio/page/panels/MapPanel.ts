import { Latest, runJob } from "../Jobs";
import type { Studio } from "../Studio";
import { iconButton } from "../ui/Buttons";
import { fill, html, offer, option, styled, svg, walkWithArrows } from "../ui/Dom";
import { attempt } from "../ui/Toast";
import { message, wordsOf } from "../ui/Words";
import { Canvas } from "./Canvas";
import { labelled, type Panel } from "./Panel";

/** What an analysis has found, section by section. */
export interface Shading {
  name: string;
  legend: string;
  tone: "good" | "bad" | "plain";
  /** By section. `depth` is from 0 to 1. */
  marks: Map<string, { depth: number; words: string }>;
}

const KEY = { fight: "Fight", win: "Win", lose: "Loss", end: "End", unwritten: "Needs work" };

/** The inverse of `idOf` in publish/map/Dot.h. */
function nameIn(id: string): string {
  return decodeURIComponent(id.replace(/^(to-)?section-/, "").replaceAll("-", "%"));
}

function drawingOf(text: string): SVGSVGElement {
  const drawing = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  if (!drawing) throw new Error("The map could not be read.");
  for (const link of drawing.querySelectorAll("a")) {
    const title = link.getAttribute("xlink:title")?.trim();
    link.replaceWith(svg("g", {}, title && svg("title", {}, title), ...link.childNodes));
  }
  return Object.assign(document.adoptNode(drawing), {
    role: "group",
    ariaLabel: "Map of the book",
  });
}

/** The book's sections and the ways between them. A click on one goes to its text. */
export class MapPanel implements Panel {
  readonly element: HTMLElement;

  private readonly canvas = new Canvas();
  private readonly picker = html("select", {}, option("", "Kind of section"));
  private readonly legend = html("div", { class: "legend" });
  private readonly note = html("p", { class: "panel-note", role: "status" });
  private readonly latest = new Latest();
  private readonly stopFollowing: () => void;

  private shadings = new Map<string, Shading>();
  private whyUnshaded = "";
  private nodes = new Map<string, SVGGElement>();
  private drawn = "";
  private readerAt = "";
  private cursorAt = "";
  /** Whether the cursor's section has yet to be brought into view. */
  private isBehind = true;
  private whileHidden?: string;

  constructor(
    private readonly studio: Studio,
    private readonly comeForward: () => void,
  ) {
    const { canvas } = this;
    const controls = html(
      "div",
      { class: "toolbar" },
      labelled("Colour by", this.picker),
      html("span", { class: "spacer" }),
      iconButton("subtract", "Zoom out", () => canvas.zoom(0.8)),
      iconButton("add", "Zoom in", () => canvas.zoom(1.25)),
      iconButton("fit", "Show the whole map", () => canvas.fit()),
    );
    this.element = html("div", { class: "map" }, controls, this.note, canvas.element, this.legend);
    this.picker.addEventListener("change", () => this.shade());
    canvas.element.addEventListener("click", (event) => this.follow(event));
    canvas.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.follow(event);
    });
    walkWithArrows(canvas.element, "[role=button]");
    this.stopFollowing = studio.editor.moved.listen(() => {
      if (this.cursorAt === studio.editor.section) return;
      this.isBehind = true;
      this.markPlaces();
    });
    this.shade();
  }

  refresh(): void {
    if (this.drawn === "") fill(this.note, "Drawing the map…");
    const draw = async (signal: AbortSignal): Promise<void> => {
      const map = await runJob("map", { book: this.studio.workspace.bookPath }, { signal });
      fill(this.note);
      this.show(map.svg);
    };
    void this.latest.run(draw, (error) => {
      const caveat = this.drawn !== "" && html("span", {}, "This map is out of date. ");
      fill(this.note, caveat, message(wordsOf(error)));
    });
  }

  onShow(): void {
    if (this.whileHidden !== undefined) this.show(this.whileHidden);
    this.markPlaces();
  }

  close(): void {
    this.latest.cancel();
    this.stopFollowing();
  }

  markReader(section: string): void {
    this.readerAt = section;
    this.markPlaces();
  }

  /** Replaces all the shadings. If the one on show has gone, the legend gives the reason. */
  setShadings(shadings: Shading[], reason: string): void {
    const shown = this.picker.value;
    this.shadings = new Map(shadings.map((shading) => [shading.name, shading]));
    if (shown !== "" && !this.shadings.has(shown)) this.whyUnshaded = reason;
    const names = [...this.shadings.keys()];
    offer(this.picker, [option("", "Kind of section"), ...names.map((name) => option(name))]);
    this.shade();
  }

  showShading(name: string): void {
    this.comeForward();
    this.picker.value = name;
    this.picker.focus();
    this.shade();
  }

  /** A drawing cannot be measured while it is hidden, so it waits. */
  private show(text: string): void {
    this.whileHidden = this.isInSight() ? undefined : text;
    if (!this.isInSight() || text === this.drawn) return;
    const drawing = drawingOf(text);
    this.isBehind ||= this.canvas.showsChosen();
    this.drawn = text;
    const nodes = drawing.querySelectorAll<SVGGElement>("g[id^=section-]");
    this.nodes = new Map(Array.from(nodes, (node) => [nameIn(node.id), node]));
    for (const node of nodes) node.role = "button";
    this.canvas.show(drawing);
    this.shade();
    this.markPlaces();
  }

  private isInSight(): boolean {
    return this.element.offsetParent !== null;
  }

  private follow(event: Event): void {
    const node = (event.target as Element).closest("[role=button], .signpost");
    const id = [node?.id, ...(node?.classList ?? [])].find((each) =>
      /^(to-)?section-/.test(each ?? ""),
    );
    if (id === undefined) return;
    event.preventDefault();
    attempt(() => this.studio.editor.showSection(nameIn(id)));
  }

  private markPlaces(): void {
    this.cursorAt = this.studio.editor.section;
    const [first] = this.nodes.values();
    const stop = this.nodes.get(this.cursorAt) ?? first;
    for (const [name, node] of this.nodes) {
      node.classList.toggle("has-cursor", name === this.cursorAt);
      node.classList.toggle("has-reader", name === this.readerAt);
      node.tabIndex = node === stop ? 0 : -1;
    }
    // The cursor may be in a section that is not drawn yet.
    const chosen = this.cursorAt === "" ? first : this.nodes.get(this.cursorAt);
    this.canvas.chosen = chosen;
    if (!this.isBehind || !chosen || !this.isInSight()) return;
    this.isBehind = false;
    this.canvas.reveal(chosen);
  }

  private shade(): void {
    const shading = this.shadings.get(this.picker.value);
    if (shading) this.whyUnshaded = "";
    this.element.dataset.tone = shading?.tone ?? "";
    for (const badge of this.element.querySelectorAll(".badge")) badge.remove();
    // All measuring comes before any change, which would make the browser lay the map out again.
    const nodes = [...this.nodes].map(([name, node]) => ({ name, node, box: node.getBBox() }));
    for (const { name, node, box } of nodes) {
      const mark = shading?.marks.get(name);
      styled(node, "--depth", mark?.depth ?? 0);
      const corner = { class: "badge", x: box.x + box.width, y: box.y - 3 };
      if (mark) node.append(svg("text", corner, mark.words));
      node.ariaLabel = Array.from(node.querySelectorAll("text"), (t) => t.textContent).join(" ");
    }
    const key = Object.entries({ ...KEY, "has-reader": "Your game" }).map(([kind, words]) =>
      html("span", {}, html("i", { class: `swatch ${kind}` }), words),
    );
    const reason = this.whyUnshaded !== "" && html("strong", {}, this.whyUnshaded);
    fill(this.legend, ...(shading ? [shading.legend] : [...key, reason]));
  }
}
