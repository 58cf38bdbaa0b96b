import type { Cover, GameEvent, Section, Sheet, Variable } from "./Events";
import { foldedCodesOf, titleCaseOf } from "./Letters";

/** The functions of Bridge.cpp. Those that reply return an address in `memory`. */
interface Bridge {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserveInput(size: number): number;
  reserveBook(size: number): number;
  openBook(isPacked: boolean): number;
  findSection(): number;
  addSetting(slot: number, word: number, isText: boolean): void;
  startGame(seed: bigint, section: number): void;
  resumeGame(): number;
  isOfAnotherBook(): number;
  nextEvent(): number;
  choose(index: number): number;
  answerNumber(number: number): number;
  answerText(): number;
  undo(): number;
  countMoves(): number;
  saveGame(): number;
  describeSection(): number;
  describeSheet(): number;
  describeVariables(): number;
}

/** A `.ffb` as a page carries it: with vm/DeltaEncoding.h applied, and some strings kept back. */
export interface PackedBook {
  size: number;
  /** Writes all but those strings. */
  unpackInto(file: Uint8Array): void;
  /** Sees that the strings from one offset in the file up to another are written. */
  supply(file: Uint8Array, start: number, end: number): void;
}

/** A part of what `--set` comes to, as runtime/input/OpeningFlags.h works it out. */
export interface Setting {
  slot: number;
  value: number | string;
}

export interface Opening {
  /** By default, a random one. */
  seed?: bigint;
  /** The exact name of a section to start in, after the book's set-up. */
  from?: string;
  settings?: Setting[];
}

/**
 * For a book, `refusal` completes a sentence that starts with its name. For a save it is a
 * sentence without its full stop, in which `{file}` stands for the name.
 */
export interface Refusal {
  refusal: string;
}

/** `notices` tell the reader how an edit of the book has changed the game, and may name it. */
export type Resumption = { notices: string[]; namesEdit: boolean } | Refusal;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The C library asks for a system, but calls on it only to report that it is about to abort. */
const NO_SYSTEM = new Proxy({}, { get: () => () => 0 });

/** As a terminal's answer is taken: trimmed, composed, and with no control characters. */
function tidied(typed: string): string {
  const blanks = /^[\s\u200b\u200e\u200f\u2060]+|[\s\u200b\u200e\u200f\u2060]+$/g;
  const printable = (control: string): string => (/\s/.test(control) ? " " : "\ufffd");
  return typed
    .replace(blanks, "")
    .replace(/\p{Cc}/gu, printable)
    .normalize();
}

/** One book on the real VM, and one game of it at a time. Call `start` or `resume` first. */
export class Game {
  readonly cover: Cover;
  private readonly bookAddress: number;
  private readonly packed?: PackedBook;

  /** Takes the compiled module, and a `.ffb`. Throws if the book cannot be played. */
  static async open(player: WebAssembly.Module, book: Uint8Array | PackedBook): Promise<Game> {
    const supplyStrings = (address: number, size: number): void => game.supply(address, size);
    const foldCharacter = (code: number, to: number): number => game.write(foldedCodesOf(code), to);
    const env = { supplyStrings, titleCaseOf, foldCharacter };
    const imports = { env, wasi_snapshot_preview1: NO_SYSTEM };
    const instance = await WebAssembly.instantiate(player, imports);
    const game = new Game(instance.exports as unknown as Bridge, book);
    return game;
  }

  private constructor(
    private readonly bridge: Bridge,
    book: Uint8Array | PackedBook,
  ) {
    bridge._initialize();
    const isPacked = !(book instanceof Uint8Array);
    if (isPacked) this.packed = book;
    this.bookAddress = bridge.reserveBook(isPacked ? book.size : book.length);
    if (isPacked) book.unpackInto(this.memoryFrom(this.bookAddress));
    else this.memoryFrom(this.bookAddress).set(book);
    const opened = this.jsonAt(bridge.openBook(isPacked)) as Cover | Refusal;
    if ("refusal" in opened) throw new Error(`The book ${opened.refusal}.`);
    this.cover = opened;
  }

  /** Throws if there is no section named `from`. */
  start({ seed, from, settings = [] }: Opening = {}): void {
    let section = 0;
    if (from !== undefined) {
      this.send(from);
      section = this.bridge.findSection();
      if (section === 0) throw new Error(`The book has no section named ${from}.`);
    }
    for (const { slot, value } of settings) {
      if (typeof value === "string") this.send(value);
      this.bridge.addSetting(
        slot,
        typeof value === "string" ? 0 : value,
        typeof value === "string",
      );
    }
    const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
    this.bridge.startGame(seed ?? random, section);
  }

  /**
   * Takes a save of any edition of the book; a refusal leaves the game as it was. After this and
   * after `undo`, the events tell again what led up to the open question.
   */
  resume(save: string | Uint8Array): Resumption {
    this.send(save);
    return this.jsonAt(this.bridge.resumeGame()) as Resumption;
  }

  /** Books that have no id of their own can be stored under the same one. */
  isOfAnotherBook(save: string): boolean {
    this.send(save);
    return this.bridge.isOfAnotherBook() !== 0;
  }

  /** A pause comes again and again until it is answered. */
  next(): GameEvent {
    return this.jsonAt(this.bridge.nextEvent()) as GameEvent;
  }

  // Each of these four returns false, and changes nothing, if it does not fit.
  choose(index: number): boolean {
    return this.bridge.choose(index) !== 0;
  }

  answerNumber(number: number): boolean {
    return number === (number | 0) && this.bridge.answerNumber(number) !== 0;
  }

  answerText(typed: string): boolean {
    this.send(tidied(typed));
    return this.bridge.answerText() !== 0;
  }

  undo(): boolean {
    return this.bridge.undo() !== 0;
  }

  /** The text of a file that `ffvm --load` reads. */
  save(): string {
    return this.textAt(this.bridge.saveGame());
  }

  /** Answers given and not taken back. */
  moves(): number {
    return this.bridge.countMoves();
  }

  /** Null during the book's set-up. */
  section(): Section | null {
    return this.jsonAt(this.bridge.describeSection()) as Section | null;
  }

  sheet(): Sheet {
    return this.jsonAt(this.bridge.describeSheet()) as Sheet;
  }

  /** Every stat and global variable, hidden ones too. */
  variables(): Variable[] {
    return this.jsonAt(this.bridge.describeVariables()) as Variable[];
  }

  private supply(address: number, size: number): void {
    const start = (address - this.bookAddress) >>> 0;
    this.packed?.supply(this.memoryFrom(this.bookAddress), start, start + size);
  }

  /** Gives how many there are. */
  private write(codes: number[], address: number): number {
    new Uint32Array(this.bridge.memory.buffer, address >>> 0, codes.length).set(codes);
    return codes.length;
  }

  private send(input: string | Uint8Array): void {
    const bytes = typeof input === "string" ? encoder.encode(input) : input;
    this.memoryFrom(this.bridge.reserveInput(bytes.length)).set(bytes);
  }

  // Any call may replace the memory's buffer, so no view of it is kept.
  private memoryFrom(address: number): Uint8Array {
    return new Uint8Array(this.bridge.memory.buffer, address >>> 0);
  }

  private textAt(address: number): string {
    const rest = this.memoryFrom(address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  private jsonAt(address: number): unknown {
    return JSON.parse(this.textAt(address));
  }
}
