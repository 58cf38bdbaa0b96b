// Draws docs/images/studio*.png. Run it with scripts/screenshots.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, root } from "./Harness.mjs";
import { openStudio } from "./Studio.mjs";

const browser = await launchBrowser();
after(() => browser.close());

/** Opens the last version of a book that a page of the manual shows. */
function openExample(t, manualPage, name) {
  const blocks = readFileSync(join(root, "docs", manualPage), "utf8").split("```");
  const opening = `ff ${name}\n`;
  const text = blocks.findLast((block) => block.startsWith(opening)).slice(opening.length);
  return openStudio(t, browser, { [name]: text });
}

async function draw(page, name) {
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(root, "docs/images", name) });
}

test("a game beside its text", async (t) => {
  const { page, goTo } = await openExample(t, "tutorial.md", "goose.ff");
  const game = page.getByRole("region", { name: "The game" });
  for (const name of ["Go through your pockets", "Climb the fence"])
    await game.getByRole("button", { name }).click();
  await goTo("The goose lowers its neck.");
  await draw(page, "studio.png");
});

test("a map that a playtest has shaded", async (t) => {
  const { page, tab, button, goTo } = await openExample(t, "map.md", "toll.ff");
  await goTo("== ford");
  await tab("Analyse");
  await button("Run the playtest").click();
  await button("Visits on the map").click();
  await button(/^bank.* 100%$/).waitFor();
  await draw(page, "studio-map.png");
});

test("a translation beside its game", async (t) => {
  const read = (name) => [name, readFileSync(join(root, "examples/toll-ring", name), "utf8")];
  const files = Object.fromEntries(["book.ff", "keeper.fight", "it.po"].map(read));
  const { page, sees } = await openStudio(t, browser, files);
  await page.getByRole("button", { name: /^Italian/ }).click();
  await page
    .getByRole("heading", { name: "bridge", exact: true })
    .evaluate((it) => it.scrollIntoView());
  await page.getByRole("region", { name: "The game" }).getByText("Il ponte di Ottering").waitFor();
  await sees("words");
  await draw(page, "studio-translation.png");
});
