// What assemble/Main.mjs tells the page and the service worker about the site. Addresses start from
// the site's folder.

export interface Asset {
  /** It holds a hash of the file, so an address never has other contents. */
  url: string;
  /** As it is sent. */
  size: number;
  /**
   * A plain host compresses nothing, so programs come as xz, which is a third smaller than gzip.
   * These are the names and sizes of the files in it, which follow one another.
   */
  parts?: [string, number][];
}

export interface Example {
  /** Of its folder. Its asset is NAME.zip. */
  name: string;
  /** Its main file, within that. */
  book: string;
  title: string;
  description: string;
}

export interface Manifest {
  version: string;
  /** By name. */
  assets: Record<string, Asset>;
  examples: Example[];
  /** What is kept for use offline as the service worker installs. */
  essentials: string[];
  /** What is kept later: the manual, Graphviz and Typst. */
  extras: string[];
}
