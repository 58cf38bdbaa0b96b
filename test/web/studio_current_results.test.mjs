// What the panels show is of the book as it now is, or says that it is not.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser } from "./Harness.mjs";
import { CAVE, eventually, openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

test("the map has only the colours of the latest analyses of this text", async (t) => {
  const book = `~ stat NERVE = 1d2
== gate
* Leap
    ~ if 1d4 > NERVE
        ~ lose
    -> garden
* [if NERVE > 5] Fly -> garden
== garden
~ win
`;
  const { folder, page, tab, button, sees } = await openStudio(t, browser, { "book.ff": book });
  const colours = () => page.locator(".map option").allTextContents();
  await tab("Analyse");
  await button("Run the solver").click();
  await sees("for a hero who began with NERVE 2");
  const route = page.getByRole("table", { name: "The best route" }).getByRole("row");
  assert.deepEqual(await route.allTextContents(), ["gateLeap37.5%", "garden100%"]);
  await button("Best route on the map").click();
  await button(/^gate.* 37\.5%$/).waitFor();

  await tab("Analyse");
  await page.getByLabel("How the reader picks").selectOption("random");
  await button("Run the solver").click();
  await sees("by picking at random");
  await button("Run the deep check").click();
  await button("Findings on the map").waitFor();
  await button("Run the playtest").click();
  await button("Losses on the map").click();
  await button(/^gate.*%$/).waitFor();
  assert.deepEqual(await colours(), ["Kind of section", "Findings", "Visits", "Losses"]);

  folder.write("book.ff", book.replace("> 5", "> 1"));
  await sees("run the analysis again");
  assert.equal(await page.locator(".map .badge").count(), 0);
  await tab("Analyse");
  await button("Run the deep check").click();
  await sees("It found nothing wrong.");
  assert.deepEqual(await colours(), ["Kind of section"]);
  assert.equal(await button(/on the map$/).count(), 0);
});

test("an analysis that met a mistake is marked as old once that is mended", async (t) => {
  const { folder, tab, button, sees } = await openStudio(t, browser, { "book.ff": `${CAVE}~ ?\n` });
  await tab("Analyse");
  await button("Run the solver").click();
  await sees("There are mistakes to mend first.");
  folder.write("book.ff", CAVE);
  await sees("The book has changed since this was run.");
});

test("a script with a mistake has no result and no acting line", async (t) => {
  const script =
    "MENU\n  CHARACTER\n    NAME IS GOAT\n      SELECT\nDEFAULT\n  DEFAULT\n    DEFAULT\n      WAIT\n";
  const { folder, page, text, button, goTo, sees } = await openStudio(t, browser, {
    "idler.fight": script,
  });
  const verdict = page.getByText(/wins the match|The match is drawn/);
  await button("One turn on").click();
  await text.locator(".acting-line").waitFor();

  await goTo("SELECT");
  await page.keyboard.insertText("\nNONSENSE");
  const marksAfterStep = await page.evaluate(() => {
    for (let turn = 0; turn < 3; turn++)
      document.querySelector("[aria-label='One turn on']")?.click();
    return document.querySelectorAll(".acting-line").length;
  });
  assert.equal(marksAfterStep, 0);
  await sees("There are mistakes to mend first.");
  assert.equal(await verdict.count(), 0);

  folder.write("idler.fight", `\n${script}`);
  await verdict.waitFor();
  await button("One turn on").click();
  assert.equal((await text.locator(".acting-line").textContent()).trim(), "WAIT");
});

test("play shows a replaced picture, and keeps its place through edits", async (t) => {
  const drawing = (width) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="200"/>`;
  const story = (name) => Array.from({ length: 40 }, (_none, at) => `${name} ${at}.\n\n`).join("");
  const picture = "![A gate](gate.svg)\n\n";
  const book = `== gate\n${picture}${story("Gate")}* Enter -> yard\n== yard\n${picture}${story("Yard")}* Rest\n    ~ win\n`;
  const { folder, page } = await openStudio(t, browser, {
    "book.ff": book,
    "gate.svg": drawing(200),
  });
  const game = page.getByRole("region", { name: "The game" });
  const shows = (width) =>
    eventually(async () =>
      assert.equal(
        await game
          .locator("img")
          .last()
          .evaluate((img) => img.naturalWidth),
        width,
      ),
    );
  await shows(200);
  folder.write("gate.svg", drawing(300));
  await shows(300);

  for (const name of ["Gate", "Yard"]) {
    const line = game.getByText(`${name} 20.`);
    await line.evaluate((each) => each.scrollIntoView({ block: "center", behavior: "instant" }));
    const { y } = await line.boundingBox();
    folder.write("book.ff", folder.read("book.ff").replace(`${name} 21.`, `${name} edited.`));
    await game.getByText(`${name} edited.`).waitFor();
    await shows(300);
    await eventually(async () => Math.abs((await line.boundingBox()).y - y) < 2);
    if (name === "Gate") await game.getByRole("button", { name: "Enter" }).click();
    await shows(300);
  }
});

test("a start at the cursor waits for its section, and says when that has gone", async (t) => {
  const { folder, page, button, goTo, sees } = await openStudio(t, browser, { "book.ff": CAVE });
  const game = page.getByRole("region", { name: "The game" });
  await game.getByText("It is dark inside.").waitFor();
  await goTo("~ win");
  await page.keyboard.insertText("\n== ledge\nA ledge.\n* Jump -> lake\n* Wait {");
  await button("From the cursor").click();
  await sees("The game starts at ledge once the mistakes are mended.");
  const mended = folder.read("book.ff").replace("Wait {", "Wait -> ledge");
  folder.write("book.ff", mended);
  await game.getByText("A ledge.").waitFor();

  folder.write("book.ff", mended.replaceAll("ledge", "shelf"));
  await sees("The book has no section ledge, so games start from the beginning.");
  await game.getByText("It is dark inside.").waitFor();
  folder.write("book.ff", mended);
  await game.getByRole("button", { name: "Wait" }).click();
  folder.write("book.ff", mended.replace("A ledge.", "A narrow ledge."));
  await game.getByText("A narrow ledge.").last().waitFor();
  assert.equal(await game.getByText("It is dark inside.").count(), 0);
});
