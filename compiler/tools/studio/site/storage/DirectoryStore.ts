import { folderOf, isCatalogue, isClutter, nameOf } from "../../page/files/Paths";
import { isFont, isForPaper, isPicture, isSource, SET_ASIDE } from "./Kinds";
import { type Changes, type Snapshot, StaleFile, type Store, type StoredFile } from "./Store";

/** As in `ffc studio`. The folder is listed every second, and may be all of someone's documents. */
const MAX_ENTRIES_SEEN = 5_000;

const stampOf = (file?: File): string | undefined => file && `${file.size} ${file.lastModified}`;

function isOfABook(path: string): boolean {
  if (path === `${SET_ASIDE}.gitignore`) return true;
  if (isClutter(path)) return false;
  const kinds = [isSource, isPicture, isCatalogue, isForPaper];
  return path.startsWith(SET_ASIDE) || kinds.some((isKind) => isKind(path));
}

function unlessMissing(error: unknown): undefined {
  if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
  throw error;
}

/** A `File` is unreadable once the file has changed, so only what is large is left on the disk. */
async function blobOf(path: string, file: File): Promise<Blob> {
  return isPicture(path) || isFont(path) ? file : new Blob([await file.arrayBuffer()]);
}

/** A folder of the writer's computer, which other programs may change at any time. */
export class DirectoryStore implements Store {
  readonly root: string;

  constructor(
    readonly id: number,
    readonly directory: FileSystemDirectoryHandle,
  ) {
    this.root = `/folders/${id}`;
  }

  async list(known: Snapshot): Promise<Snapshot> {
    const files = new Map<string, StoredFile>();
    const read = async ([path, handle]: [string, FileSystemFileHandle]): Promise<void> => {
      const old = known.get(path);
      try {
        const file = await handle.getFile();
        const stamp = stampOf(file) ?? "";
        files.set(path, old?.stamp === stamp ? old : { stamp, blob: await blobOf(path, file) });
      } catch {
        // It is being written, or is locked. The next listing will have it, or show that it is gone.
        if (old) files.set(path, old);
      }
    };
    await Promise.all((await this.entries()).map(read));
    return files;
  }

  commit(changes: Changes, base: Snapshot): Promise<void> {
    return navigator.locks
      .request(this.root, () => this.write(changes, base))
      .then(() => undefined);
  }

  /** The nearest come first. */
  private async entries(): Promise<[string, FileSystemFileHandle][]> {
    const entries: [string, FileSystemFileHandle][] = [];
    const folders: [string, FileSystemDirectoryHandle][] = [["", this.directory]];
    let seen = 0;
    for (const [start, folder] of folders) {
      try {
        for await (const [name, handle] of folder) {
          if (++seen > MAX_ENTRIES_SEEN) return entries;
          const path = start + name;
          if (handle.kind === "directory" && !isClutter(path)) folders.push([`${path}/`, handle]);
          if (handle.kind === "file" && isOfABook(path)) entries.push([path, handle]);
        }
      } catch (error) {
        // A subfolder may be closed to us, or have just gone.
        if (start === "") throw error;
      }
    }
    return entries;
  }

  /** A browser writes to a temporary file, and renames that as its stream closes. */
  private async write(changes: Changes, base: Snapshot): Promise<void> {
    const check = async (path: string): Promise<void> => {
      const file = await (await this.fileAt(path).catch(unlessMissing))?.getFile();
      if (stampOf(file) !== base.get(path)?.stamp) throw new StaleFile(path);
    };
    for (const path of changes.keys()) await check(path);

    const staged: FileSystemWritableFileStream[] = [];
    const created: string[] = [];
    try {
      for (const [path, bytes] of changes) {
        if (!bytes) continue;
        const file = await this.fileAt(path, { create: true });
        if (!base.has(path)) created.push(path);
        const stream = await file.createWritable();
        staged.push(stream);
        await stream.write(bytes);
      }
      // Writing takes long enough for another program to change a file meanwhile.
      for (const path of changes.keys()) if (base.has(path)) await check(path);
    } catch (error) {
      await Promise.allSettled(staged.map((stream) => stream.abort()));
      await Promise.allSettled(created.map((path) => this.remove(path)));
      throw error;
    }
    for (const stream of staged) await stream.close();
    for (const [path, bytes] of changes) if (!bytes) await this.remove(path);
  }

  private async parentOf(
    path: string,
    options?: FileSystemGetDirectoryOptions,
  ): Promise<FileSystemDirectoryHandle> {
    let folder = this.directory;
    for (const name of folderOf(path).split("/").slice(0, -1))
      folder = await folder.getDirectoryHandle(name, options);
    return folder;
  }

  private async fileAt(
    path: string,
    options?: FileSystemGetFileOptions,
  ): Promise<FileSystemFileHandle> {
    return (await this.parentOf(path, options)).getFileHandle(nameOf(path), options);
  }

  private async remove(path: string): Promise<void> {
    await (await this.parentOf(path)).removeEntry(nameOf(path));
  }
}
