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
import { importableExtensions } from "./Import";

async function createBook(studio: Studio): Promise<void> {
  const options = { blank: "A blank page", example: "A small example that explains itself" };
  await ask({
    title: "New book",
    fields: [
      { name: "title", label: "Title", example: "The Salt Stair" },
      { name: "from", label: "Start from", options },
    ],
    verb: "Create",
    submit: async ({ title = "", from = "" }) => {
      const book = await runJob("start", { title, from });
      const path = (await backend.folderForBook(title)) + book.path;
      await studio.workspace.create({ path, text: book.text });
      await openBook(studio, path);
    },
  });
  studio.editor.view.focus();
}

function importButton(studio: Studio, home: Home, label: string, isFolder: boolean): HTMLElement {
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
}

function coverOf(studio: Studio, home: Home, book: Book): HTMLElement {
  const { path, title, description, files } = book;
  const lines = [
    html("strong", {}, title || stemOf(path)),
    html("span", {}, isScript(path) ? "A fighter’s script" : description),
    html("small", {}, files.length > 1 ? `${path} · ${counted(files.length, "file")}` : path),
  ];
  return html(
    "li",
    {},
    button(lines, () => openBook(studio, path), "book-cover"),
    home.captionOf?.(book),
  );
}

export function startScreenOf(studio: Studio, home: Home): HTMLElement {
  const { workspace } = studio;
  const heading = html("h2");
  const covers = html("ul", { class: "covers" });
  const create = button("New book", () => createBook(studio), "primary large");

  workspace.changed.listen(() => {
    const { books } = workspace.survey;
    heading.textContent = books.length > 0 ? "Your books" : "Write a gamebook";
    fill(covers, ...books.map((book) => coverOf(studio, home, book)));
  });
  workspace.bookChosen.listen(() => {
    if (workspace.bookPath === "") queueMicrotask(() => create.focus());
  });

  return html(
    "div",
    { class: "shelf" },
    heading,
    html("p", { class: "lead" }, ...home.lead),
    covers,
    html(
      "div",
      { class: "row" },
      create,
      importButton(studio, home, "Import files…", false),
      importButton(studio, home, "Import a folder…", true),
    ),
    html(
      "p",
      { class: "hint" },
      "You can import a Turnto book, a JSON adventure or an Adventure Book folder.",
    ),
    ...home.sections,
  );
}
