// What a WebAssembly host lends to the operations, where a native one starts processes.

/** Gives the bytes of a file that `assets.cjs` wrote. */
export type AssetReader = (name: string) => Promise<Uint8Array>;

/** Turns DOT into SVG. */
export type GraphLayout = (dot: string) => string;

/** Gives a PDF. `files` has every file by its path from one folder, and `main` is among them. */
export type Typesetter = (files: Map<string, Uint8Array>, main: string) => Uint8Array;

/** Each is loaded only for a job that needs it. Each throws an Error whose message is whole. */
export interface Tools {
  layOutGraph?: GraphLayout;
  typeset?: Typesetter;
}

/** C++ cannot catch what a script throws, so SystemHost.cpp is given this instead. */
export type Outcome = { result: string | Uint8Array } | { error: string };

export function outcomeOf(use: () => string | Uint8Array): Outcome {
  try {
    return { result: use() };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
