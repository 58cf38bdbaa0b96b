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
async function writeThroughKill(t) {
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
  await writer.page.close();
  assert.equal(folder.read("book.ff"), CAVE);
  const flags = ["--no-browser", "--port", String(studio.port)];
  return { folder, comeBack: async () => visit(profile, await startStudio(t, folder.path, flags)) };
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
