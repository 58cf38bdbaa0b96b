// The first page: pick, create or import a book.
import { isScript, stemOf } from "../files/Paths";
import type { Home } from "../Home";
import { type Book, runJob } from "../Jobs";
import { backend } from "../Server";
import { openBook, type Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { ask } from "../ui/Dialog";
import { fill, html } from "../ui/Dom";
import { attempt } from "../ui/Toast";
import { counted } from "../ui/Words";
import { acceptBookDrops } from "./BookDrops";
import { importableExtensions } from "./Import";

export interface Cover {
  title: string;
  description: string;
  note?: string;
}

/** `from` is "blank" or "example". */
export async function createBook(studio: Studio, title: string, from: string): Promise<void> {
  const book = await runJob("start", { title, from });
  const folder = await backend.folderForBook(title);
  const path = folder === "" ? book.path : `${folder}book.ff`;
  await studio.workspace.create({ path, text: book.text });
  await openBook(studio, path);
}

async function askForBook(studio: Studio): Promise<void> {
  const options = { blank: "A blank page", example: "A small example that explains itself" };
  await ask({
    title: "New book",
    fields: [
      { name: "title", label: "Title", example: "The Salt Stair" },
      { name: "from", label: "Start from", options },
    ],
    verb: "Create",
    submit: ({ title = "", from = "" }) => createBook(studio, title, from),
  });
  studio.editor.view.focus();
}

/** Shows that `element` is at work, and ignores it if it is already. */
async function whileBusy(element: HTMLElement, work: () => Promise<void>): Promise<void> {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  await work().finally(() => (element.ariaBusy = null));
}

export function coverOf(
  { title, description, note }: Cover,
  open: () => Promise<void>,
): HTMLElement {
  const lines = [
    html("strong", {}, title),
    html("span", {}, description),
    note && html("small", {}, note),
  ];
  const cover: HTMLElement = button(lines, () => whileBusy(cover, open), "book-cover");
  return html("li", {}, cover);
}

function shelved(studio: Studio, home: Home, book: Book): HTMLElement {
  const { path, files } = book;
  const cover = {
    title: book.title || stemOf(path),
    description: isScript(path) ? "A fighter’s script" : book.description,
    note: files.length > 1 ? `${path} · ${counted(files.length, "file")}` : path,
  };
  const item = coverOf(cover, () => openBook(studio, path));
  if (home.captionOf) item.append(home.captionOf(book));
  return item;
}

function importerOf(studio: Studio, home: Home): HTMLElement {
  const chooser = (label: string, isFolder: boolean): HTMLElement => {
    const input = html("input", { type: "file", hidden: true, multiple: true });
    input.webkitdirectory = isFolder;
    const choose = (): void => {
      if (!isFolder) input.accept = [...importableExtensions(studio), ...home.extensions].join(",");
      input.click();
    };
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])];
      input.value = "";
      if (files.length > 0) attempt(() => home.importFiles(files));
    });
    return html("span", {}, button(label, choose, "large"), input);
  };

  const kinds = [
    "a manuscript in Word, LibreOffice, Markdown or plain text",
    "a Twine story",
    "a Turnto book",
    "a JSON adventure",
    "an Adventure Book folder",
    ...home.extensions.map((extension) => `a ${extension.slice(1)}`),
  ];
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(kinds);
  const element = html(
    "div",
    { class: "importer" },
    html(
      "div",
      { class: "row" },
      button("New book", () => askForBook(studio), "primary large"),
      chooser("Import files…", false),
      chooser("Import a folder…", true),
    ),
    html("p", { class: "hint" }, `Or drop a book here: ${list}.`),
  );
  acceptBookDrops(studio, element, home.importFiles);
  return element;
}

export function startScreenOf(studio: Studio, home: Home): HTMLElement {
  const { workspace } = studio;
  const heading = html("h2");
  const covers = html("ul", { class: "covers" });
  const importer = importerOf(studio, home);

  const update = (): void => {
    const { books } = workspace.survey;
    heading.textContent = books.length > 0 ? "Your books" : "Write a gamebook";
    fill(covers, ...books.map((book) => shelved(studio, home, book)));
  };
  workspace.changed.listen((paths) => {
    if (workspace.bookPath === "" && paths.length > 0) update();
  });
  workspace.bookChosen.listen(() => {
    if (workspace.bookPath !== "") return;
    update();
    queueMicrotask(() => importer.querySelector("button")?.focus({ preventScroll: true }));
  });

  const lead = html("p", { class: "lead" }, ...home.lead);
  return html("div", { class: "shelf" }, heading, lead, covers, importer, ...home.sections);
}
