// Usage: node first_menu.mjs ROUNDS PAGE...
// Prints, for each page, the milliseconds from opening it until its first choice is laid out. The
// pages take turns, each time in a new profile, so that nothing is cached.
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../web/Harness.mjs";

function watchForMenu() {
  window.firstMenu = new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.querySelector(".choice")?.offsetHeight) resolve(performance.now());
    }).observe(document, { childList: true, subtree: true });
  });
}

const [rounds, ...files] = process.argv.slice(2);
const timings = files.map(() => []);
const browser = await launchBrowser();
for (let round = 0; round < Number(rounds); ++round) {
  for (const [index, file] of files.entries()) {
    const page = await browser.newPage();
    await page.addInitScript(watchForMenu);
    // A new profile's processes are still starting, which is no part of loading a book.
    await page.waitForTimeout(500);
    await page.goto(pathToFileURL(file).href);
    timings[index].push(await page.evaluate(() => window.firstMenu));
    await page.close();
  }
}
await browser.close();
console.log(JSON.stringify(timings));
