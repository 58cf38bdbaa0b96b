// The folders of the computer that the writer has opened. Only Chrome and its kin can open one.
import { withDatabase } from "./Database";
import { DirectoryStore } from "./DirectoryStore";

const ACCESS = { mode: "readwrite" } as const;

export const canOpenDirectories = (): boolean => "showDirectoryPicker" in window;

export function knownDirectories(): Promise<DirectoryStore[]> {
  return withDatabase(async (database) => {
    const stores = [];
    for await (const { key, value } of database.transaction("folders").store)
      stores.push(new DirectoryStore(key, value));
    return stores;
  });
}

/** Nothing if the writer cancels. A folder keeps its number, under which its drafts are stored. */
export async function pickDirectory(): Promise<DirectoryStore | undefined> {
  const directory = await showDirectoryPicker(ACCESS).catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  });
  if (!directory) return undefined;
  for (const known of await knownDirectories())
    if (await directory.isSameEntry(known.directory)) return known;
  const id = await withDatabase((database) => database.add("folders", directory));
  return new DirectoryStore(id, directory);
}

export function forgetDirectory({ id }: DirectoryStore): Promise<void> {
  return withDatabase((database) => database.delete("folders", id));
}

export async function isAllowed({ directory }: DirectoryStore): Promise<boolean> {
  return (await directory.queryPermission(ACCESS)) === "granted";
}

/** A browser asks only in answer to a click. */
export async function askToAllow({ directory }: DirectoryStore): Promise<boolean> {
  return (await directory.requestPermission(ACCESS)) === "granted";
}

/** The page's address when it works on this folder, or with none, on the browser's own storage. */
export const addressOf = (store?: DirectoryStore): string => (store ? `?folder=${store.id}` : "./");

export async function directoryInAddress(): Promise<DirectoryStore | undefined> {
  const wanted = new URLSearchParams(location.search).get("folder");
  if (wanted === null) return undefined;
  return (await knownDirectories()).find(({ id }) => String(id) === wanted);
}
