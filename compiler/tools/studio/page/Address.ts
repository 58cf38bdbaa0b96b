// The address holds the writer's place, so that a reload comes back to it, and Back and Forward
// retrace each jump.
import { whenQuiet } from "./Signal";
import { openBook, type Studio } from "./Studio";
import { attempt } from "./ui/Toast";

/** Safari refuses a page that rewrites its address more than 100 times in 10 seconds. */
const REWRITE_DELAY_MILLISECONDS = 300;

interface Place {
  /** Empty for the start screen. */
  book: string;
  file?: string;
  line?: number;
}

function placeInAddress(): Place | undefined {
  const { book, file, line } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return book === undefined ? undefined : { book, file, line: Number(line) || undefined };
}

function hashOf({ book, file = book, line = 1 }: Place): string {
  const fields = new URLSearchParams({ book });
  if (file !== book) fields.set("file", file);
  if (line > 1) fields.set("line", String(line));
  return `#${fields.toString()}`;
}

export class Address {
  /** While the page follows the address, the address does not follow the page. */
  private visits = 0;
  private visiting: Promise<unknown> = Promise.resolve();
  private isJumping = false;

  constructor(private readonly studio: Studio) {}

  /** Goes to the place in the address, or else to the file. */
  async start(path: string): Promise<void> {
    const { workspace, editor } = this.studio;
    try {
      await this.visit(placeInAddress() ?? { book: path });
    } finally {
      // A new tab has the start screen behind it too.
      if (history.state === null && workspace.bookPath !== "") {
        history.replaceState({}, "", hashOf({ book: "" }));
        history.pushState({}, "", this.hash());
      }
      editor.leaving.listen(() => {
        this.rewrite();
        this.addEntry();
      });
      workspace.bookChosen.listen(() => this.addEntry());
      editor.cursorMoved.listen(whenQuiet(REWRITE_DELAY_MILLISECONDS, () => this.rewrite()));
      addEventListener("popstate", () => {
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        attempt(() => this.visit(placeInAddress() ?? { book: "" }));
      });
    }
  }

  private hash(): string {
    const { workspace, editor } = this.studio;
    const book = workspace.bookPath;
    const line = editor.view.state.doc.lineAt(editor.cursor).number;
    return hashOf(book === "" ? { book } : { book, file: editor.file?.path, line });
  }

  private rewrite(): void {
    if (this.visits === 0 && !this.isJumping && location.hash !== this.hash())
      history.replaceState({}, "", this.hash());
  }

  /** It waits until the jump is over, since opening a book takes two steps. */
  private addEntry(): void {
    if (this.visits > 0 || this.isJumping) return;
    this.isJumping = true;
    setTimeout(() => {
      this.isJumping = false;
      if (location.hash !== this.hash()) history.pushState({}, "", this.hash());
    });
  }

  private visit(place: Place): Promise<void> {
    const { workspace } = this.studio;
    this.visits++;
    const visit = this.visiting
      .then(() => this.goTo(place))
      .finally(() => {
        if (workspace.bookPath === "") workspace.chooseBook("");
        this.visits--;
      });
    this.visiting = visit.catch(() => undefined);
    return visit;
  }

  /** A part of a book is shown within that book. A file that has gone gives way to its book. */
  private async goTo({ book, file = book, line }: Place): Promise<void> {
    const { workspace, editor } = this.studio;
    if (book === "") {
      workspace.chooseBook("");
      return;
    }
    const holders = workspace.survey.books.filter(({ files }) => files.includes(book));
    const main = (holders.find(({ path }) => path === book) ?? holders[0])?.path ?? book;
    if (main !== workspace.bookPath) await openBook(this.studio, main);
    if (workspace.paths.includes(file)) await editor.showLine(file, line ?? 1);
  }
}
