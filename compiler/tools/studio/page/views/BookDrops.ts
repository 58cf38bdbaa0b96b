// Books and their folders that are dropped anywhere on the window.
import { isClutter } from "../files/Paths";
import { fileAt, PICTURE_EXTENSIONS, withExtension } from "../files/Uploads";
import type { Studio } from "../Studio";
import { attempt } from "../ui/Toast";

const MAX_FILES = 5_000;

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

async function filesIn(folder: FileSystemEntry): Promise<File[]> {
  const files: File[] = [];
  const entries = [folder];
  for (const entry of entries) {
    if (entries.length > MAX_FILES)
      throw new Error(`\`${folder.name}\` holds too many files; drop one book’s folder.`);
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      files.push(fileAt(entry.fullPath.slice(1), file));
    } else if (!isClutter(entry.name)) {
      entries.push(...(await entriesIn(entry as FileSystemDirectoryEntry)));
    }
  }
  return files;
}

/** A drop's items can be read only during its event. */
async function filesOf({ items }: DataTransfer): Promise<File[]> {
  const reading = Array.from(items, async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesIn(entry);
    return file ? [file] : [];
  });
  return (await Promise.all(reading)).flat();
}

/** Those are for Drops.ts. */
function isForOpenBook({ workspace }: Studio, files: File[]): boolean {
  const fitting = withExtension(files, ".po", ...PICTURE_EXTENSIONS);
  return workspace.bookPath !== "" && fitting.length === files.length;
}

/** `target` lights up during a drag. Left alone, a browser would leave the page for the file. */
export function acceptBookDrops(
  studio: Studio,
  target: HTMLElement,
  take: (files: File[]) => Promise<void>,
): void {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("awaiting");
  });
  addEventListener("dragleave", () => target.classList.remove("awaiting"));
  const onDrop = (event: DragEvent): void => {
    const { dataTransfer } = event;
    target.classList.remove("awaiting");
    if (!dataTransfer?.files.length || isForOpenBook(studio, [...dataTransfer.files])) return;
    event.preventDefault();
    const reading = filesOf(dataTransfer);
    attempt(async () => take(await reading));
  };
  // It comes before the editor's own, which would take the file for text.
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("drop", (event) => event.dataTransfer?.files.length && event.preventDefault());
}
