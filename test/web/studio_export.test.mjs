// The studio's paper editions are the command line's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, launchBrowser, run } from "./Harness.mjs";
import { openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const BOOK = '~ title "The Gate"\n\n== gate\n* Go in -> hall\n\n== hall\n~ win\n';

test("Export gives a PDF, a Word document and an EPUB, and keeps the numbers", async (t) => {
  const { folder, page, button, fillIn } = await openStudio(t, browser, { "book.ff": BOOK });
  const formats = {
    pdf: "A PDF, to print",
    docx: "A Word document, to edit",
    epub: "An EPUB, for e-readers",
  };
  for (const [format, pick] of Object.entries(formats)) {
    await button("Export…").click();
    await assertAccessible(page);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      fillIn({ As: { pick } }, "Download"),
    ]);
    assert.equal(download.suggestedFilename(), `The Gate.${format}`);
    assert.match(folder.read("book.numbers"), /^1 gate\n2 hall\n$/m);
    run("ffc", ["export", folder.at("book.ff"), "--to", format]);
    assert.ok(
      readFileSync(await download.path()).equals(readFileSync(folder.at(`book.${format}`))),
    );
  }
});

test("Export names what cannot be printed", async (t) => {
  const riddle = '== gate\n~ if ask("Word?") == "рыба"\n    ~ win\n~ lose\n';
  const { page, button } = await openStudio(t, browser, { "book.ff": riddle });
  await button("Export…").click();
  await page.getByLabel("As", { exact: true }).selectOption("epub");
  await button("Download").click();
  await page.getByText("book.ff, line 2: a page can check a typed word only").waitFor();
});
