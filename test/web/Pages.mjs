// Reading a book's page in Chromium, as a reader would.
import { after } from "node:test";
import { launchBrowser, newProfile } from "./Harness.mjs";

export * from "./Books.mjs";

export const browser = await launchBrowser();
after(() => browser.close());

/** A page keeps its first save just after it is drawn. */
async function opened(page) {
  await page.locator(".prompt button").first().waitFor();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

export async function openTab(profile, book, seed = 1) {
  const page = await profile.newPage();
  await page.goto(`${book.url}#seed=${seed}`);
  await opened(page);
  return page;
}

export async function open(test, book, { seed, ...options } = {}) {
  const size = Object.keys(options).length > 0 ? options : undefined;
  return openTab(await newProfile(test, browser, book.url, size), book, seed);
}

export async function reload(page) {
  await page.reload();
  await opened(page);
}

export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const choices = (page) => texts(page, ".choice .label");
export const latestProse = (page) => texts(page, ".turn:last-child .prose");
