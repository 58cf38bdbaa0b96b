// What a reader does with an exported page, in each browser engine and in the oldest Firefox.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  ARENA_BOOK,
  FIGHT,
  FLAGSHIP,
  nativeEvents,
  proseOf,
  publish,
  publishText,
} from "./Books.mjs";
import { ENGINES, inEveryBrowser } from "./Browsers.mjs";
import { run } from "./Harness.mjs";

const inOldAndNew = (title, scenario) =>
  inEveryBrowser(title, scenario, [...ENGINES, "firefox-100"]);

const flagship = publish(FLAGSHIP);
const arena = publish(ARENA_BOOK);
const ford = publishText(FIGHT);
const riddle = publishText(`~ title "The Riddle"
~ var answer = 0
== door
~ answer = ask_number("How many?", 1, 99)
You say {answer}.
~ win
`);

async function open(page, book) {
  await page.goto(`${book.url}#seed=1`);
  await page.waitFor(".prompt button");
}

async function choose(page, key) {
  const moves = await page.evaluate(() => window.turnto.moves());
  await page.press(key);
  await page.until((before) => window.turnto.moves() !== before, moves);
}

/** Takes the first open choice each time, or the least number. Gives the answers and the events. */
function playInPage(turns) {
  const { turnto: game } = window;
  const [answers, events] = [[], []];
  game.start({ seed: 7n });
  for (;;) {
    const event = game.next();
    events.push(event);
    const isPause = event.event === "menu" || event.event === "ask";
    if (event.event === "end" || (isPause && answers.length === turns)) break;
    if (event.event === "menu") {
      const index = event.choices.findIndex((choice) => choice.enabled);
      game.choose(index);
      answers.push(index + 1);
    } else if (event.event === "ask") {
      answers.push(event.default ?? event.min);
      if ("default" in event) game.answerText(event.default);
      else game.answerNumber(event.min);
    }
  }
  return JSON.stringify({ answers, events });
}

inOldAndNew("a seeded game is the one that ffvm plays", async (page) => {
  for (const book of [flagship, arena]) {
    await open(page, book);
    const { answers, events } = JSON.parse(await page.evaluate(playInPage, 40));
    assert.ok(answers.length > 5);
    assert.deepEqual(proseOf(events), proseOf(nativeEvents(book, ["--seed", "7"], answers)));
  }
});

inOldAndNew("a game is played, undone, kept, and taken to ffvm and back", async (page) => {
  await open(page, ford);
  await page.click(".choice", "Wade in");
  await page.waitFor(".heading", "The Ford");
  await choose(page, "1");
  await page.waitFor(".turn:last-child .die");
  await choose(page, "u");
  const story = await page.texts(".turn:last-child .prose");

  await page.reload();
  await page.waitFor(".choice");
  assert.deepEqual(await page.texts(".turn:last-child .prose"), story);

  await page.click("button", "Menu");
  const save = join(ford.folder, `${page.browserName}.save.json`);
  writeFileSync(save, await page.download(() => page.click("dialog button", "Export save")));
  assert.match(run("ffvm", [ford.ffb, "--load", save]), /the troll/i);

  await page.click("dialog button", "New game");
  await page.waitFor(".choice", "Wade in");
  await page.click("button", "Menu");
  await page.upload("input[type=file]", save);
  await page.until((text) => window.turnto.save() === text, readFileSync(save, "utf8"));
});

inOldAndNew("a question is answered from the keyboard", async (page) => {
  await open(page, riddle);
  await page.click(".prompt input");
  await page.type("42\n");
  await page.waitFor(".prose", "You say 42.");
  await page.waitFor(".ending", "You have won");
});

inOldAndNew("the page follows its width and the reader's colours", async (page) => {
  const paper = () => getComputedStyle(document.querySelector(".turnto")).backgroundColor;
  const overflow = () => document.documentElement.scrollWidth - innerWidth;
  await open(page, ford);
  await page.waitFor(".panel", "STAMINA");
  await page.resize(500, 800);
  await page.click(".glance");
  await page.waitFor("dialog", "STAMINA");
  assert.ok((await page.evaluate(overflow)) <= 0);
  await page.press("Escape");
  await page.resize(1280, 800);

  await page.click("button", "Menu");
  await page.click(".options label", "Dark");
  assert.equal(await page.evaluate(paper), "rgb(26, 24, 22)");
  await page.click(".options label", "Light");
  assert.equal(await page.evaluate(paper), "rgb(248, 243, 232)");
});

inOldAndNew("a page whose book is cut short says so", async (page) => {
  const book = publishText(FIGHT);
  const whole = readFileSync(book.html, "utf8");
  writeFileSync(book.html, whole.replace(/(id="head".*?<!--.*?)[^-]{8}-->/s, "$1-->"));
  await page.goto(book.url);
  await page.waitFor("#waiting[role=alert]");
});
