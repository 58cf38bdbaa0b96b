import type { Changes } from "./Changes";
import { append, html, type Content } from "./Dom";
import { Passage, type PictureUrl } from "./Passage";
import type { Turn } from "./Turns";

/** Older ones leave the page, so that a long game stays as quick as a short one. */
const MAX_TURNS_SHOWN = 60;

/** The story so far. A screen reader reads out whatever is added. */
export class Transcript {
  readonly element = html("div", { class: "transcript", role: "log", "aria-label": "Story" });

  constructor(private readonly pictureUrl: PictureUrl) {}

  /** Where the latest turn starts. */
  latest(): HTMLElement | null {
    return this.element.querySelector(":scope > :last-child");
  }

  /** `echo` is the answer that led to the turn. */
  add({ narration, pause }: Turn, changes: Changes, echo?: Content): void {
    const element = html("div", "turn");
    // The focus rests here, since the button that had it is gone.
    element.append(html("p", { class: "echo", tabindex: -1, dir: "auto" }, echo));
    const passage = new Passage(element, this.pictureUrl);
    for (const event of narration) passage.tell(event);
    append(element, changes.render());
    if (pause?.event === "end" || pause?.event === "error") passage.close(pause);

    this.element.append(element);
    if (this.element.childElementCount > MAX_TURNS_SHOWN) this.element.firstChild?.remove();
  }

  focus(): void {
    this.latest()?.querySelector<HTMLElement>(".echo")?.focus({ preventScroll: true });
  }

  /** False if no turn is left. */
  dropLatest(): boolean {
    this.latest()?.remove();
    return this.element.hasChildNodes();
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
