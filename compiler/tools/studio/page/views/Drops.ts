// Pictures and translations that are dropped or pasted on an open book.
import { isCatalogue, isScript } from "../files/Paths";
import { PICTURE_EXTENSIONS, withExtension } from "../files/Uploads";
import type { Studio } from "../Studio";
import { bringInCatalogues } from "../translation/CatalogueActions";
import { attempt } from "../ui/Toast";
import { addPictures } from "./PictureActions";

/** A drop that holds any other file is for BookDrops.ts. */
export function acceptDrops(studio: Studio, desk: HTMLElement): void {
  const { editor, workspace } = studio;
  const take = (event: Event, files: File[], place?: number | null): void => {
    const pictures = withExtension(files, ...PICTURE_EXTENSIONS);
    const catalogues = withExtension(files, ".po");
    if (event.defaultPrevented || pictures.length + catalogues.length === 0) return;
    event.preventDefault();
    if (typeof place === "number") editor.view.dispatch({ selection: { anchor: place } });
    attempt(async () => {
      const path = editor.file?.path ?? "";
      if (isScript(path) || isCatalogue(path)) await editor.show(workspace.bookPath);
      if (pictures.length > 0) await addPictures(studio, pictures);
      await bringInCatalogues(studio, catalogues);
    });
  };

  desk.addEventListener("dragover", (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (items.length > 0) event.preventDefault();
    desk.classList.toggle(
      "takes-picture",
      items.some(({ type }) => type.startsWith("image/")),
    );
  });
  desk.addEventListener("dragleave", () => desk.classList.remove("takes-picture"));
  const onDrop = (event: DragEvent): void => {
    desk.classList.remove("takes-picture");
    const isOnText = editor.view.dom.contains(event.target as Node);
    take(
      event,
      [...(event.dataTransfer?.files ?? [])],
      isOnText ? editor.view.posAtCoords(event) : null,
    );
  };
  const onPaste = (event: ClipboardEvent): void => {
    // Word processors put a picture of the copied words beside the words.
    const data = event.clipboardData;
    const isWords = data?.types.includes("text/html") && data.getData("text/plain").trim() !== "";
    if (!isWords) take(event, [...(data?.files ?? [])]);
  };
  // They come before the editor's own, which would take a drawing for text.
  desk.addEventListener("drop", onDrop, { capture: true });
  editor.view.dom.addEventListener("paste", onPaste, { capture: true });
}
