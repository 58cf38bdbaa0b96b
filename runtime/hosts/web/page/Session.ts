import type { Game } from "../engine/Game";
import type { Content } from "../reader/Dom";
import { headingOf } from "../reader/Passage";
import { Reader } from "../reader/Reader";
import { pictureUrl } from "./Payload";
import { SaveStore, type SavedGame, type Slot } from "./SaveStore";

const NOT_KEPT =
  "This browser cannot keep your game: its storage is full or turned off. " +
  "Export a save from the menu before you leave.";

/** A page whose address ends in `#seed=7` rolls the dice of `ffvm --seed 7`. */
function seedInAddress(): bigint | undefined {
  const digits = /^#seed=(\d{1,20})$/.exec(location.hash)?.[1];
  return digits === undefined ? undefined : BigInt(digits);
}

/** The game on the page, which it saves after every move. */
export class Session {
  readonly reader: Reader;
  readonly store: SaveStore;

  constructor(
    readonly game: Game,
    host: HTMLElement,
    tools: Content,
  ) {
    this.store = new SaveStore(game);
    this.reader = new Reader(host, {
      pictureUrl,
      tools,
      onChange: (cause) => {
        if (cause === "move") this.keep();
      },
      onRestart: () => this.restart(),
    });
  }

  open(): void {
    const slot = this.store.toContinue();
    const refusal = slot && this.takeUp(slot);
    if (slot && refusal === undefined) return;
    this.reader.start(this.game, { seed: seedInAddress() });
    // There is no move to lose yet, so the page is drawn first.
    requestAnimationFrame(() => setTimeout(() => this.keep()));
    if (refusal !== undefined)
      this.reader.notify(refusal, "It is still among the saved games in the menu.");
  }

  /** The game that was being played stays among the saves, even if it is over. */
  restart(): void {
    this.store.letGo();
    this.reader.start(this.game, { seed: seedInAddress() });
    this.keep();
  }

  /** Returns why not, if the game cannot be resumed. */
  resume(slot: Slot): string | undefined {
    const refusal = this.takeUp(slot);
    // It is now the latest game, with which the next visit goes on.
    if (refusal === undefined) this.keep();
    return refusal;
  }

  /** Returns why not, if the file cannot be resumed. */
  import(name: string, save: string | Uint8Array): string | undefined {
    const resumption = this.reader.resume(this.game, save);
    if ("refusal" in resumption) return `${name} ${resumption.refusal}.`;
    this.store.letGo();
    this.keep();
    return undefined;
  }

  /** Keeps a copy of the game as it stands, which later moves leave alone. */
  saveAs(name: string): void {
    this.store.add(this.savedGame(name));
    this.keep();
  }

  keep(): void {
    this.store.keep(this.savedGame(""));
    this.reader.setWarning(this.warning());
  }

  warning(): string | undefined {
    return this.store.isAllStored() ? undefined : NOT_KEPT;
  }

  private takeUp(slot: Slot): string | undefined {
    const kept = "The original is kept among the saved games in the menu.";
    const resumption = this.reader.resume(this.game, slot.save, kept);
    if ("refusal" in resumption) return `Your saved game ${resumption.refusal}.`;
    this.store.letGo();
    // A named save, or one that the edition has changed, stays as it is, and play goes on in a copy.
    if (slot.name === "" && resumption.notices.length === 0) this.store.hold(slot);
    else this.keep();
    return undefined;
  }

  private savedGame(name: string): SavedGame {
    return {
      time: Date.now(),
      place: headingOf(this.game.section()),
      moves: this.game.moves(),
      edition: this.game.cover.edition,
      save: this.game.save(),
      name,
    };
  }
}
