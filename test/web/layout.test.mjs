// The page reads well from right to left, and on a small phone with large text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./Harness.mjs";
import * as pages from "./Pages.mjs";
import { open, publish, publishText, texts } from "./Pages.mjs";

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

const ARABIC = `~ title "مغارة علي بابا"
~ stat قوة [label "القوة"] = 2
== باب: باب المغارة
سمعت صوتاً غريباً خلف الصخرة الكبيرة.

Sir Richard Burton مر من هنا!

The sign says مغارة in chalk.
* Cairo هي الهدف!
    ~ let n = ask_number("كم لصاً رأيت؟", 1, 40)
    ~ قوة -= n
    بقي لك {قوة} فقط.
    ~ end
`;

const directions = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => getComputedStyle(each).direction));

/** Whether the characters of `text` are drawn from left to right in the element. */
function isDrawnInOrder(page, selector, text) {
  return page.locator(selector).evaluate((element, wanted) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!walker.currentNode.nodeValue?.includes(wanted)) if (!walker.nextNode()) return false;
    const node = walker.currentNode;
    const start = node.nodeValue.indexOf(wanted);
    const lefts = Array.from(wanted, (_, index) => {
      const range = new Range();
      range.setStart(node, start + index);
      range.setEnd(node, start + index + 1);
      return range.getBoundingClientRect().left;
    });
    return lefts.every((left, index) => index === 0 || left > lefts[index - 1]);
  }, text);
}

const dropCap = (page) =>
  page
    .locator(".prose")
    .first()
    .evaluate((prose) => getComputedStyle(prose, "::first-letter").initialLetter);

test("an Arabic book runs right to left, and its numbers left to right", async (t) => {
  const page = await open(t, publishText(ARABIC));
  assert.equal(await dropCap(page), "normal");
  assert.deepEqual(await directions(page, ".prose, .choice"), ["rtl", "rtl", "ltr", "rtl"]);
  await page.keyboard.type("1");
  assert.deepEqual(await directions(page, ".turn:last-child .echo"), ["rtl"]);
  assert.ok(await isDrawnInOrder(page, ".question", "(1 to 40)"));
  await page.keyboard.type("3\n");
  assert.ok(await isDrawnInOrder(page, ".changes", "−3"));
  assert.ok(await isDrawnInOrder(page, ".panel .score", "−3"));
  assert.ok(await isDrawnInOrder(page, ".panel .score", "-1"));
  assert.ok(await isDrawnInOrder(page, ".turn:last-child .prose", "-1"));
});

test("an English book keeps its drop cap, and its direction after an Arabic name", async (t) => {
  const page = await open(t, publishText("== a: Gate\nYou wait.\n\nعلي opens the door.\n~ end\n"));
  assert.equal(await dropCap(page), "2");
  assert.deepEqual(await directions(page, ".prose"), ["ltr", "ltr"]);
});

const doubleText = (page) =>
  page.evaluate(() => (document.documentElement.style.fontSize = "200%"));

/** What sticks out of the side of the screen. */
const overflowing = (page) =>
  page.locator(".turnto *:not(.unseen, .scores *)").evaluateAll((all) => {
    const sticksOut = ({ left, right }) => left < 0 || right > 360.5;
    return all.filter((each) => sticksOut(each.getBoundingClientRect())).map((e) => e.outerHTML);
  });

test("with text at 200% on a small phone, a board stays large", async (t) => {
  const page = await open(t, publish(pages.ARENA_BOOK), { seed: 3, ...SMALL_PHONE });
  await doubleText(page);
  await pages.press(page, "Step into the ring");
  assert.ok((await page.locator(".tile").first().boundingBox()).width >= 40);
  assert.deepEqual(await overflowing(page), []);
});

test("with text at 200% on a small phone, a question and the menu fit", async (t) => {
  const book = publishText('== desk\n~ let name = ask("Your name?", "Nobody")\n{name}\n~ end\n');
  const page = await open(t, book, SMALL_PHONE);
  await doubleText(page);
  assert.ok((await page.getByLabel("Your name?").boundingBox()).width >= 200);
  await pages.press(page, "Menu");
  assert.deepEqual(await overflowing(page), []);
});

test("the bar of scores is high enough to tap, and counts the stats that it hides", async (t) => {
  const stats = Array.from({ length: 12 }, (_, n) => `~ stat STRENGTH_${n} = 10\n`).join("");
  const book = publishText(`${stats}~ stat mood = "calm"\n== hall\n* Go\n    ~ end\n`);
  const page = await open(t, book, SMALL_PHONE);
  const bar = page.getByRole("button", { name: "Character sheet" });
  assert.ok((await bar.boundingBox()).height >= 44);
  const inSight = () =>
    page.locator(".scores > span").evaluateAll((scores) => {
      const isInSight = (score) => {
        const { x, y, height } = score.getBoundingClientRect();
        return score.contains(document.elementFromPoint(x + 2, y + height / 2));
      };
      return scores.filter(isInSight).length;
    });
  const usual = await inSight();
  assert.deepEqual(await texts(page, ".glance small"), [`${13 - usual} more`]);
  await doubleText(page);
  const fewer = await inSight();
  assert.ok(fewer > 0 && fewer < usual);
  await bar.getByText(`${13 - fewer} more`).waitFor();
});
