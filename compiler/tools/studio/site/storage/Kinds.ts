// The kinds of file that a book is made of.
import { isClutter } from "../../page/files/Paths";

export const SET_ASIDE = "set-aside/";

export const isSource = (path: string): boolean => /\.(ff|fight)$/i.test(path);
export const isPicture = (path: string): boolean => /\.(png|jpe?g|gif|webp|avif|svg)$/i.test(path);
export const isFont = (path: string): boolean => /\.(otf|ttf|otc|ttc)$/i.test(path);
/** What only a printed book needs: its section numbers, its style and its fonts. */
export const isForPaper = (path: string): boolean => /\.(numbers|typ)$/i.test(path) || isFont(path);

/** The outermost folder of a path, with its `/`, or empty. */
export const topOf = (path: string): string => path.slice(0, path.indexOf("/") + 1);

/** What is in no book's folder in the browser: `set-aside`, and what a deleted main file has left. */
export function leftoversAmong(paths: Iterable<string>): string[] {
  const all = [...paths].filter((path) => !isClutter(path));
  const inUse = new Set(all.filter(isSource).map(topOf));
  inUse.delete(SET_ASIDE);
  return all.filter((path) => !inUse.has(topOf(path)));
}
