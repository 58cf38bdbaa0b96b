import { button, html, unseen, type Content } from "./Dom";
import { icon } from "./Icons";

/** To be opened with `showModal`. Its button, Escape and a press outside it all close it. */
export function dialog(title: string, ...content: Content[]): HTMLDialogElement {
  const close = button("tool", () => made.close(), icon("close"), unseen("Close"));
  const head = html("div", "dialog-head", html("h2", { lang: "en" }, title), close);
  const body = html("div", "dialog-body", head, content);
  const made = html("dialog", { "aria-label": title }, body);
  made.addEventListener("click", (event) => {
    if (event.target === made) made.close();
  });
  return made;
}
