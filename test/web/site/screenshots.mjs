// Draws docs/images/site.png. Run it with scripts/screenshots.
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, root } from "../Harness.mjs";
import { openSite } from "./Site.mjs";

const browser = await launchBrowser();
after(() => browser.close());

test("a first visit", async (t) => {
  const { page } = await openSite(t, browser);
  await page.screenshot({ path: join(root, "docs/images/site.png") });
});
