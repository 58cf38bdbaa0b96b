import { isolateHistory } from "@codemirror/commands";
import {
  EditorState,
  type Extension,
  type Text,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { call, type Content, Unreachable, type Version } from "../Server";
import { Signal } from "../Signal";
import { wordsOf } from "../ui/Words";
import { changeBetween } from "./Changes";
import type { Draft, Drafts } from "./Drafts";

const SAVE_DELAY_MILLISECONDS = 400;
/** A longer text is kept as a draft at each save, and not at each key. */
const MAX_QUICK_DRAFT_LENGTH = 200_000;

/** A file's text in the page, which is saved as it changes and never overwrites another's. */
export class OpenFile {
  state: EditorState;
  /** What is on the disk, while both it and this text have changed. Nothing is saved meanwhile. */
  conflict?: Content;
  /** Why the last save failed. */
  failure = "";
  isUtf8: boolean;
  /** Whether unsaved text would outlast the tab. */
  isDraftKept = true;

  readonly updated = new Signal<readonly Transaction[]>();
  readonly statusChanged = new Signal();

  private base: Version;
  /** The text of `base`, if that is known. */
  private baseText?: Text;
  private timer?: number;
  /** Each exchange with the disk builds on the one before. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly path: string,
    content: Content,
    private readonly drafts: Drafts,
    extensionsOf: (file: OpenFile) => Extension,
  ) {
    this.isUtf8 = content.isUtf8;
    const extensions = [EditorState.changeFilter.of(() => this.isUtf8), extensionsOf(this)];
    this.state = EditorState.create({ doc: content.text, extensions });
    this.base = content.version;
    this.baseText = this.state.doc;
  }

  get isDirty(): boolean {
    return this.baseText?.eq(this.state.doc) !== true;
  }

  /** As one step of the undo history. */
  change(spec: TransactionSpec): void {
    this.apply([this.state.update({ annotations: isolateHistory.of("full"), ...spec })]);
  }

  apply(transactions: readonly Transaction[]): void {
    this.state = transactions.at(-1)?.state ?? this.state;
    this.updated.send(transactions);
    if (!transactions.some((each) => each.docChanged)) return;
    if (this.state.doc.length < MAX_QUICK_DRAFT_LENGTH) this.updateDraft();
    this.timer ??= setTimeout(() => void this.save(), SAVE_DELAY_MILLISECONDS);
    this.statusChanged.send();
  }

  /** It never throws: see `conflict` and `failure`. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async () => {
      this.failure = "";
      if (!this.isDirty || this.conflict) return;
      await this.write().catch((error: unknown) => {
        if (!(error instanceof Unreachable)) this.failure = wordsOf(error);
      });
    });
  }

  /** For a tab that is closing. The browser finishes a small request even after it has gone. */
  saveInHaste(): void {
    if (!this.isDirty) return;
    this.updateDraft();
    if (!this.conflict) call("save", this.draft(), { keepalive: true }).catch(() => undefined);
  }

  /** Looks at the disk, where the file may have changed. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.compare());
  }

  /** A draft of an earlier version of the file becomes a conflict. */
  async recover({ base, text }: Draft): Promise<void> {
    if (base !== this.base) [this.base, this.baseText] = [base, undefined];
    this.replaceText(text);
    await this.save();
  }

  /** Ends a conflict. Gives the path of the copy of the other text, if there was one. */
  keepMine(): Promise<string> {
    return this.inTurn(async () => {
      const { copy, version } = await call("setAside", { path: this.path });
      [this.base, this.baseText, this.conflict] = [version, undefined, undefined];
      this.isUtf8 = true;
      await this.write();
      return copy;
    });
  }

  /** Ends a conflict. Gives the path of the copy of this text. */
  takeTheirs(): Promise<string> {
    return this.inTurn(async () => {
      const { doc } = this.state;
      const { copy } = await call("setAside", { path: this.path, text: doc.toString() });
      const theirs = await call("read", { path: this.path });
      if (doc !== this.state.doc) throw new Error("You typed just then; please choose again.");
      this.adopt(theirs);
      return copy;
    });
  }

  private async write(): Promise<void> {
    const { doc } = this.state;
    this.updateDraft();
    const { version } = await call("save", this.draft());
    if (version === null) return this.compare();
    [this.base, this.baseText] = [version, doc];
  }

  private async compare(): Promise<void> {
    const theirs = await call("read", { path: this.path });
    const fits = !this.isDirty || theirs.text === this.state.doc.toString();
    if (theirs.version === this.base) this.conflict = undefined;
    else if (theirs.version !== null && fits) this.adopt(theirs);
    else this.conflict = theirs;
  }

  private adopt({ version, text, isUtf8 }: Content): void {
    this.replaceText(text);
    [this.base, this.baseText, this.conflict] = [version, this.state.doc, undefined];
    this.isUtf8 = isUtf8;
  }

  /** Undo passes over it, since it is not the writer's typing. The cursor keeps its line. */
  private replaceText(text: string): void {
    const { doc, selection } = this.state;
    const changes = this.state.changes(changeBetween(doc.toString(), text));
    const next = changes.apply(doc);
    const { head } = selection.main;
    const anchor = next.line(Math.min(doc.lineAt(head).number, next.lines)).to;
    this.change({
      changes,
      selection: changes.touchesRange(head) === "cover" ? { anchor } : undefined,
      filter: false,
      annotations: Transaction.addToHistory.of(false),
    });
  }

  private updateDraft(): void {
    if (this.isDirty) this.isDraftKept = this.drafts.keep(this.draft());
    else this.drafts.drop(this.path);
  }

  private draft(): Draft {
    return { path: this.path, base: this.base, text: this.state.doc.toString() };
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work).finally(() => {
      this.updateDraft();
      this.statusChanged.send();
    });
    this.turn = result.catch(() => undefined);
    return result;
  }
}
