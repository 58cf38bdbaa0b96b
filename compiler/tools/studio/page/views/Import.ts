// Brings books, and whatever the compiler can convert, into the studio's folder.
import { changesBetween } from "../files/Changes";
import { folderOf, isClutter, isScript, stemOf } from "../files/Paths";
import {
  base64Of,
  pathOf,
  pickFiles,
  PICTURE_EXTENSIONS,
  textOf,
  withExtension,
} from "../files/Uploads";
import { type Converted, type Importer, JobError, type Problem, runJob, type Watch } from "../Jobs";
import { backend, call } from "../Server";
import { openBook, type Studio } from "../Studio";
import { button } from "../ui/Buttons";
import { explanationOf, listOfProblems, patiently, tell } from "../ui/Dialog";
import { fill, html } from "../ui/Dom";
import { toast } from "../ui/Toast";
import { counted, listed, message } from "../ui/Words";
import { fileFor, type Supply, supplyPictures } from "./PictureActions";

/** Something that can be imported by itself. */
interface Import {
  name: string;
  files: File[];
  run: (watch: Watch) => Promise<Imported>;
}

interface Imported extends Supply {
  /** Their paths. */
  books: string[];
  problems?: Problem[];
  /** Takes pictures that the writer picks afterwards, and gives the paths that still have none. */
  supply: (pictures: File[]) => Promise<string[]>;
}

interface Outcome {
  results: Imported[];
  failures: HTMLElement[];
  unused: Set<File>;
  isCancelled: boolean;
}

const OWN_EXTENSIONS = [".ff", ".fight"];
/** What lies beside a book in Turnto's language: its translations, and its paper edition's files. */
const COMPANION_EXTENSIONS = [".po", ".numbers", ".style.typ"];

export const importableExtensions = ({ workspace }: Studio): string[] => [
  ...OWN_EXTENSIONS,
  ...COMPANION_EXTENSIONS,
  ...workspace.survey.importers.map((importer) => importer.extension),
  ...workspace.survey.importers.flatMap((importer) => importer.partExtensions),
  ...PICTURE_EXTENSIONS,
];

/** Books and scripts are copied as they are, unless one of their names is taken. */
async function copySources(studio: Studio, files: File[], picked: File[]): Promise<Imported> {
  const { workspace } = studio;
  const paths = files.map(pathOf);
  const taken = paths.find((path) => workspace.paths.includes(path));
  if (taken) throw new Error(`\`${taken}\` already exists here; rename one of the two.`);
  const reading = files.map(async (file) => ({ path: pathOf(file), text: await textOf(file) }));
  await workspace.create(...(await Promise.all(reading)));
  const books = workspace.survey.books.filter((book) => paths.includes(book.path));
  const stories = books.filter((book) => !isScript(book.path));
  const supplyAll = async (pictures: File[]): Promise<Supply> => {
    const supplies: Supply[] = [];
    for (const { path } of stories) supplies.push(await supplyPictures(studio, path, pictures));
    return {
      used: supplies.flatMap(({ used }) => used),
      missing: supplies.flatMap(({ missing }) => missing),
    };
  };
  return {
    books: (stories.length > 0 ? stories : books).map((book) => book.path),
    ...(await supplyAll(withExtension(picked, ...PICTURE_EXTENSIONS))),
    supply: async (pictures) => (await supplyAll(pictures)).missing,
  };
}

/** Only these are sent, since a picked folder may hold any number of others. */
async function picturesNamedIn(parts: File[], picked: File[]): Promise<File[]> {
  const pictures = withExtension(picked, ...PICTURE_EXTENSIONS);
  if (pictures.length === 0) return [];
  const text = (await Promise.all(parts.map((part) => part.text()))).join();
  return pictures.filter(({ name }) => text.includes(name) || text.includes(encodeURI(name)));
}

async function writeConverted(
  { workspace }: Studio,
  into: string,
  { path, text, pictures }: Converted,
  isAgain = false,
): Promise<void> {
  for (const [name, bytes] of Object.entries(pictures))
    await call("addPicture", { path: into + name, bytes });
  if (!isAgain) return workspace.create({ path: into + path, text });
  const file = await workspace.open(into + path);
  file.change({ changes: changesBetween(file.state.doc.toString(), text) });
}

/** `name` is the path of the main file, or of a folder, with its last `/`. */
function conversionOf(studio: Studio, name: string, parts: File[], picked: File[]): Import {
  const folder = folderOf(name);
  const main = name.slice(folder.length) || ".";
  const { importers } = studio.workspace.survey;
  const isFolder = main === "." || importers.some((each) => each.mainFile === main.toLowerCase());
  const title = (isFolder && name.split("/").at(-2)) || stemOf(main) || "story";
  const run = async (watch: Watch): Promise<Imported> => {
    const inFolder = picked.filter((file) => pathOf(file).startsWith(folder));
    const own = [...parts, ...(await picturesNamedIn(parts, inFolder))];
    const uploads = new Map(own.map((file) => [pathOf(file).slice(folder.length), file]));
    const convert = async (path?: string): Promise<Converted> => {
      const reading = [...uploads].map(async ([key, file]) => [key, await base64Of(file)] as const);
      const files = Object.fromEntries(await Promise.all(reading));
      return runJob("import", { title, main, path, files }, watch);
    };
    /** Pictures that are picked one by one have lost their folders. */
    const withPictures = async (book: Converted, pictures: File[]): Promise<Converted> => {
      const { size } = uploads;
      for (const path of book.missingPictures) {
        const file = fileFor(path, pictures);
        if (file) uploads.set(path, file);
      }
      return uploads.size > size ? convert(book.path) : book;
    };

    let book = await withPictures(await convert(), withExtension(picked, ...PICTURE_EXTENSIONS));
    const into = await backend.folderForBook(title);
    await writeConverted(studio, into, book);
    const supply = async (pictures: File[]): Promise<string[]> => {
      book = await withPictures(book, pictures);
      await writeConverted(studio, into, book, true);
      return book.missingPictures;
    };
    const { path, problems, missingPictures: missing } = book;
    return { books: [into + path], used: [...uploads.values()], missing, problems, supply };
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
  const own = [...sources, ...withExtension(files, ...COMPANION_EXTENSIONS)];
  const run = (): Promise<Imported> => copySources(studio, own, files);
  if (sources[0]) imports.push({ name: pathOf(sources[0]), files: own, run });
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
  return [
    books.length > 0 && `Imported ${counted(books.length, "book")}: ${listed(books)}.`,
    unused.length > 0 && `Left out: ${listed(unused.map(pathOf))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A browser sees only the files that it is given, so the writer has to point these out. */
function requestForPictures(lacking: Imported[]): HTMLElement {
  const element = html("div", { class: "request", role: "status" });
  const supply = async (files: File[]): Promise<void> => {
    for (const result of lacking) result.missing = await result.supply(files);
    show();
  };
  const pick = button("Pick the pictures…", () => pickFiles(PICTURE_EXTENSIONS, supply));
  const show = (): void => {
    const paths = lacking.flatMap(({ missing }) => missing);
    const words = `The text shows ${listed(paths)}, which did not come with it.`;
    if (paths.length > 0) fill(element, message(words), pick);
    else fill(element, "All the pictures are there now.");
  };
  show();
  return element;
}

/** A missing picture is asked for, and needs no warning too. */
const isAboutMissingPicture = ({ code, message }: Problem): boolean =>
  code === "bad-picture" && message.includes("no file named");

function report({ results, failures, unused }: Outcome): void {
  const books = results.flatMap((result) => result.books);
  const problems = results
    .flatMap((result) => result.problems ?? [])
    .filter((problem) => !isAboutMissingPicture(problem));
  const remarks = problems.some(({ severity }) => severity !== "note") && listOfProblems(problems);
  const lacking = results.filter(({ missing }) => missing.length > 0);
  const request = lacking.length > 0 && requestForPictures(lacking);
  const summary = summaryOf(books, [...unused]);
  if (books.length === 0) {
    tell("This could not be imported", summary && html("p", {}, message(summary)), ...failures);
  } else if (failures.length > 0 || remarks || request) {
    const title = failures.length > 0 ? "Not everything was imported" : "Imported, with warnings";
    tell(title, html("p", {}, message(summary)), request, ...failures, remarks);
  } else if (books.length > 1 || unused.size > 0) {
    toast(summary);
  }
}

async function runAll(imports: Import[], files: File[], watch: Watch): Promise<Outcome> {
  const outcome: Outcome = {
    results: [],
    failures: [],
    unused: new Set(files),
    isCancelled: false,
  };
  const { results, failures, unused } = outcome;
  for (const [at, { name, files: parts, run }] of imports.entries()) {
    watch.onProgress?.(`Reading ${name}…`, imports.length > 1 ? at / imports.length : null);
    try {
      results.push(await run(watch));
    } catch (error) {
      if (watch.signal?.aborted) return { ...outcome, isCancelled: true };
      // Notes and READMEs lie beside many books.
      if (imports.length > 1 && isNoBook(error)) continue;
      failures.push(html("div", {}, html("strong", {}, name), explanationOf(error)));
    }
    for (const file of [...parts, ...(results.at(-1)?.used ?? [])]) unused.delete(file);
  }
  return outcome;
}

function whyNothingFits({ workspace }: Studio, files: File[]): string {
  if (withExtension(files, ".po", ...PICTURE_EXTENSIONS).length > 0)
    return "A picture or a translation belongs to a book. Open the book, and drop it on the text.";
  if (withExtension(files, ".ffb").length > 0)
    return "A `.ffb` is compiled, and cannot be edited. Import the `.ff` files that it was made from.";
  const kinds = new Set(["a .ff book", ...workspace.survey.importers.map(({ name }) => name)]);
  return `Nothing there is ${new Intl.ListFormat("en", { type: "disjunction" }).format(kinds)}.`;
}

/** Imports all that it can, and says what it could not. A lone book is then opened. */
export async function importFiles(studio: Studio, picked: File[]): Promise<void> {
  const files = picked.filter((file) => !isClutter(pathOf(file)));
  const imports = importsAmong(studio, files);
  if (imports.length === 0) {
    tell("This could not be imported", message(whyNothingFits(studio, files)));
    return;
  }
  const outcome = await patiently("Importing", (watch) => runAll(imports, files, watch));
  // What came in before a cancel stays, so the writer is told of it.
  if (!outcome || (outcome.isCancelled && outcome.results.length === 0)) return;
  const [first, ...others] = outcome.results.flatMap((result) => result.books);
  if (first !== undefined && others.length === 0) await openBook(studio, first);
  report(outcome);
}
