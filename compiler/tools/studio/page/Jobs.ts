// The compiler's work, which jobs/Jobs.cpp does on the files as they are on the disk.
import type { Setting } from "../../../../runtime/hosts/web/engine/Game";
import type { Range, TextEdit } from "./language/Protocol";
import { backend } from "./Server";

export interface Problem {
  severity: string;
  code?: string;
  message: string;
  details?: string[];
  path: string;
  /** From 1, or 0 in a file that has no lines. */
  line: number;
  section?: string;
  /** The findings that have the same cause. */
  consequences?: Problem[];
}

/** Whole lines, which count from 0, up to but not including `to`. */
export interface LineEdit {
  path: string;
  from: number;
  to: number;
  text: string;
}

/** A book, or a script that no book uses. */
export interface Book {
  path: string;
  title: string;
  description: string;
  /** The tag that its `~ language` line gives, or empty. */
  language: string;
  /** Its own first. */
  files: string[];
}

/** A row of frontend/import/Importer.cpp. */
export interface Importer {
  name: string;
  extension: string;
  /** Empty unless a book is a folder. */
  mainFile: string;
  /** If a book may be a folder with no main file, those of the files that it is made of. */
  partExtensions: string[];
}

export interface Survey {
  books: Book[];
  scripts: string[];
  stages: string[];
  importers: Importer[];
}

export interface Build {
  /** In base 64. */
  bytecode: string;
  /** Paths, by the names that a game gives. */
  pictures: Record<string, string>;
  sections: string[];
  items: string[];
  /** What the order's `settings` come to, but for those that do not fit the book. */
  opening: Setting[];
  refusals: { setting: string; reason: string }[];
}

export interface CatalogueEntry {
  context: string;
  original: string;
  translated: string;
  isFuzzy: boolean;
  /** For a fuzzy entry: the original that was translated. */
  earlierOriginal: string;
  note: string;
  /** Of the translation, from its first quote to its last. */
  range: Range;
}

export interface Catalogue {
  entries: CatalogueEntry[];
  problems: Problem[];
  /** Whether the book has gained, lost or reworded a text since. */
  isOutdated: boolean;
}

export interface WordCount {
  total: number;
  sections: Record<string, number>;
}

export type Outcome = "win" | "lose" | "end" | "error" | "unfinished";

/** As `ffc playtest --json` gives it. */
export interface Playtest {
  runs: number;
  outcomes: Record<Outcome, number>;
  endings: Record<string, number>;
  deaths: Record<string, number>;
  unfinished: Record<string, number>;
  sections: Record<string, number>;
  length: { sections: { min: number; mean: number; max: number } | null };
  choices_never_taken: { file: string; line: number; text: string }[];
  errors: { file: string; line: number; message: string; runs: number }[];
}

export interface Chance {
  lower: number;
  upper: number;
  estimate?: { value: number; low: number; high: number; games: number };
}

interface BookLine {
  file: string;
  line: number;
}

export interface CostlyChoice extends BookLine {
  section: string | null;
  text: string;
  before: number;
  after: number;
  fatal: boolean;
}

export interface Obstacle {
  kind: "variable" | "items" | "once" | "typed-text" | "too-large";
  name?: string;
  values?: number;
  lines: BookLine[];
}

/** As `ffc solve --json` gives it. */
export interface Solution extends Chance {
  exact: boolean;
  reason?: string;
  policy: string;
  counts_any_end: boolean;
  by_stats: Record<string, (Chance & { value: string })[]>;
  route?: (Chance & { section: string | null; choices: string[] })[];
  /** The values that the stats of `by_stats` start with on the route. */
  route_stats?: Record<string, string>;
  several_ends?: boolean;
  by_ending?: (Chance & { section: string | null; outcome: Outcome; random?: Chance })[];
  costly_choices?: CostlyChoice[];
  needs?: { sections: string[]; items: string[] };
  obstacles?: Obstacle[];
}

export interface Tile {
  x: number;
  y: number;
}

export interface ArenaSnapshot {
  fighters: (Tile & { name: string; hp: number; sp: number; stasis: boolean })[];
  bolts: (Tile & { direction: string })[];
  crates: Tile[];
}

export interface Turn extends ArenaSnapshot {
  entrant: number;
  line: number | null;
  words: string;
  /** Empty unless the fighter waited, lost its turn or got nowhere. */
  whyIdle: string;
  /** The script's lines that led to the action. */
  rule: string[];
}

/** As `ffvm arena --json` gives it, with the stage's plan and a commentary. */
export interface Match {
  winner: number | null;
  stage: string;
  entrants: string[];
  plan: { width: number; height: number; blockers: Tile[] };
  bouts: { start: ArenaSnapshot; turns: Turn[]; result: string }[];
}

export interface NewFile {
  path: string;
  text: string;
}

export interface Converted extends NewFile {
  pictures: Record<string, string>;
  /** Of these the text has only the descriptions. */
  missingPictures: string[];
  problems: Problem[];
}

export type Fields = Record<string, string>;

/** What each job takes, and what it gives. */
interface Jobs {
  survey: [object, Survey];
  start: [{ title: string; from: string }, NewFile];
  /**
   * Files and pictures are in base 64, by path. `main` is one of the files, or their folder. Without
   * a `path`, the book gets a free one.
   */
  import: [
    { title: string; main: string; path?: string; files: Record<string, string> },
    Converted,
  ];
  /**
   * The edits that make `use` lines follow a file as it is added, renamed or deleted, and those
   * that make the mentions of a script follow its name.
   */
  relink: [
    { book: string; from?: string; to?: string },
    { edits: LineEdit[]; mentions: (TextEdit & { path: string })[] },
  ];
  form: [
    { book: string; path: string; line: number; form: string; fields: Fields },
    { edits: LineEdit[] },
  ];
  count: [{ book: string }, WordCount];
  /** Where the book expects a picture, and finds no file. */
  missingPictures: [{ book: string }, { paths: string[] }];
  /** A free place for a new picture, which is in base 64. */
  namePicture: [{ book: string; name: string; bytes: string }, { path: string }];
  /** What `ffc translate` would write. */
  translate: [{ book: string; language: string }, NewFile];
  catalogue: [NewFile & { book: string; language: string }, Catalogue];
  /** Each setting is as for `--set`. */
  build: [{ book: string; language: string; settings: string[] }, Build];
  map: [{ book: string }, { svg: string }];
  export: [{ book: string; language: string; otherLanguages: string[] }, { html: string }];
  compile: [{ book: string; language: string }, { bytes: string }];
  print: [{ book: string; language: string; format: string; page: string }, { bytes: string }];
  check: [{ book: string }, { problems: Problem[] }];
  playtest: [{ book: string; runs: number }, Playtest];
  solve: [{ book: string; policy: string }, Solution];
  match: [{ first: string; second: string; stage: string }, Match];
}

/** `Uint8Array.fromBase64` needs a browser of 2025. */
export const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

export class JobError extends Error {
  constructor(
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

export interface Watch {
  /** Aborting ends the job's process or worker. */
  signal?: AbortSignal;
  onProgress?: (words: string, part: number | null) => void;
}

type Line<Result> =
  | { progress: string; part: number | null }
  | { error: string; problems?: Problem[] }
  | { result: Result };

export async function runJob<Kind extends keyof Jobs>(
  kind: Kind,
  order: Jobs[Kind][0],
  { signal, onProgress }: Watch = {},
): Promise<Jobs[Kind][1]> {
  for await (const text of backend.job({ kind, ...order }, signal)) {
    const line = JSON.parse(text) as Line<Jobs[Kind][1]>;
    if ("result" in line) return line.result;
    if ("error" in line) throw new JobError(line.error, line.problems);
    onProgress?.(line.progress, line.part);
  }
  throw new JobError("This stopped early, probably for lack of memory. Your text is not affected.");
}

/** For work of which only the latest is wanted. */
export class Latest {
  private running = new AbortController();

  cancel(): void {
    this.running.abort();
  }

  /** Cancels the earlier work. Work that was cancelled has not failed. */
  async run(
    work: (signal: AbortSignal) => Promise<void>,
    onFailure: (error: unknown) => void,
  ): Promise<void> {
    this.cancel();
    const { signal } = (this.running = new AbortController());
    await work(signal).catch((error: unknown) => {
      if (!signal.aborted) onFailure(error);
    });
  }
}
