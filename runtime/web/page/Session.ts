import type { Game } from "../engine/Game";
import type { Content } from "../reader/Dom";
import { headingOf } from "../reader/Passage";
import { Reader } from "../reader/Reader";
import { pictureUrl } from "./Payload";
import { Shelf, type Slot } from "./Shelf";

export const NOT_KEPT =
  "This browser cannot keep your game: its storage is full or turned off. You can play on, and " +
  "export a save from the menu before you leave.";

/** A page whose address ends in `#seed=7` rolls the dice of `ffvm --seed 7`. */
function seedInAddress(): bigint | undefined {
  const digits = /^#seed=(\d{1,20})$/.exec(location.hash)?.[1];
  return digits === undefined ? undefined : BigInt(digits);
}

/** The game on the page, which it keeps on the shelf after every move. */
export class Session {
  readonly reader: Reader;
  readonly shelf: Shelf;
  /** Whether the last attempt to keep the game worked. */
  isKept = true;

  constructor(
    readonly game: Game,
    host: HTMLElement,
    tools: Content,
  ) {
    this.shelf = new Shelf(game.cover.id);
    this.reader = new Reader(host, {
      pictureUrl,
      tools,
      onChange: (cause) => {
        if (cause === "move") this.keep();
      },
      onRestart: () => this.start(),
    });
  }

  open(): void {
    const slot = this.shelf.toContinue();
    const refusal = slot && this.resume(slot);
    if (slot && refusal === undefined) return;
    this.reader.start(this.game, { seed: seedInAddress() });
    // There is no move to lose yet, so the page is drawn first.
    requestAnimationFrame(() => setTimeout(() => this.keep()));
    if (refusal !== undefined)
      this.reader.notify(refusal, "It is still among the saved games in the menu.");
  }

  /** A game under way stays on the shelf. */
  restart(): void {
    if (this.game.moves() > 0) this.shelf.letGo();
    this.start();
  }

  /** Returns why not, if the game cannot be resumed. */
  resume(slot: Slot): string | undefined {
    const resumption = this.reader.resume(this.game, slot.save);
    if ("refusal" in resumption) return `Your saved game ${resumption.refusal}.`;
    this.shelf.hold(slot);
    if (resumption.notices.length > 0) {
      this.shelf.letGo();
      this.reader.notify("The original is kept among the saved games in the menu.");
      this.reader.reveal("instant");
    }
    return undefined;
  }

  /** Returns why not, if the file cannot be resumed. */
  import(name: string, save: Uint8Array): string | undefined {
    const resumption = this.reader.resume(this.game, save);
    if ("refusal" in resumption) return `${name} ${resumption.refusal}.`;
    this.shelf.letGo();
    this.keep();
    return undefined;
  }

  private start(): void {
    this.reader.start(this.game, { seed: seedInAddress() });
    this.keep();
  }

  private keep(): void {
    const wasKept = this.isKept;
    this.isKept = this.shelf.keep({
      time: Date.now(),
      place: headingOf(this.game.section()),
      moves: this.game.moves(),
      edition: this.game.cover.edition,
      save: this.game.save(),
    });
    if (wasKept && !this.isKept) this.reader.notify(NOT_KEPT);
  }
}
