// What Site.html shows until the studio has started.
import { fill, html } from "../../page/ui/Dom";
import { wordsOf } from "../../page/ui/Words";

const part = (selector: string): Element | null => document.querySelector(`#splash ${selector}`);

function show(words: string, ...controls: HTMLElement[]): void {
  const status = part(".status");
  if (status) fill(status, html("p", {}, words), html("div", { class: "row" }, ...controls));
}

const wayHome = (): HTMLElement =>
  html("a", { class: "button large", href: "./" }, location.search ? "Other books" : "Try again");

export function showProgress(done: number): void {
  part("progress")?.setAttribute("value", String(done));
}

export function showFailure(error: unknown): void {
  show(wordsOf(error), wayHome());
}

/** Settles once a click has made `attempt` succeed. */
export function askOnSplash(
  words: string,
  label: string,
  attempt: () => Promise<boolean>,
): Promise<void> {
  const button = html("button", { type: "button", class: "button primary large" }, label);
  show(words, button, wayHome());
  button.focus();
  return new Promise((resolve, reject) => {
    button.onclick = () => attempt().then((isDone) => isDone && resolve(), reject);
  });
}

export function closeSplash(): void {
  document.getElementById("splash")?.remove();
}
