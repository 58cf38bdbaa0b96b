import { Game } from "../../../../../runtime/hosts/web/engine/Game";
import { Reader } from "../../../../../runtime/hosts/web/reader/Reader";
import { type Build, bytesOf, JobError, Latest, runJob } from "../Jobs";
import { backend } from "../Server";
import type { Studio } from "../Studio";
import { languageName, translationsOf } from "../translation/Languages";
import { button, iconButton } from "../ui/Buttons";
import { fill, html, offer, option } from "../ui/Dom";
import { message, wordsOf } from "../ui/Words";
import { labelled, type Panel } from "./Panel";
import { Pictures } from "./Pictures";
import { ScrollAnchor } from "./ScrollAnchor";
import { askForStart, type Start } from "./StartingValues";
import { settablesOf, VariablesView } from "./VariablesView";

const PICTURE_CHECK_MILLISECONDS = 1_000;

let player: WebAssembly.Module | undefined;

async function gameOf(build: Build): Promise<Game> {
  player ??= await backend.player();
  return Game.open(player, bytesOf(build.bytecode));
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
  private readonly chosenValues = html("div", { class: "chosen-values" });
  private readonly language = html("select");
  private readonly languageBar = html(
    "div",
    { class: "language-bar", hidden: true },
    labelled("Play in", this.language),
  );
  private readonly variables = new VariablesView();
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
  /** As for `--set`. */
  private settings: string[] = [];
  private seed?: bigint;
  /** As of the writer's last move. A half-finished edit may set the game back, but never this. */
  private save?: string;
  private readonly stopFollowing: () => void;

  constructor(
    private readonly studio: Studio,
    private readonly onSection: (name: string) => void,
  ) {
    const controls = html(
      "div",
      { class: "toolbar" },
      button("From the start", () => this.startAfresh(), "small"),
      button("From the cursor", () => this.startAtCursor(), "small"),
      button("With values…", () => this.chooseStart(), "small"),
      html("span", { class: "spacer" }),
      iconButton("rename", "Edit this", () => this.showSource()),
    );
    this.reader.element.hidden = true;
    const parts = [
      controls,
      this.languageBar,
      this.chosenValues,
      this.note,
      this.stage,
      this.variables.element,
    ];
    this.element = html("div", { class: "play" }, ...parts);
    this.language.addEventListener("change", () => this.refresh());
    this.stopFollowing = studio.editor.moved.listen(() => this.followCatalogue());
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
    this.stopFollowing();
  }

  private offerLanguages(): void {
    const { workspace } = this.studio;
    const own = workspace.book.language;
    const tags = translationsOf(workspace).map(({ tag }) => tag);
    const original = option("", own === "" ? "The original" : languageName(own));
    offer(this.language, [original, ...tags.map((tag) => option(tag, languageName(tag)))]);
    this.languageBar.hidden = tags.length === 0;
  }

  /** A translator sees the game in the language that they open. */
  private followCatalogue(): void {
    const { workspace, editor } = this.studio;
    const open = translationsOf(workspace).find(({ path }) => path === editor.file?.path);
    if (!open || open.tag === this.language.value) return;
    this.offerLanguages();
    this.language.value = open.tag;
    this.refresh();
  }

  private compile(settings: string[], signal?: AbortSignal): Promise<Build> {
    this.offerLanguages();
    const book = this.studio.workspace.bookPath;
    return runJob("build", { book, language: this.language.value, settings }, { signal });
  }

  private async rebuild(signal: AbortSignal): Promise<void> {
    const build = await this.compile(this.settings, signal);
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
    for (const { setting, reason } of this.build?.refusals ?? [])
      notes.push(`\`${setting}\` is left out: ${reason}${reason.endsWith("?") ? "" : "."}`);
    fill(this.note, notes.length > 0 && message(notes.join(" ")));
  }

  private chooseStart(): Promise<void> {
    const { game, build, from, settings } = this;
    if (!game || !build) throw new Error("The game starts once the mistakes are mended.");
    const settables = settablesOf(game, build.items);
    return askForStart({ from, settings }, build.sections, settables, async (start) => {
      await this.studio.workspace.saveAll();
      const { sections, refusals } = await this.compile(start.settings);
      if (start.from !== undefined && !sections.includes(start.from))
        throw new Error(`The book has no section \`${start.from}\`.`);
      if (refusals[0]) throw new Error(`\`${refusals[0].setting}\`: ${refusals[0].reason}`);
      await this.startWith(start);
    });
  }

  private startWith({ from, settings }: Start): Promise<void> {
    this.settings = settings;
    const values = settings.map((setting) => html("code", {}, setting.replace("=", " = ")));
    const clear = iconButton("close", "Start without these values", () =>
      this.startWith({ from: this.from, settings: [] }),
    );
    const words = html("span", { class: "hint" }, "Games start with");
    fill(
      this.chosenValues,
      ...(values.length > 0 ? [html("div", {}, words, ...values), clear] : []),
    );
    return this.startAfresh(from);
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
    const from = this.lacksStart() ? undefined : this.from;
    const settings = this.settings.length > 0 ? this.build?.opening : [];
    this.reader.start(this.game, { seed, from, settings });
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
    this.onSection(game.section()?.name ?? "");
    this.variables.show(game, cause === "start");
  }
}
