import { withDatabase } from "./Database";
import { type Changes, type Snapshot, StaleFile, type Store, type StoredFile } from "./Store";

const newStamp = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The browser's own storage, which all tabs share. */
export class BrowserStore implements Store {
  readonly root = "/books";

  list(known: Snapshot): Promise<Snapshot> {
    return withDatabase(async (database) => {
      const transaction = database.transaction(["files", "stamps"]);
      const index = transaction.objectStore("stamps");
      const [paths, stamps] = await Promise.all([index.getAllKeys(), index.getAll()]);
      const files = new Map<string, StoredFile>();
      for (const [at, path] of paths.entries()) {
        const stamp = stamps[at] ?? "";
        let file = known.get(path);
        if (file?.stamp !== stamp) {
          const bytes = await transaction.objectStore("files").get(path);
          file = { stamp, blob: new Blob([bytes ?? ""]) };
        }
        files.set(path, file);
      }
      return files;
    });
  }

  /** One transaction, which is on the disk when it ends, both checks and writes. */
  commit(changes: Changes, base: Snapshot): Promise<void> {
    return withDatabase(async (database) => {
      const transaction = database.transaction(["files", "stamps"], "readwrite", {
        durability: "strict",
      });
      const [files, stamps] = [transaction.objectStore("files"), transaction.objectStore("stamps")];
      const write = async (): Promise<void> => {
        for (const [path, bytes] of changes) {
          if ((await stamps.get(path)) !== base.get(path)?.stamp) throw new StaleFile(path);
          await (bytes ? files.put(bytes, path) : files.delete(path));
          await (bytes ? stamps.put(newStamp(), path) : stamps.delete(path));
        }
      };
      const [written, ended] = await Promise.allSettled([
        write().catch((error: unknown) => {
          if (!transaction.error) transaction.abort();
          throw error;
        }),
        transaction.done,
      ]);
      if (written.status === "rejected") throw transaction.error ?? written.reason;
      if (ended.status === "rejected") throw ended.reason;
    });
  }
}
