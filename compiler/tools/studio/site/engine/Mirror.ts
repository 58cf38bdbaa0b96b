import { folderOf } from "../../page/files/Paths";
import type { FileSystem } from "../../wasm/Engine";
import type { Bytes, Changes } from "../storage/Store";

/** A file in Emscripten's memory. */
interface Node {
  contents: Uint8Array;
  usedBytes: number;
}

/** Each file that is as we left it has this time, so a write shows however soon it comes. */
const UNTOUCHED = 1_000;

/** Puts off reading until the engine does, since most work needs few of a folder's pictures. */
function readOnDemand(node: Node, blob: Blob): void {
  let contents: Uint8Array | undefined;
  node.usedBytes = blob.size;
  Object.defineProperty(node, "contents", {
    get: () => {
      if (contents === undefined)
        contents = new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
      return contents;
    },
    set: (written: Uint8Array) => (contents = written),
  });
}

/** The engine's copy of the folder. */
export class Mirror {
  /** By path. A file that has been renamed to a path has another inode. */
  private inodes = new Map<string, number>();

  constructor(
    private readonly files: FileSystem,
    private readonly root: string,
  ) {
    files.mkdirTree(root);
  }

  read(path: string): Bytes {
    return this.files.readFile(this.locate(path)) as Bytes;
  }

  update(updates: Map<string, Blob | null>): void {
    const { files } = this;
    for (const [path, blob] of updates) {
      const file = this.locate(path);
      if (this.inodes.delete(path)) files.unlink(file);
      if (!blob) continue;
      files.mkdirTree(folderOf(file));
      files.writeFile(file, new Uint8Array());
      readOnDemand(files.lookupPath(file).node as Node, blob);
      files.utime(file, UNTOUCHED, UNTOUCHED);
      this.inodes.set(path, files.stat(file).ino);
    }
  }

  /** What the engine has changed since this was last asked. */
  takeChanges(): Changes {
    const changes: Changes = new Map();
    const inodes = new Map<string, number>();
    const folders = [""];
    for (const folder of folders) {
      for (const name of this.files.readdir(this.locate(folder))) {
        if (name === "." || name === "..") continue;
        const path = folder + name;
        const { mode, ino, mtime } = this.files.stat(this.locate(path));
        if (this.files.isDir(mode)) {
          folders.push(`${path}/`);
          continue;
        }
        inodes.set(path, ino);
        if (ino === this.inodes.get(path) && mtime.getTime() === UNTOUCHED) continue;
        changes.set(path, this.read(path));
        this.files.utime(this.locate(path), UNTOUCHED, UNTOUCHED);
      }
    }
    for (const path of this.inodes.keys()) if (!inodes.has(path)) changes.set(path, null);
    this.inodes = inodes;
    return changes;
  }

  private locate(path: string): string {
    return `${this.root}/${path}`;
  }
}
