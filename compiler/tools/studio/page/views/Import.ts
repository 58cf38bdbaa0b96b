// Brings books, and whatever the compiler can convert, into the studio's folder.
import { folderOf, isScript, stemOf } from "../files/Paths";
import { type Importer, runJob } from "../Jobs";
import { openBook, type Studio } from "../Studio";
import { explanationOf, tell } from "../ui/Dialog";
import { html } from "../ui/Dom";
import { toast } from "../ui/Toast";
import { counted, message } from "../ui/Words";

/** Something that can be imported by itself. */
interface Import {
  name: string;
  files: File[];
  /** Gives the paths of the new books. */
  run: () => Promise<string[]>;
}

const MAX_NAMES_LISTED = 5;
const OWN_EXTENSIONS = [".ff", ".fight"];
const PICTURE = /\.(png|jpe?g|gif|webp|svg)$/i;

const pathOf = (file: File): string => file.webkitRelativePath || file.name;

const withExtension = (files: File[], ...extensions: string[]): File[] =>
  files.filter((file) => extensions.some((each) => file.name.toLowerCase().endsWith(each)));

export const importableExtensions = ({ workspace }: Studio): string[] => [
  ...OWN_EXTENSIONS,
  ...workspace.survey.importers.map((importer) => importer.extension),
];

function listed(names: string[]): string {
  const shown = names.slice(0, MAX_NAMES_LISTED).map((name) => `\`${name}\``);
  const rest = names.length - shown.length;
  return new Intl.ListFormat("en").format(rest > 0 ? [...shown, `${rest} more`] : shown);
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
async function copySources({ workspace }: Studio, files: File[]): Promise<string[]> {
  const paths = files.map(pathOf);
  const taken = paths.find((path) => workspace.paths.includes(path));
  if (taken) throw new Error(`\`${taken}\` already exists here; rename one of the two.`);
  const reading = files.map(async (file) => ({ path: pathOf(file), text: await textOf(file) }));
  await workspace.create(...(await Promise.all(reading)));
  const books = workspace.survey.books.filter((book) => paths.includes(book.path));
  const stories = books.filter((book) => !isScript(book.path));
  return (stories.length > 0 ? stories : books).map((book) => book.path);
}

async function convert(
  { workspace }: Studio,
  title: string,
  main: File,
  files: File[],
): Promise<string[]> {
  const reading = files.map(async (file) => [file.name, await textOf(file)] as const);
  const book = await runJob("import", {
    title,
    main: main.name,
    files: Object.fromEntries(await Promise.all(reading)),
  });
  await workspace.create(book);
  return [book.path];
}

function conversionsAmong(studio: Studio, importer: Importer, files: File[]): Import[] {
  const fitting = withExtension(files, importer.extension);
  const isFolder = importer.mainFile !== "";
  const mains = fitting.filter(({ name }) => !isFolder || name.toLowerCase() === importer.mainFile);
  return mains.map((main) => {
    const name = pathOf(main);
    const isBeside = (file: File): boolean => folderOf(pathOf(file)) === folderOf(name);
    const parts = isFolder ? fitting.filter(isBeside) : [main];
    const title = (isFolder && name.split("/").at(-2)) || stemOf(main.name);
    return { name, files: parts, run: () => convert(studio, title, main, parts) };
  });
}

function importsAmong(studio: Studio, files: File[]): Import[] {
  const { importers } = studio.workspace.survey;
  const imports = importers.flatMap((importer) => conversionsAmong(studio, importer, files));
  const sources = withExtension(files, ...OWN_EXTENSIONS);
  const run = (): Promise<string[]> => copySources(studio, sources);
  // Sources go first, since they must keep their names.
  if (sources[0]) imports.unshift({ name: pathOf(sources[0]), files: sources, run });
  return imports;
}

/** Imports all that it can, and says what it could not. A lone book is then opened. */
export async function importFiles(studio: Studio, picked: File[]): Promise<void> {
  const files = picked.filter((file) => !/(^|\/)\./.test(pathOf(file)));
  const imports = importsAmong(studio, files);
  if (imports.length === 0) {
    const kinds = ["a .ff book", ...studio.workspace.survey.importers.map(({ name }) => name)];
    const why = `Nothing there is ${new Intl.ListFormat("en", { type: "disjunction" }).format(kinds)}.`;
    tell("This could not be imported", message(why));
    return;
  }

  const books: string[] = [];
  const failures: HTMLElement[] = [];
  for (const { name, run } of imports) {
    try {
      books.push(...(await run()));
    } catch (error) {
      failures.push(html("div", {}, html("strong", {}, name), explanationOf(error)));
    }
  }

  const used = new Set(imports.flatMap((each) => each.files));
  const unused = files.filter((file) => !used.has(file)).map(pathOf);
  const others = unused.filter((path) => !PICTURE.test(path));
  const summary = [
    books.length > 0 && `Imported ${counted(books.length, "book")}: ${listed(books)}.`,
    others.length > 0 && `Left out: ${listed(others)}.`,
    others.length < unused.length && "Pictures are not imported; copy them into the book’s folder.",
  ]
    .filter(Boolean)
    .join(" ");
  const [first] = books;
  if (first !== undefined && books.length === 1) await openBook(studio, first);
  if (failures.length > 0) {
    const title = books.length > 0 ? "Not everything was imported" : "This could not be imported";
    tell(title, books.length > 0 && html("p", {}, message(summary)), ...failures);
  } else if (books.length > 1 || unused.length > 0) {
    toast(summary);
  }
}
