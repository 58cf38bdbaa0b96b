import type { Extension } from "@codemirror/state";
import { type Book, type LineEdit, type NewFile, runJob, type Survey } from "../Jobs";
import { backend, call, type Content, type Look, type Save } from "../Server";
import { Signal } from "../Signal";
import { toast } from "../ui/Toast";
import { Actions, type FileChanges } from "./Actions";
import { type Change, changesOf } from "./Changes";
import { Drafts } from "./Drafts";
import { OpenFile, type Overwrite } from "./OpenFile";
import { offerUndo } from "./UndoOffer";

const LOOK_INTERVAL_MILLISECONDS = 1_000;

function announce(file: OpenFile, { before, copy, revert }: Overwrite): void {
  const kept = copy ? ` The earlier text is kept as \`${copy}\`.` : "";
  const words = `${backend.otherWriter} has replaced words in \`${file.path}\`.${kept}`;
  offerUndo(file, before, words, async () => {
    const other = await revert();
    if (other) toast(`The other version is kept as \`${other}\`.`);
  });
}

/** The studio's folder: the books in it, and those of its files that the page has open. */
export class Workspace {
  readonly root: string;
  readonly files = new Map<string, OpenFile>();
  readonly actions = new Actions(this);
  survey: Survey = { books: [], scripts: [], stages: [], importers: [] };
  /** The main file of the book that is being written, or empty. */
  bookPath = "";
  /** What each file's editor is given. */
  extensionsOf: (file: OpenFile) => Extension = () => [];

  readonly opened = new Signal<OpenFile>();
  readonly closed = new Signal<OpenFile>();
  /** Names the files that have changed on the disk, whoever changed them. */
  readonly changed = new Signal<string[]>();
  readonly bookChosen = new Signal();
  readonly statusChanged = new Signal();

  private readonly drafts: Drafts;
  private stamps: Look["stamps"] = {};
  private looking: Promise<unknown> = Promise.resolve();

  constructor({ root }: Look) {
    this.root = root;
    this.drafts = new Drafts(root);
  }

  get paths(): string[] {
    return Object.keys(this.stamps);
  }

  get book(): Book {
    const path = this.bookPath;
    const found = this.survey.books.find((book) => book.path === path);
    return found ?? { path, title: "", description: "", language: "", files: [path] };
  }

  /** Differs once any of the book's files has changed on the disk. */
  get edition(): string {
    return this.book.files.map((path) => this.stamps[path]).join();
  }

  stampOf(path: string): string | undefined {
    return this.stamps[path];
  }

  /** Takes up any text that an earlier tab could not save, and watches the disk from then on. */
  async start(): Promise<void> {
    await this.look();
    addEventListener("pagehide", () => this.files.forEach((file) => file.saveInHaste()));
    // Pictures are not watched, and one may have been copied in meanwhile.
    addEventListener("focus", () => this.changed.send([]));
    addEventListener("beforeunload", (event) => {
      const files = [...this.files.values()];
      if (files.some((file) => file.isDirty && !file.isDraftKept)) event.preventDefault();
    });
    void this.watch();
    await this.drafts.takeUp((draft) => this.adopt(draft));
  }

  chooseBook(path: string): void {
    this.bookPath = path;
    this.bookChosen.send();
  }

  async open(path: string): Promise<OpenFile> {
    const content = this.files.has(path) ? undefined : await call("read", { path });
    const known = this.files.get(path);
    if (known) return known;
    if (!content?.version) throw new Error(`There is no file \`${path}\`.`);
    return this.load(path, content);
  }

  /** Opens a file, or one that was closed again. */
  add(file: OpenFile): void {
    this.files.set(file.path, file);
    this.opened.send(file);
    this.statusChanged.send();
  }

  /** Follows a rename on the disk. The file keeps its undo history. */
  relocate(file: OpenFile, path: string): void {
    this.close(file.path);
    file.setPath(path);
    this.add(file);
  }

  close(path: string): void {
    const file = this.files.get(path);
    if (!file) return;
    this.files.delete(path);
    this.closed.send(file);
    this.statusChanged.send();
  }

  /** Makes all of them, or none. */
  async create(...files: NewFile[]): Promise<void> {
    await call("saveAll", { saves: files.map(({ path, text }) => ({ path, base: null, text })) });
    await this.look();
  }

  /** Opens the files that `edits` name. */
  async changesOf(edits: LineEdit[]): Promise<Map<OpenFile, Change[]>> {
    const changes = new Map<OpenFile, Change[]>();
    for (const path of new Set(edits.map((edit) => edit.path))) {
      const file = await this.open(path);
      const own = edits.filter((edit) => edit.path === path);
      changes.set(file, changesOf(file.state.doc, own));
    }
    return changes;
  }

  /** As one step of the undo history, however many files change. */
  async change(changes: FileChanges): Promise<void> {
    if (changes.size > 1) return this.actions.perform({ plan: () => Promise.resolve(changes) });
    for (const [file, own] of changes) file.change({ changes: own });
  }

  /** The same, for whole lines. */
  async edit(edits: LineEdit[]): Promise<void> {
    await this.change(await this.changesOf(edits));
  }

  /** Jobs read the disk, so this comes before each. It throws unless all text is there. */
  async saveAll(): Promise<void> {
    const files = [...this.files.values()];
    await Promise.all(files.map((file) => file.save()));
    const stuck = files.find((file) => file.isDirty && (file.conflict ?? file.failure));
    if (stuck) throw new Error(`\`${stuck.path}\` is not saved; see the note at the top.`);
  }

  /** Catches up with the disk. */
  look(): Promise<void> {
    const result = this.looking.then(() => this.lookNow());
    this.looking = result.catch(() => undefined);
    return result;
  }

  private async lookNow(): Promise<void> {
    const { stamps } = await call("look", {});
    const all = Object.keys({ ...this.stamps, ...stamps });
    const paths = all.filter((path) => stamps[path] !== this.stamps[path]);
    if (paths.length === 0 && this.survey.stages.length > 0) return;
    for (const path of paths)
      await this.files
        .get(path)
        ?.refresh()
        .catch(() => undefined);
    this.survey = await runJob("survey", {});
    this.stamps = stamps;
    this.changed.send(paths);
  }

  private async watch(): Promise<never> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_INTERVAL_MILLISECONDS));
      // This tries again whatever could not be saved.
      for (const file of this.files.values()) if (file.isDirty) await file.save();
      if (!document.hidden) await this.look().catch(() => undefined);
    }
  }

  private load(path: string, content: Content): OpenFile {
    const file = new OpenFile(path, content, this.drafts, this.extensionsOf);
    file.statusChanged.listen(() => this.statusChanged.send());
    file.overwritten.listen((overwrite) => announce(file, overwrite));
    this.add(file);
    return file;
  }

  private async adopt(draft: Save): Promise<void> {
    const { path, text } = draft;
    const content = await call("read", { path });
    if (content.text === text) return;
    if (this.files.has(path)) {
      const { copy } = await call("setAside", { path, text });
      toast(`Two tabs had unsaved text for \`${path}\`. One of them is kept as \`${copy}\`.`);
      return;
    }
    // The draft may have been saved as its tab closed, and the file put back on purpose since.
    // With no room for that copy, the writer still needs the draft.
    if (content.version === draft.base) await call("setAside", { path }).catch(() => undefined);
    await this.load(path, content).recover(draft);
    toast(`Your unsaved text for \`${path}\` has been recovered.`);
  }
}
