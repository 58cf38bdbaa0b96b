// Books that come to the site: zips, and whatever else the studio imports.
import { folderOf, isClutter, isScript, stemOf } from "../../page/files/Paths";
import { fileAt, pathOf } from "../../page/files/Uploads";
import { backend } from "../../page/Server";
import { openBook } from "../../page/Studio";
import { patiently } from "../../page/ui/Dialog";
import { toast } from "../../page/ui/Toast";
import { counted } from "../../page/ui/Words";
import { importFiles } from "../../page/views/Import";
import { nameFor } from "../storage/Folder";
import { isFont, isSource, SET_ASIDE, topOf } from "../storage/Kinds";
import { bytesOf, changesOf, type Files, within } from "../storage/Store";
import { unzip } from "../storage/Zip";
import type { Site } from "./Site";

const isZip = ({ name }: File): boolean => /\.zip$/i.test(name);

/** By name. A zip of all of the site's books has a folder for each, and `set-aside`. */
function booksAmong(files: Files, name: string): [string, Files][] {
  const tops = new Set([...files.keys()].map(topOf));
  tops.delete(SET_ASIDE);
  const parts = [...tops].map((top): [string, Files] => [top, within(files, top)]);
  const areBooks = !tops.has("") && parts.every(([, own]) => [...own.keys()].some(isSource));
  return areBooks ? parts : [[name, files]];
}

async function holdsExactly({ folder }: Site, top: string, files: Files): Promise<boolean> {
  if (folder.pathsUnder(top).length !== files.size) return false;
  for (const [path, blob] of files) {
    const kept = folder.files.get(top + path)?.blob;
    if (kept?.size !== blob.size) return false;
    const [ours, theirs] = await Promise.all([bytesOf(kept), bytesOf(blob)]);
    if (ours.some((byte, at) => byte !== theirs[at])) return false;
  }
  return true;
}

/** Stores files byte for byte in a new folder within `parent`, and gives that, or one that has them. */
export async function addFolder(
  site: Site,
  name: string,
  files: Files,
  parent = "",
): Promise<string> {
  const { folder, workspace } = site;
  // Words that were just typed make it a different book.
  await workspace.saveAll().catch(() => undefined);
  return folder.transact(async () => {
    for (const top of folder.subfoldersOf(parent))
      if (top.startsWith(parent + nameFor(name)) && (await holdsExactly(site, top, files)))
        return { result: top };
    const into = folder.freeSubfolder(name, parent);
    return { result: into, changes: await changesOf(files, into) };
  });
}

async function importZip(site: Site, archive: File, files: Files): Promise<void> {
  const { workspace } = site;
  const name = stemOf(archive.name);
  if (![...files.keys()].some(isSource)) {
    const [first, second] = new Set([...files.keys()].map(topOf));
    const top = first && second === undefined ? "" : `${name}/`;
    return importFiles(
      site,
      [...files].map(([path, blob]) => fileAt(top + path, blob)),
    );
  }

  const tops: string[] = [];
  const parts = booksAmong(files, name);
  for (const [title, own] of parts) tops.push(await addFolder(site, title, own));
  if (parts[0]?.[1] !== files) await addFolder(site, name, within(files, SET_ASIDE), SET_ASIDE);
  await workspace.look();
  const books = workspace.survey.books.filter(({ path }) => tops.includes(topOf(path)));
  const stories = books.filter(({ path }) => !isScript(path));
  const [lone, another] = stories.length > 0 ? stories : books;
  if (lone && !another) await openBook(site, lone.path);
  else toast(`Imported ${counted(books.length, "book")} from \`${archive.name}\`.`);
}

/** The browser has no fonts to lend to a PDF, so a book carries any others that it needs. */
async function addFonts({ workspace, folder }: Site, fonts: File[]): Promise<void> {
  const files = new Map(fonts.map((font) => [font.name, font]));
  await folder.write(await changesOf(files, `${folderOf(workspace.bookPath)}fonts/`));
  toast(`The book’s PDF can now use ${fonts.map(({ name }) => `\`${name}\``).join(", ")}.`);
}

/** A Turnto book gets a folder of its own, if that is how books are kept here. */
async function importLoose(site: Site, picked: File[]): Promise<void> {
  const source = picked.find((file) => isSource(file.name) && !isClutter(pathOf(file)));
  if (!source) return importFiles(site, picked);
  const top = topOf(pathOf(source));
  const shared = picked.every((file) => pathOf(file).startsWith(top)) ? top : "";
  const into = await backend.folderForBook(shared || stemOf(source.name));
  if (into === "") return importFiles(site, picked);

  const files = picked.map((file) => fileAt(into + pathOf(file).slice(shared.length), file));
  const fonts = files.filter((file) => isFont(file.name) && !isClutter(pathOf(file)));
  await importFiles(
    site,
    files.filter((file) => !fonts.includes(file)),
  );
  if (site.folder.pathsUnder(into).length > 0)
    await site.folder.write(await changesOf(new Map(fonts.map((font) => [pathOf(font), font]))));
}

export async function bringIn(site: Site, picked: File[]): Promise<void> {
  if (site.workspace.bookPath !== "" && picked.every(({ name }) => isFont(name)))
    return addFonts(site, picked);
  // A zip within a folder is more likely an old copy of the book than another book.
  const zips = picked.filter((file) => isZip(file) && topOf(pathOf(file)) === "");
  const others = picked.filter((file) => !zips.includes(file));
  const unpacked = await patiently("Importing", async (watch) => {
    const contents = new Map<File, Files>();
    for (const archive of zips) contents.set(archive, await unzip(archive, watch));
    return contents;
  });
  if (!unpacked) return;
  if (others.length > 0) await importLoose(site, others);
  for (const [archive, files] of unpacked) await importZip(site, archive, files);
}
