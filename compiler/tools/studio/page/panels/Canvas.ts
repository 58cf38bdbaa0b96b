import { html } from "../ui/Dom";

const [LEAST_SCALE, MOST_SCALE] = [0.02, 3];
/** A drawing that would be smaller than this cannot be read, so it opens on one part. */
const LEAST_OPENING_SCALE = 0.7;
/** A pointer that moves further than this is dragging, and not clicking. */
const DRAG_PIXELS = 5;

/** A window on a drawing, which can be dragged, scrolled and zoomed. */
export class Canvas {
  readonly element = html("div", { class: "canvas" });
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
      this.zoom(Math.exp(-event.deltaY / 400));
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

  /** What is in the middle stays there. */
  zoom(factor: number): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const [x, y] = [scrollLeft + clientWidth / 2, scrollTop + clientHeight / 2];
    const before = this.scale;
    this.chosenScale = Math.min(Math.max(before * factor, LEAST_SCALE), MOST_SCALE);
    this.resize(this.chosenScale);
    const growth = this.scale / before;
    this.element.scrollTo(x * growth - clientWidth / 2, y * growth - clientHeight / 2);
  }

  fit(): void {
    this.zoom(this.scaleThatFits() / this.scale);
  }

  /** Moves only if the part is out of sight. */
  reveal(part: Element): void {
    const [inner, outer] = [part.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const isAcross = inner.left >= outer.left && inner.right <= outer.right;
    if (isAcross && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    const middleOf = (box: DOMRect): [number, number] => [
      box.x + box.width / 2,
      box.y + box.height / 2,
    ];
    const [[x, y], [middleX, middleY]] = [middleOf(inner), middleOf(outer)];
    this.element.scrollBy(x - middleX, y - middleY);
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
