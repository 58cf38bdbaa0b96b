import type { Cover, GameEvent, Section, Sheet, Variable } from "./Events";

/** The functions of Bridge.cpp. Those that reply return an address in `memory`. */
interface Bridge {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserveInput(size: number): number;
  openBook(): number;
  findSection(): number;
  startGame(seed: bigint, section: number): void;
  resumeGame(): number;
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

export interface Opening {
  /** By default, a random one. */
  seed?: bigint;
  /** The exact name of a section to start in, after the book's set-up. */
  from?: string;
}

/** `refusal` completes a sentence that starts with the name of the file. */
export interface Refusal {
  refusal: string;
}

/** `notices` tell the reader how an edit of the book has changed the game. */
export type Resumption = { notices: string[] } | Refusal;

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

  /** Takes the compiled module, and a `.ffb` in pieces. Throws if the book cannot be played. */
  static async open(player: WebAssembly.Module, bytecode: Uint8Array[]): Promise<Game> {
    const instance = await WebAssembly.instantiate(player, { wasi_snapshot_preview1: NO_SYSTEM });
    return new Game(instance.exports as unknown as Bridge, bytecode);
  }

  private constructor(
    private readonly bridge: Bridge,
    bytecode: Uint8Array[],
  ) {
    bridge._initialize();
    this.sendPieces(bytecode);
    const opened = this.jsonAt(bridge.openBook()) as Cover | Refusal;
    if ("refusal" in opened) throw new Error(`The book ${opened.refusal}.`);
    this.cover = opened;
  }

  /** Throws if there is no section named `from`. */
  start({ seed, from }: Opening = {}): void {
    let section = 0;
    if (from !== undefined) {
      this.send(from);
      section = this.bridge.findSection();
      if (section === 0) throw new Error(`The book has no section named ${from}.`);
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

  private send(input: string | Uint8Array): void {
    this.sendPieces([typeof input === "string" ? encoder.encode(input) : input]);
  }

  // Any call may replace the memory's buffer, so no view of it is kept.
  private sendPieces(pieces: Uint8Array[]): void {
    const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
    let address = this.bridge.reserveInput(size) >>> 0;
    const memory = new Uint8Array(this.bridge.memory.buffer);
    for (const piece of pieces) {
      memory.set(piece, address);
      address += piece.length;
    }
  }

  private textAt(address: number): string {
    const rest = new Uint8Array(this.bridge.memory.buffer, address >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  private jsonAt(address: number): unknown {
    return JSON.parse(this.textAt(address));
  }
}
