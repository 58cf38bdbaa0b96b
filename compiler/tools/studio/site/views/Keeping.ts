// Tells the writer where a book is kept, and when that is not safe.
import type { Book } from "../../page/Jobs";
import { stemOf } from "../../page/files/Paths";
import { button, iconButton } from "../../page/ui/Buttons";
import { ask, openDialog } from "../../page/ui/Dialog";
import { fill, html } from "../../page/ui/Dom";
import { counted } from "../../page/ui/Words";
import { canOpenDirectories } from "../storage/Directories";
import { DirectoryStore } from "../storage/DirectoryStore";
import { topOf } from "../storage/Kinds";
import { copied, copyToDirectory, downloadZip, hasCopy } from "./Copies";
import type { Site } from "./Site";

const RISK =
  "It will be gone if you clear this site’s data or close a private window. A browser may also " +
  "delete it when the disk is nearly full, and Safari does after a week without a visit.";

interface Keeping {
  label: string;
  isSafe: boolean;
  explanation: string;
}

function keepingOf(site: Site, book: Book): Keeping {
  const { store } = site.folder;
  if (store instanceof DirectoryStore) {
    const { name } = store.directory;
    const explanation = `This book is plain files in the folder “${name}” on your computer.`;
    return { label: `In the folder ${name}`, isSafe: true, explanation };
  }
  if (hasCopy(site, book)) {
    const explanation = "This book is in this browser, and has not changed since you took a copy.";
    return { label: "You have a copy", isSafe: true, explanation };
  }
  const explanation = `The only copy of this book, as it now is, is in this browser. ${RISK}`;
  return { label: "Only in this browser", isSafe: false, explanation };
}

function offerCopy(site: Site, book: Book): void {
  const closing = (action: () => unknown) => () => {
    dialog.close();
    return action();
  };
  const canMove = canOpenDirectories() && !(site.folder.store instanceof DirectoryStore);
  const move = closing(() => copyToDirectory(site, book));
  const download = closing(() => downloadZip(site, book));
  const dialog = openDialog(
    "Keep a copy",
    html("p", {}, keepingOf(site, book).explanation),
    html(
      "p",
      { class: "hint" },
      "A zip holds its text and pictures, and can be imported again in any browser.",
      canMove && " In a folder of your computer, it is saved there as you type.",
    ),
    html(
      "div",
      { class: "actions" },
      button("Close", () => dialog.close()),
      canMove && button("Carry on in a folder…", move),
      button("Download a zip", download, "primary"),
    ),
  );
}

/** A button that says how a book is kept. Call `update` when that may have changed. */
function badgeOf(site: Site, bookOf: () => Book): { element: HTMLElement; update: () => void } {
  const element = button("", () => offerCopy(site, bookOf()), "quiet small keeping");
  const update = (): void => {
    element.hidden = bookOf().path === "";
    if (element.hidden) return;
    const { label, isSafe } = keepingOf(site, bookOf());
    if (element.textContent !== label) fill(element, html("span", {}, label));
    element.classList.toggle("safe", isSafe);
  };
  update();
  return { element, update };
}

export function headerBadgeOf(site: Site): HTMLElement {
  const { workspace, folder } = site;
  const { element, update } = badgeOf(site, () => workspace.book);
  for (const signal of [workspace.bookChosen, workspace.statusChanged, folder.changed, copied])
    signal.listen(update);
  return element;
}

/** This is how room is made, so unlike a file, a book is not set aside. */
function deleteBook(site: Site, book: Book): Promise<void> {
  const { workspace, folder } = site;
  const top = topOf(book.path);
  const others = workspace.survey.books.filter(({ path }) => topOf(path) === top).length - 1;
  return ask({
    title: `Delete ${book.title || stemOf(book.path)}?`,
    intro: [
      `This deletes the folder \`${top}\` from this browser`,
      others > 0 ? `, with the ${counted(others, "other book")} in it.` : ".",
      " It cannot be undone.",
      hasCopy(site, book) ? "" : " There is no other copy of the book as it now is.",
    ].join(""),
    fields: [],
    extra: html(
      "div",
      {},
      button("Download a zip first", () => downloadZip(site, book)),
    ),
    verb: "Delete",
    submit: async () => {
      await workspace.saveAll().catch(() => undefined);
      await folder.remove(folder.pathsUnder(top));
      for (const path of [...workspace.files.keys()])
        if (path.startsWith(top)) workspace.close(path);
      await workspace.look();
    },
  });
}

/** What goes under the cover of a book that is in the browser. */
export function captionOf(site: Site, book: Book): HTMLElement {
  const { element, update } = badgeOf(site, () => book);
  const stop = copied.listen(() => (element.isConnected ? update() : stop()));
  const label = `Delete ${book.title || stemOf(book.path)}`;
  const remover = topOf(book.path) && iconButton("delete", label, () => deleteBook(site, book));
  return html("div", { class: "caption" }, element, remover);
}
