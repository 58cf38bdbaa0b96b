// What the page asks of the compiler and the files, whichever back end has them.
import { Signal } from "./Signal";

/** A hash of a file, or null if there is no such file. */
export type Version = string | null;

export interface Content {
  version: Version;
  text: string;
  isUtf8: boolean;
}

export interface Save {
  path: string;
  /** The version of the file that the text was made from. */
  base: Version;
  text: string;
}

export interface Saved {
  /** One for each save. */
  versions: Version[];
  /** Where a removed file is kept. */
  copy?: string;
}

export interface Look {
  root: string;
  /** The one that `ffc studio` was given. */
  book: string | null;
  /** By path, for each source file. A stamp changes whenever its file does. */
  stamps: Record<string, string>;
}

/** What each call takes, and what it gives. */
interface Calls {
  look: [object, Look];
  /** The stamps of other files, such as pictures. */
  stamp: [{ paths: string[] }, Pick<Look, "stamps">];
  read: [{ path: string }, Content];
  /** Gives no version, and writes nothing, if the file is no longer `base`. */
  save: [Save, { version: Version }];
  /** Keeps a copy of `text`, or else of the file. */
  setAside: [{ path: string; text?: string }, { copy: string; version: Version }];
  /** Takes base 64, and never replaces a different file. */
  addPicture: [{ path: string; bytes: string }, object];
  /** These four do all that they are asked, or refuse and do nothing. */
  saveAll: [{ saves: Save[] }, Saved];
  rename: [{ from: string; to: string; saves: Save[] }, Saved];
  remove: [{ path: string; saves: Save[] }, Saved];
  restore: [{ copy: string; path: string; saves: Save[] }, Saved];
  /** Gives no messages if the tab's language server is gone. */
  language: [
    { tab: string; isFirst: boolean; wantsProblems: boolean; messages: string[] },
    { messages: string[] | null },
  ];
}

export class Unreachable extends Error {
  constructor() {
    super("The studio is not running. Start ffc studio again.");
  }
}

/** `ffc studio` over HTTP, or the same C++ as WebAssembly on the site. */
export interface Backend {
  /** What else can change a file, as a message would begin. */
  readonly otherWriter: "Another program" | "Another tab";
  /** Gives the answer, which may be `{ error }`. With `keepalive`, the tab is closing. */
  call(name: string, order: object, init?: RequestInit): Promise<unknown>;
  /** The lines of JSON that a job prints. Aborting ends the job. */
  job(order: object, signal?: AbortSignal): AsyncIterable<string>;
  /** An address for an `<img>`, which differs for each stamp of the file. */
  pictureUrl(path: string, stamp: string): Promise<string>;
  /** The VM of the Play panel. */
  player(): Promise<WebAssembly.Module>;
  /** Where a new book of this title goes: a folder with its last `/`, or empty. */
  folderForBook(title: string): Promise<string>;
}

export let backend: Backend;

export function connect(chosen: Backend): void {
  backend = chosen;
}

/** `crypto.randomUUID` is missing where the site is served without HTTPS. */
export const TAB = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Says after each request whether the studio answered. */
export const contact = new Signal<boolean>();

export async function call<Name extends keyof Calls>(
  name: Name,
  order: Calls[Name][0],
  init?: RequestInit,
): Promise<Calls[Name][1]> {
  const answer = (await backend.call(name, order, init)) as Calls[Name][1] | { error: string };
  if ("error" in answer) throw new Error(answer.error);
  return answer;
}
