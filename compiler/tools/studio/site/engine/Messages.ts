// What the page and an engine's worker say to each other.
import type { Changes } from "../storage/Store";

/** The first message. */
export interface Setup {
  module: WebAssembly.Module;
  /** Of Emscripten's script for the module. */
  loaderUrl: string;
  root: string;
}

/** Graphviz or Typst, downloaded. */
export type Tool =
  | { name: "graphviz"; scriptUrl: string }
  | { name: "typst"; scriptUrl: string; assets: Record<string, Blob>; fonts: string[] };

export type Task =
  | { kind: "call"; name: string; body: string }
  | { kind: "picture"; path: string }
  | { kind: "job"; order: string; tool?: Tool };

/** What each kind of task gives. That of a job is its last line. */
export interface Results {
  call: string;
  picture: File | undefined;
  job: string;
}

export interface Request {
  /** What has changed in the folder since the last request. Null is for a file that has gone. */
  updates: Map<string, Blob | null>;
  task: Task;
}

/** After a `crash` the engine is of no more use. */
export type Reply =
  { progress: string } | { result: Results[keyof Results]; changes: Changes } | { crash: string };
