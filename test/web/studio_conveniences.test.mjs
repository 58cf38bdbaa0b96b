// Fixes, pictures, items, searching, the address, and what the panels explain.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, launchBrowser, run } from "./Harness.mjs";
import { CAVE, eventually, folderWith, openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const drawing = (size) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="9"/>`;

test("each exact fix has a button, in any of the book's files", async (t) => {
  const { folder, button, sees } = await openStudio(t, browser, {
    "book.ff": '~ title “Oops”\n~ use "part.ff"\n\n== gate\n* Go => hall\n*Search -> hall\n',
    "part.ff": "~ var gold = 3\n\n== hall\n~ if gold = 3\n    ~ give(rope)\n~ win\n",
  });
  const fixes = [
    'Change to "Oops"',
    "Change to ->",
    "Add a space after *",
    "Change to ==",
    "Add ~ item rope",
  ];
  for (const fix of fixes) {
    await button(fix).click();
    await button(fix).waitFor({ state: "detached" });
  }
  await sees("No problems");
  await eventually(() => run("ffc", ["check", "--strict", folder.at("book.ff")]));
});

test("a dropped picture gets a line, or goes where the book expects it", async (t) => {
  const { folder, page, text, sees, drop, fillIn } = await openStudio(t, browser, {
    "book.ff": `${CAVE.replace("~ win", "![A lake](art/Lake.svg)\n~ win")}`,
    "pictures/drip.svg": drawing(1),
  });
  await drop(text.getByText("It is dark inside."), {
    "drip.svg": drawing(2),
    "lake.svg": drawing(3),
  });
  await page.getByRole("img", { name: "drip-2.svg" }).waitFor();
  await assertAccessible(page);
  await fillIn({ Description: "A {drip}" });
  await page.getByRole("img", { name: "A {drip}" }).waitFor();
  await sees("No problems");
  assert.match(folder.read("book.ff"), /inside\.\n!\[A \\\{drip\\?\}\]\(pictures\/drip-2\.svg\)\n/);
  const paths = ["pictures/drip.svg", "pictures/drip-2.svg", "art/Lake.svg"];
  assert.deepEqual(
    paths.map((path) => folder.read(path)),
    [1, 2, 3].map(drawing),
  );

  await drop(text, { "fake.png": "Not a picture" });
  await sees("is not a PNG");
});

test("an import brings a book's pictures and companions, and asks for the rest", async (t) => {
  const { folder, button, sees, bringIn } = await openStudio(t, browser, {});
  const from = folderWith({
    "tale/tale.ff": "== a\n![One](art/x.svg)\n![Two](maps/x.svg)\n![Three](my%20well.svg)\n~ win\n",
    "tale/art/x.svg": drawing(1),
    "tale/maps/x.svg": drawing(2),
    "tale/tale.numbers": "1 a\n",
    "tale/it.po": "",
    "my well.svg": drawing(3),
    "well.md":
      "## 1\n\n![A well](art/well.svg)\n\n![A rope](rope.svg)\n\nTurn to 2.\n\n## 2\n\nSplash.\n",
    "well.svg": drawing(4),
    "rope.svg": drawing(5),
  });
  await bringIn("Import a folder…", from.at("tale"));
  await sees("The text shows tale/my well.svg, which did not come with it.");
  await bringIn("Pick the pictures…", from.at("my well.svg"));
  await sees("All the pictures are there now.");
  await button("Close").click();
  await sees("No problems");
  for (const path of ["tale/art/x.svg", "tale/maps/x.svg", "tale/tale.numbers", "tale/it.po"])
    assert.equal(folder.read(path), from.read(path));

  await button("Books").click();
  await bringIn("Import files…", ["well.md", "well.svg"].map(from.at));
  await sees("The text shows rope.svg,");
  assert.equal(folder.read("art/well.svg"), drawing(4));
  await bringIn("Pick the pictures…", from.at("rope.svg"));
  await eventually(() => assert.match(folder.read("well.ff"), /^!\[A rope\]\(rope\.svg\)$/m));
  assert.equal(folder.read("rope.svg"), drawing(5));
});

test("an item is added by a form, and a game starts with chosen values", async (t) => {
  const boat =
    '~ record Boat\n    ~ name: text = "Heron"\n    ~ leaks: int = 0\n~ var boat: Boat\n~ var fleet = [Boat("Tern")]\n';
  const book =
    boat + CAVE.replace("dark inside.", "dark: {torches}, {boat.name}, {count(silver_key)}.");
  const { folder, page, button, sees, fillIn } = await openStudio(t, browser, { "book.ff": book });
  await button("Add an item").click();
  await fillIn({ Name: "Silver key", "The reader": { pick: "Starts with it" } });
  await sees("dark: 2, Heron, 1.");
  assert.match(
    folder.read("book.ff"),
    /^~ item silver_key "Silver key"\n\n~ setup\n {4}~ give\(silver_key\)$/m,
  );

  await button("With values…").click();
  const settings = [
    ["boat.name", "Old Żuraw"],
    ["silver_key", "3"],
    ["torches", "many"],
  ];
  for (const [at, [name, value]] of settings.entries()) {
    await page.getByLabel("Stat, variable or item").nth(at).fill(name);
    await page.getByLabel("Value", { exact: true }).nth(at).fill(value);
  }
  await button("Play").click();
  await sees("many is not a whole number");
  await assertAccessible(page);
  await page.getByLabel("Value", { exact: true }).nth(2).fill("9");
  await fillIn({}, "Play");
  await sees("dark: 9, Old Żuraw, 3.");
  await page.getByText("Variables", { exact: true }).click();
  const value = (name) => page.getByRole("row", { name }).getByRole("cell").textContent();
  assert.equal(await value("boat.leaks"), "0");
  assert.equal(await value("fleet[1]"), "(name: Tern, leaks: 0)");
  await button("Start without these values").click();
  await sees("dark: 2, Heron, 1.");
});

test("the book is counted and searched, and Back and a reload keep the place", async (t) => {
  const part =
    '== shore\n// No words here.\nThe smith’s\n  iron gate — {torches} of 三つ.\n~ end "Ironed out"\n';
  const book = `~ use "part.ff"\n${CAVE.replace("Water drips.", "The smith's iron rusts.")}`;
  const { folder, page, button, sees, toastUndo } = await openStudio(t, browser, {
    "book.ff": book,
    "part.ff": part,
  });
  await sees("30 words");
  await page.keyboard.press("Control+Shift+F");
  await page.keyboard.insertText("SMITH'S iron");
  await sees("2 matches");
  await assertAccessible(page);
  await page.getByRole("button", { name: /smith’s/ }).click();
  await sees("10 in this section");
  assert.equal(await page.evaluate(() => getSelection().toString()), "smith’s\n  iron");

  await page.getByLabel("Search the whole book").fill("iron");
  await page.getByLabel("Whole words").check();
  await page.getByLabel("Replace throughout the book with").fill("$& tin");
  await button("Replace all").click();
  await sees("Replaced 2 matches.");
  assert.equal(folder.read("part.ff"), part.replace("iron gate", "$$& tin gate"));
  await toastUndo.click();
  await eventually(() => folder.read("part.ff") === part && folder.read("book.ff") === book);

  await page.reload();
  await page.getByLabel("Text of part.ff").waitFor();
  await sees("10 in this section");
  await page.goBack();
  await page.getByLabel("Text of book.ff").waitFor();
  await page.goBack();
  await sees("Your books");
  await page.goForward();
  await page.getByLabel("Text of book.ff").waitFor();
});

test("the map keeps the cursor's section in sight, and the panels say why", async (t) => {
  const road = Array.from({ length: 40 }, (_none, at) => `== s${at}\n* On -> s${at + 1}\n`).join(
    "",
  );
  const { page, tab, button, sees } = await openStudio(t, browser, {
    "book.ff": `${road}== s40\n* Round -> s40\n* [if false] Out\n    ~ win\n`,
    "shy.fight": "SIGHT\n  FIGHTER\n    DISTANCE IS 1\n      ATTACK\n",
  });
  const isInSight = (name) =>
    page.locator(`#section-${name}`).evaluate((node) => {
      const [inner, outer] = [node, node.closest(".canvas")].map((it) =>
        it.getBoundingClientRect(),
      );
      return (
        inner.top >= outer.top &&
        inner.bottom <= outer.bottom &&
        inner.left >= outer.left &&
        inner.right <= outer.right
      );
    });
  await page.getByRole("button", { name: /book\.ff/ }).click();
  await tab("Map");
  await eventually(() => isInSight("s0"));
  await tab("Analyse");
  await page.locator(".sections").getByRole("button", { name: "s38" }).click();
  await tab("Map");
  assert.ok(await isInSight("s38"));
  await button("Show the whole map").click();
  for (let step = 0; step < 10; step++) await button("Zoom in").click();
  assert.ok(await isInSight("s38"));

  await tab("Analyse");
  await button("Run the playtest").click();
  const stuck = page.getByRole("table", { name: "Where games got stuck" });
  assert.equal(await stuck.getByRole("row").textContent(), "s40100%");

  await button("shy.fight").click();
  await page.getByLabel("Fighter B").selectOption("shy.fight");
  await page.getByText("B shy").first().waitFor();
  await button("One turn on").click();
  await sees("no rule matches what it sees: a LANCER at distance 4");
  await page.getByLabel("Turn", { exact: true }).fill("7");
  await sees("It loses this turn, because it waited three times in a row.");
});
