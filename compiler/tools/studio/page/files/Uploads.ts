// Files that the writer picks, drops or pastes.
import { html } from "../ui/Dom";
import { attempt } from "../ui/Toast";
import { nameOf } from "./Paths";

export const PICTURE_EXTENSIONS = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"];

export const pathOf = (file: File): string => file.webkitRelativePath || file.name;

/** A file as if it had been picked with its folder. */
export function fileAt(path: string, contents: Blob): File {
  const file = new File([contents], nameOf(path));
  return Object.defineProperty(file, "webkitRelativePath", { value: path });
}

export const withExtension = (files: File[], ...extensions: string[]): File[] =>
  files.filter((file) => extensions.some((each) => file.name.toLowerCase().endsWith(each)));

export async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`\`${file.name}\` is not in UTF-8; save it as UTF-8, and import it again.`);
  }
}

export function dataUrlOf(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`\`${file.name}\` cannot be read.`));
  });
}

export async function base64Of(file: File): Promise<string> {
  return (await dataUrlOf(file)).split(";base64,")[1] ?? "";
}

/** Safari forgets an input that is not in the page, so it stays there until the next one. */
const picker = html("input", { type: "file", hidden: true, multiple: true });

/** Nothing happens if the writer picks none. */
export function pickFiles(extensions: string[], use: (files: File[]) => unknown): void {
  picker.accept = extensions.join(",");
  picker.value = "";
  picker.onchange = () => attempt(() => use([...(picker.files ?? [])]));
  document.body.appendChild(picker).click();
}
