// Where the site keeps a folder of books. Paths start from the folder, with `/` between their parts.

export interface StoredFile {
  /** Changes whenever the file does. */
  stamp: string;
  /** A blob reaches each worker without being copied. */
  blob: Blob;
}

/** By path. A file that has not changed is the same object from one snapshot to the next. */
export type Snapshot = ReadonlyMap<string, StoredFile>;

export type Bytes = Uint8Array<ArrayBuffer>;

/** New contents by path, or null for a file that is deleted. */
export type Changes = Map<string, Bytes | null>;

/** Contents by path. */
export type Files = Map<string, Blob>;

export const bytesOf = async (blob: Blob): Promise<Bytes> =>
  new Uint8Array(await blob.arrayBuffer());

/** What puts the files in the folder `into`. */
export async function changesOf(files: Files, into = ""): Promise<Changes> {
  const changes: Changes = new Map();
  for (const [path, blob] of files) changes.set(into + path, await bytesOf(blob));
  return changes;
}

/** Those in the folder `top`, by their paths from there. */
export function within(files: Files, top: string): Files {
  const inside = [...files].filter(([path]) => path.startsWith(top));
  return new Map(inside.map(([path, blob]) => [path.slice(top.length), blob]));
}

export interface Store {
  /** An absolute path that no other store has. The engine sees the folder there. */
  readonly root: string;
  /** Reads only the files that differ from `known`. */
  list(known: Snapshot): Promise<Snapshot>;
  /** Makes all of the changes or none. It throws StaleFile unless each file is as in `base`. */
  commit(changes: Changes, base: Snapshot): Promise<void>;
}

/** Another tab or program has changed or made a file. */
export class StaleFile extends Error {
  constructor(path: string) {
    super(`\`${path}\` already exists, or is being changed by another program`);
  }
}
