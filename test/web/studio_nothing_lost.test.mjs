// The writer's text outlasts a closed tab, a killed studio and other programs.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, DESKTOP, launchBrowser } from "./Harness.mjs";
import { CAVE, eventually, folderWith, openStudio, startStudio, visit } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const MINE = CAVE.replace("inside.", "inside. Mine.");
const THEIRS = CAVE.replace("drips.", "drips. Theirs.");

async function writeMine({ page, goTo }) {
  await goTo("It is dark inside.");
  await page.keyboard.insertText(" Mine.");
}

/** The writer types while the studio is dead. The browser logs each failed request as an error. */
async function writeThroughKill(t, { closesTab = true } = {}) {
  const folder = folderWith({ "book.ff": CAVE });
  const profile = await browser.newContext(DESKTOP);
  profile.setDefaultTimeout(120_000);
  t.after(() => profile.close());
  const studio = await startStudio(t, folder.path);
  const writer = await visit(profile, studio);
  await writer.sees("No problems");
  await studio.kill();
  await writeMine(writer);
  await writer.sees("The studio has stopped.");
  await writer.sees("Not saved");
  if (closesTab) await writer.page.close();
  assert.equal(folder.read("book.ff"), CAVE);
  const flags = ["--no-browser", "--port", String(studio.port)];
  return {
    folder,
    writer,
    comeBack: async () => visit(profile, await startStudio(t, folder.path, flags)),
  };
}

/** Another program writes just as the page's save sets out. */
async function provokeConflict(writer) {
  const slipIn = (route) => {
    writer.folder.write("book.ff", THEIRS);
    return route.continue();
  };
  await writer.page.route("**/save", slipIn, { times: 1 });
  await writeMine(writer);
  await writer.sees("Another program changed");
  assert.equal(writer.folder.read("book.ff"), THEIRS);
}

test("typing is saved with the file's BOM and line ends, even as the tab is left", async (t) => {
  const asOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const writer = await openStudio(t, browser, { "book.ff": asOnWindows(CAVE) });
  await writeMine(writer);
  await writer.page.close({ runBeforeUnload: true });
  await eventually(() => assert.equal(writer.folder.read("book.ff"), asOnWindows(MINE)));
});

test("text typed after kill -9 reaches the file when the studio is back", async (t) => {
  const { folder, comeBack } = await writeThroughKill(t);
  await (await comeBack()).sees("has been recovered");
  assert.equal(folder.read("book.ff"), MINE);
  assert.equal(folder.read("set-aside/book.ff.1.txt"), CAVE);
});

test("recovered text does not overwrite what was written meanwhile", async (t) => {
  const { folder, comeBack } = await writeThroughKill(t);
  folder.write("book.ff", THEIRS);
  const writer = await comeBack();
  await writer.sees("Another program changed");
  await writer.sees("inside. Mine.");
  assert.equal(folder.read("book.ff"), THEIRS);
});

test("a tab that outlives its studio hands its text over only once", async (t) => {
  const { folder, writer, comeBack } = await writeThroughKill(t, { closesTab: false });
  const { page, goTo, sees, text } = await comeBack();
  await sees("has been recovered");
  await goTo("Water drips.");
  await page.keyboard.insertText(" Newer.");
  const newer = MINE.replace("drips.", "drips. Newer.");
  await eventually(() => assert.equal(folder.read("book.ff"), newer));
  await writer.sees("A newer tab has taken up your text");
  await writer.page.close({ runBeforeUnload: true });

  await page.reload();
  await sees("No problems");
  assert.match(await text.textContent(), /Mine\..*Newer\./);
  assert.equal(await page.locator(".banner, .toast").count(), 0);
  assert.equal(folder.read("book.ff"), newer);
});

test("saved words that another program overwrites are kept, and can be brought back", async (t) => {
  const writer = await openStudio(t, browser, { "book.ff": CAVE });
  const { folder, page, sees, toastUndo } = writer;
  const holds = (book) => eventually(() => assert.equal(folder.read("book.ff"), book));
  await writeMine(writer);
  await holds(MINE);
  folder.write("book.ff", THEIRS);
  await sees("Another program has replaced words");
  assert.equal(folder.read("set-aside/book.ff.1.txt"), MINE);
  await page.keyboard.press("Control+z");
  await holds(MINE);
  assert.equal(await toastUndo.count(), 0, "a second undo would write the words twice");

  // Nothing was typed in this page, which has the last copy all the same.
  await page.reload();
  await sees("No problems");
  folder.write("book.ff", THEIRS);
  await toastUndo.click();
  await holds(MINE);
  assert.equal(folder.read("set-aside/book.ff.3.txt"), THEIRS);
});

test("undo puts a sentence back in its place between another program's changes", async (t) => {
  const { folder, page, goTo, sees } = await openStudio(t, browser, { "book.ff": CAVE });
  const edited = (book) => `// Top.\n${book}// Bottom.\n`;
  const shorter = CAVE.replace("Water drips.", "");
  await goTo("Water drips.");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Delete");
  await eventually(() => assert.equal(folder.read("book.ff"), shorter));
  folder.write("book.ff", edited(shorter));
  await sees("// Top.");
  await page.keyboard.press("Control+z");
  await eventually(() => assert.equal(folder.read("book.ff"), edited(CAVE)));
  assert.ok(!folder.has("set-aside"));
});

test("a suspended studio is noticed, and saves when it goes on", async (t) => {
  const writer = await openStudio(t, browser, { "book.ff": CAVE });
  const { folder, page, studio, sees } = writer;
  await sees("No problems");
  await page.clock.install();
  studio.signal("SIGSTOP");
  await Promise.all([page.waitForRequest("**/save"), writeMine(writer)]);
  await page.clock.fastForward(10_000);
  await sees("Not saved");
  studio.signal("SIGCONT");
  await sees(/^Saved$/);
  assert.equal(folder.read("book.ff"), MINE);
});

test("another program's change is shown, and its deletion can be taken back", async (t) => {
  const { folder, text, button, sees } = await openStudio(t, browser, { "book.ff": CAVE });
  await sees("No problems");
  folder.write("book.ff", THEIRS);
  await text.getByText("drips. Theirs.").waitFor();
  rmSync(folder.at("book.ff"));
  await sees("has deleted or moved");
  assert.ok(!folder.has("book.ff"));
  await button("Put it back").click();
  await eventually(() => assert.equal(folder.read("book.ff"), THEIRS));
});

test("undo takes back the writer's typing, and not another program's change", async (t) => {
  const writer = await openStudio(t, browser, { "book.ff": CAVE });
  const { folder, page, text } = writer;
  await writeMine(writer);
  await eventually(() => assert.equal(folder.read("book.ff"), MINE));
  folder.write("book.ff", MINE.replace("drips.", "drips. Theirs."));
  await text.getByText("drips. Theirs.").waitFor();
  await page.keyboard.press("Control+z");
  await eventually(() => assert.equal(folder.read("book.ff"), THEIRS));
});

for (const [choice, kept, setAside] of [
  ["Keep mine", MINE, THEIRS],
  ["Take theirs", THEIRS, MINE],
]) {
  test(`in a conflict, "${choice}" keeps a copy of the other text`, async (t) => {
    const writer = await openStudio(t, browser, { "book.ff": CAVE });
    const { folder, page, text, button, sees } = writer;
    await provokeConflict(writer);
    await assertAccessible(page);
    await button("Compare").click();
    await page.locator("dialog mark", { hasText: "Theirs." }).waitFor();
    await button("Close").click();

    await button(choice).click();
    await sees("version is kept as");
    assert.equal(folder.read("book.ff"), kept);
    assert.equal(folder.read("set-aside/book.ff.1.txt"), setAside);
    await text.getByText(kept === MINE ? "Mine." : "Theirs.").waitFor();
  });
}

test("a file that is not UTF-8 is shown, and never saved", async (t) => {
  const bytes = Buffer.from(CAVE.replace("Water", "Café"), "latin1");
  const writer = await openStudio(t, browser, { "book.ff": bytes });
  await writer.sees("cannot be changed here");
  await writeMine(writer);
  await writer.page.keyboard.press("Control+s");
  assert.doesNotMatch(await writer.text.textContent(), /Mine/);
  assert.deepEqual(writer.folder.read("book.ff", null), bytes);
});
