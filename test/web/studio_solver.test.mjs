// What the solver's panel says beside the chance of winning.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, launchBrowser } from "./Harness.mjs";
import { eventually, openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

async function solve(t, book) {
  const studio = await openStudio(t, browser, { "book.ff": book });
  await studio.tab("Analyse");
  await studio.button("Run the solver").click();
  const rowsOf = (name) => studio.page.getByRole("table", { name }).getByRole("row");
  const part = (name) => studio.page.getByRole("group", { name });
  return { ...studio, rowsOf, part };
}

test("it shows the endings, the costly and the fatal choices, and what a win needs", async (t) => {
  const book = `~ item lamp
== shed
* Take the lamp
    ~ give(lamp)
    -> ford
* Leave it -> ford
== ford
* Wade
    ~ if 1d4 == 1
        ~ lose
    -> cave
* Swim
    ~ if 1d2 == 1
        ~ lose
    -> cave
== cave
~ if has(lamp)
    ~ win
~ lose
`;
  const { page, sees, rowsOf, part } = await solve(t, book);
  const cursorLine = () =>
    page.evaluate(() => getSelection().focusNode.parentElement.closest(".cm-line")?.textContent);
  await sees("75% chance of winning");
  assert.deepEqual(await rowsOf("How games end").allTextContents(), ["cavewon75%", "fordlost25%"]);
  assert.match(await part("The choices that cost").textContent(), /Swim.*about 75% to 50%/);
  assert.match(await part("Every win needs").textContent(), /lamp.*shed, ford, cave/);
  await assertAccessible(page);
  await part("Choices after which")
    .getByRole("button", { name: /Leave it/ })
    .click();
  await eventually(async () => assert.equal(await cursorLine(), "* Leave it -> ford"));
});

test("a book with several endings and no win gets the chance of each", async (t) => {
  const book =
    "== fork\n* Sail -> sea\n* Dig\n    -> (1d2) among 1 else sea\n== 1\n~ end\n== sea\n~ end\n";
  const { page, sees, rowsOf } = await solve(t, book);
  await sees("several endings, and none is a win");
  const rows = await rowsOf("The chance of each ending").allTextContents();
  assert.deepEqual(rows, ["sea75% at random100%", "125% at random50%"]);
  assert.equal(await page.getByText("chance of winning with").count(), 0);
});

test("a chance that is not exact has an estimate, and says what made it hard", async (t) => {
  const book = `== door
~ if 1d2 == 1
    ~ win
~ if ask("Say the word", "please") == "open"
    ~ win
~ lose
`;
  const { sees, part } = await solve(t, book);
  await sees(/A good reader wins at least 50% of games/);
  await sees("100,000 sampled games");
  assert.match(await part("What made it hard").textContent(), /reader types.*book\.ff:4/);
});
