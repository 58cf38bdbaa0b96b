import { html } from "./Dom";

/** A bar, and a line that says what is being done. */
export class Progress {
  readonly element: HTMLElement;
  private readonly bar = html("progress", { "aria-label": "Progress" });
  private readonly words = html("p", { class: "hint" });

  constructor(words: string) {
    this.words.textContent = words;
    this.element = html("div", { class: "progress" }, this.bar, this.words);
  }

  /** `part` is from 0 to 1, if it is known. */
  readonly show = (words: string, part: number | null): void => {
    this.words.textContent = words;
    if (part === null) this.bar.removeAttribute("value");
    else this.bar.value = part;
  };
}
