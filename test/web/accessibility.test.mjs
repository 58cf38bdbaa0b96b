// axe-core finds nothing in any state of the reader, and a screen reader is told what happens.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, DESKTOP, PHONE } from "./Harness.mjs";
import { FIGHT, open, press, publishText } from "./Pages.mjs";

const book = publishText(
  `~ title "Everything"
~ author "Turnto"
~ description "One of each."
~ use classic
~ use arena
~ use dummy
~ item rope "A rope"
== 1: The Gate
![A dot](dot.svg)

* * *

| Ale   2

Your dice: **red [Lore] yellow [Skull]**
~ give(rope)
* {"green [Lore]\\nIt may help."} -> ford
* [needs gold > 99] red [Skull] -> ford
== ford
~ fight("the troll", 1, 4)
~ let name = ask("Who goes there?", "Nobody")
~ bout(dummy, name, turns: 1)
~ win "Across"
`,
  { files: { "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 1"/>' } },
);

for (const [name, look] of Object.entries({
  "a light desktop": { ...DESKTOP, colorScheme: "light" },
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`every state is accessible on ${name}`, async (t) => {
    const page = await open(t, book, look);
    await assertAccessible(page);
    await press(page, "Lore");
    while ((await page.getByLabel("Who goes there?").count()) === 0) await page.keyboard.type("2");
    await assertAccessible(page);
    await press(page, "Answer");
    await page.getByRole("img", { name: "A board" }).waitFor();
    await assertAccessible(page);
    await press(page, "Wait");
    await page.keyboard.type("i");
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await page.getByRole("heading", { name: "You have won" }).waitFor();
    await assertAccessible(page);
    for (const button of ["Menu", "New game", "Menu"]) await press(page, button);
    await assertAccessible(page);
  });
}

test("what follows a choice is added to a log, and the focus goes to its start", async (t) => {
  const page = await open(t, publishText(FIGHT));
  await press(page, "Wade in");
  const heard = await page.getByRole("log").locator(".turn:last-child").ariaSnapshot();
  assert.match(heard, /You chose: Wade in.*heading "The Ford".*img "Rolled 2d6: \d, \d, making/s);
  assert.equal(await page.locator(".turn:last-child > :first-child:focus").count(), 1);
});
