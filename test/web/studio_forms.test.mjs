// What the studio's forms write, and where.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./Harness.mjs";
import { folderWith, startStudio } from "./Studio.mjs";

/** Gives a function from a book, with `^` at the cursor, to what a form makes of it. */
async function setUp(t) {
  const folder = folderWith({});
  const studio = await startStudio(t, folder.path);
  return async (form, fields, marked) => {
    const lines = marked.replace("^", "").split(/(?<=\n)/);
    const line = marked.split("^")[0].split("\n").length - 1;
    folder.write("book.ff", lines.join(""));
    const order = { book: "book.ff", path: "book.ff", line, form, fields };
    const { result, error } = await studio.job("form", order);
    if (error) return error;
    for (const { from, to, text } of result.edits.reverse().sort((a, b) => b.from - a.from))
      lines.splice(from, to - from, text);
    folder.write("book.ff", lines.join(""));
    run("ffc", ["check", folder.at("book.ff")]);
    return lines.join("");
  };
}

const STUB = "This part is still to be written.\n~ end\n";

test("a choice joins the last menu, or takes the place of a bare end", async (t) => {
  const write = await setUp(t);
  assert.equal(
    await write("choice", { text: "Go down", to: "The Cellar" }, "== a\nText.^\n~ end\n"),
    `== a\nText.\n\n* Go down -> the_cellar\n\n== the_cellar: The Cellar\n${STUB}`,
  );
  const fields = { text: "Again", to: "a", once: "on", condition: "visits(a) < 3", shown: "on" };
  assert.equal(
    await write("choice", fields, "== a^\n* Wait\n    You wait.\nTime passes.\n~ win\n"),
    "== a\n* Wait\n    You wait.\n* [once] [needs visits(a) < 3] Again -> a\nTime passes.\n~ win\n",
  );
});

test("a section can be named by its title", async (t) => {
  const write = await setUp(t);
  assert.equal(
    await write("choice", { text: "Stay", to: "the cellar" }, "== a: The Cellar^\n~ end\n"),
    "== a: The Cellar\n\n* Stay -> a\n",
  );
});

test("a writer's words stay words", async (t) => {
  const write = await setUp(t);
  const book = await write("choice", { text: "[Shout] {now}\n~ win", to: "a" }, "== a^\n~ end\n");
  assert.match(book, /^\* \\\[Shout\] \\\{now\\?\} ~ win -> a$/m);
  const foe = { name: 'The "Thing"', skill: "5", stamina: "2d6" };
  assert.match(await write("fight", foe, "== a^\n~ end\n"), /fight\("The \\"Thing\\"", skill: 5/);
});

test("a test or a fight follows the paragraph at the cursor, and brings in the rules", async (t) => {
  const write = await setUp(t);
  const fields = { kind: "luck", success: "Safe.", failure: "Ouch.", damage: "2" };
  assert.equal(
    await write("test", fields, '~ title "T"\n\n== a\nOne^\nand two.\n\nThree.\n~ end\n'),
    '~ title "T"\n~ use classic\n\n== a\nOne\nand two.\n~ if test_luck()\n    Safe.\n~ else\n' +
      "    Ouch.\n    ~ STAMINA -= 2\n\nThree.\n~ end\n",
  );
  const foe = { name: "Rat", skill: "4", stamina: "3", to: "7", escape: "a" };
  assert.equal(
    await write("fight", foe, "~ use classic\n\n== a^\nText.\n~ end\n"),
    `~ use classic\n\n== a\nText.\n~ fight("Rat", skill: 4, stamina: 3, escape: a)\n-> 7\n\n== 7\n${STUB}`,
  );
});

test("a stat is declared before the first section", async (t) => {
  const write = await setUp(t);
  assert.equal(
    await write("stat", { name: "Sea legs", value: "1d6", minimum: "0" }, "== a^\n~ end\n"),
    '~ stat sea_legs [min 0] [label "Sea legs"] = 1d6\n\n== a\n~ end\n',
  );
});

test("a form that cannot be written says why", async (t) => {
  const write = await setUp(t);
  const book = '~ title "T"\n== a\n~ end\n';
  assert.match(await write("choice", { text: "Go", to: "a" }, `^${book}`), /cursor in a section/);
  assert.match(await write("choice", { to: "a" }, `${book}^`), /what the choice says/);
  assert.match(
    await write("stat", { name: "A", value: "2 +" }, `${book}^`),
    /`2 \+` cannot be read/,
  );
  assert.match(await write("choice", { text: "Go", to: "a" }, "== a^\n~ win\n"), /would cut off/);
  assert.match(await write("stat", { name: "LUCK", value: "2" }, `${book}^`), /their own LUCK/);
  assert.match(await write("section", { name: "a" }, `${book}^`), /already a section named `a`/);
});

test("a form's jump cuts nothing off, and its lines can be reached", async (t) => {
  const write = await setUp(t);
  const rat = { name: "Rat", skill: "4", stamina: "3" };
  const both = { kind: "luck", successTo: "a", failureTo: "a" };
  for (const rest of ["* Go -> a\n", "\nMore.\n~ end\n", "-> a\n", "~ win\n"]) {
    assert.match(await write("fight", { ...rat, to: "a" }, `== a\nText.^\n${rest}`), /cut off/);
    assert.match(await write("test", both, `== a\nText.^\n${rest}`), /cut off/);
  }
  assert.match(await write("fight", { ...rat, to: "a" }, "== a^\n* Go -> a\n"), /from line 2/);
  const inChoice = "== a\n* Stay\n    You stay.^\n* Go\n    ~ end\n";
  assert.match(await write("fight", { ...rat, to: "a" }, inChoice), /\)\n {4}-> a\n\* Go/);
  assert.match(
    await write("fight", { ...rat, to: "a" }, `${inChoice}Later.\n~ end\n`),
    /before a part/,
  );
  assert.match(
    await write("fight", rat, "== a^\n* [once] Go -> a\n* Stop\n    ~ win\n~ end\n"),
    /== a\n~ fight/,
  );
});

test("a form takes no number that the rules would refuse, and adds no mistake", async (t) => {
  const write = await setUp(t);
  const book = "== a^\n~ end\n";
  const fight = (skill, stamina) => write("fight", { name: "Rat", skill, stamina }, book);
  assert.match(await fight("4", "-3"), /STAMINA must be 1 or more/);
  assert.match(await fight("4", "0"), /STAMINA must be 1 or more/);
  assert.match(await fight("4", "1d6 - 2"), /can come to -1/);
  assert.match(await fight("-1", "3"), /SKILL must be 0 or more/);
  assert.match(await fight("six", "3"), /`six`/);
  assert.match(await fight("SKILL", "1d6"), /skill: SKILL, stamina: 1d6/);
  assert.match(await write("test", { kind: "luck", damage: "-2" }, book), /must be 0 or more/);
  assert.match(await write("stat", { name: "A", value: "-2", minimum: "0" }, book), /start below/);
  const choice = { text: "Pay", to: "a", condition: "coins > 1" };
  assert.match(await write("choice", choice, book), /no variable named `coins`/);
  assert.match(await write("choice", choice, `${book}== b\n~ lsoe\n`), /no variable named `coins`/);
});

test("a stat takes no name that the book or its libraries have", async (t) => {
  const write = await setUp(t);
  const book = "~ use classic\n~ stat FEAR = 1\n~ stat sea_legs = 1\n~ item rope\n== a^\n~ end\n";
  const stat = (name) => write("stat", { name, value: "1" }, book);
  assert.match(await stat("FEAR"), /The book already has a stat named `FEAR`/);
  assert.match(await stat("Fear"), /a stat named `FEAR`/);
  assert.match(await stat("Sea legs"), /a stat named `sea_legs`/);
  assert.match(await stat("rope"), /something named `rope`/);
  assert.match(await stat("Gold"), /The library `classic` already has a stat named `gold`/);
  assert.match(await stat("fight"), /`classic` already has something named `fight`/);
});

test("a form can be used while the book has other mistakes", async (t) => {
  const folder = folderWith({ "book.ff": "== a\n~ end\n== b\n~ lsoe\n" });
  const studio = await startStudio(t, folder.path);
  const order = { book: "book.ff", path: "book.ff", line: 0, form: "choice" };
  const { result } = await studio.job("form", { ...order, fields: { text: "Go", to: "b" } });
  assert.equal(result.edits[0].text, "\n* Go -> b\n");
});
