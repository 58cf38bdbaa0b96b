// A second tap or a held key answers nothing that the reader has not seen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./Harness.mjs";
import { choices, open, publishText, texts } from "./Pages.mjs";

const book = publishText(`== ledge
* Wait -> ledge
* Sign the book
    ~ let name = ask("Name?", "Nobody")
    -> ledge
* Jump
    ~ lose
`);
const moves = (page) => page.evaluate(() => window.turnto.moves());

/** Unlike a locator's `tap`, this does not wait until the button takes taps. */
async function tap(page, name) {
  const { x, y, width, height } = await page.getByRole("button", { name }).first().boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

test("a tap that follows another at once presses nothing", async (t) => {
  const page = await open(t, book, PHONE);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await tap(page, "Jump");
  for (const name of ["Play again", "Take back the last choice"]) await tap(page, name);
  assert.deepEqual(await texts(page, ".ending h2"), ["You have lost"]);

  await page.clock.runFor(1000);
  await tap(page, "Menu");
  await page.touchscreen.tap(2, 2);
  await tap(page, "New game");
  assert.equal(await moves(page), 1);
  await page.clock.runFor(1000);
  await tap(page, "New game");
  await tap(page, "Wait");
  assert.deepEqual([await moves(page), (await choices(page)).length], [0, 3]);
  await page.clock.runFor(1000);
  await tap(page, "Sign the book");
  assert.equal(await moves(page), 1);
});

test("a double or triple click makes one choice", async (t) => {
  const page = await open(t, book);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  for (const clickCount of [1, 2, 3]) {
    const { x, y } = await page.getByRole("button", { name: "Wait" }).boundingBox();
    await page.mouse.move(x + 9, y + 9);
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }
  assert.equal(await moves(page), 1);
});

test("a held key acts once", async (t) => {
  const page = await open(t, book);
  const hold = async (key) => {
    for (let times = 0; times < 4; ++times) await page.keyboard.down(key);
    await page.keyboard.up(key);
  };
  await hold("2");
  assert.equal(await page.getByLabel("Name?").inputValue(), "");
  await page.getByRole("button", { name: "Menu" }).focus();
  await hold("Enter");
  assert.ok(await page.getByRole("dialog", { name: "Menu" }).isVisible());
});
