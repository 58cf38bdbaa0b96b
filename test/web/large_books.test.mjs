// A large book's prose stays packed in blocks until the game reads it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import * as pages from "./Pages.mjs";
import { latestProse, open, press, publishText, reload } from "./Pages.mjs";

/** With letters of two to four bytes. Some paragraphs share a block, and one spans several. */
const PARAGRAPHS = [5000, 300, 20_000, 1, 3000, 3000].map((words, room) =>
  Array.from({ length: words }, (_, word) => `é${room}雨${word}🎲`).join(" "),
);
const ROOMS = PARAGRAPHS.map(
  (prose, room) => `== room${room}\n${prose}\n* On -> room${room + 1}\n`,
);
const SOURCE = `${ROOMS.join("")}== room${ROOMS.length}\n~ end\n`;

test("every paragraph reads whole, also after a reload", async (t) => {
  const page = await open(t, publishText(SOURCE));
  for (const prose of PARAGRAPHS) {
    assert.deepEqual(await latestProse(page), [prose]);
    await reload(page);
    assert.deepEqual(await latestProse(page), [prose]);
    await press(page, "On");
  }
});

test("a damaged block is reported as the game nears it, and the game is kept", async (t) => {
  // A save reads the book's first sections, and those that its own lead to, for their fingerprints.
  const steps = Array.from({ length: 12 }, (_, step) => `== ${step + 1}\n* On -> ${step + 2}\n`);
  const book = publishText(`${steps.join("")}== 13\nThe last step.\n* On -> room0\n${SOURCE}`);
  const whole = readFileSync(book.html, "utf8");
  const inThirdBlock = /(id="strings"[^>]*>(?:<!--[^>]*>){2}<!--.{1000}).{4}/;
  writeFileSync(book.html, whole.replace(inThirdBlock, "$1AAAA"));
  const page = await pages.browser.newPage();
  page.setDefaultTimeout(120_000);
  t.after(() => page.close());
  await page.goto(book.url);
  await page.getByRole("button", { name: "On" }).waitFor();
  await page.keyboard.type("1".repeat(13));
  assert.deepEqual(await latestProse(page), [PARAGRAPHS[0]]);
  await press(page, "On");
  assert.match(await page.getByRole("alert").textContent(), /The file may be damaged/);

  writeFileSync(book.html, whole);
  await reload(page);
  assert.deepEqual(await latestProse(page), [PARAGRAPHS[0]]);
});
