import { isScript, nameOf } from "../files/Paths";
import type { Workspace } from "../files/Workspace";
import { contact } from "../Server";
import type { Studio } from "../Studio";
import { button, icon, iconButton } from "../ui/Buttons";
import { tell } from "../ui/Dialog";
import { html } from "../ui/Dom";
import { switchTheme } from "../ui/Theme";
import { exportBook } from "./Export";
import { helpSheet } from "./Help";
import { wordCountOf } from "./WordCount";

function statusOf(workspace: Workspace, isReached: boolean): string {
  const files = [...workspace.files.values()];
  if (files.some((file) => file.conflict ?? file.failure)) return "Not saved";
  if (!files.some((file) => file.isDirty)) return "Saved";
  return isReached ? "Saving…" : "Not saved";
}

export function headerOf(studio: Studio, tools: HTMLElement[]): HTMLElement {
  const { workspace } = studio;
  const title = html("h1");
  const status = html("span", { class: "save-status" });
  const books = button([icon("books"), "Books"], () => workspace.chooseBook(""), "quiet");
  const exporter = button("Export…", () => exportBook(workspace), "primary");

  const update = (): void => {
    const { book } = workspace;
    books.hidden = status.hidden = book.path === "";
    exporter.hidden = book.path === "" || isScript(book.path);
    title.textContent = book.title || nameOf(book.path) || "Turnto Studio";
    document.title = book.path ? `${title.textContent} – Turnto Studio` : "Turnto Studio";
  };
  workspace.bookChosen.listen(update);
  workspace.changed.listen(update);
  let isReached = true;
  const showStatus = (): void => {
    status.textContent = status.dataset.status = statusOf(workspace, isReached);
  };
  workspace.statusChanged.listen(showStatus);
  contact.listen((answered) => {
    isReached = answered;
    showStatus();
  });
  update();

  return html(
    "header",
    { class: "masthead" },
    books,
    title,
    status,
    html("span", { class: "spacer" }),
    wordCountOf(studio),
    ...tools,
    iconButton("help", "Help", () => tell("Writing in the studio", helpSheet())),
    iconButton("theme", "Switch between light and dark", switchTheme),
    exporter,
  );
}
