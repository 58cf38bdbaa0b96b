// Runs one test in Chromium, Firefox and WebKit. `FF_BROWSERS=firefox,webkit` picks among them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { poll, startBrowser } from "./WebDriver.mjs";

export const ENGINES = ["chromium", "firefox", "webkit"];

/** WebDriver's codes for the keys that type no letter. */
const KEYS = {
  Backspace: "\ue003",
  Tab: "\ue004",
  Enter: "\ue006",
  Shift: "\ue008",
  Control: "\ue009",
  Escape: "\ue00c",
  End: "\ue010",
  Home: "\ue011",
  ArrowLeft: "\ue012",
  ArrowUp: "\ue013",
  ArrowRight: "\ue014",
  ArrowDown: "\ue015",
};

const idOf = (element) => Object.values(element)[0];
const keyAction = (type) => (key) => ({ type, value: KEYS[key] ?? key });

// These run in the page.

function visibleMatch(selector, words) {
  return [...document.querySelectorAll(selector)].find(
    (each) =>
      each.getClientRects().length > 0 &&
      `${each.textContent}\n${each.getAttribute("aria-label") ?? ""}`.includes(words),
  );
}

function watchForFaults() {
  if (window.testFaults) return;
  const faults = (window.testFaults = []);
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
}

/** Keeps the next file that the page offers, in place of the browser's dialogue. */
function catchDownload() {
  const { createObjectURL } = URL;
  const blobs = new Map();
  delete window.testDownload;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    delete HTMLAnchorElement.prototype.click;
    URL.createObjectURL = createObjectURL;
    const reader = new FileReader();
    reader.onload = () => (window.testDownload = reader.result);
    reader.readAsDataURL(new Blob([blobs.get(this.href)]));
  };
}

/** A browser's one tab. An element is found by a CSS selector, and words of its text or label. */
class Page {
  faults = [];

  constructor(browserName, send) {
    this.browserName = browserName;
    this.send = send;
  }

  /** Arguments and results are JSON, or elements. */
  evaluate(work, ...args) {
    return this.send("execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  until(check, ...args) {
    return poll(`${check} of ${JSON.stringify(args)}`, () => this.evaluate(check, ...args));
  }

  goto(url) {
    return this.navigate("url", { url });
  }

  reload() {
    return this.navigate("refresh");
  }

  resize(width, height) {
    return this.send("window/rect", { width, height });
  }

  waitFor(selector, words = "") {
    return this.until(visibleMatch, selector, words);
  }

  texts(selector) {
    const textsOf = (all) => [...document.querySelectorAll(all)].map((each) => each.textContent);
    return this.evaluate(textsOf, selector);
  }

  /** Waits until nothing is in the way. */
  click(selector, words = "") {
    return poll(`a click on ${selector} ${words}`, async () => {
      const element = await this.evaluate(visibleMatch, selector, words);
      return element && this.send(`element/${idOf(element)}/click`).then(() => true);
    });
  }

  /** Holds the keys down together, as in `press("Control", "End")`. */
  press(...keys) {
    return this.sendKeys([keys]);
  }

  type(text) {
    return this.sendKeys([...text].map((letter) => [letter === "\n" ? "Enter" : letter]));
  }

  async upload(selector, path) {
    const input = await this.until((one) => document.querySelector(one), selector);
    await this.send(`element/${idOf(input)}/value`, { text: path });
  }

  /** The bytes of the blob that the page offers, by clicking a link, after `cause`. */
  async download(cause) {
    await this.evaluate(catchDownload);
    await cause();
    const url = await this.until(() => window.testDownload);
    return Buffer.from(url.split(",")[1], "base64");
  }

  sendKeys(chords) {
    const actions = chords.flatMap((keys) => [
      ...keys.map(keyAction("keyDown")),
      ...keys.toReversed().map(keyAction("keyUp")),
    ]);
    return this.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  async navigate(command, body) {
    this.faults.push(...(await this.evaluate(() => window.testFaults?.splice(0) ?? [])));
    await this.send(command, body);
    await this.evaluate(watchForFaults);
  }
}

const browsers = new Map();
after(() => Promise.allSettled([...browsers.values()].map(async (each) => (await each).close())));

/**
 * `scenario` gets a Page and the test. The tests of one file share each browser's storage. A test
 * fails if its page, once loaded, threw or broke its security policy.
 */
export function inEveryBrowser(title, scenario, names = ENGINES) {
  for (const name of process.env.FF_BROWSERS?.split(",") ?? names) {
    test(`${title}, in ${name}`, async (t) => {
      if (!browsers.has(name)) browsers.set(name, startBrowser(name));
      const page = new Page(name, (await browsers.get(name)).send);
      await scenario(page, t);
      await page.goto("about:blank");
      assert.deepEqual(page.faults, []);
    });
  }
}
