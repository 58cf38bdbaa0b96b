import * as storage from "./Storage";

export interface SavedGame {
  /** In milliseconds since 1970. */
  time: number;
  /** The section's heading. */
  place: string;
  moves: number;
  edition: string;
  save: string;
}

export interface Slot extends SavedGame {
  key: string;
  /** Just as it is stored. */
  json: string;
}

/**
 * A book's games in the browser's storage, one to a slot. A tab writes over a slot only if that
 * still holds what the tab last saw there, so two tabs part ways rather than undo each other.
 */
export class Shelf {
  private readonly prefix: string;
  private held?: Pick<Slot, "key" | "json">;

  constructor(bookId: string) {
    this.prefix = `turnto/${encodeURIComponent(bookId)}/`;
  }

  /** The latest first. */
  slots(): Slot[] {
    const keys = storage.keys("localStorage").filter((key) => key.startsWith(this.prefix));
    const slots = keys.map((key) => {
      const json = storage.read("localStorage", key) ?? "";
      const unknown: SavedGame = { time: 0, place: "", moves: 0, edition: "", save: json };
      return { ...storage.fieldsOf(json, unknown), key, json };
    });
    return slots.sort((a, b) => b.time - a.time);
  }

  /** The game that this tab was playing before it was reloaded, or else the latest. */
  toContinue(): Slot | undefined {
    const slots = this.slots();
    if (slots.length < 2) return slots[0];
    const key = storage.read("sessionStorage", this.prefix);
    return slots.find((slot) => slot.key === key) ?? slots[0];
  }

  isHeld(slot: Slot): boolean {
    return slot.key === this.held?.key;
  }

  /** Makes it the slot that `keep` writes to. */
  hold({ key, json }: Pick<Slot, "key" | "json">): void {
    this.held = { key, json };
    storage.write("sessionStorage", this.prefix, key);
  }

  /** Leaves the slot as it is, and makes the next `keep` take a new one. */
  letGo(): void {
    this.held = undefined;
  }

  /** False if the storage is full or off. */
  keep(game: SavedGame): boolean {
    const held = this.held;
    const isOurs = held && storage.read("localStorage", held.key) === held.json;
    const key = isOurs
      ? held.key
      : this.prefix + crypto.getRandomValues(new Uint32Array(2)).join("");
    const json = JSON.stringify(game);
    const isKept = storage.write("localStorage", key, json);
    if (isKept) this.hold({ key, json });
    return isKept;
  }

  discard(slot: Slot): void {
    storage.remove("localStorage", slot.key);
  }
}
