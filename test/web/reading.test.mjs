// What the page shows of a game, and how a reader answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./Harness.mjs";
import * as pages from "./Pages.mjs";
import { choices, latestProse, open, press, publish, publishText, texts } from "./Pages.mjs";

/** Runs in the page: presses its own buttons until the game ends, and notes what it reads. */
function readToTheEnd() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [prose, answers] = [[], []];
  let isTooWide = false;
  for (let state = 7; ; state = (state * 48271) % 2147483647) {
    prose.push(...all(".turn:last-child .prose").map((each) => each.textContent));
    isTooWide ||= document.documentElement.scrollWidth > document.documentElement.clientWidth;
    if (all(".ending").length > 0) return { prose, answers, isTooWide };
    const [field] = all(".question input");
    if (field) {
      answers.push((field.value = field.inputMode === "numeric" ? "1" : "Ada"));
      field.form.requestSubmit();
    } else {
      const open = all(".choice:enabled");
      const chosen = open[answers.length === 0 ? 0 : state % open.length];
      answers.push(all(".choice").indexOf(chosen) + 1);
      chosen.click();
    }
  }
}

for (const name of ["FLAGSHIP", "DICE_GAME", "IMPORTED"]) {
  test(`${name} reads on a phone as it does in ffvm, to its end`, async (t) => {
    const book = publish(pages[name]);
    const page = await open(t, book, { seed: 5, ...PHONE });
    const { prose, answers, isTooWide } = await page.evaluate(readToTheEnd);
    const events = pages.nativeEvents(book, ["--seed", "5"], answers);
    assert.deepEqual(prose, pages.proseOf(events));
    const verdict = { win: "You have won", lose: "You have lost", end: "The end" };
    assert.deepEqual(await texts(page, ".ending h2"), [verdict[events.at(-1).outcome]]);
    assert.ok(answers.length > 3 && !isTooWide);
  });
}

const SHOP = `~ stat coins [label "Coins"] = 5
~ stat mood [group "Within"] = "calm"
~ item rope "A rope"
== 12: The Shop
* Buy a rope
    ~ coins -= 2
    ~ mood = "poor"
    ~ give(rope)
    -> street
* [needs coins > 99] Buy the shop -> street
* Leave -> street
== street
𝄞 It is *cold* and **dark**.
* Drop everything
    ~ take(rope)
    ~ end "Home"
`;

test("the sheet follows the game, and the story says what changed", async (t) => {
  const page = await open(t, publishText(SHOP));
  assert.deepEqual(await texts(page, ".heading"), ["12 The Shop"]);
  assert.ok(await page.getByRole("button", { name: "Buy the shop (not available)" }).isDisabled());
  await press(page, "Buy a rope");
  assert.deepEqual(await texts(page, ".changes li"), [
    "Coins −2, now 3",
    "mood: poor",
    "Gained A rope",
  ]);
  assert.deepEqual(await texts(page, ".panel :is(h3, dt, .score, li)"), [
    ...["Coins began at 5", "−2 3", "Within", "mood"],
    ...["Carrying", "A rope"],
  ]);
  assert.deepEqual(await texts(page, ".prose :is(em, strong)"), ["cold", "dark"]);
  await press(page, "Drop everything");
  assert.deepEqual(await texts(page, ".turn:last-child :is(li, .ending *)"), [
    "Lost A rope",
    "The end",
    "Home",
  ]);
});

test("the keyboard alone chooses, undoes, opens the sheet and plays again", async (t) => {
  const page = await open(t, publishText(SHOP));
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await type("2", "Tab", "ArrowDown", "Enter");
  assert.deepEqual(await texts(page, ".echo:focus"), ["You chose: Leave"]);
  await type("u", "1", "i");
  assert.deepEqual(await texts(page, "dialog[open] li"), ["A rope"]);
  await type("1", "Escape");
  assert.deepEqual(await choices(page), ["Drop everything"]);
  await type("Tab", "Space", "Tab", "Enter");
  assert.equal((await choices(page))[0], "Buy a rope");
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
});

test("settings last, and shortcuts can be turned off", async (t) => {
  const page = await open(t, publishText(SHOP));
  const look = () =>
    page.locator(".turnto").evaluate((reader) => {
      const { backgroundColor, fontSize } = getComputedStyle(reader);
      return { isDark: parseInt(backgroundColor.slice(4)) < 128, size: parseFloat(fontSize) };
    });
  const usual = await look();
  await press(page, "Menu");
  for (const name of ["Dark", "Large", "Off"]) await page.getByRole("radio", { name }).check();
  await pages.reload(page);
  const chosen = await look();
  assert.ok(!usual.isDark && chosen.isDark && chosen.size > usual.size);
  await page.keyboard.press("1");
  assert.equal((await choices(page)).length, 3);
});

test("questions take a text, its default, and only a number that fits", async (t) => {
  const book = publishText(`== desk
~ let name = ask("Name?", "Nobody")
~ let age = ask_number("Age?", -1, 99)
{name} is {age}.
~ end
`);
  const page = await open(t, book);
  await page.keyboard.type("ui 1\n");
  for (const wrong of ["", "100", "1.5"]) {
    await page.getByLabel("Age? (-1 to 99)").fill(wrong);
    await press(page, "Answer");
  }
  await page.getByLabel("Age?").fill("-1");
  await press(page, "Answer");
  assert.deepEqual(await latestProse(page), ["ui 1 is -1."]);
  await press(page, "Take back the last choice");
  await press(page, "Undo");
  await press(page, "Answer");
  await page.keyboard.type("7\n");
  assert.deepEqual(await latestProse(page), ["Nobody is 7."]);
});

test("the digits of any script answer a question and pick a choice", async (t) => {
  const book = publishText(`== desk
* Stay -> desk
* Count
    ~ let number = ask_number("How many?", -99, 99)
    {number}
    -> desk
`);
  const page = await open(t, book);
  for (const [key, typed, read] of [
    ["٢", "\u200f٤٠", "40"],
    ["۲", "−۱۹", "-19"],
    ["２", "－１２　", "-12"],
    ["२", "३७", "37"],
  ]) {
    await page.locator(":focus").dispatchEvent("keydown", { key });
    await page.getByLabel("How many?").fill(typed);
    await page.keyboard.press("Enter");
    assert.deepEqual(await latestProse(page), [read]);
  }
});

test("the opening rolls name their stats", async (t) => {
  const page = await open(t, publishText(pages.FIGHT));
  assert.deepEqual(await texts(page, ".roll .purpose"), ["SKILL", "STAMINA", "LUCK"]);
  await page.getByRole("img", { name: "Rolled 2d6 for STAMINA" }).waitFor();
});

test("the dice game shows no scores until a character is picked", async (t) => {
  const page = await open(t, publish(pages.DICE_GAME));
  const scores = () => texts(page, ".panel dt, .scores b");
  await page.keyboard.type("1Ada\n1");
  assert.deepEqual(await scores(), []);
  await page.keyboard.type("1");
  assert.ok((await scores()).includes("Health"));
  await page.keyboard.type("u");
  assert.deepEqual(await scores(), []);
});

test("dice show their faces, and symbol dice their symbols", async (t) => {
  const book = publishText(`== table
~ let total = 4d6kh3 + 1d20 + 100d6
You have {total}: **green [Lore] [Skull]** [sic].
~ end
`);
  const page = await open(t, book);
  const [kept, single] = pages.nativeEvents(book, ["--seed", "1"], []).filter((e) => e.faces);
  const name = `Rolled 4d6kh3: ${kept.faces.join(", ")}, making ${kept.total}`;
  const pips = await page
    .getByRole("img", { name })
    .locator(".die")
    .evaluateAll((dice) => dice.map((die) => die.querySelectorAll("circle").length));
  assert.deepEqual(pips, kept.faces);
  assert.equal(await page.locator(".dropped circle").count(), Math.min(...kept.faces));
  assert.deepEqual(await texts(page, ".die text"), [`${single.total}`]);
  assert.equal(await page.locator(".roll:last-child .die").count(), 24);
  assert.deepEqual(await texts(page, ".face.green"), ["[Lore]", "[Skull]"]);
  assert.equal(await page.locator(".face").count(), 2);
});

test("a fight shows each side's dice and strength", async (t) => {
  const page = await open(t, publishText(pages.FIGHT));
  await page.keyboard.type("12");
  const [hero, foe] = await texts(page, ".turn:last-child .gauge");
  const stamina = await page.evaluate(() => window.turnto.sheet().stats[1].shown);
  assert.equal(hero, `You: ${stamina}`);
  assert.match(foe, /^the troll: \d+$/);
  assert.equal(await page.locator(".turn:last-child .throw").last().locator(".die").count(), 4);
});

test("the arena is one board, on which the arrow keys move", async (t) => {
  const page = await open(t, publish(pages.ARENA_BOOK), { seed: 3 });
  const board = () => page.getByRole("img", { name: "A board" }).getAttribute("aria-label");
  await press(page, "Step into the ring");
  assert.equal(
    await board(),
    "A board of 5 rows and 3 columns, counted from the top left. " +
      "A in row 1, column 2. You in row 5, column 2.",
  );
  assert.deepEqual(await texts(page, ".board-key [dir]"), [
    "You (Lancer): 4 hp, 0 sp",
    "The keeper (Lancer): 4 hp, 0 sp",
  ]);
  await page.keyboard.press("ArrowLeft");
  assert.match(await board(), /You in row 5, column 1\./);
});

test("verse keeps its lines, and only a grid of marks is a board", async (t) => {
  const verses = ["| O\n|   rose", "| a b\n| c d", "| . #\n| @ . .", "| Ale   2\n| Bread 1"];
  const page = await open(t, publishText(`== wall\n${verses.join("\n\n")}\n~ end\n`));
  const bare = verses.map((verse) => verse.replaceAll("| ", ""));
  assert.deepEqual(await texts(page, ".verse"), bare);
  assert.deepEqual(await texts(page, ".verse.table"), bare.slice(3));
});

test("a very long passage comes a part at a time, with nothing left out", async (t) => {
  const page = await open(t, publishText("== sheep\n~ for n in 1..3000\n    {n}\n~ end\n"));
  const first = await latestProse(page);
  await press(page, "Read on");
  const numbers = Array.from({ length: 3000 }, (_, index) => `${index + 1}`);
  assert.deepEqual([...first, ...(await latestProse(page))], numbers);
});

test("a run-time error or an endless loop is reported, and can be taken back", async (t) => {
  const book = publishText(`== edge
* Jump
    ~ fail("no floor")
* Spin
    ~ while 1d6 > 0
        Round.
    ~ end
`);
  const page = await open(t, book);
  await press(page, "Jump");
  assert.deepEqual(await texts(page, ".failure p"), ["book.ff:3: no floor"]);
  await press(page, "Undo");
  await press(page, "Spin");
  assert.match(await page.locator(".failure p").textContent(), /^book\.ff:\d: .*loop/);
});
