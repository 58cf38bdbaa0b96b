// An action on several files is done, undone and redone whole.
import assert from "node:assert/strict";
import { chmodSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { launchBrowser } from "./Harness.mjs";
import { eventually, openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const FILES = {
  "book.ff": `~ use "part.ff"  // Comes first.
~ use "duchess.fight"
~ title "The Ring"

== yard
The duchess waits.
* Fight -> ring
* Rest -> yard
`,
  "part.ff": `== ring
A bell rings.
~ if bout(duchess, turns: 4) == won
    ~ win
-> yard
`,
  "duchess.fight": "-- She stands still.\n",
};

const replaced = (files, old, text) =>
  Object.fromEntries(Object.entries(files).map(([name, was]) => [name, was.replaceAll(old, text)]));

async function openRing(t, files = FILES) {
  const writer = await openStudio(t, browser, files);
  const { folder, page, button } = writer;
  const onDisk = () => {
    const names = readdirSync(folder.path).filter((name) => name !== "set-aside");
    return Object.fromEntries(names.map((name) => [name, folder.read(name)]));
  };
  return {
    ...writer,
    holds: (wanted) => eventually(() => assert.deepEqual(onDisk(), wanted)),
    async show(name) {
      await button(name).click();
      await page.getByLabel(`Text of ${name}`).waitFor();
    },
    async renameYard() {
      await writer.goTo("The duchess waits.");
      await button("Rename section yard").click();
      await writer.fillIn({ "New name": "court" }, "Rename");
    },
  };
}

test("a rename is undone and redone in every file, from any of them", async (t) => {
  const { page, button, goTo, holds, show, renameYard } = await openRing(t);
  const renamed = replaced(FILES, "yard", "court");
  await renameYard();
  await holds(renamed);
  await button("Undo typing").click();
  await holds(FILES);
  await show("part.ff");
  await button("Redo typing").click();
  await holds(renamed);

  // What was written since is kept, and a jump in it follows the name.
  await goTo("A bell rings.");
  await page.keyboard.insertText("\n~ if 1d6 > 5\n    -> court");
  const longer = replaced(FILES, "rings.", "rings.\n~ if 1d6 > 5\n    -> yard");
  await show("book.ff");
  await goTo("The duchess waits.");
  await page.keyboard.press("Control+z");
  await holds(longer);
  await page.keyboard.press("Control+y");
  await holds(replaced(longer, "yard", "court"));
});

test("a script's mentions follow its file, there and back", async (t) => {
  const { page, button, fillIn, holds, show } = await openRing(t);
  await show("duchess.fight");
  await button("Rename file duchess.fight").click();
  await fillIn({ "New name": "Old Queen" }, "Rename");
  const renamed = {
    "book.ff": FILES["book.ff"].replace("duchess.fight", "Old Queen.fight"),
    "part.ff": FILES["part.ff"].replace("duchess", "old_queen"),
    "Old Queen.fight": FILES["duchess.fight"],
  };
  await holds(renamed);
  await page.getByLabel("Text of Old Queen.fight").press("Control+z");
  await holds(FILES);
  await show("part.ff");
  await button("Redo typing").click();
  await holds(renamed);
});

test("a deleted file comes back with its use line as it was, and a new one goes with its own", async (t) => {
  const { folder, button, fillIn, holds, show, sees, toastUndo } = await openRing(t);
  const without = { ...FILES, "book.ff": FILES["book.ff"].replace(/.*\n/, "") };
  delete without["part.ff"];
  for (const undo of [toastUndo, button("Undo typing")]) {
    await show("part.ff");
    await button("Delete file part.ff").click();
    await sees("has been moved to");
    await holds(without);
    await undo.click();
    await sees("is back.");
    await holds(FILES);
  }

  await button("New file").click();
  await fillIn({ Name: "more" });
  assert.ok(folder.has("more.ff"));
  await show("book.ff");
  await button("Undo typing").click();
  await holds(FILES);
});

test("an action that one file cannot take changes none", async (t) => {
  const { folder, page, button, goTo, holds, sees } = await openRing(t);
  const theirs = `${FILES["part.ff"]}// Theirs.\n`;
  const slipIn = (route) => {
    folder.write("part.ff", theirs);
    return route.continue();
  };
  await page.route("**/saveAll", slipIn, { times: 1 });
  await goTo("The duchess waits.");
  await button("Rename section yard").click();
  await page.getByLabel("New name").fill("court");
  await button("Rename").click();
  await sees("has just been changed by another program");
  await holds({ ...FILES, "part.ff": theirs });
  await sees("Rest -> yard");
});

test("a read-only file stops a rename, and the form says why", async (t) => {
  const { folder, page, button, goTo, holds, sees } = await openRing(t);
  chmodSync(folder.at("part.ff"), 0o444);
  await goTo("The duchess waits.");
  await button("Rename section yard").click();
  await page.getByLabel("New name").fill("court");
  await button("Rename").click();
  await sees("it is read-only");
  await holds(FILES);
});
