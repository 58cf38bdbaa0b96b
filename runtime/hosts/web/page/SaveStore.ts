import type { Game } from "../engine/Game";
import * as storage from "./Storage";

export interface SavedGame {
  /** In milliseconds since 1970. */
  time: number;
  /** The section's heading. */
  place: string;
  moves: number;
  edition: string;
  save: string;
  /** Empty unless the reader saved it by name. Such a game is never written over. */
  name: string;
}

export interface Slot extends SavedGame {
  key: string;
}

function readStored(key: string, area: storage.Area = "localStorage"): SavedGame | undefined {
  const json = storage.read(area, key);
  if (json === undefined) return undefined;
  return storage.fieldsOf(json, {
    time: 0,
    place: "",
    moves: 0,
    edition: "",
    save: json,
    name: "",
  });
}

/**
 * A book's games in the browser's storage, one to a slot. A tab writes over a slot only if that
 * still holds what the tab last saw there, so two tabs part ways rather than undo each other.
 */
export class SaveStore {
  private readonly prefix: string;
  /** The slot of the game being played, and the save that this tab last saw stored there. */
  private held?: { key: string; stored?: string };
  /** By key, the games that the storage has refused. They last as long as the page. */
  private readonly unstored = new Map<string, SavedGame>();
  /** By key, the games deleted since the page opened, in case the tab has no storage either. */
  private readonly deletedHere = new Map<string, SavedGame>();

  constructor(private readonly book: Pick<Game, "cover" | "isOfAnotherBook">) {
    this.prefix = `turnto/${encodeURIComponent(book.cover.id)}/`;
  }

  /** Every game of this book, the latest first. */
  slots(): Slot[] {
    const stored = storage.keys("localStorage").filter((key) => key.startsWith(this.prefix));
    const slots = [...new Set([...stored, ...this.unstored.keys()])].flatMap((key) => {
      const game = this.unstored.get(key) ?? readStored(key);
      return game && this.isOfThisBook(game) ? { ...game, key } : [];
    });
    return slots.sort((a, b) => b.time - a.time);
  }

  /** The game that this tab was playing before it was reloaded, or else the latest. */
  toContinue(): Slot | undefined {
    const slots = this.slots();
    if (slots.length < 2) return slots[0];
    const key = storage.read("sessionStorage", this.prefix);
    const latest = slots.find((slot) => slot.name === "") ?? slots[0];
    return slots.find((slot) => slot.key === key) ?? latest;
  }

  /** False while the storage, being full or off, lacks any game. */
  isAllStored(): boolean {
    return this.unstored.size === 0;
  }

  isHeld(slot: Slot): boolean {
    return slot.key === this.held?.key;
  }

  /** Makes it the slot that `keep` writes to. */
  hold({ key, save }: Pick<Slot, "key" | "save">): void {
    this.held = { key, stored: this.unstored.has(key) ? readStored(key)?.save : save };
    // A reload cannot come back to a slot that was never stored.
    if (this.held.stored !== undefined) storage.write("sessionStorage", this.prefix, key);
  }

  /** Makes the next `keep` take a new slot. The old one stays, unless it has nothing to lose. */
  letGo(): void {
    const key = this.ownKey();
    this.held = undefined;
    const slots = this.slots();
    const left = slots.find((slot) => slot.key === key);
    const isCopy = slots.some((slot) => slot.name !== "" && slot.save === left?.save);
    if (left && (left.moves === 0 || isCopy)) this.discard(left);
  }

  keep(game: SavedGame): void {
    const key = this.ownKey() ?? this.newKey();
    this.write(key, game);
    this.hold({ key, save: game.save });
  }

  /** Puts a game in a slot of its own, which is not held. */
  add({ time, place, moves, edition, save, name }: SavedGame): void {
    this.write(this.newKey(), { time, place, moves, edition, save, name });
  }

  /** Frees the slot's room, and keeps the game for `restore` until the tab is closed. */
  delete(slot: Slot): void {
    this.deletedHere.set(slot.key, slot);
    storage.write("sessionStorage", slot.key, JSON.stringify(slot));
    this.discard(slot);
  }

  deleted(): Slot[] {
    const isGame = (key: string): boolean => key.startsWith(this.prefix) && key !== this.prefix;
    const stored = storage.keys("sessionStorage").filter(isGame);
    return [...new Set([...stored, ...this.deletedHere.keys()])].flatMap((key) => {
      const game = this.deletedHere.get(key) ?? readStored(key, "sessionStorage");
      return game && this.isOfThisBook(game) ? { ...game, key } : [];
    });
  }

  restore(slot: Slot): void {
    this.add(slot);
    this.deletedHere.delete(slot.key);
    storage.remove("sessionStorage", slot.key);
  }

  private discard(slot: Slot): void {
    this.unstored.delete(slot.key);
    storage.remove("localStorage", slot.key);
  }

  private isOfThisBook({ edition, save }: SavedGame): boolean {
    return edition === this.book.cover.edition || !this.book.isOfAnotherBook(save);
  }

  /** Nothing if no slot is held, or if another tab has written to it. */
  private ownKey(): string | undefined {
    const { held } = this;
    return held && readStored(held.key)?.save === held.stored ? held.key : undefined;
  }

  private newKey(): string {
    return this.prefix + crypto.getRandomValues(new Uint32Array(2)).join("");
  }

  /** Also tries again with the games that were refused before. */
  private write(key: string, game: SavedGame): void {
    this.unstored.set(key, game);
    for (const [each, waiting] of [...this.unstored].reverse()) {
      if (!storage.write("localStorage", each, JSON.stringify(waiting))) continue;
      this.unstored.delete(each);
      if (each === this.held?.key) this.held.stored = waiting.save;
    }
  }
}
