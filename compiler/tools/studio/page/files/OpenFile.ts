import { isolateHistory } from "@codemirror/commands";
import {
  type ChangeDesc,
  type ChangeSet,
  EditorState,
  type Extension,
  type Text,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { call, type Content, type Save, Unreachable, type Version } from "../Server";
import { Signal } from "../Signal";
import { wordsOf } from "../ui/Words";
import { changesBetween, removesWords } from "./Changes";
import type { Drafts } from "./Drafts";
import { ownEdits, touchesOwnEdits } from "./OwnEdits";

const SAVE_DELAY_MILLISECONDS = 400;
/** A longer text is kept as a draft at each save, and not at each key. */
const MAX_QUICK_DRAFT_LENGTH = 200_000;

/** Another program's version of a file lacks words that the page had. */
export interface Overwrite {
  before: Text;
  /** Where the earlier text is kept, or empty if an earlier copy has all of the writer's words. */
  copy: string;
  /** Brings the earlier text back, and gives the path of a copy of the other. */
  revert: () => Promise<string>;
}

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
  readonly overwritten = new Signal<Overwrite>();

  private base: Version;
  /** The text of `base`, if that is known. */
  private baseText?: Text;
  /** The text of the draft that was last stored. */
  private draftText?: Text;
  /** Whether the text as it was opened has been set aside. */
  private isOriginalKept = false;
  /** Every change so far. */
  private readonly log: ChangeDesc[] = [];
  private timer?: number;
  /** Each exchange with the disk builds on the one before. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    public path: string,
    content: Content,
    private readonly drafts: Drafts,
    extensionsOf: (file: OpenFile) => Extension,
  ) {
    this.isUtf8 = content.isUtf8;
    const extensions = [
      EditorState.changeFilter.of(() => this.isUtf8),
      ownEdits,
      extensionsOf(this),
    ];
    this.state = EditorState.create({ doc: content.text, extensions });
    this.base = content.version;
    this.baseText = this.state.doc;
  }

  get isDirty(): boolean {
    return this.baseText?.eq(this.state.doc) !== true;
  }

  get hasOwnEdits(): boolean {
    return this.state.field(ownEdits).length > 0;
  }

  /** Whether a newer tab has taken up the unsaved text. */
  get isDraftTaken(): boolean {
    return this.draftText !== undefined && !this.drafts.has(this.path);
  }

  /** Counts the changes of the text. */
  get revision(): number {
    return this.log.length;
  }

  /** Makes changes that were meant for an earlier revision fit the present one. */
  rebased(changes: ChangeSet, revision: number): ChangeSet {
    return this.log.slice(revision).reduce<ChangeSet>((it, later) => it.map(later, true), changes);
  }

  /** Where a place in an earlier revision is now. */
  followed(offset: number, revision: number): number {
    return this.log.slice(revision).reduce((it, later) => later.mapPos(it), offset);
  }

  /** As one step of the undo history. */
  change(spec: TransactionSpec): void {
    this.apply([this.state.update({ annotations: isolateHistory.of("full"), ...spec })]);
  }

  apply(transactions: readonly Transaction[]): void {
    this.state = transactions.at(-1)?.state ?? this.state;
    for (const { changes } of transactions) if (!changes.empty) this.log.push(changes.desc);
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
    this.updateDraft();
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
    if (!this.conflict) call("save", this.saveOf(), { keepalive: true }).catch(() => undefined);
  }

  /** Looks at the disk, where the file may have changed. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.compare());
  }

  /** A draft of an earlier version of the file becomes a conflict. */
  async recover({ base, text }: Save): Promise<void> {
    if (base !== this.base) this.setBase(base);
    this.replaceText(text);
    await this.save();
  }

  /** Ends a conflict. Gives the path of the copy of the other text, if there was one. */
  keepMine(): Promise<string> {
    return this.inTurn(async () => {
      const { copy, version } = await call("setAside", { path: this.path });
      this.setBase(version);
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
      this.adopt(theirs, this.changesTo(theirs.text));
      return copy;
    });
  }

  saveOf(doc = this.state.doc): Save {
    return { path: this.path, base: this.base, text: doc.toString() };
  }

  /** Notes what the disk holds. */
  setBase(version: Version, text?: Text): void {
    if (version !== this.base && !this.isDraftTaken) this.draftText = undefined;
    [this.base, this.baseText, this.conflict] = [version, text, undefined];
  }

  /** For a file that has been renamed on the disk. */
  setPath(path: string): void {
    this.drafts.drop(this.path);
    [this.path, this.draftText] = [path, undefined];
  }

  replaceText(text: string): void {
    this.applyRemote(this.changesTo(text), false);
  }

  private async write(): Promise<void> {
    const { doc } = this.state;
    this.updateDraft();
    const { version } = await call("save", this.saveOf());
    if (version === null) return this.compare();
    this.setBase(version, doc);
  }

  private async compare(): Promise<void> {
    const theirs = await call("read", { path: this.path });
    const fits = !this.isDirty || theirs.text === this.state.doc.toString();
    if (theirs.version === this.base) this.conflict = undefined;
    else if (theirs.version !== null && fits) await this.follow(theirs);
    else this.conflict = theirs;
  }

  /** Shows another program's version. The page may hold the last copy of words that it lacks. */
  private async follow(theirs: Content): Promise<void> {
    const { doc } = this.state;
    const changes = this.changesTo(theirs.text);
    const touchesOwn = touchesOwnEdits(this.state, changes);
    if (!this.isUtf8 || !(touchesOwn || removesWords(changes, doc))) {
      this.adopt(theirs, changes);
      return;
    }

    let copy = "";
    if (touchesOwn || !this.isOriginalKept)
      ({ copy } = await call("setAside", { path: this.path, text: doc.toString() }));
    this.isOriginalKept = true;
    if (doc !== this.state.doc) return this.compare();
    this.adopt(theirs, changes);

    const { revision } = this;
    const revert = async (): Promise<string> => {
      const other = await call("setAside", { path: this.path });
      this.isUtf8 = true;
      this.change({ changes: this.rebased(changes.invert(doc), revision) });
      return other.copy;
    };
    this.overwritten.send({ before: doc, copy, revert });
  }

  private adopt({ version, isUtf8 }: Content, changes: ChangeSet): void {
    // The writer's steps have no sure place in rewritten text, so undo takes that back first.
    this.applyRemote(changes, touchesOwnEdits(this.state, changes));
    this.setBase(version, this.state.doc);
    this.isUtf8 = isUtf8;
  }

  private changesTo(text: string): ChangeSet {
    return this.state.changes(changesBetween(this.state.doc.toString(), text));
  }

  /** Applies what is not the writer's typing. The cursor keeps its line. */
  private applyRemote(changes: ChangeSet, isUndoable: boolean): void {
    if (changes.empty) return;
    const { doc, selection } = this.state;
    const next = changes.apply(doc);
    const { head } = selection.main;
    const line = next.lineAt(changes.mapPos(head, -1)).number;
    this.change({
      changes,
      selection:
        changes.touchesRange(head) === "cover" ? { anchor: next.line(line).to } : undefined,
      filter: false,
      annotations: [
        Transaction.remote.of(true),
        Transaction.addToHistory.of(isUndoable),
        isolateHistory.of("full"),
      ],
    });
  }

  /** A text is stored only once. Stored again after a newer tab took it up, it would come back. */
  private updateDraft(): void {
    const { doc } = this.state;
    if (!this.isDirty) {
      this.drafts.drop(this.path);
      this.draftText = undefined;
    } else if (doc !== this.draftText) {
      this.isDraftKept = this.drafts.keep(this.saveOf());
      this.draftText = this.isDraftKept ? doc : undefined;
    }
  }

  /** Runs `work` while the file has no other exchange with the disk. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work).finally(() => {
      this.updateDraft();
      this.statusChanged.send();
    });
    this.turn = result.catch(() => undefined);
    return result;
  }
}
