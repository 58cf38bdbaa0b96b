// Puts the page together, over either back end.
import { Address } from "./Address";
import { Editor } from "./editor/Editor";
import { Workspace } from "./files/Workspace";
import type { Home } from "./Home";
import { Client } from "./language/Client";
import { type Backend, call, connect } from "./Server";
import type { Studio } from "./Studio";
import { html } from "./ui/Dom";
import { restoreTheme } from "./ui/Theme";
import { toasts } from "./ui/Toast";
import { editorScreenOf } from "./views/EditorScreen";
import { headerOf } from "./views/Header";
import { noticesOf } from "./views/Notices";
import { startScreenOf } from "./views/StartScreen";

function layOut(studio: Studio, home: Home): void {
  const { workspace } = studio;
  const startScreen = startScreenOf(studio, home);
  const editorScreen = editorScreenOf(studio);
  const showScreen = (): void => {
    const book = workspace.bookPath;
    [startScreen.hidden, editorScreen.hidden] = [book !== "", book === ""];
  };
  startScreen.hidden = editorScreen.hidden = true;
  workspace.bookChosen.listen(showScreen);
  document.body.prepend(
    headerOf(studio, home.tools),
    html("main", {}, noticesOf(studio), home.notices, startScreen, editorScreen),
  );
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
  await new Address(studio).start(look.book ?? lone ?? "");
}
