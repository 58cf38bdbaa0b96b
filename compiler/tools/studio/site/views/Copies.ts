// Books that leave the browser, as a zip or into a folder, and whether one has.
import type { OpenFile } from "../../page/files/OpenFile";
import { isClutter, stemOf } from "../../page/files/Paths";
import type { Book } from "../../page/Jobs";
import { Signal } from "../../page/Signal";
import { download } from "../../page/ui/Dom";
import { toast } from "../../page/ui/Toast";
import { addressOf, pickDirectory } from "../storage/Directories";
import { DirectoryStore } from "../storage/DirectoryStore";
import { Folder, nameFor } from "../storage/Folder";
import { leftoversAmong, SET_ASIDE, topOf } from "../storage/Kinds";
import { changesOf, type Files, within } from "../storage/Store";
import { zip } from "../storage/Zip";
import type { Site } from "./Site";

export const copied = new Signal();

const keyOf = (top: string): string => `turnto-copied ${top}`;

function editionOf({ folder }: Site, top: string): string {
  return folder
    .pathsUnder(top)
    .map((path) => folder.files.get(path)?.stamp)
    .join();
}

const unsavedIn = ({ workspace }: Site, top: string): OpenFile[] =>
  [...workspace.files.values()].filter((file) => file.isDirty && file.path.startsWith(top));

/** Whether the book is as it was when it was last copied out of the browser. */
export function hasCopy(site: Site, { path }: Book): boolean {
  const top = topOf(path);
  if (unsavedIn(site, top).length > 0) return false;
  try {
    return localStorage.getItem(keyOf(top)) === editionOf(site, top);
  } catch {
    return false;
  }
}

/** The files under `top`, with any text that could not be saved, and a way to note the copy. */
async function contentsOf(site: Site, top: string): Promise<[Files, () => void]> {
  const { workspace, folder } = site;
  // It is most needed when the storage has failed.
  await workspace.saveAll().catch(() => undefined);
  await folder.refresh().catch(() => undefined);
  const files: Files = new Map();
  for (const [path, { blob }] of folder.files)
    if (path.startsWith(top) && !isClutter(path)) files.set(path, blob);
  for (const file of unsavedIn(site, top))
    files.set(file.path, new Blob([file.state.doc.toString()]));

  // Where unsaved text stands in for a file, this is no copy of what is stored.
  const tops = [...new Set([...files.keys()].map(topOf))].filter(
    (each) => unsavedIn(site, each).length === 0,
  );
  const editions = tops.map((each) => [keyOf(each), editionOf(site, each)] as const);
  const note = (): void => {
    try {
      for (const [key, edition] of editions) localStorage.setItem(key, edition);
    } catch {
      // The page goes on saying that the book has no copy.
    }
    copied.send();
  };
  return [files, note];
}

/** A zip comes back as separate books only if each of its other folders is one. */
function withLeftoversAside(files: Files): Files {
  const strays = new Set(leftoversAmong(files.keys()).filter((path) => topOf(path) !== SET_ASIDE));
  return new Map(
    [...files].map(([path, blob]) => [strays.has(path) ? SET_ASIDE + path : path, blob]),
  );
}

/** One book's folder, or with no book, everything. */
export async function downloadZip(site: Site, book?: Book): Promise<void> {
  const [files, note] = await contentsOf(site, topOf(book?.path ?? ""));
  const name = `${book ? nameFor(book.title || stemOf(book.path)) : "turnto-books"}.zip`;
  const isOnDisk = site.folder.store instanceof DirectoryStore;
  download(name, "application/zip", await zip(isOnDisk ? files : withLeftoversAside(files)));
  note();
  toast(`\`${name}\` is among your downloads. Import it to bring it back.`);
}

/** The book goes into a new subfolder, unless the folder is empty. Writing goes on there. */
export async function copyToDirectory(site: Site, book: Book): Promise<void> {
  const directory = await pickDirectory();
  if (!directory) return;
  const top = topOf(book.path);
  const [files, note] = await contentsOf(site, top);
  const target = new Folder(directory);
  const into = await target.transact(async (present) => {
    const result = present.size === 0 ? "" : target.freeSubfolder(top);
    return { result, changes: await changesOf(within(files, top), result) };
  });
  note();
  const place = new URLSearchParams({ book: into + book.path.slice(top.length) });
  location.assign(`${addressOf(directory)}#${place.toString()}`);
}
