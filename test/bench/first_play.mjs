// Usage: node first_play.mjs SITE
// Prints what a plain host sends a newcomer who opens an example, changes a line and plays it, as
// [address, bytes] for each file. What the service worker then keeps for use offline holds up nothing.
import { launchBrowser } from "../web/Harness.mjs";
import { startHost } from "../web/site/Host.mjs";

const host = await startHost(process.argv[2]);
const browser = await launchBrowser();
const page = await browser.newPage({ serviceWorkers: "block" });
await page.goto(host.address);
await page.locator(".book-cover", { hasText: "The Ferry" }).click();
await page.locator(".contents .entry", { hasText: "landing" }).click();
await page.locator(".cm-line", { hasText: "The road ends" }).click();
await page.keyboard.press("End");
await page.keyboard.insertText(" A heron watches.");
await page.locator(".stage").getByText("A heron watches.").waitFor();
await browser.close();
host.close();
console.log(JSON.stringify(host.requests.map(({ url, size }) => [url, size])));
