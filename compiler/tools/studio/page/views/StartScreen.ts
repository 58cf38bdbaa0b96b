// The first page: pick, create or import a book.
import { isScript, nameOf, stemOf } from "../files/Paths";
import { type Book, runJob } from "../Jobs";
import { openBook, type Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { ask } from "../ui/Dialog";
import { fill, html } from "../ui/Dom";
import { attempt } from "../ui/Toast";
import { counted } from "../ui/Words";
import { importableExtensions, importFiles } from "./Import";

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
      await studio.workspace.create(book);
      await openBook(studio, book.path);
    },
  });
  studio.editor.view.focus();
}

function importButton(studio: Studio, label: string, isFolder: boolean): HTMLElement {
  const input = html("input", { type: "file", hidden: true, multiple: true });
  input.webkitdirectory = isFolder;
  const choose = (): void => {
    if (!isFolder) input.accept = importableExtensions(studio).join(",");
    input.click();
  };
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) attempt(() => importFiles(studio, files));
  });
  return html("span", {}, button(label, choose, "large"), input);
}

function coverOf(studio: Studio, { path, title, description, files }: Book): HTMLElement {
  const lines = [
    html("strong", {}, title || stemOf(path)),
    html("span", {}, isScript(path) ? "A fighter’s script" : description),
    html("small", {}, files.length > 1 ? `${path} · ${counted(files.length, "file")}` : path),
  ];
  return html(
    "li",
    {},
    button(lines, () => openBook(studio, path), "book-cover"),
  );
}

export function startScreenOf(studio: Studio): HTMLElement {
  const { workspace } = studio;
  const heading = html("h2");
  const covers = html("ul", { class: "covers" });
  const create = button("New book", () => createBook(studio), "primary large");

  workspace.changed.listen(() => {
    const { books } = workspace.survey;
    heading.textContent = books.length > 0 ? "Your books" : "Write a gamebook";
    fill(covers, ...books.map((book) => coverOf(studio, book)));
  });
  workspace.bookChosen.listen(() => {
    if (workspace.bookPath === "") queueMicrotask(() => create.focus());
  });

  const folder = html("strong", { title: workspace.root }, nameOf(workspace.root));
  return html(
    "div",
    { class: "shelf" },
    heading,
    html(
      "p",
      { class: "lead" },
      "Books are plain files in the folder ",
      folder,
      ", saved as you type.",
    ),
    covers,
    html(
      "div",
      { class: "row" },
      create,
      importButton(studio, "Import files…", false),
      importButton(studio, "Import a folder…", true),
    ),
    html(
      "p",
      { class: "hint" },
      "You can import a Turnto book, a JSON adventure or an Adventure Book folder.",
    ),
  );
}
