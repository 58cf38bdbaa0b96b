// Puts the page together, over either back end.
import { Editor } from "./editor/Editor";
import { Workspace } from "./files/Workspace";
import type { Home } from "./Home";
import { Client } from "./language/Client";
import { type Backend, call, connect } from "./Server";
import { openBook, type Studio } from "./Studio";
import { html } from "./ui/Dom";
import { restoreTheme } from "./ui/Theme";
import { toasts } from "./ui/Toast";
import { editorScreenOf } from "./views/EditorScreen";
import { headerOf } from "./views/Header";
import { noticesOf } from "./views/Notices";
import { startScreenOf } from "./views/StartScreen";

/** The address ends with the book that is open, so that a reload comes back to it. */
function bookInAddress(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get("book") ?? undefined;
}

function layOut(studio: Studio, home: Home): void {
  const { workspace } = studio;
  const startScreen = startScreenOf(studio, home);
  const editorScreen = editorScreenOf(studio);
  const showScreen = (): void => {
    const book = workspace.bookPath;
    [startScreen.hidden, editorScreen.hidden] = [book !== "", book === ""];
    history.replaceState(null, "", `#${new URLSearchParams({ book }).toString()}`);
  };
  startScreen.hidden = editorScreen.hidden = true;
  workspace.bookChosen.listen(showScreen);
  document.body.prepend(
    headerOf(studio, home.tools),
    html("main", {}, noticesOf(studio), home.notices, startScreen, editorScreen),
  );
}

/** A part of a book is shown within that book. */
async function openFile(studio: Studio, path: string): Promise<void> {
  const holders = studio.workspace.survey.books.filter(({ files }) => files.includes(path));
  const book = holders.find((each) => each.path === path) ?? holders[0];
  await openBook(studio, book?.path ?? path);
  await studio.editor.show(path);
}

export async function startStudio(
  backend: Backend,
  homeOf: (studio: Studio) => Home,
): Promise<void> {
  restoreTheme();
  document.body.append(toasts);
  connect(backend);
  const look = await call("look", {});
  const workspace = new Workspace(look);
  const client = new Client(workspace);
  const studio = { workspace, client, editor: new Editor(workspace, client) };
  const home = homeOf(studio);
  layOut(studio, home);
  await workspace.start();

  const { books } = workspace.survey;
  const lone = home.opensLoneBook && books.length === 1 ? books[0]?.path : "";
  const book = bookInAddress() ?? look.book ?? lone;
  try {
    if (book) await openFile(studio, book);
  } finally {
    if (workspace.bookPath === "") workspace.chooseBook("");
  }
}
