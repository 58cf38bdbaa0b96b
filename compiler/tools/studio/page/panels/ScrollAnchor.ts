/** Keeps the writer's place in a game's latest turn while the reader draws that again. */
export class ScrollAnchor {
  /** How far below the top of the stage the turn starts, while it is held there. */
  private offset?: number;

  constructor(private readonly stage: HTMLElement) {
    // A picture takes up its room only once it has loaded, and the reader would then scroll.
    const onLoad = (event: Event): void => {
      if (this.offset === undefined) return;
      event.stopPropagation();
      this.restore();
    };
    stage.addEventListener("load", onLoad, true);
    for (const type of ["wheel", "pointerdown", "keydown"])
      stage.addEventListener(type, () => this.release(), { passive: true });
  }

  /** Nothing if no turn is in sight. */
  measure(): number | undefined {
    // The answer that led to the turn is not shown again, so this measures from what follows it.
    const turn = this.stage.querySelector(".transcript > :last-child > :not(.echo)");
    if (!turn || this.stage.offsetParent === null) return undefined;
    return turn.getBoundingClientRect().top - this.stage.getBoundingClientRect().top;
  }

  /** Takes what `measure` gave. */
  hold(offset?: number): void {
    this.offset = offset;
    this.restore();
  }

  release(): void {
    this.offset = undefined;
  }

  private restore(): void {
    const now = this.measure();
    if (now !== undefined && this.offset !== undefined)
      this.stage.scrollBy({ top: now - this.offset, behavior: "instant" });
  }
}
