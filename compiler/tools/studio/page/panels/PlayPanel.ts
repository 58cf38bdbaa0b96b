import type { Variable } from "../../../../../runtime/hosts/web/engine/Events";
import { Game } from "../../../../../runtime/hosts/web/engine/Game";
import { Reader } from "../../../../../runtime/hosts/web/reader/Reader";
import { type Build, JobError, Latest, runJob } from "../Jobs";
import { backend } from "../Server";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { fill, html } from "../ui/Dom";
import { message, wordsOf } from "../ui/Words";
import type { Panel } from "./Panel";
import { Pictures } from "./Pictures";
import { ScrollAnchor } from "./ScrollAnchor";

const PICTURE_CHECK_MILLISECONDS = 1_000;

let player: WebAssembly.Module | undefined;

async function gameOf(build: Build): Promise<Game> {
  player ??= await backend.player();
  return Game.open(player, Uint8Array.fromBase64(build.bytecode));
}

/** Plays the book in the reader that an exported page has, and carries the game through edits. */
export class PlayPanel implements Panel {
  readonly element: HTMLElement;

  private readonly stage = html("div", {
    class: "stage",
    tabindex: 0,
    role: "region",
    "aria-label": "The game",
  });
  private readonly note = html("p", { class: "panel-note", role: "status" });
  private readonly variables = html("tbody");
  private readonly reader = new Reader(this.stage, {
    pictureUrl: (name) => this.pictures?.urlOf(name),
    onChange: (cause) => this.onChange(cause),
    onRestart: () => this.start(),
  });
  private readonly anchor = new ScrollAnchor(this.stage);
  private readonly latest = new Latest();
  private readonly pictureTimer = setInterval(
    () => void this.checkPictures(),
    PICTURE_CHECK_MILLISECONDS,
  );

  private build?: Build;
  private pictures?: Pictures;
  /** As they were last seen, which is later than `pictures` if the book has had mistakes since. */
  private picturesSeen?: Pictures;
  /** Why the book on show is not the one on the disk. */
  private failure?: unknown;
  private game?: Game;
  private wantsStart = true;
  /** The section that the writer chose to start in. It is kept while the book lacks it. */
  private from?: string;
  private seed?: bigint;
  /** As of the writer's last move. A half-finished edit may set the game back, but never this. */
  private save?: string;
  private values = new Map<string, string>();

  constructor(
    private readonly studio: Studio,
    private readonly onSection: (name: string) => void,
  ) {
    const controls = html(
      "div",
      { class: "toolbar" },
      button("From the start", () => this.startAfresh(), "small"),
      button("From the cursor", () => this.startAtCursor(), "small"),
      html("span", { class: "spacer" }),
      button("Edit this", () => this.showSource(), "quiet small"),
    );
    const watch = html(
      "details",
      { class: "variables" },
      html("summary", {}, "Variables"),
      html("div", { tabindex: 0 }, html("table", { "aria-label": "Variables" }, this.variables)),
    );
    this.reader.element.hidden = true;
    this.element = html("div", { class: "play" }, controls, this.note, this.stage, watch);
  }

  refresh(): void {
    void this.latest.run(
      (signal) => this.rebuild(signal),
      (error) => this.explain(error),
    );
  }

  close(): void {
    this.latest.cancel();
    clearInterval(this.pictureTimer);
  }

  private async rebuild(signal: AbortSignal): Promise<void> {
    const build = await runJob("build", { book: this.studio.workspace.bookPath }, { signal });
    const pictures = await Pictures.of(build.pictures);
    const isSame = build.bytecode === this.build?.bytecode && pictures.equals(this.pictures);
    const kept = isSame ? this.game : undefined;
    const game = kept ?? (await gameOf(build));
    signal.throwIfAborted();
    const [place, offset] = [this.place(), this.anchor.measure()];
    [this.build, this.game, this.failure] = [build, game, undefined];
    this.pictures = this.picturesSeen = pictures;
    this.reader.element.hidden = false;
    if (this.wantsStart) {
      this.start();
    } else if (!kept) {
      this.carryOn(game);
      if (this.place() === place) this.anchor.hold(offset);
    }
    this.showNote();
  }

  /** Differs once the game has come to another question. */
  private place(): string {
    return this.game ? `${this.game.moves()} ${this.game.section()?.name ?? ""}` : "";
  }

  private async checkPictures(): Promise<void> {
    const { picturesSeen } = this;
    if (document.hidden || this.element.offsetParent === null) return;
    const pictures = await picturesSeen?.reread().catch(() => undefined);
    if (!pictures || picturesSeen !== this.picturesSeen || pictures.equals(picturesSeen)) return;
    this.picturesSeen = pictures;
    this.refresh();
  }

  /** A start in a section that the last sound version lacks waits for one that has it. */
  private explain(error: unknown): void {
    this.failure = error;
    if (this.wantsStart && !this.lacksStart()) this.start();
    this.showNote();
  }

  private lacksStart(): boolean {
    return this.from !== undefined && this.build?.sections.includes(this.from) !== true;
  }

  private showNote(): void {
    const { failure, from } = this;
    const notes: string[] = [];
    if (failure instanceof JobError && failure.problems.length > 0) {
      const where = from === undefined ? "" : ` at \`${from}\``;
      if (this.game) notes.push("This is the last version that had no mistakes.");
      if (this.wantsStart) notes.push(`The game starts${where} once the mistakes are mended.`);
    } else if (failure !== undefined) {
      notes.push(wordsOf(failure));
    }
    if (from !== undefined && !this.wantsStart && this.lacksStart()) {
      notes.push(`The book has no section \`${from}\`, so games start from the beginning.`);
    }
    fill(this.note, notes.length > 0 && message(notes.join(" ")));
  }

  private async startAtCursor(): Promise<void> {
    const { editor } = this.studio;
    await editor.outline();
    if (editor.section === "") throw new Error("Put the cursor in a section first.");
    await this.startAfresh(editor.section);
  }

  private async startAfresh(from?: string): Promise<void> {
    await this.studio.workspace.saveAll();
    [this.from, this.wantsStart] = [from, true];
    this.refresh();
  }

  private start(seed = crypto.getRandomValues(new BigUint64Array(1))[0]): void {
    if (!this.game) return;
    this.wantsStart = false;
    this.seed = seed;
    this.reader.start(this.game, { seed, from: this.lacksStart() ? undefined : this.from });
    this.showNote();
  }

  /** A game with no move yet starts again on the same dice, so that it shows a changed set-up. */
  private carryOn(game: Game): void {
    if (this.save === undefined) {
      this.start(this.seed);
    } else if ("refusal" in this.reader.resume(game, this.save)) {
      this.start();
      this.reader.notify("The edit left no way to carry on, so this is a new game.");
    }
  }

  private async showSource(): Promise<void> {
    const section = this.game?.section();
    if (section) await this.studio.editor.showSection(section.name);
  }

  private onChange(cause: string): void {
    const { game } = this;
    if (!game) return;
    this.anchor.release();
    if (cause !== "resume") this.save = game.moves() > 0 ? game.save() : undefined;
    if (cause === "start") this.values.clear();
    this.onSection(game.section()?.name ?? "");
    this.showVariables(game);
  }

  /** The book's own come first, and those that the last move changed are marked. */
  private showVariables(game: Game): void {
    const rank = ({ library, isStat }: Variable): number =>
      Number(library !== "") * (isStat ? 1 : 2);
    const variables = game.variables().sort((a, b) => rank(a) - rank(b));
    const nameOf = ({ name, library }: Variable): string =>
      library ? `${name} (${library})` : name;
    const values = new Map(variables.map((variable) => [nameOf(variable), variable.shown]));
    for (const { name, count } of game.sheet().inventory)
      values.set(`count(${name})`, String(count));

    const rowOf = ([name, value]: [string, string]): HTMLElement => {
      const hasChanged = this.values.size > 0 && this.values.get(name) !== value;
      const cell = html("td", {}, hasChanged ? html("mark", {}, value) : value);
      return html("tr", {}, html("th", { scope: "row" }, name), cell);
    };
    const none = html("tr", {}, html("td", { class: "hint" }, "The book has no variables yet."));
    fill(this.variables, ...(values.size > 0 ? [...values].map(rowOf) : [none]));
    this.values = values;
  }
}
