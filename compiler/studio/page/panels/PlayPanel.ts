import type { Variable } from "../../../../runtime/web/engine/Events";
import { Game } from "../../../../runtime/web/engine/Game";
import { Reader } from "../../../../runtime/web/reader/Reader";
import { encoded } from "../files/Paths";
import { type Build, JobError, Latest, runJob } from "../Jobs";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { fill, html } from "../ui/Dom";
import { message, wordsOf } from "../ui/Words";
import type { Panel } from "./Panel";

let player: WebAssembly.Module | undefined;

async function gameOf(build: Build): Promise<Game> {
  player ??= await WebAssembly.compileStreaming(fetch("player.wasm"));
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
    pictureUrl: (name) => `picture/${encoded(this.build?.pictures[name] ?? name)}`,
    onChange: (cause) => this.onChange(cause),
    onRestart: () => this.start(),
  });
  private readonly latest = new Latest();

  private build?: Build;
  private game?: Game;
  private wantsStart = true;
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
      button("From the cursor", () => this.startAfresh(this.sectionAtCursor()), "small"),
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
  }

  private async rebuild(signal: AbortSignal): Promise<void> {
    const build = await runJob("build", { book: this.studio.workspace.bookPath }, { signal });
    const kept = build.bytecode === this.build?.bytecode ? this.game : undefined;
    const game = kept ?? (await gameOf(build));
    signal.throwIfAborted();
    [this.build, this.game] = [build, game];
    fill(this.note);
    this.reader.element.hidden = false;
    if (this.wantsStart) this.start();
    else if (!kept) this.carryOn(game);
  }

  private explain(error: unknown): void {
    const hasMistakes = error instanceof JobError && error.problems.length > 0;
    if (!hasMistakes) fill(this.note, message(wordsOf(error)));
    else if (this.game) fill(this.note, "This is the last version that had no mistakes.");
    else fill(this.note, "The game starts once the mistakes are mended.");
    if (this.wantsStart) this.start();
  }

  private async startAfresh(from?: string): Promise<void> {
    await this.studio.workspace.saveAll();
    [this.from, this.wantsStart] = [from, true];
    this.refresh();
  }

  private start(seed = crypto.getRandomValues(new BigUint64Array(1))[0]): void {
    if (!this.game) return;
    this.wantsStart = false;
    if (!this.build?.sections.includes(this.from ?? "")) this.from = undefined;
    this.seed = seed;
    this.reader.start(this.game, { seed: this.seed, from: this.from });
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

  private sectionAtCursor(): string {
    const { section } = this.studio.editor;
    if (section === "") throw new Error("Put the cursor in a section first.");
    return section;
  }

  private async showSource(): Promise<void> {
    const section = this.game?.section();
    if (section) await this.studio.editor.showSection(section.name);
  }

  private onChange(cause: string): void {
    const { game } = this;
    if (!game) return;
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
