import { dialog } from "../reader/Dialog";
import { button, fill, html, unseen } from "../reader/Dom";
import { NOT_KEPT, type Session } from "./Session";
import type { Settings } from "./Settings";
import type { Slot } from "./Shelf";

const SAVE_EXTENSION = ".save.json";
/** One more than `kMaxSaveBytes`, so that the engine refuses a longer file as too large. */
const MAX_IMPORTED_BYTES = 128 * 2 ** 20 + 1;
const KEYS =
  "1 to 9 pick a choice, U undoes, and I opens the character sheet. " +
  "On a board, the arrow keys move.";

/** Starting again, saved games and settings. */
export class Menu {
  private readonly problem = html("div", { role: "alert" });
  private readonly slots = html("ul", "slots");
  private readonly picker = html("input", { type: "file", hidden: "" });
  private readonly dialog: HTMLDialogElement;

  constructor(
    private readonly session: Session,
    settings: Settings,
  ) {
    const actions = [
      button("push", () => this.restart(), "New game"),
      button("push", () => this.download(session.game.save()), "Export save"),
      button("push", () => this.picker.click(), "Import save"),
    ];
    this.dialog = dialog(
      "Menu",
      html("div", "actions", actions, this.picker),
      this.problem,
      html("h3", {}, "Saved games"),
      this.slots,
      html("h3", {}, "Reading"),
      settings.render(),
      html("p", "hint", KEYS),
    );
    this.dialog.lang = "en";
    this.picker.addEventListener("change", () => void this.import());
    session.reader.element.append(this.dialog);
  }

  open(): void {
    this.report(this.session.isKept ? undefined : NOT_KEPT);
    this.listSlots();
    this.dialog.showModal();
  }

  private report(problem?: string): void {
    fill(this.problem, problem === undefined ? undefined : html("p", "notice", problem));
  }

  /** Goes back to the story, unless there is a problem to tell of. */
  private conclude(problem?: string): void {
    this.report(problem);
    if (problem !== undefined) return;
    this.dialog.close();
    this.session.reader.focus();
  }

  private restart(): void {
    this.session.restart();
    this.conclude();
  }

  private download(save: string): void {
    const href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
    html("a", { href, download: this.session.game.cover.title + SAVE_EXTENSION }).click();
  }

  private async import(): Promise<void> {
    const file = this.picker.files?.[0];
    if (!file) return;
    const bytes = await file
      .slice(0, MAX_IMPORTED_BYTES)
      .arrayBuffer()
      .catch(() => undefined);
    // So that picking the same file again is a change too.
    this.picker.value = "";
    if (bytes) this.conclude(this.session.import(file.name, new Uint8Array(bytes)));
    else this.report(`${file.name} cannot be read.`);
  }

  private listSlots(): void {
    const rows = this.session.shelf.slots().map((slot) => this.renderSlot(slot));
    fill(this.slots, rows.length > 0 ? rows : html("li", "hint", "None"));
  }

  private renderSlot(slot: Slot): HTMLElement {
    const when = new Date(slot.time).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const facts = [when, slot.moves === 1 ? "1 move" : `${slot.moves} moves`];
    if (slot.edition !== this.session.game.cover.edition) facts.push("another edition");
    const about = html("p", {}, slot.place || "A game", html("small", {}, facts.join(" · ")));
    if (this.session.shelf.isHeld(slot)) return html("li", {}, about, html("i", {}, "Playing"));

    const link = (label: string, press: () => void): HTMLButtonElement =>
      button("link", press, label, unseen(` the game of ${when}`));
    const resume = link("Resume", () => this.conclude(this.session.resume(slot)));
    const download = link("Export", () => this.download(slot.save));
    const discard = link("Delete", () => this.discard(slot, when));
    return html("li", {}, about, html("div", {}, resume, download, discard));
  }

  private discard(slot: Slot, when: string): void {
    if (!confirm(`Delete the game of ${when}?`)) return;
    this.session.shelf.discard(slot);
    this.listSlots();
    this.dialog.querySelector("button")?.focus();
  }
}
