// Brings books, and whatever the compiler can convert, into the studio's folder.
import { folderOf, isScript, stemOf } from "../files/Paths";
import { type Importer, JobError, type Problem, runJob } from "../Jobs";
import { backend, call } from "../Server";
import { openBook, type Studio } from "../Studio";
import { explanationOf, listOfProblems, tell } from "../ui/Dialog";
import { html } from "../ui/Dom";
import { toast } from "../ui/Toast";
import { counted, message } from "../ui/Words";

/** Something that can be imported by itself. */
interface Import {
  name: string;
  files: File[];
  run: () => Promise<Imported>;
}

interface Imported {
  /** Their paths. */
  books: string[];
  /** Those that came with them. */
  pictures?: File[];
  problems?: Problem[];
}

const MAX_NAMES_LISTED = 5;
const OWN_EXTENSIONS = [".ff", ".fight"];
const PICTURE_EXTENSIONS = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"];

const pathOf = (file: File): string => file.webkitRelativePath || file.name;

const withExtension = (files: File[], ...extensions: string[]): File[] =>
  files.filter((file) => extensions.some((each) => file.name.toLowerCase().endsWith(each)));

export const importableExtensions = ({ workspace }: Studio): string[] => [
  ...OWN_EXTENSIONS,
  ...workspace.survey.importers.map((importer) => importer.extension),
  ...workspace.survey.importers.flatMap((importer) => importer.partExtensions),
  ...PICTURE_EXTENSIONS,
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
async function copySources({ workspace }: Studio, files: File[]): Promise<Imported> {
  const paths = files.map(pathOf);
  const taken = paths.find((path) => workspace.paths.includes(path));
  if (taken) throw new Error(`\`${taken}\` already exists here; rename one of the two.`);
  const reading = files.map(async (file) => ({ path: pathOf(file), text: await textOf(file) }));
  await workspace.create(...(await Promise.all(reading)));
  const books = workspace.survey.books.filter((book) => paths.includes(book.path));
  const stories = books.filter((book) => !isScript(book.path));
  return { books: (stories.length > 0 ? stories : books).map((book) => book.path) };
}

function base64Of(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve((reader.result as string).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`\`${file.name}\` cannot be read.`));
  });
}

/** Only these are sent, since a picked folder may hold any number of others. */
async function picturesNamedIn(parts: File[], picked: File[]): Promise<File[]> {
  const pictures = withExtension(picked, ...PICTURE_EXTENSIONS);
  if (pictures.length === 0) return [];
  const text = (await Promise.all(parts.map((part) => part.text()))).join();
  return pictures.filter(({ name }) => text.includes(name) || text.includes(encodeURI(name)));
}

/** `name` is the path of the main file, or of a folder, with its last `/`. */
function conversionOf(studio: Studio, name: string, parts: File[], picked: File[]): Import {
  const folder = folderOf(name);
  const main = name.slice(folder.length) || ".";
  const { importers } = studio.workspace.survey;
  const isFolder = main === "." || importers.some((each) => each.mainFile === main.toLowerCase());
  const title = (isFolder && name.split("/").at(-2)) || stemOf(main) || "story";
  const run = async (): Promise<Imported> => {
    const inFolder = picked.filter((file) => pathOf(file).startsWith(folder));
    const pictures = await picturesNamedIn(parts, inFolder);
    const reading = [...parts, ...pictures].map(
      async (file) => [pathOf(file).slice(folder.length), await base64Of(file)] as const,
    );
    const files = Object.fromEntries(await Promise.all(reading));
    const book = await runJob("import", { title, main, files });
    const into = await backend.folderForBook(title);
    for (const [path, bytes] of Object.entries(book.pictures))
      await call("addPicture", { path: into + path, bytes });
    await studio.workspace.create({ path: into + book.path, text: book.text });
    return { books: [into + book.path], pictures, problems: book.problems };
  };
  return { name: name || title, files: parts, run };
}

/** The books of one format, each as its name and its files. */
function booksAmong(importer: Importer, files: File[]): [string, File[]][] {
  const fitting = withExtension(files, importer.extension);
  const parts = withExtension(files, ...importer.partExtensions);
  const [first] = fitting;
  // The paths of its pictures are from the folder that was picked.
  const folder = first ? pathOf(first).slice(0, pathOf(first).indexOf("/") + 1) : "";
  if (first && parts.includes(first) && (parts.length > 1 || folder)) return [[folder, parts]];
  if (importer.mainFile === "") return fitting.map((file) => [pathOf(file), [file]]);
  return fitting
    .filter(({ name }) => name.toLowerCase() === importer.mainFile)
    .map(pathOf)
    .map((main) => [main, fitting.filter((file) => folderOf(pathOf(file)) === folderOf(main))]);
}

/** A file goes to the first importer that takes it. */
function importsAmong(studio: Studio, files: File[]): Import[] {
  const imports: Import[] = [];
  // Sources go first, since they must keep their names.
  const sources = withExtension(files, ...OWN_EXTENSIONS);
  const run = (): Promise<Imported> => copySources(studio, sources);
  if (sources[0]) imports.push({ name: pathOf(sources[0]), files: sources, run });
  for (const importer of studio.workspace.survey.importers) {
    const taken = new Set(imports.flatMap((each) => each.files));
    const free = files.filter((file) => !taken.has(file));
    for (const [name, parts] of booksAmong(importer, free))
      imports.push(conversionOf(studio, name, parts, files));
  }
  return imports;
}

const isNoBook = (error: unknown): boolean =>
  error instanceof JobError && error.problems.some(({ code }) => code === "no-sections");

function summaryOf(books: string[], unused: File[]): string {
  const pictures = withExtension(unused, ...PICTURE_EXTENSIONS);
  const others = unused.filter((file) => !pictures.includes(file)).map(pathOf);
  return [
    books.length > 0 && `Imported ${counted(books.length, "book")}: ${listed(books)}.`,
    others.length > 0 && `Left out: ${listed(others)}.`,
    pictures.length > 0 && "Some pictures were not imported; copy them into the book’s folder.",
  ]
    .filter(Boolean)
    .join(" ");
}

function report(results: Imported[], failures: HTMLElement[], unused: File[]): void {
  const books = results.flatMap((result) => result.books);
  const problems = results.flatMap((result) => result.problems ?? []);
  const remarks = problems.some(({ severity }) => severity !== "note") && listOfProblems(problems);
  const summary = summaryOf(books, unused);
  if (books.length === 0) {
    tell("This could not be imported", summary && html("p", {}, message(summary)), ...failures);
  } else if (failures.length > 0 || remarks) {
    const title = failures.length > 0 ? "Not everything was imported" : "Imported, with warnings";
    tell(title, html("p", {}, message(summary)), ...failures, remarks);
  } else if (books.length > 1 || unused.length > 0) {
    toast(summary);
  }
}

/** Imports all that it can, and says what it could not. A lone book is then opened. */
export async function importFiles(studio: Studio, picked: File[]): Promise<void> {
  const files = picked.filter((file) => !/(^|\/)(\.|~\$|node_modules\/)/.test(pathOf(file)));
  const imports = importsAmong(studio, files);
  if (imports.length === 0) {
    const names = studio.workspace.survey.importers.map(({ name }) => name);
    const kinds = new Set(["a .ff book", ...names]);
    const why = `Nothing there is ${new Intl.ListFormat("en", { type: "disjunction" }).format(kinds)}.`;
    tell("This could not be imported", message(why));
    return;
  }

  const results: Imported[] = [];
  const failures: HTMLElement[] = [];
  const unused = new Set(files);
  for (const { name, files: parts, run } of imports) {
    try {
      results.push(await run());
    } catch (error) {
      // Notes and READMEs lie beside many books.
      if (imports.length > 1 && isNoBook(error)) continue;
      failures.push(html("div", {}, html("strong", {}, name), explanationOf(error)));
    }
    for (const file of [...parts, ...(results.at(-1)?.pictures ?? [])]) unused.delete(file);
  }

  const [first, ...others] = results.flatMap((result) => result.books);
  if (first !== undefined && others.length === 0) await openBook(studio, first);
  report(results, failures, [...unused]);
}
