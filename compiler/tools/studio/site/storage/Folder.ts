import { Signal } from "../../page/Signal";
import { topOf } from "./Kinds";
import { type Changes, type Snapshot, StaleFile, type Store } from "./Store";

const MAX_ATTEMPTS = 4;
/** In letters. A zip's paths must still fit within Windows's limit. */
const MAX_NAME_LENGTH = 40;

/** What a store's refusals mean, by the names of their exceptions. */
const REASONS: Record<string, string> = {
  QuotaExceededError: "there is no room left to store it",
  NotAllowedError: "the browser no longer lets the studio change this folder",
  NoModificationAllowedError: "it is read-only, or another program has it open",
  NotFoundError: "the folder has been moved or deleted",
};

export interface Outcome<Result> {
  result: Result;
  changes?: Changes;
}

const isSame = (a: Snapshot, b: Snapshot): boolean =>
  a.size === b.size && [...a].every(([path, file]) => b.get(path) === file);

/** A zip can ask for this, and the engine could not start on such a folder. */
function refuseFilesAsFolders(paths: Set<string>): void {
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g)) {
      const folder = path.slice(0, index);
      if (paths.has(folder)) throw new Error(`\`${folder}\` cannot be both a file and a folder.`);
    }
  }
}

/** This tab's view of a store. Its reads and changes happen one at a time. */
export class Folder {
  /** As they were last seen. */
  files: Snapshot = new Map();
  /** Whether the last change failed for lack of room. */
  isFull = false;
  /** Either of those has changed. */
  readonly changed = new Signal();

  private turn: Promise<unknown> = Promise.resolve();

  constructor(readonly store: Store) {}

  /** Stores what `plan` makes of the files. It plans again if another tab got in first. */
  transact<Result>(plan: (files: Snapshot) => Promise<Outcome<Result>>): Promise<Result> {
    const result = this.turn
      .then(() => this.attempt(plan))
      .catch((error: unknown) => {
        const name = error instanceof DOMException ? error.name : "";
        if (name === "QuotaExceededError") this.setFull(true);
        throw name in REASONS ? new Error(REASONS[name], { cause: error }) : error;
      });
    this.turn = result.catch(() => undefined);
    return result;
  }

  /** Replaces whatever the files now hold. */
  write(changes: Changes): Promise<void> {
    return this.transact(() => Promise.resolve({ result: undefined, changes }));
  }

  remove(paths: string[]): Promise<void> {
    return this.write(new Map(paths.map((path) => [path, null])));
  }

  refresh(): Promise<Snapshot> {
    return this.transact((files) => Promise.resolve({ result: files }));
  }

  pathsUnder(start: string): string[] {
    return [...this.files.keys()].filter((path) => path.startsWith(start));
  }

  /** Each with its `/`. */
  subfoldersOf(parent: string): string[] {
    const tops = this.pathsUnder(parent).map((path) => topOf(path.slice(parent.length)));
    return [...new Set(tops)].filter((top) => top !== "").map((top) => parent + top);
  }

  /** A subfolder that is not in use. Windows and Macs take no notice of case. */
  freeSubfolder(title: string, parent = ""): string {
    const taken = new Set(this.subfoldersOf(parent).map((path) => path.toLowerCase()));
    const stem = parent + nameFor(title);
    for (let number = 1; ; ++number) {
      const name = number === 1 ? `${stem}/` : `${stem}-${number}/`;
      if (!taken.has(name)) return name;
    }
  }

  private async attempt<Result>(
    plan: (files: Snapshot) => Promise<Outcome<Result>>,
  ): Promise<Result> {
    for (let attempts = 1; ; ++attempts) {
      await this.list(this.files);
      const { result, changes } = await plan(this.files);
      if (!changes?.size) return result;
      refuseFilesAsFolders(new Set([...this.files.keys(), ...changes.keys()]));
      try {
        await this.store.commit(changes, this.files);
      } catch (error) {
        if (error instanceof StaleFile && attempts < MAX_ATTEMPTS) continue;
        throw error;
      }
      this.setFull(false);
      // A disk's clock may be too coarse to show the change.
      await this.list(new Map([...this.files].filter(([path]) => !changes.has(path))));
      return result;
    }
  }

  private async list(known: Snapshot): Promise<void> {
    const files = await this.store.list(known);
    if (isSame(files, this.files)) return;
    this.files = files;
    this.changed.send();
  }

  private setFull(isFull: boolean): void {
    if (isFull === this.isFull) return;
    this.isFull = isFull;
    this.changed.send();
  }
}

/** A name for a book's folder that any system can store. */
export function nameFor(title: string): string {
  const words = title
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["book"];
  const name = Array.from(words.join("-")).slice(0, MAX_NAME_LENGTH).join("").replace(/-$/, "");
  return /^(set-aside|con|prn|aux|nul|com\d|lpt\d)$/.test(name) ? `${name}-book` : name;
}
