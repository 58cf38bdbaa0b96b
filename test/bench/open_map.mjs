// Usage: node open_map.mjs ROUNDS MAP...
// Prints, for each map, the milliseconds from opening it until its far end has been scrolled to and
// painted. The maps take turns.
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../web/Harness.mjs";

async function showFarEnd() {
  window.scrollTo(0, document.documentElement.scrollHeight);
  // The second frame begins once the first is painted.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now();
}

const [rounds, ...files] = process.argv.slice(2);
const timings = files.map(() => []);
const browser = await launchBrowser();
for (let round = 0; round < Number(rounds); ++round) {
  for (const [index, file] of files.entries()) {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href, { timeout: 0 });
    timings[index].push(await page.evaluate(showFarEnd));
    await page.close();
  }
}
await browser.close();
console.log(JSON.stringify(timings));
