import type { FileChanges } from "../files/Actions";
import type { OpenFile } from "../files/OpenFile";
import { isScript, nameOf } from "../files/Paths";
import { offerUndo } from "../files/UndoOffer";
import { Latest } from "../Jobs";
import { type DocumentSymbol, positionOf, SECTION } from "../language/Protocol";
import { whenQuiet } from "../Signal";
import type { Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { fill, html, walkWithArrows } from "../ui/Dom";
import { message, wordsOf } from "../ui/Words";
import { matchesIn, type Query, type Span } from "./Matches";
import type { Panel } from "./Panel";

const SEARCH_DELAY_MILLISECONDS = 150;
const MAX_MATCHES_LISTED = 500;
/** The characters that are shown on either side of a match. */
const [LEAD, TAIL] = [36, 70];

interface Found {
  file: OpenFile;
  spans: Span[];
}

const countOf = (found: Found[]): number => found.reduce((sum, { spans }) => sum + spans.length, 0);
const matchesCounted = (count: number): string =>
  `${count.toLocaleString("en")} ${count === 1 ? "match" : "matches"}`;

function excerptOf({ state: { doc } }: OpenFile, { from, to }: Span): HTMLElement {
  const before = doc.sliceString(doc.lineAt(from).from, from).trimStart();
  const after = doc.sliceString(to, doc.lineAt(to).to);
  return html(
    "span",
    {},
    before.length > LEAD ? before.slice(-LEAD).replace(/^\S*\s|^/, "…") : before,
    html("mark", {}, doc.sliceString(from, to)),
    after.length > TAIL ? after.slice(0, TAIL).replace(/\s\S*$|$/, "…") : after,
  );
}

/** Finds and replaces in all of the book's files. */
export class SearchPanel implements Panel {
  readonly element: HTMLElement;

  private readonly words = html("input", {
    type: "search",
    placeholder: "Search the whole book",
    "aria-label": "Search the whole book",
  });
  private readonly replacement = html("input", {
    placeholder: "Replace with",
    "aria-label": "Replace throughout the book with",
  });
  private readonly matchesCase = html("input", { type: "checkbox" });
  private readonly isWholeWords = html("input", { type: "checkbox" });
  private readonly replacer = button("Replace all", () => this.replaceAll());
  private readonly status = html("span", { class: "hint", role: "status" });
  private readonly results = html("div", { class: "matches" });
  private readonly latest = new Latest();

  constructor(private readonly studio: Studio) {
    const controls = html(
      "div",
      { class: "search-controls" },
      this.words,
      html("div", { class: "row" }, this.replacement, this.replacer),
      html(
        "div",
        { class: "row" },
        html("label", {}, this.matchesCase, "Match case"),
        html("label", {}, this.isWholeWords, "Whole words"),
        html("span", { class: "spacer" }),
        this.status,
      ),
    );
    const searchSoon = whenQuiet(SEARCH_DELAY_MILLISECONDS, () => this.refresh());
    for (const input of [this.words, this.matchesCase, this.isWholeWords])
      input.addEventListener("input", searchSoon);
    this.words.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowDown") this.results.querySelector("button")?.focus();
    });
    walkWithArrows(this.results, "button");
    this.element = html("div", { class: "search" }, controls, this.results);
  }

  /** Takes the focus, and the words that are selected in the text. */
  begin(): void {
    const { state } = this.studio.editor.view;
    const selected = state.sliceDoc(state.selection.main.from, state.selection.main.to);
    if (selected !== "" && !selected.includes("\n")) this.words.value = selected;
    this.words.focus();
    this.words.select();
    this.refresh();
  }

  refresh(): void {
    void this.latest.run(
      (signal) => this.list(signal),
      (error) => fill(this.status, message(wordsOf(error))),
    );
  }

  close(): void {
    this.latest.cancel();
  }

  private openFiles(): Promise<OpenFile[]> {
    const { workspace } = this.studio;
    const paths = this.words.value.trim() === "" ? [] : workspace.book.files;
    return Promise.all(paths.map((path) => workspace.open(path)));
  }

  private findIn(files: OpenFile[]): Found[] {
    const query: Query = {
      words: this.words.value,
      matchesCase: this.matchesCase.checked,
      isWholeWords: this.isWholeWords.checked,
    };
    return files
      .map((file) => ({ file, spans: matchesIn(file.state.doc.toString(), query) }))
      .filter(({ spans }) => spans.length > 0);
  }

  private async list(signal: AbortSignal): Promise<void> {
    const { client } = this.studio;
    const files = await this.openFiles();
    const outlining = this.findIn(files).map(
      async ({ file }) =>
        [file, await client.ask("textDocument/documentSymbol", client.about(file))] as const,
    );
    const outlines = new Map(await Promise.all(outlining));
    signal.throwIfAborted();

    const found = this.findIn(files);
    const count = countOf(found);
    let room = MAX_MATCHES_LISTED;
    const groups = found.flatMap(({ file, spans }) => {
      const shown = spans.slice(0, room);
      room -= shown.length;
      const sections = (outlines.get(file) ?? []).filter(({ kind }) => kind === SECTION);
      return this.groupsOf(file, shown, sections);
    });
    const more = `Only the first ${MAX_MATCHES_LISTED} are listed.`;
    fill(this.results, ...groups, count > MAX_MATCHES_LISTED && html("p", { class: "hint" }, more));
    this.results.querySelector("button")?.removeAttribute("tabindex");
    this.status.textContent = files.length > 0 ? matchesCounted(count) : "";
    this.replacer.disabled = count === 0;
  }

  /** One for each section that has a match. */
  private groupsOf(file: OpenFile, spans: Span[], sections: DocumentSymbol[]): HTMLElement[] {
    const groups = new Map<DocumentSymbol | undefined, HTMLElement>();
    for (const span of spans) {
      const line = file.state.doc.lineAt(span.from).number;
      const section = sections.filter(({ range }) => range.start.line < line).at(-1);
      const heading = [
        section?.name ?? (isScript(file.path) ? "Script" : "Declarations"),
        html("small", {}, nameOf(file.path)),
      ];
      const group = groups.get(section) ?? html("div", {}, html("h2", {}, ...heading));
      groups.set(section, group);
      const { revision } = file;
      const label = [excerptOf(file, span), html("small", {}, String(line))];
      const row = button(label, () => this.select(file, span, revision), "problem");
      group.append(Object.assign(row, { tabIndex: -1 }));
    }
    return [...groups.values()];
  }

  private select(file: OpenFile, { from, to }: Span, revision: number): Promise<void> {
    const [start, end] = [from, to].map((offset) =>
      positionOf(file.state.doc, file.followed(offset, revision)),
    );
    return this.studio.editor.show(file.path, start, end);
  }

  private async replaceAll(): Promise<void> {
    const { workspace } = this.studio;
    const found = this.findIn(await this.openFiles());
    const edits = found.map(({ file, spans }) => ({
      file,
      before: file.state.doc,
      changes: file.state.changes(
        spans.map((span) => ({ ...span, insert: this.replacement.value })),
      ),
    }));
    const [first] = edits;
    if (!first) return;
    await workspace.change(new Map(edits.map(({ file, changes }) => [file, changes])));
    this.refresh();

    const revisions = edits.map(({ file }) => file.revision);
    const inverses = (): FileChanges =>
      new Map(
        edits.map(({ file, before, changes }, at) => [
          file,
          file.rebased(changes.invert(before), revisions[at] ?? 0),
        ]),
      );
    const words = `Replaced ${matchesCounted(countOf(found))}.`;
    offerUndo(first.file, first.before, words, () => workspace.change(inverses()));
  }
}
