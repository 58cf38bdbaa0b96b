import {
  BlobReader,
  BlobWriter,
  configure,
  type FileEntry,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { isClutter } from "../../page/files/Paths";
import type { Watch } from "../../page/Jobs";
import type { Files } from "./Store";

const MAX_FILES = 5_000;
const MAX_MEBIBYTES = 512;

configure({ useWebWorkers: false });

export async function zip(files: Files): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter());
  for (const [path, blob] of files) await writer.add(path, new BlobReader(blob));
  return writer.close();
}

/** Some programs on Windows write `\`, and some elsewhere start with `./`. */
function pathOf({ filename }: FileEntry): string {
  const parts = filename.normalize().split(/[/\\]/);
  return parts.filter((part) => part !== "" && part !== ".").join("/");
}

/** It leaves out hidden files. */
export async function unzip(archive: File, { signal, onProgress }: Watch = {}): Promise<Files> {
  const { name } = archive;
  const refusal = (reason: string, cause?: unknown): Error =>
    new Error(`\`${name}\` ${reason}`, { cause });
  const damaged = (cause: unknown): never => {
    throw refusal("is damaged, or is not a zip. Nothing has been imported.", cause);
  };

  const reader = new ZipReader(new BlobReader(archive), { checkCrc32: true });
  const entries = (await reader.getEntries().catch(damaged))
    .filter((entry) => !entry.directory)
    .filter((entry) => !entry.filename.endsWith("\\") && !isClutter(pathOf(entry)));
  const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (entries.length > MAX_FILES || size > MAX_MEBIBYTES * 2 ** 20) {
    const limit = `${MAX_FILES.toLocaleString("en")} files or ${MAX_MEBIBYTES} MiB`;
    throw refusal(`holds more than ${limit}; unpack it, and import one book’s folder.`);
  }
  if (entries.some((entry) => entry.encrypted))
    throw refusal("has a password; unpack it, and import its folder.");

  const files: Files = new Map();
  for (const [at, entry] of entries.entries()) {
    onProgress?.(`Unpacking ${name}…`, at / entries.length);
    files.set(pathOf(entry), await entry.getData(new BlobWriter(), { signal }).catch(damaged));
  }
  return files;
}
