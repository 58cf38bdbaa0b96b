// Translating a book in the studio, and playing and exporting it in that language.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, launchBrowser, run } from "./Harness.mjs";
import { eventually, openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const GATE = `~ title "The Gate"
~ language "en"
~ var coins = 2

== gate
The gate is shut, and you have {coins} coins.

* Knock -> hall

== hall
~ win
`;
const SHUT = "The gate is shut, and you have {coins} coins.";

test("a translation is made, played, kept up to date and exported", async (t) => {
  const { folder, page, button, sees, fillIn, goTo } = await openStudio(t, browser, {
    "book.ff": GATE,
  });
  const game = page.getByRole("region", { name: "The game" });
  const field = (name) => page.getByRole("textbox", { name, exact: true });
  await button("New translation").click();
  await fillIn({ Into: { pick: "Italian" } }, "Start");
  await sees("0 of 3 translated");

  await field("The Gate").fill("Il cancello");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText('È "chiuso", e hai {monete} monete.');
  await sees("1 mistake");
  await assertAccessible(page);
  await field(SHUT).fill('È "chiuso", e hai {coins} monete.');
  await field("Knock").fill("Bussa");
  await game.getByText('È "chiuso", e hai 2 monete.').waitFor();
  await game.getByRole("button", { name: "Bussa" }).waitFor();
  const check = () => run("ffc", ["check", folder.at("book.ff"), "--lang", "it", "--strict"]);
  check();

  await button("book.ff").click();
  await goTo("The gate is shut");
  await page.keyboard.insertText(" Oh.");
  await page.getByRole("button", { name: /^Italian/ }).click();
  await button("Bring it up to date").click();
  await sees(`It was: “${SHUT}”`);
  await button("It still fits").click();
  await sees("3 of 3 translated");
  await eventually(check);

  const exported = async (fields) => {
    await button("Export…").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      fillIn(fields, "Download"),
    ]);
    return readFileSync(await download.path());
  };
  const made = (...flags) => {
    run("ffc", [...flags, "-o", folder.at("../made"), "--force"]);
    return folder.read("../made", null);
  };
  const [book, inItalian] = [folder.at("book.ff"), { Language: { pick: "Italian" } }];
  assert.ok(
    (await exported({})).equals(
      made("export", book, "--to", "html", "--lang", "en", "--lang", "it"),
    ),
  );
  const compiled = await exported({ As: { pick: "A compiled book (.ffb)" }, ...inItalian });
  assert.ok(compiled.equals(made(book, "--lang", "it")));
  const epub = await exported({ As: { pick: "An EPUB, for e-readers" }, ...inItalian });
  assert.ok(epub.equals(made("export", book, "--to", "epub", "--lang", "it")));
});

test("a translator's file keeps its layout, and replaces the earlier one safely", async (t) => {
  const head = '\ufeffmsgid ""\r\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\r\n\r\n';
  const knock =
    '# Ask Ala\r\n#, fuzzy, no-wrap\r\nmsgctxt "gate"\r\nmsgid "Knock"\r\nmsgstr ""\r\n"Za"\r\n"pukaj"\r\n';
  const { folder, page, sees, drop, toastUndo } = await openStudio(t, browser, {
    "book.ff": GATE,
    "pl.po": head + knock,
  });
  const field = page.getByRole("textbox", { name: "Knock" });
  await page.getByRole("button", { name: /^Polish/ }).click();
  await field.fill("Stukaj");
  const edited = `${head}# Ask Ala\r\n#, no-wrap\r\nmsgctxt "gate"\r\nmsgid "Knock"\r\nmsgstr "Stukaj"\r\n`;
  await eventually(() => assert.equal(folder.read("pl.po"), edited));

  await drop(page.locator(".pairs"), { "pl.po": 'msgid "Knock\n' });
  await sees("There are mistakes to mend first.");
  assert.match(folder.read("set-aside/pl.po.1.txt"), /Stukaj/);
  await toastUndo.click();
  await eventually(() => assert.equal(folder.read("pl.po"), edited));
});
