import { button, fill, form, html, unseen } from "../reader/Dom";
import type { Session } from "./Session";
import type { Slot } from "./SaveStore";

const MAX_NAME_LENGTH = 100;
/** As in `ffvm`. */
const DEFAULT_NAME = "quick";

export interface SlotActions {
  resume: (slot: Slot) => void;
  export: (slot: Slot) => void;
  /** After a game is saved, deleted or restored. */
  onChange: () => void;
}

/** The menu's list of games, and the field that saves one by name. */
export class SavedGames {
  readonly element: HTMLElement;
  private readonly list = html("ul", "slots");
  private readonly status = html("p", { class: "unseen", role: "status" });

  constructor(
    private readonly session: Session,
    private readonly actions: SlotActions,
  ) {
    const name = html("input", {
      type: "text",
      dir: "auto",
      autocomplete: "off",
      maxlength: MAX_NAME_LENGTH,
      placeholder: DEFAULT_NAME,
    });
    const naming = form("Name this save", name, "Save", () => {
      const given = name.value.trim() || DEFAULT_NAME;
      session.saveAs(given);
      name.value = "";
      this.changed(`Saved as ${given}.`);
    });
    this.element = html("div", "saved-games", naming, this.status, this.list);
  }

  refresh(): void {
    const deleted = this.session.store.deleted();
    const slots = [...this.session.store.slots(), ...deleted];
    const rank = (slot: Slot): number => Number(this.session.store.isHeld(slot));
    slots.sort((a, b) => rank(b) - rank(a) || b.time - a.time);
    const rows = slots.map((slot) => this.renderSlot(slot, deleted.includes(slot)));
    fill(this.list, rows.length > 0 ? rows : html("li", "hint", "None"));
  }

  private renderSlot(slot: Slot, isDeleted: boolean): HTMLElement {
    const when = new Date(slot.time).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const facts = [when, slot.moves === 1 ? "1 move" : `${slot.moves} moves`];
    if (slot.edition !== this.session.game.cover.edition) facts.push("another edition");
    const name = slot.name === "" ? undefined : [html("b", {}, html("bdi", {}, slot.name)), " "];
    const place = html("bdi", {}, slot.place || (name ? "" : "A game"));
    const about = html("p", {}, name, place, html("small", {}, facts.join(" · ")));
    if (this.session.store.isHeld(slot)) return html("li", {}, about, html("i", {}, "Playing"));

    const link = (label: string, press: () => void): HTMLButtonElement =>
      button("link", press, label, unseen(` ${slot.name || "the game"} of ${when}`));
    const links = isDeleted
      ? [html("i", {}, "Deleted"), link("Restore", () => this.restore(slot))]
      : [
          link("Resume", () => this.actions.resume(slot)),
          link("Export", () => this.actions.export(slot)),
          link("Delete", () => this.discard(slot)),
        ];
    return html("li", {}, about, html("div", {}, links));
  }

  private discard(slot: Slot): void {
    this.session.store.delete(slot);
    // There may now be room for a game that the storage refused.
    this.session.keep();
    this.changed("Deleted. It can be restored until you close this tab.");
  }

  private restore(slot: Slot): void {
    this.session.store.restore(slot);
    this.session.keep();
    this.changed("Restored.");
  }

  /** The focus stays in its row, though the row is made anew. */
  private changed(status: string): void {
    const row = [...this.list.children].findIndex((each) => each.matches(":focus-within"));
    this.refresh();
    this.list.children[row]?.querySelector("button")?.focus();
    this.status.textContent = status;
    this.actions.onChange();
  }
}
