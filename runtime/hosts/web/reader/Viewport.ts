/**
 * The part of the story that is in sight. It scrolls `host`, or else the page that `host` lies in,
 * and nothing further out: `scrollIntoView` would also move a page that has the book in a frame.
 */
export class Viewport {
  constructor(private readonly host: HTMLElement) {}

  /** In the coordinates of `getBoundingClientRect`. */
  bounds(): { top: number; bottom: number } {
    if (this.scroller() === window) return { top: 0, bottom: innerHeight };
    const top = this.host.getBoundingClientRect().top + this.host.clientTop;
    return { top, bottom: top + this.host.clientHeight };
  }

  scrollBy(top: number, behavior: ScrollBehavior): void {
    this.scroller().scrollBy({ top, behavior });
  }

  scrollToStart(): void {
    this.scroller().scrollTo({ top: 0, behavior: "instant" });
  }

  private scroller(): HTMLElement | Window {
    return getComputedStyle(this.host).overflowY === "visible" ? window : this.host;
  }
}
