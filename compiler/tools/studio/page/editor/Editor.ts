import { autocompletion } from "@codemirror/autocomplete";
import { historyKeymap } from "@codemirror/commands";
import type { Extension, Transaction } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { actionMarks, type FileChanges, type FileOffset } from "../files/Actions";
import type { OpenFile } from "../files/OpenFile";
import { isCatalogue } from "../files/Paths";
import type { Workspace } from "../files/Workspace";
import type { Client } from "../language/Client";
import { highlighting } from "../language/Highlighting";
import { hints } from "../language/Hints";
import {
  changeOf,
  type DocumentSymbol,
  type Location,
  offsetOf,
  type Position,
  positionOf,
  SECTION,
  spanOf,
} from "../language/Protocol";
import { Unreachable } from "../Server";
import { Signal } from "../Signal";
import { ask } from "../ui/Dialog";
import { attempt } from "../ui/Toast";
import { actingLine } from "./ActingLine";
import { basics, styleNonce } from "./Basics";

/** Shows one open file at a time, and knows which section the writer is in. */
export class Editor {
  file?: OpenFile;
  /** Those of `file`, as of the last check. */
  sections: DocumentSymbol[] = [];
  /** The name of the section that holds the cursor, or empty. */
  section = "";
  /** One of those three has changed. */
  readonly moved = new Signal();
  readonly cursorMoved = new Signal();
  /** It is about to jump to another place. */
  readonly leaving = new Signal();

  readonly view = new EditorView({
    extensions: styleNonce,
    dispatchTransactions: (transactions) => this.dispatch(transactions),
  });
  private stopListening?: () => void;
  /** Where the name of each of `sections` stands. These follow every edit, without a check. */
  private headings: number[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly client: Client,
  ) {
    workspace.extensionsOf = (file) => this.extensionsOf(file);
    workspace.closed.listen((file) => {
      if (file === this.file) this.file = undefined;
    });
    // A file that has gone from the disk is of no more use, unless it is on show or was edited.
    workspace.changed.listen(() => {
      for (const file of workspace.files.values())
        if (file.conflict && !file.isDirty && !file.hasOwnEdits && file !== this.file)
          workspace.close(file.path);
    });
    client.checked.listen(() => void this.outline());
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  /** With a position, it also moves the cursor there and takes the focus. `end` selects. */
  async show(path: string, position?: Position, end?: Position): Promise<void> {
    const file = await this.workspace.open(path);
    this.leaving.send();
    if (file !== this.file) this.switchTo(file);
    if (!position) return;
    const anchor = offsetOf(file.state.doc, position);
    const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 96 });
    this.view.dispatch({
      selection: { anchor, head: offsetOf(file.state.doc, end ?? position) },
      effects,
    });
    this.view.focus();
  }

  /** `line` counts from 1, as the compiler's do. */
  showLine(path: string, line: number): Promise<void> {
    return this.show(path, { line: line - 1, character: 0 });
  }

  showLocation({ uri, range }: Location): Promise<void> {
    return this.show(this.client.pathOf(uri), range.start);
  }

  /** The book's sections whose names fit `query`, in any of its files. */
  async findSections(query: string): Promise<{ name: string; location: Location }[]> {
    const symbols = (await this.client.ask("workspace/symbol", { query })) ?? [];
    const { files } = this.workspace.book;
    return symbols.filter(
      ({ kind, location }) => kind === SECTION && files.includes(this.client.pathOf(location.uri)),
    );
  }

  async showSection(name: string): Promise<void> {
    const found = (await this.findSections(name)).find((each) => each.name === name);
    if (!found) throw new Error(`The section \`${name}\` has not been written yet.`);
    await this.showLocation(found.location);
  }

  /** Goes to one of `sections`, wherever edits have moved it since the last check. */
  async showHeading(index: number): Promise<void> {
    const [{ file }, offset] = [this, this.headings[index]];
    if (file && offset !== undefined)
      await this.show(file.path, positionOf(file.state.doc, offset));
  }

  /** Brings `sections` up to date. */
  async outline(): Promise<void> {
    const { file } = this;
    if (!file || isCatalogue(file.path)) return;
    const { doc } = file.state;
    const symbols = await this.client.ask("textDocument/documentSymbol", this.client.about(file));
    if (file !== this.file || !symbols) return;
    if (doc !== file.state.doc) return this.outline();
    this.sections = symbols.filter((symbol) => symbol.kind === SECTION);
    this.headings = this.sections.map(({ selectionRange }) => offsetOf(doc, selectionRange.start));
    this.section = this.sectionAtCursor();
    this.moved.send();
  }

  /** Renames whatever is named at `offset`, everywhere in the book. */
  async rename(offset: number): Promise<void> {
    const { file, client } = this;
    if (!file) return;
    const { doc } = file.state;
    const found = await client.insist("textDocument/prepareRename", client.about(file, offset));
    if (!found) throw new Error("Put the cursor on a name to rename it.");
    const { from, to } = spanOf(doc, "range" in found ? found.range : found);
    const name = doc.sliceString(from, to);
    await ask({
      title: `Rename ${name}`,
      intro: "Every mention of it in the book changes too.",
      fields: [{ name: "newName", label: "New name", value: name }],
      verb: "Rename",
      submit: async ({ newName = "" }) => {
        if (doc !== file.state.doc) throw new Error("The file has changed; cancel, and try again.");
        const here = { file, offset };
        await this.workspace.actions.perform({
          plan: () => this.planRename(here, newName.trim()),
          replan: (isRedo, place = here) => this.planRename(place, isRedo ? newName.trim() : name),
        });
      },
    });
  }

  /** Runs undo or redo, in its turn if an action on several files is under way. */
  runHistory(command: Command): true {
    this.workspace.actions.whenIdle(() => command(this.view));
    return true;
  }

  async tidy(): Promise<void> {
    const { file, client } = this;
    if (!file) return;
    const { doc } = file.state;
    const params = { ...client.about(file), options: { tabSize: 4, insertSpaces: true } };
    const edits = (await client.insist("textDocument/formatting", params)) ?? [];
    if (doc === file.state.doc) file.change({ changes: edits.map((edit) => changeOf(doc, edit)) });
  }

  private async planRename({ file, offset }: FileOffset, newName: string): Promise<FileChanges> {
    const { client } = this;
    const params = { ...client.about(file, offset), newName };
    const edit = await client.insist("textDocument/rename", params);
    if (!edit) throw new Unreachable();
    return client.changesOf(edit);
  }

  private dispatch(transactions: readonly Transaction[]): void {
    const { file } = this;
    // Undo passes every filter, and would save a file that is not UTF-8.
    if (!file || (!file.isUtf8 && transactions.some((each) => each.docChanged))) return;
    if (!transactions.some((each) => this.workspace.actions.intercept(file, each)))
      file.apply(transactions);
  }

  private async showDefinition(file: OpenFile, offset: number): Promise<void> {
    const found = await this.client.ask("textDocument/definition", this.client.about(file, offset));
    const [location] = [found ?? []].flat();
    if (location) await this.showLocation(location);
  }

  private switchTo(file: OpenFile): void {
    this.stopListening?.();
    [this.file, this.sections, this.headings, this.section] = [file, [], [], ""];
    this.view.setState(file.state);
    this.stopListening = file.updated.listen((transactions) => {
      for (const { docChanged, changes } of transactions)
        if (docChanged) this.headings = this.headings.map((offset) => changes.mapPos(offset));
      this.view.update(transactions);
      if (transactions.some((each) => each.selection ?? each.docChanged)) this.cursorMoved.send();
      if (this.section === this.sectionAtCursor()) return;
      this.section = this.sectionAtCursor();
      this.moved.send();
    });
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.cursor, { y: "center" }) });
    this.moved.send();
    void this.outline();
  }

  private sectionAtCursor(): string {
    const { to } = this.view.state.doc.lineAt(this.cursor);
    return this.sections[this.headings.filter((offset) => offset <= to).length - 1]?.name ?? "";
  }

  private extensionsOf(file: OpenFile): Extension {
    const doing = (action: () => unknown) => (): boolean => {
      attempt(action);
      return true;
    };
    return [
      keymap.of([
        { key: "F2", run: doing(() => this.rename(this.cursor)) },
        { key: "Mod-Enter", run: doing(() => this.showDefinition(file, this.cursor)) },
        { key: "Shift-Alt-f", run: doing(() => this.tidy()) },
        { key: "Mod-s", run: doing(() => file.save()) },
        ...historyKeymap.map((binding) => ({
          ...binding,
          run: () => this.runHistory((view) => binding.run?.(view) ?? false),
        })),
      ]),
      EditorView.domEventHandlers({
        mousedown: (event, view) => {
          const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
          return offset !== null && doing(() => this.showDefinition(file, offset))();
        },
      }),
      // A completion that was about to start looks for its field in whichever file is open next.
      isCatalogue(file.path)
        ? autocompletion({ override: [] })
        : [hints(this.client, file), highlighting(this.client, file)],
      actingLine,
      actionMarks,
      basics(file),
    ];
  }
}
