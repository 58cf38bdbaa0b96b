import { folderOf, isCatalogue, stemOf } from "../files/Paths";
import type { Workspace } from "../files/Workspace";

export interface CatalogueFile {
  path: string;
  tag: string;
}

const NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** From Poedit's `pt_BR` too. Nothing if it is no tag. */
export function tagOf(written: string): string | undefined {
  const isShaped = /^[a-z]{2,3}([-_][a-z0-9]{2,8})*$/i.test(written);
  return isShaped ? written.replaceAll("_", "-") : undefined;
}

export function languageName(tag: string): string {
  try {
    return NAMES.of(tag) ?? tag;
  } catch {
    return tag;
  }
}

/** Names by tag, in the order of the names, for each language that has a tag of two letters. */
export function commonLanguages(): Record<string, string> {
  const letters = Array.from("abcdefghijklmnopqrstuvwxyz");
  const named = letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((tag) => NAMES.of(tag) !== undefined && Intl.getCanonicalLocales(tag)[0] === tag)
    .map((tag) => [tag, languageName(tag)] as const);
  return Object.fromEntries(named.sort(([, a], [, b]) => a.localeCompare(b, "en")));
}

/** The `.po` files beside the open book. */
export function cataloguesOf({ paths, bookPath }: Workspace): CatalogueFile[] {
  return paths
    .filter((path) => isCatalogue(path) && folderOf(path) === folderOf(bookPath))
    .flatMap((path) => {
      const tag = tagOf(stemOf(path));
      return tag === undefined ? [] : [{ path, tag }];
    });
}

/** One of the book's own language holds only the words of the libraries and the players. */
export function translationsOf(workspace: Workspace): CatalogueFile[] {
  const own = `${workspace.book.language}-`;
  return cataloguesOf(workspace).filter(({ tag }) => !own.startsWith(`${tag}-`));
}
