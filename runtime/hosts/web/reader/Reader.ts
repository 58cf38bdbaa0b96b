import type { Cover, Pause, Sheet } from "../engine/Events";
import type { Game, Opening, Resumption } from "../engine/Game";
import { Changes } from "./Changes";
import { directionOf, setDirections, type Direction } from "./Direction";
import { button, fill, html, type Content } from "./Dom";
import { icon } from "./Icons";
import type { PictureUrl } from "./Passage";
import { Prompt, type Answer } from "./Prompt";
import { guardAgainstRepeats } from "./RepeatGuard";
import { SheetView } from "./SheetView";
import { Transcript } from "./Transcript";
import { latestTurns, nextTurn, skipTurn, type Turn } from "./Turns";
import { Viewport } from "./Viewport";
import { ownVoice, say, useWordsOf } from "./Words";

export interface ReaderOptions {
  pictureUrl: PictureUrl;
  /** After every start, resumption, answer and undo. */
  onChange?: (cause: "start" | "resume" | "move") => void;
  /** The reader has asked to play again. */
  onRestart: () => void;
  /** Makes further buttons for the bar, again whenever the language changes. */
  tools?: () => Content;
}

const NOTICES = { class: "notices", role: "status" };
const FOCUS_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function give(game: Game, answer: Answer): boolean {
  if ("index" in answer) return game.choose(answer.index);
  return "text" in answer ? game.answerText(answer.text) : game.answerNumber(answer.number);
}

function renderCover({ title, author, description }: Cover): Content {
  const line = (look: string, text: string): Content =>
    text === "" ? undefined : html("p", { class: look, dir: "auto" }, text);
  const heading = title === "" ? undefined : html("h1", { dir: "auto" }, title);
  return [heading, line("author", author), line("blurb", description)];
}

/** If a book does not say its language, its cover and the first text on show decide. */
function directionOfBook(cover: Cover, turns: Turn[]): Direction {
  const { title, description, language, isRightToLeft } = cover;
  if (language !== "") return isRightToLeft ? "rtl" : "ltr";
  const told = turns.flatMap((turn) => turn.told).filter((event) => event.event === "text");
  const sample = [title, description, ...told.map((paragraph) => paragraph.text)].join(" ");
  return directionOf(sample, "ltr") ?? "ltr";
}

function renderNotice(sentences: string[]): HTMLElement {
  const lines = sentences.map((sentence) => html("p", {}, sentence));
  return html("div", "notice", lines);
}

/**
 * Plays a game inside an element, which scrolls or lies in a page that does. It keeps nothing,
 * hears keys only while it has the focus, and takes the focus only when the reader acts in it.
 */
export class Reader {
  readonly element = html("div", { class: "turnto", tabindex: -1 });
  /** Whether single keys choose, undo and open the sheet. */
  hasShortcuts = true;

  private readonly title = html("span", "title");
  private readonly cover = html("div", "cover");
  private readonly notices = html("div", NOTICES);
  private readonly warning = html("div", NOTICES);
  private readonly undoButton = button("tool", () => this.undo());
  private readonly prompt = new Prompt((answer, echo) => this.answer(answer, echo));
  private readonly transcript: Transcript;
  private readonly bar = html("div", "bar");
  private readonly spread = html("div", "spread");
  private readonly viewport: Viewport;

  private sheetView = new SheetView();
  private game?: Game;
  private direction: Direction = "ltr";
  /** As of the latest turn. */
  private sheet?: Sheet;

  constructor(
    host: HTMLElement,
    private readonly options: ReaderOptions,
  ) {
    this.viewport = new Viewport(host);
    this.transcript = new Transcript(options.pictureUrl);
    this.furnish();
    guardAgainstRepeats(this.element);
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    // A picture takes up its room only once it has loaded.
    this.transcript.element.addEventListener("load", () => this.onPictureLoaded(), true);
    host.append(this.element);
  }

  /** Throws as `Game.start` does. */
  start(game: Game, opening?: Opening): void {
    game.start(opening);
    this.open(game, [nextTurn(game)]);
    this.transcript.latest()?.classList.add("opening");
    this.viewport.scrollToStart();
    this.options.onChange?.("start");
  }

  /**
   * `game` may be of another edition than the one on show. If that changes the game, a notice says
   * how, and ends with `postscript`. A refusal changes nothing.
   */
  resume(game: Game, save: string | Uint8Array, ...postscript: string[]): Resumption {
    const resumption = game.resume(save);
    if ("refusal" in resumption) return resumption;
    this.open(game, latestTurns(game));
    const { notices, namesEdit } = resumption;
    const cause = namesEdit ? [] : [say("The book has changed since this game was saved.")];
    if (notices.length > 0) this.notify(...cause, ...notices, ...postscript);
    this.reveal("instant");
    this.options.onChange?.("resume");
    return resumption;
  }

  undo(): void {
    const game = this.game;
    if (!game || game.moves() === 0) return;
    this.notices.replaceChildren();
    if (!game.undo()) {
      this.notify(say("The game cannot be taken back any further."));
      return;
    }
    this.sheet = undefined;
    if (this.transcript.dropLatest()) this.standAt(skipTurn(game));
    else for (const turn of latestTurns(game)) this.tell(turn);
    this.notices.append(html("p", "unseen", say("Your last answer is taken back.")));
    this.afterMove();
  }

  /** Shows a word from the program, above the choices, until the next move. */
  notify(...sentences: string[]): void {
    this.notices.append(renderNotice(sentences));
  }

  /** Shows a warning above the choices until it is changed. A screen reader is told only once. */
  setWarning(warning = ""): void {
    if (warning === this.warning.textContent) return;
    fill(this.warning, warning === "" ? undefined : renderNotice([warning]));
  }

  /** Brings the latest turn into sight: with its choices if they fit, and else from its start. */
  reveal(behavior: ScrollBehavior = "auto"): void {
    const turn = this.transcript.latest();
    if (!turn) return;
    const { top, bottom } = this.viewport.bounds();
    const toStart = turn.getBoundingClientRect().top - top - this.bar.offsetHeight;
    const toEnd = this.prompt.element.getBoundingClientRect().bottom - bottom;
    this.viewport.scrollBy(Math.min(toStart, toEnd), behavior);
  }

  focus(): void {
    this.transcript.focus();
  }

  /** Lays out the parts that last from turn to turn, in the page's present words. */
  private furnish(): void {
    const { lang, dir } = ownVoice();
    this.element.dir = dir;
    for (const part of [this.undoButton, this.notices, this.warning])
      Object.assign(part, { lang, dir });
    fill(this.undoButton, icon("undo"), say("Undo"));
    this.transcript.element.setAttribute("aria-label", say("Story"));
    const tools = html("div", "tools", this.title, this.undoButton, this.options.tools?.());
    const story = [this.cover, this.transcript.element, this.notices, this.warning];
    fill(this.bar, tools, this.sheetView.glance);
    fill(this.spread, html("div", "story", story, this.prompt.element), this.sheetView.panel);
    fill(this.element, this.bar, this.spread, this.sheetView.dialog);
  }

  private open(game: Game, turns: Turn[]): void {
    this.game = game;
    if (useWordsOf(game.cover)) {
      this.sheetView = new SheetView();
      this.furnish();
    }
    if (game.cover.language !== "") this.element.lang = game.cover.language;
    else this.element.removeAttribute("lang");
    this.sheet = undefined;
    this.direction = directionOfBook(game.cover, turns);
    this.spread.dir = this.direction;
    this.sheetView.reset(this.direction);
    this.title.textContent = game.cover.title;
    this.title.dir = "auto";
    fill(this.cover, renderCover(game.cover));
    this.transcript.clear();
    this.notices.replaceChildren();
    for (const turn of turns) this.tell(turn);
  }

  private answer(answer: Answer, echo: Content): boolean {
    if (!this.game || !give(this.game, answer)) return false;
    this.notices.replaceChildren();
    this.tell(nextTurn(this.game), echo);
    this.afterMove();
    return true;
  }

  private afterMove(): void {
    this.options.onChange?.("move");
    this.focus();
    this.reveal();
  }

  private tell(turn: Turn, echo?: Content): void {
    this.transcript.add(turn, this.sheet, echo);
    this.standAt(turn);
  }

  /** Shows how things stand at the end of a turn. */
  private standAt({ pause, sheet }: Turn): void {
    const moves = this.game?.moves() ?? 0;
    this.sheetView.show(new Changes(this.sheet ?? sheet, sheet), moves);
    this.spread.classList.toggle("with-sheet", !this.sheetView.panel.hidden);
    this.sheet = sheet;
    this.undoButton.disabled = moves === 0;
    this.ask(pause);
    setDirections(this.element, this.direction);
  }

  private ask(pause?: Pause): void {
    if (!pause) this.prompt.showButtons(button("push strong", () => this.readOn(), say("Read on")));
    else if (pause.event === "menu") this.prompt.showMenu(pause);
    else if (pause.event === "ask") this.prompt.showQuestion(pause);
    else {
      const back = button("push", () => this.undo(), say("Take back the last choice"));
      back.hidden = this.undoButton.disabled;
      this.prompt.showButtons(
        button("push strong", () => this.restart(), say("Play again")),
        back,
      );
    }
  }

  /** The next part takes the place of everything, so that undo has no part of a turn to drop. */
  private readOn(): void {
    if (!this.game) return;
    this.transcript.clear();
    this.tell(nextTurn(this.game));
    this.focus();
    this.reveal("instant");
  }

  private restart(): void {
    this.options.onRestart();
    this.focus();
  }

  private onPictureLoaded(): void {
    if (this.game?.moves() !== 0) this.reveal();
  }

  private onKey(event: KeyboardEvent): void {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isTaken = event.target instanceof Element && event.target.closest("input, dialog");
    if (isModified || isTaken) return;
    const step = FOCUS_STEPS[event.key];
    const field = this.prompt.field();
    if (step !== undefined && this.prompt.moveFocus(step)) event.preventDefault();
    else if (event.repeat) return;
    // The character then goes into the field.
    else if (field && /^\S$/u.test(event.key)) field.focus();
    else if (this.hasShortcuts && this.obey(event.key)) event.preventDefault();
  }

  private obey(key: string): boolean {
    if (key.toLowerCase() === "u") this.undo();
    else if (key.toLowerCase() === "i") this.sheetView.open();
    else return this.prompt.pressByKey(key);
    return true;
  }
}
