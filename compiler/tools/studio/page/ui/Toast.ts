import { fill, html } from "./Dom";
import { message, wordsOf } from "./Words";

const SHOWN_MILLISECONDS = 8_000;

export const toasts = html("div", { class: "toasts", role: "status" });

/** Says what has happened. One that can be undone stays until it is closed or replaced. */
export function toast(words: string, undo?: () => unknown): HTMLElement {
  const note = html("div", { class: "toast" }, message(words));
  const add = (label: string, action?: () => unknown): void => {
    const control = note.appendChild(html("button", { type: "button" }, label));
    control.addEventListener("click", () => {
      note.remove();
      if (action) attempt(action);
    });
  };
  if (undo) add("Undo", undo);
  else setTimeout(() => note.remove(), SHOWN_MILLISECONDS);
  add("Close");
  fill(toasts, note);
  return note;
}

export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) => toast(wordsOf(error)));
}
