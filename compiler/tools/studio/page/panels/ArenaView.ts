import type { Match, ArenaSnapshot, Tile } from "../Jobs";
import { fill, styled, svg } from "../ui/Dom";

const TURNS: Record<string, number> = { UP: 0, RIGHT: 90, DOWN: 180, LEFT: 270 };

/** A match's stage, drawn one unit to a tile. The fighters glide from one snapshot to the next. */
export class ArenaView {
  readonly element: SVGElement;
  private readonly things = svg("g");
  private readonly fighters: SVGGElement[];

  constructor(private readonly match: Match) {
    const { width, height, blockers } = match.plan;
    const floor = Array.from({ length: width * height }, (_none, at) =>
      this.square("floor", { x: at % width, y: Math.floor(at / width) }, 0.03),
    );
    this.fighters = match.entrants.map((label, entrant) =>
      svg(
        "g",
        { class: `fighter side-${entrant}` },
        svg("circle", { r: 0.36 }),
        svg("text", {}, label.charAt(0)),
      ),
    );
    const walls = blockers.map((tile) => this.square("blocker", tile, 0.03));
    const attributes = { class: "ring", viewBox: `0 0 ${width} ${height}`, role: "img" };
    this.element = svg("svg", attributes, ...floor, ...walls, this.things, ...this.fighters);
  }

  show({ fighters, crates, bolts }: ArenaSnapshot): void {
    const boltOf = (bolt: ArenaSnapshot["bolts"][number]): SVGElement => {
      const transform = `translate(${bolt.x + 0.5} ${this.rowOf(bolt) + 0.5}) rotate(${TURNS[bolt.direction] ?? 0})`;
      return svg("path", { class: "missile", d: "M0-.28.18.22 0 .1-.18.22z", transform });
    };
    fill(
      this.things,
      ...crates.map((tile) => this.square("box", tile, 0.18)),
      ...bolts.map(boltOf),
    );
    fighters.forEach((fighter, entrant) => {
      const piece = this.fighters[entrant];
      if (!piece) return;
      styled(piece, "translate", `${fighter.x + 0.5}px ${this.rowOf(fighter) + 0.5}px`);
      piece.classList.toggle("fallen", fighter.hp === 0);
      piece.classList.toggle("in-stasis", fighter.stasis);
    });
    const places = fighters.map(({ x, y }, at) => `${this.match.entrants[at] ?? ""} at ${x}, ${y}`);
    this.element.ariaLabel = `The stage ${this.match.stage}, with ${places.join(" and ")}`;
  }

  /** The arena counts its rows from the bottom. */
  private rowOf({ y }: Tile): number {
    return this.match.plan.height - 1 - y;
  }

  private square(kind: string, tile: Tile, inset: number): SVGElement {
    const side = 1 - 2 * inset;
    const corner = { x: tile.x + inset, y: this.rowOf(tile) + inset };
    return svg("rect", { class: kind, ...corner, width: side, height: side, rx: 0.08 });
  }
}
