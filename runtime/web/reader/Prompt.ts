import type { Choice, Menu, Question } from "../engine/Events";
import { fill, html, unseen, type Content } from "./Dom";
import { icon } from "./Icons";
import { linesOf, render } from "./RichText";

const WAYS = ["up", "right", "down", "left"] as const;
/** A menu of at least so many choices, none longer than this, is set in columns. */
const CROWD = 6;
const SHORT_LABEL = 24;

export type Answer = { index: number } | { number: number } | { text: string };
/** `echo` is the answer as the story is to show it. False if the game does not take it. */
export type AnswerTaker = (answer: Answer, echo: Content) => boolean;

/** By the last word of its key. */
function wayOf({ key }: Choice): (typeof WAYS)[number] | undefined {
  return WAYS.find((way) => key?.split(" ").at(-1) === way);
}

/** What the reader can do now: the choices, a question, or the buttons of an ending. */
export class Prompt {
  readonly element = html("div", "prompt");
  /** By the `key` of a keyboard event. */
  private readonly shortcuts = new Map<string, HTMLButtonElement>();

  constructor(private readonly take: AnswerTaker) {}

  showMenu({ choices }: Menu): void {
    this.shortcuts.clear();
    const isCrowd = choices.length >= CROWD && choices.every((c) => c.text.length <= SHORT_LABEL);
    const items = choices.map((choice, index) =>
      html("li", choice.action ? "action" : {}, this.choiceButton(choice, index)),
    );
    const look = isCrowd ? "choices crowd" : "choices";
    fill(this.element, html("ol", { class: look, "aria-label": "Choices" }, items));
  }

  showQuestion(question: Question): void {
    const isText = "default" in question;
    const field = isText
      ? html("input", { type: "text", placeholder: question.default, dir: "auto" })
      : html("input", { type: "number", min: question.min, max: question.max, required: "" });
    field.autocomplete = "off";
    const range = isText ? undefined : ` (${question.min} to ${question.max})`;
    const words = html("span", { dir: "auto" }, question.prompt, html("small", {}, range));
    const submit = html("button", { class: "push strong", lang: "en" }, "Answer");
    const form = html("form", "question", html("label", {}, words, field), submit);

    field.addEventListener("input", () => field.setCustomValidity(""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const answer = isText ? { text: field.value } : { number: field.valueAsNumber };
      const echo = [`${question.prompt} `, html("b", {}, field.value.trim() || field.placeholder)];
      if (this.take(answer, echo)) return;
      field.setCustomValidity("That answer is too long.");
      field.reportValidity();
    });
    this.show(form);
  }

  showButtons(...buttons: Content[]): void {
    this.show(html("div", "buttons", buttons));
  }

  /** Presses the choice that a key stands for, if any does. */
  pressByKey(key: string): boolean {
    const chosen = this.shortcuts.get(key);
    chosen?.click();
    return chosen !== undefined;
  }

  /** Moves the focus among the choices, if it is on one. */
  moveFocus(step: number): boolean {
    const open = [...this.element.querySelectorAll<HTMLElement>(".choice:enabled")];
    const position = open.findIndex((each) => each === document.activeElement);
    if (position >= 0) open.at((position + step) % open.length)?.focus();
    return position >= 0;
  }

  field(): HTMLInputElement | null {
    return this.element.querySelector("input");
  }

  private show(content: Content): void {
    this.shortcuts.clear();
    fill(this.element, content);
  }

  private choiceButton(choice: Choice, index: number): HTMLButtonElement {
    const [first = [], ...rest] = linesOf(choice);
    const way = wayOf(choice);
    const made = html(
      "button",
      { type: "button", class: "choice", dir: "auto" },
      html("span", { class: "ordinal", "aria-hidden": "true" }, `${index + 1}`),
      html(
        "span",
        "label",
        render(first, true),
        rest.map((line) => [" ", html("small", {}, render(line, true))]),
        choice.enabled ? undefined : unseen(" (not available)"),
      ),
      way && icon(way),
    );
    made.disabled = !choice.enabled;
    made.addEventListener("click", (event) => {
      // The second half of a double click would land on a choice of the next menu.
      if (event.detail !== 2) this.take({ index }, [unseen("You chose: "), render(first, true)]);
    });

    const keys = index < 9 ? [`${index + 1}`] : [];
    if (way && choice.key === way) keys.push(`Arrow${way.charAt(0).toUpperCase()}${way.slice(1)}`);
    for (const key of keys) this.shortcuts.set(key, made);
    if (keys.length > 0) made.setAttribute("aria-keyshortcuts", keys.join(" "));
    return made;
  }
}
