// Draws docs/images/reader.png. Run it with scripts/screenshots.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser, PHONE, root, run, scratchFolder } from "./Harness.mjs";

const HEIGHT = 930;
const phone = { ...PHONE, viewport: { ...PHONE.viewport, height: HEIGHT } };
const browser = await launchBrowser();

/** `route` names the choices to press, and `look` is Playwright's options for the screen. */
async function picture(example, route, look) {
  const file = join(scratchFolder(), "book.html");
  run("ffc", ["export", join(root, "examples", example, "book.ff"), "--to", "html", "-o", file]);
  const page = await browser.newPage({ reducedMotion: "reduce", ...look });
  await page.goto(`${pathToFileURL(file)}#seed=3`);
  await page.locator(".choice").first().waitFor();
  for (const name of route) await page.getByRole("button", { name }).first().click();
  await page.mouse.move(0, 0);
  return `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;
}

const TO_A_FIGHT = [
  "Step over the boundary",
  "Say that you are",
  "Walk on to the",
  "Jump the whole thing",
  "Carry on up the",
  "Thank him and go",
  "Inspect the public scale",
  "Have a quiet word",
  "See the doctor",
  "Ask whether they could",
  "Go on to Fenn's,",
  "Eat the last mutton",
  "Buy a block and",
  "Buy a twist of",
  "Take the quarry road",
  "Stand your ground",
  "Let the blow stand",
];
const TO_A_BOUT = ["Join the scramble", "Move up", "Move up"];
const pictures = [
  await picture("short-weight", [], { viewport: { width: 1000, height: HEIGHT } }),
  await picture("short-weight", TO_A_FIGHT, { ...phone, colorScheme: "dark" }),
  await picture("toll-ring", TO_A_BOUT, phone),
];

const sheet = await browser.newPage({ viewport: { width: 1840, height: HEIGHT + 20 } });
await sheet.setContent(`<style>
  body { display: flex; gap: 18px; margin: 9px; }
  img { border: 1px solid #8888; border-radius: 14px; }
</style>${pictures.join("")}`);
await sheet.screenshot({ path: join(root, "docs/images/reader.png"), omitBackground: true });
await browser.close();
