import { html } from "../ui/Dom";

const [LEAST_SCALE, MOST_SCALE] = [0.02, 3];
/** A drawing that would be smaller than this cannot be read, so it opens on one part. */
const LEAST_OPENING_SCALE = 0.7;
/** A pointer that moves further than this is dragging, and not clicking. */
const DRAG_PIXELS = 5;

interface Point {
  x: number;
  y: number;
}

function middleOf(part: Element): Point {
  const { x, y, width, height } = part.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A window on a drawing, which can be dragged, scrolled and zoomed. */
export class Canvas {
  readonly element = html("div", { class: "canvas" });
  /** The part that zooming holds in place, while it is in sight. */
  chosen?: Element;
  private drawing?: SVGSVGElement;
  /** Nothing until the writer zooms. */
  private chosenScale?: number;
  private scale = 1;

  constructor() {
    const { element } = this;
    let start = { x: 0, y: 0 };
    element.addEventListener("pointerdown", ({ x, y }) => (start = { x, y }));
    element.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1 || event.pointerType === "touch") return;
      // Once the canvas has the pointer, the click does not reach a section.
      if (Math.hypot(event.x - start.x, event.y - start.y) > DRAG_PIXELS)
        element.setPointerCapture(event.pointerId);
      element.scrollBy(-event.movementX, -event.movementY);
    });
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomAbout(event, Math.exp(-event.deltaY / 400));
    };
    element.addEventListener("wheel", onWheel, { passive: false });
  }

  show(drawing: SVGSVGElement): void {
    const { scrollLeft, scrollTop } = this.element;
    this.drawing = drawing;
    this.element.replaceChildren(drawing);
    this.resize(this.chosenScale ?? Math.max(this.scaleThatFits(), LEAST_OPENING_SCALE));
    this.element.scrollTo(scrollLeft, scrollTop);
  }

  showsChosen(): boolean {
    return this.chosen !== undefined && this.holds(middleOf(this.chosen));
  }

  zoom(factor: number): void {
    const part = this.showsChosen() ? this.chosen : undefined;
    this.zoomAbout(middleOf(part ?? this.element), factor);
    if (part) this.reveal(part);
  }

  fit(): void {
    this.zoom(this.scaleThatFits() / this.scale);
  }

  /** Moves only if the part is out of sight. */
  reveal(part: Element): void {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    if (this.holds({ x: left, y: top }) && this.holds({ x: right, y: bottom })) return;
    const [inner, outer] = [middleOf(part), middleOf(this.element)];
    this.element.scrollBy(inner.x - outer.x, inner.y - outer.y);
  }

  private holds({ x, y }: Point): boolean {
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /** What is at that point of the screen stays there. */
  private zoomAbout({ x, y }: Point, factor: number): void {
    if (!this.drawing) return;
    const before = this.drawing.getBoundingClientRect();
    this.chosenScale = Math.min(Math.max(this.scale * factor, LEAST_SCALE), MOST_SCALE);
    const growth = this.chosenScale / this.scale;
    this.resize(this.chosenScale);
    const after = this.drawing.getBoundingClientRect();
    this.element.scrollBy(
      after.x + (x - before.x) * growth - x,
      after.y + (y - before.y) * growth - y,
    );
  }

  private scaleThatFits(): number {
    const { width = 1, height = 1 } = this.drawing?.viewBox.baseVal ?? {};
    const { offsetWidth, offsetHeight } = this.element;
    return Math.min((offsetWidth - 16) / width, (offsetHeight - 16) / height, 1.25);
  }

  private resize(scale: number): void {
    this.scale = scale;
    const { width = 0, height = 0 } = this.drawing?.viewBox.baseVal ?? {};
    this.drawing?.setAttribute("width", String(width * scale));
    this.drawing?.setAttribute("height", String(height * scale));
  }
}
