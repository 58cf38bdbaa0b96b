import type { Sheet } from "../engine/Events";
import { html, type Content } from "./Dom";
import { Passage, type PictureUrl } from "./Passage";
import type { Turn } from "./Turns";

/** Older ones leave the page, so that a long game stays as quick as a short one. */
const MAX_TURNS_SHOWN = 60;

/** The story so far. A screen reader reads out whatever is added. */
export class Transcript {
  readonly element = html("div", { class: "transcript", role: "log" });

  constructor(private readonly pictureUrl: PictureUrl) {}

  /** Where the latest turn starts. */
  latest(): HTMLElement | null {
    return this.element.querySelector(":scope > :last-child");
  }

  /** `before` is the sheet as the turn found it, if known, and `echo` the answer that led to it. */
  add({ told, pause, sheet }: Turn, before?: Sheet, echo?: Content): void {
    const element = html("div", "turn");
    // The focus rests here, since the button that had it is gone.
    element.append(html("p", { class: "echo", tabindex: -1, dir: "auto" }, echo));
    const passage = new Passage(element, this.pictureUrl, before);
    for (const event of told) {
      if (event.event === "sheet") passage.noteChanges(event.sheet);
      else passage.tell(event);
    }
    passage.noteChanges(sheet);
    if (pause?.event === "end" || pause?.event === "error") passage.close(pause);

    if (element.querySelector(".board")) this.latest()?.classList.add("before-board");
    this.element.append(element);
    if (this.element.childElementCount > MAX_TURNS_SHOWN) this.element.firstChild?.remove();
  }

  focus(): void {
    this.latest()?.querySelector<HTMLElement>(".echo")?.focus({ preventScroll: true });
  }

  /** False if no turn is left. */
  dropLatest(): boolean {
    this.latest()?.remove();
    this.latest()?.classList.remove("before-board");
    return this.element.hasChildNodes();
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
