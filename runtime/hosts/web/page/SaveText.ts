import { button, fill, html } from "../reader/Dom";

const ADVICE =
  "If no file arrived, the site that shows this book does not allow downloads. Copy the save " +
  "below and keep it somewhere safe. Paste save brings it back.";

/**
 * A save as text to copy or paste. A sandboxed frame may drop a download, and nothing tells the
 * page that it has.
 */
export class SaveText {
  readonly element = html("div", "save-text");

  offer(save: string): void {
    const text = html("textarea", { readonly: "", "aria-label": "The save" }, save);
    const status = html("span", { role: "status" });
    const copy = (): void => {
      text.select();
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- Frames are denied its successor.
      const isCopied = document.execCommand("copy");
      status.textContent = isCopied ? "Copied." : "Copy the selected text.";
    };
    const copier = button("push", copy, "Copy");
    fill(this.element, html("p", "notice", ADVICE), text, copier, " ", status);
    copier.focus();
  }

  ask(take: (save: string) => void): void {
    const text = html("textarea", { "aria-label": "Paste a save here" });
    text.placeholder = "Paste a save here";
    const load = button("push", () => take(text.value), "Load");
    fill(this.element, text, load);
    text.focus();
  }

  clear(): void {
    fill(this.element);
  }
}
