import type { Text } from "@codemirror/state";
import { markActingLine } from "../editor/ActingLine";
import type { OpenFile } from "../files/OpenFile";
import { folderOf, isScript } from "../files/Paths";
import { Latest, type Match, runJob, type Turn } from "../Jobs";
import type { Studio } from "../Studio";
import { fill, html, offer, option } from "../ui/Dom";
import { failureOf, labelled, type Panel } from "./Panel";
import { MatchPlayback } from "./MatchPlayback";

/** Two scripts fight, and fight again whenever one of them is edited. */
export class ArenaPanel implements Panel {
  readonly element: HTMLElement;

  private readonly first = html("select");
  private readonly second = html("select");
  private readonly stage = html("select");
  private readonly note = html("div", { role: "status" });
  private readonly body = html("div");
  private readonly latest = new Latest();
  private readonly stopFollowing: () => void;
  private replay?: MatchPlayback;
  private shown = "";
  /** The names of the fighters on show, and their stage. */
  private order = { first: "", second: "", stage: "" };
  /** The texts that fought, for those scripts that are open. Nothing if one was not yet saved. */
  private texts = new Map<OpenFile, Text | undefined>();
  private followed = "";

  constructor(private readonly studio: Studio) {
    const { first, second, stage } = this;
    const picks = [
      labelled("Fighter A", first),
      labelled("Fighter B", second),
      labelled("Stage", stage),
    ];
    const lineUp = html("div", { class: "line-up" }, ...picks);
    lineUp.addEventListener("change", () => this.refresh());
    this.element = html("div", { class: "arena" }, lineUp, this.note, this.body);
    this.stopFollowing = studio.editor.moved.listen(() => {
      if (this.followEditor()) this.refresh();
    });
  }

  refresh(): void {
    this.followEditor();
    const order = { first: this.first.value, second: this.second.value, stage: this.stage.value };
    if (JSON.stringify(order) !== JSON.stringify(this.order)) this.clear();
    this.order = order;
    const files = [...this.studio.workspace.files.values()];
    const texts = new Map(files.map((file) => [file, file.isDirty ? undefined : file.state.doc]));
    const fight = async (signal: AbortSignal): Promise<void> => {
      const match = await runJob("match", order, { signal });
      fill(this.note);
      this.texts = texts;
      if (JSON.stringify(match) !== this.shown) this.show(match);
    };
    void this.latest.run(fight, (error) => {
      this.clear();
      fill(this.note, failureOf(this.studio, error));
    });
  }

  close(): void {
    this.latest.cancel();
    this.clear();
    this.stopFollowing();
  }

  /** A script that the writer opens becomes the first fighter, unless it is in the match. */
  private followEditor(): boolean {
    const { workspace, editor } = this.studio;
    const { scripts, stages } = workspace.survey;
    const home = folderOf(workspace.bookPath);
    const paths = workspace.paths.filter(isScript);
    // The open book's come first, named as in its list of files.
    const own = (): HTMLOptionElement[] => [
      ...paths
        .filter((path) => path.startsWith(home))
        .map((path) => option(path, path.slice(home.length))),
      ...paths.filter((path) => !path.startsWith(home)).map((path) => option(path)),
    ];
    const stock = (): HTMLOptionElement[] => scripts.map((name) => option(name));
    offer(this.first, [...own(), ...stock()]);
    offer(this.second, [...stock(), ...own()]);
    offer(this.stage, [option("", "A’s choice"), ...stages.map((name) => option(name))]);

    const path = editor.file?.path ?? "";
    if (path === this.followed) return false;
    this.followed = path;
    if (!isScript(path) || !workspace.paths.includes(path) || path === this.second.value)
      return false;
    this.first.value = path;
    return true;
  }

  private clear(): void {
    this.replay?.pause();
    [this.replay, this.shown] = [undefined, ""];
    this.markLine(undefined);
    fill(this.note);
    fill(this.body);
  }

  private show(match: Match): void {
    this.clear();
    this.shown = JSON.stringify(match);
    this.replay = new MatchPlayback(match);
    this.replay.turnShown.listen((turn) => this.markLine(turn));
    fill(this.body, this.replay.element);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.replay.play();
  }

  /** A script's mark stays through its opponent's turn. One that has been edited since gets none. */
  private markLine(turn?: Turn): void {
    [this.order.first, this.order.second].forEach((path, entrant) => {
      const file = this.studio.workspace.files.get(path);
      if (!file || (turn && turn.entrant !== entrant)) return;
      if (!this.texts.has(file)) this.texts.set(file, file.state.doc);
      const line = this.texts.get(file)?.eq(file.state.doc) ? turn?.line : 0;
      file.apply([file.state.update({ effects: markActingLine.of(line ?? 0) })]);
    });
  }
}
