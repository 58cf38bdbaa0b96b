// A book can be played in another page's frame, and leaves that page alone.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { browser, latestProse, press, publishText } from "./Pages.mjs";

const LONG = "The road goes on, past one more milestone.\n\n".repeat(30);
const book = publishText(`~ title "The Road"
== start
${LONG}* Walk on -> inn
== inn
${LONG}~ let name = ask("Name?", "Nobody")
~ let nights = ask_number("Nights?", 1, 9)
{name} stays {nights}.
* Sleep
    ~ end
`);

const server = createServer((request, response) => {
  const attributes = new URL(request.url, "http://host").searchParams.get("frame");
  const host = `<!doctype html><input autofocus><div style="height: 1500px"></div>
    <iframe src="/book" width="600" height="400" ${attributes}></iframe>
    <div style="height: 1500px"></div>`;
  response.setHeader("Content-Type", "text/html");
  response.end(attributes === null ? readFileSync(book.html) : host);
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());

async function embed(t, attributes) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  t.after(() => page.close());
  const query = new URLSearchParams({ frame: attributes });
  await page.goto(`http://127.0.0.1:${server.address().port}/?${query}`);
  const frame = page.frames()[1];
  await frame.locator(".choice").waitFor({ state: "attached" });
  return { page, frame };
}

const scrollOf = (page) => page.evaluate(() => scrollY);

test("a frame that may not scroll still reaches its choices, and never moves its host", async (t) => {
  const { page, frame } = await embed(t, 'scrolling="no"');
  assert.equal(await scrollOf(page), 0);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");

  await page.evaluate(() => scrollTo(0, 1400));
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, 5000);
  await frame.waitForFunction(
    () => document.querySelector(".choice").getBoundingClientRect().bottom <= innerHeight,
  );
  await page.evaluate(() => scrollTo(0, 1400));
  const { x, y } = await frame.locator(".choice").boundingBox();
  await page.mouse.click(x + 20, y + 20);
  const echo = await frame.getByText("You chose: Walk on").boundingBox();
  const { y: top } = await page.locator("iframe").boundingBox();
  assert.ok(echo.y > top && echo.y < top + 150, "the new passage starts at the frame's top");
  assert.equal(await scrollOf(page), 1400);
});

test("in a sandbox, questions are answered, and a save leaves and returns as text", async (t) => {
  const { frame } = await embed(t, 'sandbox="allow-scripts"');
  await press(frame, "Walk on");
  await frame.getByLabel("Name?").fill("Ada");
  await frame.getByLabel("Name?").press("Enter");
  await frame.getByLabel("Nights?").fill("2");
  await press(frame, "Answer");
  assert.deepEqual(await latestProse(frame), ["Ada stays 2."]);

  await press(frame, "Menu");
  await press(frame, "Export save");
  await frame.getByText("does not allow downloads").waitFor();
  const save = await frame.getByLabel("The save").inputValue();
  for (const name of ["New game", "Menu", "Paste save"]) await press(frame, name);
  await frame.getByLabel("Paste a save here").fill(save.trim());
  await press(frame, "Load");
  assert.deepEqual(await latestProse(frame), ["Ada stays 2."]);
});
