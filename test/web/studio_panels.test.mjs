// The panels beside the text: play, the map, the analyses and the arena.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, DESKTOP, launchBrowser } from "./Harness.mjs";
import { CAVE, eventually, openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const DARK = { ...DESKTOP, colorScheme: "dark" };

test("a game carries on through an edit, starts anywhere, and shows its variables", async (t) => {
  const { page, button, goTo, sees } = await openStudio(t, browser, { "book.ff": CAVE }, DARK);
  const game = page.getByRole("region", { name: "The game" });
  const torches = page.getByRole("row", { name: "torches" }).getByRole("cell");
  await page.getByText("Variables", { exact: true }).click();
  for (const choice of ["Go in", "Go back", "Go in"])
    await game.getByRole("button", { name: choice }).click();
  assert.equal(await torches.textContent(), "0");

  await goTo("Water drips.");
  await page.keyboard.insertText(" {");
  await sees("the last version that had no mistakes");
  await page.keyboard.insertText("torches} left.");
  await game.getByText("Water drips. 0 left.").waitFor();
  await assertAccessible(page);

  await button("From the cursor").click();
  await eventually(async () => assert.equal(await torches.textContent(), "1"));
  assert.equal(await game.getByText("It is dark inside.").count(), 0);
  await button("From the start").click();
  await game.getByText("It is dark inside.").waitFor();
});

test("the map follows the text, and leads to a section in any file", async (t) => {
  const files = {
    "book.ff": `~ use "part.ff"\n${CAVE.replace("Go on -> lake", "Go on -> озеро")}`,
    "part.ff": "== озеро\n-> lake\n",
  };
  const { page, tab, goTo } = await openStudio(t, browser, files);
  const place = (name) => page.getByRole("group", { name: "Map" }).getByRole("button", { name });
  await tab("Map");
  await goTo("Go back");
  await page.keyboard.insertText("\n* Climb -> ledge");
  await place("ledge").waitFor();
  await assertAccessible(page);

  await place("озеро").click();
  await page.getByLabel("Text of part.ff").waitFor();
  await place("hall").press("Enter");
  await page.locator(".sections .current", { hasText: "hall" }).waitFor();
});

test("the three analyses give charts, and colour the map", async (t) => {
  const book = `~ stat NERVE = 1d2
== gate
* Leap
    ~ if 1d4 <= NERVE
        -> garden
    ~ lose
* [if NERVE > 5] Fly -> garden
== garden
~ win
`;
  const { page, tab, button, sees } = await openStudio(t, browser, { "book.ff": book }, DARK);
  await tab("Analyse");
  await button("Run the deep check").click();
  await page.getByRole("region", { name: "Deep check" }).getByText("book.ff:7").waitFor();
  await button("Run the playtest").click();
  await page.getByRole("table", { name: "Where games are lost" }).getByText("gate").waitFor();
  await button("Run the solver").click();
  await sees("37.5% chance of winning");
  const byNerve = page.getByRole("table", { name: "By starting NERVE" }).getByRole("row");
  assert.deepEqual(await byNerve.allTextContents(), ["125%", "250%"]);
  await assertAccessible(page);

  await button("Visits on the map").click();
  await button(/^gate.* 100%$/).waitFor();
  await page.getByLabel("Colour by").selectOption("Findings");
  await button(/^gate.* 1 finding$/).waitFor();
});

test("the deep check lists a cause once, with its consequences beneath", async (t) => {
  const book = `~ var gold = 0
== gate
~ gold += 1d2
* [if gold > 5] Pay -> garden
* Leave
    ~ win
== garden
-> maze
== maze
~ lose
`;
  const { page, tab, button, sees } = await openStudio(t, browser, { "book.ff": book });
  await tab("Analyse");
  await button("Run the deep check").click();
  const report = page.getByRole("region", { name: "Deep check" });
  await sees("1 finding");
  assert.equal(await report.getByText("book.ff:9").isVisible(), false);
  await report.getByText("2 consequences").click();
  await report.getByText("book.ff:9").waitFor();
  await assertAccessible(page);
});

test("an analysis shows progress, can be cancelled, and takes nothing with it if it dies", async (t) => {
  const slow = "== a\n~ for i in 1..5000\n    ~ if 1d1000000 == i\n        ~ lose\n~ win\n";
  const { folder, studio, page, tab, button, goTo, sees } = await openStudio(t, browser, {
    "book.ff": slow,
  });
  await tab("Analyse");
  await page.getByLabel("Number of games").selectOption("100000000");
  await button("Run the playtest").click();
  await sees("of 100,000,000 games");
  await goTo("~ win");
  await page.keyboard.insertText(' "Done"');
  await eventually(() => folder.read("book.ff").includes("Done"));
  await button("Cancel the playtest").click();
  await sees("Cancelled.");
  await eventually(() => studio.jobs().length === 0);

  await button("Run the playtest").click();
  await sees("of 100,000,000 games");
  // This is how the system ends a process when memory runs out.
  await eventually(() => studio.jobs().length === 1);
  process.kill(studio.jobs()[0], "SIGKILL");
  await sees("probably for lack of memory");
  await goTo("~ win");
  await page.keyboard.insertText(" // Still here.");
  await eventually(() => folder.read("book.ff").includes("Still here."));
});

test("two scripts fight, and fight again after an edit", async (t) => {
  const script =
    "MENU\n  CHARACTER\n    NAME IS GOAT\n      SELECT\nDEFAULT\n  DEFAULT\n    DEFAULT\n      WAIT\n";
  const { page, text, button, goTo, sees } = await openStudio(t, browser, {
    "idler.fight": script,
  });
  await sees(/wins the match|The match is drawn/);
  await button("One turn on").click();
  await sees("A idler: WAIT");
  assert.equal((await text.locator(".acting-line").textContent()).trim(), "WAIT");
  await assertAccessible(page);

  await goTo("WAIT");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText("MOVE LEFT");
  await sees("Bout 1, at the start");
  await button("One turn on").click();
  await sees("A idler: MOVE LEFT");
  await button("Watch").click();
  await sees(/Bout \d, turn ([3-9]|\d\d)/);
});
