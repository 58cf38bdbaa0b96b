import type { Transaction } from "@codemirror/state";
import type { OpenFile } from "../files/OpenFile";
import { isCatalogue, nameOf, stemOf } from "../files/Paths";
import { type Catalogue, Latest, runJob } from "../Jobs";
import { failureOf } from "../panels/Panel";
import { whenQuiet } from "../Signal";
import type { Studio } from "../Studio";
import { button, iconButton } from "../ui/Buttons";
import { patiently } from "../ui/Dialog";
import { download, fill, html, styled } from "../ui/Dom";
import { counted } from "../ui/Words";
import { updateCatalogue } from "./CatalogueActions";
import { EntryList } from "./EntryList";
import { EntryRow, type Owner, type Status } from "./EntryRow";
import { languageName, tagOf } from "./Languages";

const RELOAD_DELAY_MILLISECONDS = 300;

/** Takes the editor's place while a catalogue is open. It edits the same text, which is saved as any other. */
export class TranslationView {
  readonly element: HTMLElement;

  private readonly heading = html("h2");
  private readonly bar = html("div", { class: "length tone-good" });
  private readonly tally = html("span", { class: "hint" });
  private readonly toggle = button(
    "Source",
    () => this.showSource(!this.showsSource),
    "quiet small",
  );
  private readonly notice = html("div");
  private readonly list = new EntryList();
  private readonly latest = new Latest();
  private readonly reloadSoon = whenQuiet(RELOAD_DELAY_MILLISECONDS, () => this.reload());

  private file?: OpenFile;
  private stopListening?: () => void;
  private rows: EntryRow[] = [];
  /** Whether something other than the rows has changed the text since they were made. */
  private isStale = true;
  private isWriting = false;
  private showsSource = false;

  /** `source` holds the editor. */
  constructor(
    private readonly studio: Studio,
    private readonly source: HTMLElement,
  ) {
    const save = iconButton("download", "Download the file, for a translator", () => {
      if (this.file)
        download(
          nameOf(this.file.path),
          "text/x-gettext-translation",
          this.file.state.doc.toString(),
        );
    });
    const parts = [
      this.heading,
      this.bar,
      this.tally,
      html("span", { class: "spacer" }),
      this.toggle,
      save,
    ];
    const toolbar = html("div", { class: "toolbar" }, ...parts);
    this.element = html(
      "div",
      { class: "translation", hidden: true },
      toolbar,
      this.notice,
      this.list.element,
    );
    studio.editor.moved.listen(() => this.follow());
    studio.workspace.changed.listen(this.reloadSoon);
    // What is wrong with a line is shown in the source, so a jump to one leads there.
    this.notice.addEventListener("click", ({ target }) => {
      if ((target as Element).closest(".problem")) this.showSource(true);
    });
  }

  private get language(): string {
    return tagOf(stemOf(this.file?.path ?? "")) ?? "";
  }

  private follow(): void {
    const shown = this.studio.editor.file;
    const file = shown && isCatalogue(shown.path) ? shown : undefined;
    if (file === this.file) return;
    this.latest.cancel();
    this.stopListening?.();
    this.stopListening = file?.updated.listen((transactions) => this.onUpdate(transactions));
    [this.file, this.rows, this.isStale] = [file, [], true];
    this.element.hidden = !file;
    this.heading.textContent = languageName(this.language);
    this.list.reset();
    fill(this.notice);
    this.showTally();
    this.showSource(false);
    this.reload();
  }

  private showSource(isShown: boolean): void {
    this.showsSource = this.list.element.hidden = isShown;
    this.toggle.ariaPressed = String(isShown);
    this.source.hidden = this.file !== undefined && !isShown;
  }

  private onUpdate(transactions: readonly Transaction[]): void {
    const edits = transactions.filter(({ docChanged }) => docChanged);
    if (edits.length === 0) return;
    if (this.isWriting) {
      for (const { changes } of edits) for (const row of this.rows) row.follow(changes);
      this.showTally();
      return;
    }
    this.isStale = true;
    this.list.setLocked(true);
    this.reloadSoon();
  }

  private reload(): void {
    const { file, language, studio } = this;
    if (!file || studio.workspace.bookPath === "") return;
    const load = async (signal: AbortSignal): Promise<void> => {
      await file.save();
      const { doc } = file.state;
      const order = {
        book: studio.workspace.bookPath,
        language,
        path: file.path,
        text: doc.toString(),
      };
      const catalogue = await runJob("catalogue", order, { signal });
      if (doc === file.state.doc) this.show(file, catalogue);
      else this.reloadSoon();
    };
    void this.latest.run(load, (error) => fill(this.notice, failureOf(studio, error)));
  }

  private show(file: OpenFile, { entries, problems, isOutdated }: Catalogue): void {
    const owner: Owner = {
      language: this.language,
      doc: () => file.state.doc,
      change: (changes) => {
        this.isWriting = true;
        file.apply([file.state.update({ changes, userEvent: "input.type" })]);
        this.isWriting = false;
      },
    };
    if (this.isStale) this.rows = entries.map((entry) => new EntryRow(entry, owner));
    entries.forEach(({ range: { start, end } }, at) => {
      this.rows[at]?.setProblems(
        problems.filter(({ line }) => line > start.line && line <= end.line + 1),
      );
    });
    if (this.isStale) this.list.show(this.rows);
    this.isStale = false;
    this.list.setLocked(!file.isUtf8);
    this.showTally();

    const update = (): Promise<unknown> =>
      patiently("Updating", (watch) => updateCatalogue(this.studio, this.language, watch));
    const words = html("span", {}, "The book has texts that are new, reworded or gone.");
    if (isOutdated && this.notice.querySelector(".banner")) return;
    fill(
      this.notice,
      isOutdated && html("div", { class: "banner" }, words, button("Bring it up to date", update)),
    );
  }

  private showTally(): void {
    const count = (status: Status): number =>
      this.rows.filter((row) => row.status === status).length;
    const all = this.rows.length;
    const parts = [
      `${count("done").toLocaleString("en")} of ${all.toLocaleString("en")} translated`,
      count("fuzzy") > 0 && `${count("fuzzy").toLocaleString("en")} to check`,
      count("faulty") > 0 && counted(count("faulty"), "mistake"),
    ];
    this.tally.textContent = all > 0 ? parts.filter(Boolean).join(" · ") : "";
    styled(this.bar, "--share", count("done") / Math.max(all, 1));
  }
}
