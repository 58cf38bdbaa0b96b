// A game outlasts a reload, a new edition and a second tab, and passes to ffvm and back.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newProfile, root } from "./Harness.mjs";
import * as pages from "./Pages.mjs";
import { choices, latestProse, open, press, publishText, reload, texts } from "./Pages.mjs";

const fight = publishText(pages.FIGHT);
const moves = (page) => page.evaluate(() => window.turnto.moves());
const notices = async (page) => (await texts(page, ".notices .notice")).join("");

/** What ffvm tells after the last of these answers. */
function proseAfter(answers) {
  const told = (given) => pages.proseOf(pages.nativeEvents(fight, ["--seed", "1"], given));
  return told(answers).slice(told(answers.slice(0, -1)).length);
}

async function importSave(page, file) {
  if (!(await page.locator("dialog[open]").isVisible())) await press(page, "Menu");
  const picking = page.waitForEvent("filechooser");
  await press(page, "Import save");
  await (await picking).setFiles(file);
}

async function download(page, name) {
  const downloading = page.waitForEvent("download");
  await page.locator("dialog[open]").getByRole("button", { name }).click();
  return downloading;
}

test("a reload in the middle of a fight shows the fight so far, and keeps its dice", async (t) => {
  const page = await open(t, fight);
  await page.keyboard.type("1212");
  const shown = ".turn:not(.opening) :is(.heading, .prose, .gauge), .choice, .panel .score";
  const before = await texts(page, shown);
  await reload(page);
  assert.deepEqual(await texts(page, shown), before);
  await page.keyboard.type("2");
  assert.deepEqual(await latestProse(page), proseAfter([1, 2, 1, 2, 2]));

  await page.keyboard.type("uuuuu");
  assert.deepEqual(await choices(page), ["Wade in"]);
  assert.deepEqual(await latestProse(page), ["A troll sits in the water."]);
  await reload(page);
  assert.equal(await moves(page), 0);
});

test("ffvm goes on from the page's save", async (t) => {
  const page = await open(t, fight);
  await page.keyboard.type("121");
  await press(page, "Menu");
  const file = await download(page, "Export save");
  assert.equal(file.suggestedFilename(), "The Ford.save.json");
  const resumed = pages.nativeEvents(fight, ["--load", await file.path()], [2, 2]);
  const unbroken = pages.nativeEvents(fight, ["--seed", "1"], [1, 2, 1, 2, 2]);
  assert.deepEqual(resumed.slice(1), unbroken.slice(1 - resumed.length));
});

test("the page goes on from ffvm's save, and keeps the game that it had", async (t) => {
  const file = join(fight.folder, "native.json");
  pages.nativeEvents(fight, ["--seed", "1", "--save", file], [1, 2, 1]);
  const page = await open(t, fight, { seed: 2 });
  await page.keyboard.type("1");
  await importSave(page, file);
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await reload(page);
  await page.keyboard.type("2");
  assert.deepEqual(await latestProse(page), proseAfter([1, 2, 1, 2]));
  await press(page, "Menu");
  await press(page, "Resume the game of");
  assert.equal(await moves(page), 1);
});

test("a file that is no save of this book is refused, and the game goes on", async (t) => {
  const other = publishText('~ title "Other"\n== hall\n* Go\n    ~ end\n');
  const [foreign, cut] = ["foreign.json", "cut.json"].map((name) => join(other.folder, name));
  pages.nativeEvents(other, ["--save", foreign], []);
  writeFileSync(cut, readFileSync(foreign).subarray(0, -20));
  const page = await open(t, fight);
  await page.keyboard.type("12");
  for (const [file, message] of [
    [foreign, "foreign.json was saved from another book."],
    [cut, "cut.json is damaged or cut short."],
    [other.ffb, "book.ffb is not a saved game."],
  ]) {
    await importSave(page, file);
    await page.getByRole("alert").getByText(message).waitFor();
  }
  assert.equal(await moves(page), 2);
});

/** Its id makes it one book, though an edit changes most of its few words. */
const edition = (words, room) => `~ id "rooms"
== hall
* Go in -> ${room}
== ${room}
${words}
* Sit
    ~ win
`;

test("a new edition goes on without a word where it can", async (t) => {
  const book = publishText(edition("It is drak.", "cellar"));
  const page = await open(t, book);
  await press(page, "Go in");
  publishText(edition("It is dark.", "cellar"), book);
  await reload(page);
  assert.deepEqual(await latestProse(page), ["It is dark."]);
  assert.equal(await notices(page), "");
});

test("an edition that changes the game says how, and keeps the original", async (t) => {
  const book = publishText(edition("It is dark.", "cellar"));
  const page = await open(t, book);
  await press(page, "Go in");
  const original = await page.evaluate(() => window.turnto.save());
  publishText(edition("It is bright.", "attic").replace("Go in", "Climb"), book);
  await reload(page);
  assert.match(await notices(page), /^The book has changed.*saved.+The original is kept/);
  assert.equal((await notices(page)).match(/has changed/g).length, 1);
  assert.equal(await page.locator(".notice").count(), 1);
  await reload(page);
  assert.equal(await notices(page), "");
  await page.keyboard.type("1");
  await press(page, "Menu");
  assert.match((await texts(page, ".slots li"))[1], /another edition/);
  const kept = await download(page, "Export the game of");
  assert.equal(readFileSync(await kept.path(), "utf8"), original);
});

test("two tabs each keep their own game", async (t) => {
  const first = await open(t, fight);
  await first.keyboard.type("1");
  const second = await pages.openTab(first.context(), fight);
  assert.equal(await moves(second), 1);
  await first.keyboard.type("22");
  await second.waitForFunction(() => Object.values(localStorage).join().includes('"moves":3'));
  await second.keyboard.type("1");
  for (const page of [first, second]) await reload(page);
  assert.deepEqual([await moves(first), await moves(second)], [3, 2]);
});

test("a new game leaves the old one among the saved games, until it is deleted", async (t) => {
  const page = await open(t, fight);
  await page.keyboard.type("12");
  for (let times = 0; times < 2; ++times) {
    await press(page, "Menu");
    await press(page, "New game");
  }
  assert.deepEqual(await choices(page), ["Wade in"]);
  await press(page, "Menu");
  const [current, old, ...others] = await texts(page, ".slots li");
  assert.match(current, /^The Bank.*0 movesPlaying$/);
  assert.match(old, /^The Ford.*2 moves/);
  assert.deepEqual(others, []);
  await press(page, "Delete the game of");
  assert.equal(await page.evaluate(() => localStorage.length), 1);
  await reload(page);
  await press(page, "Menu");
  await press(page, "Restore the game of");
  await press(page, "Resume the game of");
  await reload(page);
  assert.equal(await moves(page), 2);
});

test("playing again keeps the finished game, which can still be taken back", async (t) => {
  const page = await open(t, publishText(edition("It is dark.", "cellar")));
  await page.keyboard.type("11");
  for (const name of ["Play again", "Menu", "Resume the game of", "Undo"]) await press(page, name);
  assert.deepEqual(await choices(page), ["Sit"]);
});

test("a resumed game is the one that the next visit opens", async (t) => {
  const page = await open(t, fight);
  await page.keyboard.type("12");
  for (const name of ["Menu", "New game"]) await press(page, name);
  await page.keyboard.type("1");
  for (const name of ["Menu", "Resume the game of"]) await press(page, name);
  await reload(page);
  assert.equal(await moves(page), 2);
  assert.equal(await moves(await pages.openTab(page.context(), fight)), 2);
});

test("an import leaves no empty game in the list", async (t) => {
  const file = join(fight.folder, "imported.json");
  pages.nativeEvents(fight, ["--seed", "1", "--save", file], [1, 2]);
  const page = await open(t, fight);
  await importSave(page, file);
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await press(page, "Menu");
  assert.match((await texts(page, ".slots li")).join("|"), /^[^|]*2 movesPlaying$/);
});

test("a named save stays as it was, however often play goes on from it", async (t) => {
  const page = await open(t, fight);
  await page.keyboard.type("1");
  await press(page, "Menu");
  await page.getByLabel("Name this save").fill("Перед боем");
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  for (let times = 0; times < 2; ++times) {
    await reload(page);
    await page.keyboard.type("22");
    assert.equal(await moves(page), 3);
    for (const name of ["Menu", "Resume Перед боем"]) await press(page, name);
    assert.equal(await moves(page), 1);
  }
});

test("a damaged autosave is reported and left alone", async (t) => {
  const page = await open(t, fight);
  await page.evaluate(() => localStorage.setItem(localStorage.key(0), "null"));
  await reload(page);
  assert.match(await notices(page), /^Your saved game is not a saved game\./);
  await page.keyboard.type("1");
  assert.ok(await page.evaluate(() => Object.values(localStorage).includes("null")));
});

test("with storage full, the page says so, plays on, and keeps the last save", async (t) => {
  const page = await open(t, fight);
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("ballast", (localStorage.ballast ?? "") + "x".repeat(size));
      } catch {
        // Half as much may fit.
      }
    }
  });
  await page.keyboard.type("1");
  assert.match(await notices(page), /storage is full or turned off/);
  await page.keyboard.type("2");
  assert.equal(await moves(page), 2);
  assert.match(await notices(page), /storage is full or turned off/);
  await reload(page);
  assert.deepEqual([await choices(page), await notices(page)], [["Wade in"], ""]);

  await page.keyboard.type("1");
  await page.evaluate(() => localStorage.removeItem("ballast"));
  await page.keyboard.type("2");
  assert.equal(await notices(page), "");
});

test("with storage off, the page says so, plays on, and still exports", async (t) => {
  const profile = await newProfile(t, pages.browser, fight.url);
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  const page = await pages.openTab(profile, fight);
  assert.match(await notices(page), /storage is full or turned off/);
  await page.keyboard.type("12");
  for (const name of ["Menu", "New game", "Menu", "Resume the game of"]) await press(page, name);
  assert.equal(await moves(page), 2);
  assert.match(await notices(page), /storage is full or turned off/);
  await press(page, "Menu");
  assert.match(await page.getByRole("alert").textContent(), /cannot keep your game/);
  const file = await (await download(page, "Export save")).path();
  const resumed = pages.nativeEvents(fight, ["--load", file], []);
  assert.deepEqual(pages.proseOf(resumed), await latestProse(page));
});

const source = (twin) =>
  readFileSync(join(root, "test/lit/saves/Inputs/twins", twin, "book.ff"), "utf8");

test("two books with no id keep their games apart at one address", async (t) => {
  const cave = publishText(source("a"));
  const page = await open(t, cave);
  await page.keyboard.type("1");

  publishText(source("b"), cave);
  await reload(page);
  assert.deepEqual(await latestProse(page), ["You are aboard a ship."]);
  assert.equal(await notices(page), "");
  await page.keyboard.type("22");

  publishText(source("a").replace("a cave", "a wet cave"), cave);
  await reload(page);
  assert.deepEqual(await latestProse(page), ["Deep in the cave."]);
  assert.equal(await moves(page), 1);
});

test("a deleted game is offered only to its own book", async (t) => {
  const cave = publishText(source("a"));
  const page = await open(t, cave);
  for (const name of ["Go on", "Menu", "New game", "Menu", "Delete the game of"])
    await press(page, name);
  publishText(source("b"), cave);
  await reload(page);
  await press(page, "Menu");
  assert.match((await texts(page, ".slots li")).join("|"), /^The Spaceship[^|]*$/);
});

test("a game that the first release stored in the browser goes on", async (t) => {
  const inputs = join(root, "test/lit/compatibility/Inputs");
  const save = readFileSync(join(inputs, "save1.json"), "utf8");
  const page = await open(t, pages.publish(join(inputs, "format1.ff")));
  const stored = { time: 1, place: "The Weir", moves: 6, edition: "1", save };
  await page.evaluate((game) => {
    localStorage.clear();
    localStorage.setItem("turnto/the-lock/1", JSON.stringify(game));
  }, stored);
  await reload(page);
  assert.equal(await moves(page), 6);
  assert.deepEqual(await choices(page), ["Test your Luck to strike harder", "Let the blow stand"]);
});
