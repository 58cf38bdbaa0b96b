// Making a book's page, and what `ffvm` says that it should show.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, run, scratchFolder } from "./Harness.mjs";

export const FLAGSHIP = join(root, "examples/short-weight/book.ff");
export const DICE_GAME = join(root, "examples/out-of-season/book.ff");
export const ARENA_BOOK = join(root, "examples/toll-ring/book.ff");
export const DUEL = join(root, "examples/duel.ff");
export const IMPORTED = join(root, "test/lit/json/Inputs/every-mechanic.json");

export const FIGHT = `~ title "The Ford"
~ use classic
== bank: The Bank
A troll sits in the water.
* Wade in -> ford
== ford: The Ford
~ fight("the troll", 9, 20)
~ win "Across"
`;

const scratch = scratchFolder();

/** Compiles a source both for the browser and for `ffvm`. */
export function publish(source, folder = mkdtempSync(join(scratch, "book-"))) {
  const [html, ffb] = ["book.html", "book.ffb"].map((name) => join(folder, name));
  run("ffc", ["export", source, "--to", "html", "-o", html]);
  run("ffc", [source, "-o", ffb]);
  return { folder, html, ffb, url: pathToFileURL(html).href };
}

/** With the folder of an earlier book, this is a new edition of it. */
export function publishText(text, { files = {}, folder } = {}) {
  folder ??= mkdtempSync(join(scratch, "book-"));
  for (const [name, bytes] of Object.entries({ ...files, "book.ff": text }))
    writeFileSync(join(folder, name), bytes);
  return publish(join(folder, "book.ff"), folder);
}

/** The events of `ffvm --json`, without the last if that is only the input running out. */
export function nativeEvents(book, flags, answers) {
  const input = answers.map((answer) => `${answer}\n`).join("");
  const lines = run("ffvm", [book.ffb, "--json", ...flags], input)
    .trimEnd()
    .split("\n");
  return lines.map((line) => JSON.parse(line)).filter((event) => event.outcome !== "quit");
}

/** The prose of events, as the page's paragraphs should hold it. */
export function proseOf(events) {
  return events.filter((each) => each.event === "text" && !each.layout).map((each) => each.text);
}
