// The first page: pick, create or import a book.
import { isScript, nameOf, stemOf } from "../files/Paths";
import { type Book, runJob } from "../Jobs";
import { openBook, type Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { ask, explanationOf, tell } from "../ui/Dialog";
import { fill, html } from "../ui/Dom";
import { attempt, toast } from "../ui/Toast";
import { counted } from "../ui/Words";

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

async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`\`${file.name}\` is not in UTF-8; save it as UTF-8, and import it again.`);
  }
}

/** Books and scripts are copied as they are, unless one of their names is taken. */
async function copySources({ workspace }: Studio, files: File[]): Promise<string> {
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const paths = files.map(pathOf);
  const taken = paths.find((path) => workspace.paths.includes(path));
  if (taken) throw new Error(`\`${taken}\` already exists here; rename one of the two.`);
  const reading = files.map(async (file) => ({ path: pathOf(file), text: await textOf(file) }));
  for (const source of await Promise.all(reading)) await workspace.create(source);
  const books = workspace.survey.books.filter((book) => paths.includes(book.path));
  return (books.find((book) => !isScript(book.path)) ?? books[0])?.path ?? "";
}

async function convert({ workspace }: Studio, main: File, files: File[]): Promise<string> {
  const reading = files.map(async (file) => [file.name, await textOf(file)] as const);
  const book = await runJob("import", {
    title: main.webkitRelativePath.split("/").at(-2) ?? stemOf(main.name),
    main: main.name,
    files: Object.fromEntries(await Promise.all(reading)),
  });
  await workspace.create(book);
  return book.path;
}

/** Gives the path of the new book. */
function importFiles(studio: Studio, files: File[]): Promise<string> {
  const named = (pattern: RegExp): File[] => files.filter((file) => pattern.test(file.name));
  const sources = named(/^[^.].*\.(ff|fight)$/i);
  if (sources.length > 0 && named(/\.(png|jpe?g|gif|webp|svg)$/i).length > 0)
    toast("Pictures are not imported; copy them into the book’s folder.");
  if (sources.length > 0) return copySources(studio, sources);

  const [adventure] = named(/^adventure\.txt$/i);
  if (adventure) {
    const folderOf = (file: File): string => file.webkitRelativePath.slice(0, -file.name.length);
    const pages = named(/\.txt$/i).filter((file) => folderOf(file) === folderOf(adventure));
    return convert(studio, adventure, pages);
  }
  const [json] = named(/\.json$/i);
  if (json) return convert(studio, json, [json]);
  throw new Error("There is no `.ff` book, `.json` adventure or `adventure.txt` there.");
}

function importButton(studio: Studio, label: string, isFolder: boolean): HTMLElement {
  const input = html("input", { type: "file", hidden: true, multiple: true });
  if (isFolder) input.webkitdirectory = true;
  else input.accept = ".ff,.fight,.json,.txt";
  const bringIn = async (files: File[]): Promise<void> => {
    try {
      const path = await importFiles(studio, files);
      if (path) await openBook(studio, path);
    } catch (error) {
      tell("This could not be imported", explanationOf(error));
    }
  };
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) attempt(() => bringIn(files));
  });
  return html(
    "span",
    {},
    button(label, () => input.click(), "large"),
    input,
  );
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

export function shelfOf(studio: Studio): HTMLElement {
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
