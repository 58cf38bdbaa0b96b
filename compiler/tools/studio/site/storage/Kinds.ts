// The kinds of file that a book is made of.

export const SET_ASIDE = "set-aside/";

export const isSource = (path: string): boolean => /\.(ff|fight)$/i.test(path);
export const isPicture = (path: string): boolean => /\.(png|jpe?g|gif|webp|avif|svg)$/i.test(path);
export const isFont = (path: string): boolean => /\.(otf|ttf|otc|ttc)$/i.test(path);
/** What only a printed book needs: its section numbers, its style and its fonts. */
export const isForPaper = (path: string): boolean => /\.(numbers|typ)$/i.test(path) || isFont(path);

/** What tools and systems leave in a folder or a zip. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.|~\$|(node_modules|__MACOSX)(\/|$))|\.crswap$/.test(path);

/** The outermost folder of a path, with its `/`, or empty. */
export const topOf = (path: string): string => path.slice(0, path.indexOf("/") + 1);
