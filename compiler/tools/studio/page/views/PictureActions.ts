// Brings pictures into a book: those that it names already, and new ones.
import { nameOf } from "../files/Paths";
import { base64Of, dataUrlOf, pathOf } from "../files/Uploads";
import { runJob } from "../Jobs";
import { call } from "../Server";
import type { Studio } from "../Studio";
import { html } from "../ui/Dom";
import { toast } from "../ui/Toast";
import { listed } from "../ui/Words";
import { openForm } from "./Forms";

const stepsOf = (path: string): string[] => path.normalize().toLowerCase().split("/").reverse();

/** The file of that name whose folders agree with the path the furthest. */
export function fileFor(path: string, files: File[]): File | undefined {
  const wanted = stepsOf(path);
  const likeness = (file: File): number => {
    const steps = stepsOf(pathOf(file));
    return [...wanted, undefined].findIndex((step, at) => step === undefined || step !== steps[at]);
  };
  return files.filter((file) => likeness(file) > 0).sort((a, b) => likeness(b) - likeness(a))[0];
}

export interface Supply {
  used: File[];
  /** The paths that still have no file. */
  missing: string[];
}

/** Puts each picture where the book expects one of its name. A file that is no picture stays unused. */
export async function supplyPictures(
  { workspace }: Studio,
  book: string,
  files: File[],
): Promise<Supply> {
  const supply: Supply = { used: [], missing: [] };
  await workspace.saveAll();
  for (const path of (await runJob("missingPictures", { book })).paths) {
    const file = fileFor(path, files);
    const isAdded =
      file &&
      (await call("addPicture", { path, bytes: await base64Of(file) }).catch(() => undefined));
    if (isAdded) supply.used.push(file);
    else supply.missing.push(path);
  }
  if (supply.used.length > 0) workspace.changed.send([]);
  return supply;
}

async function addNewPicture(studio: Studio, file: File): Promise<void> {
  const bytes = await base64Of(file);
  const order = { book: studio.workspace.bookPath, name: file.name.normalize(), bytes };
  const { path } = await runJob("namePicture", order);
  const preview = html("img", { src: await dataUrlOf(file), alt: nameOf(path) });
  await openForm(studio, "picture", {
    path,
    preview,
    save: () => call("addPicture", { path, bytes }),
  });
}

/** One that the book does not name yet gets a line at the cursor. */
export async function addPictures(studio: Studio, files: File[]): Promise<void> {
  const { used } = await supplyPictures(studio, studio.workspace.bookPath, files);
  if (used.length > 0)
    toast(`The book now has ${listed([...new Set(used)].map(({ name }) => name))}.`);
  for (const file of files) if (!used.includes(file)) await addNewPicture(studio, file);
}
