// The calls that StudioSite.cpp answers. The page's own address holds the token.
import { Signal } from "./Signal";

/** A hash of a file, or null if there is no such file. */
export type Version = string | null;

export interface Content {
  version: Version;
  text: string;
  isUtf8: boolean;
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
  save: [{ path: string; base: Version; text: string }, { version: Version }];
  rename: [{ from: string; to: string }, object];
  /** Keeps a copy of `text`, or else of the file. */
  setAside: [{ path: string; text?: string }, { copy: string; version: Version }];
  remove: [{ path: string }, { copy: string }];
  restore: [{ copy: string; path: string }, object];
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

export const TAB = crypto.randomUUID();

/** Says after each request whether the studio answered. */
export const contact = new Signal<boolean>();

export async function post(name: string, order: object, init?: RequestInit): Promise<Response> {
  const request = { method: "POST", body: JSON.stringify(order), ...init };
  const response = await fetch(name, request).catch(() => init?.signal?.throwIfAborted());
  // A studio that refuses the token is a later one on the same port.
  const isReached = response !== undefined && response.status !== 403;
  contact.send(isReached);
  if (!isReached) throw new Unreachable();
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function call<Name extends keyof Calls>(
  name: Name,
  order: Calls[Name][0],
  init?: RequestInit,
): Promise<Calls[Name][1]> {
  const response = await post(name, order, init);
  const answer = (await response.json()) as Calls[Name][1] | { error: string };
  if ("error" in answer) throw new Error(answer.error);
  return answer;
}
