// Paths start from the studio's folder, and have `/` between their parts.

export const isScript = (path: string): boolean => /\.fight$/i.test(path);
export const isCatalogue = (path: string): boolean => /\.po$/i.test(path);
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]*$/, "");
/** With its last `/`, or empty. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** What tools and systems leave in a folder or a zip. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.|~\$|(node_modules|__MACOSX)(\/|$))|\.crswap$/.test(path);

export const encoded = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
