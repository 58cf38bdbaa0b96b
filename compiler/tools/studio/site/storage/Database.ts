// Writers' only copies are in here. A change of this layout needs a higher version and an upgrade.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Bytes } from "./Store";

interface Schema extends DBSchema {
  /** By path. They are not blobs, which Safari does not store in a private window. */
  files: { key: string; value: Bytes };
  /** By path, so that changes are found without reading any file. */
  stamps: { key: string; value: string };
  /** The folders of the computer that the writer has opened. */
  folders: { key: number; value: FileSystemDirectoryHandle };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function disconnect(): void {
  connection?.then((old) => old.close()).catch(() => undefined);
  connection = undefined;
}

/** A browser may drop the connection at any time, so a failure makes the next use open another. */
export async function withDatabase<Result>(
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  connection ??= openDB<Schema>("turnto-studio", 1, {
    upgrade(database) {
      database.createObjectStore("files");
      database.createObjectStore("stamps");
      database.createObjectStore("folders", { autoIncrement: true });
    },
    blocking: disconnect,
    terminated: disconnect,
  });
  try {
    return await work(await connection);
  } catch (error) {
    disconnect();
    throw error;
  }
}
