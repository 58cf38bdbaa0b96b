// What the tests that run in Chromium share. CTest sets FF_BIN and NODE_PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Unlike `import`, this looks in NODE_PATH.
const require = createRequire(import.meta.url);

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** The path of `ffc` or `ffvm`. */
export const program = (name) => join(process.env.FF_BIN, name);

/** Returns a program's standard output, and throws if it fails. */
export function run(name, args, input = "") {
  const options = { input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
  return execFileSync(program(name), args, options);
}

/** A new folder, which is removed when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "turnto-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function launchBrowser() {
  return require("playwright-core").chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * A browser profile of its own, which closes with the test. The test then fails if a page threw,
 * logged an error (as a breach of its security policy does) or asked for a URL outside `allowed`.
 */
export async function newProfile(test, browser, allowed, options = DESKTOP) {
  const profile = await browser.newContext({ reducedMotion: "reduce", ...options });
  profile.setDefaultTimeout(120_000);
  const faults = [];
  profile.on("weberror", (failure) => faults.push(failure.error().stack));
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("request", (request) => {
    const url = request.url();
    if (![allowed, "data:", "blob:"].some((start) => url.startsWith(start))) faults.push(url);
  });
  test.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  return profile;
}

/** Runs every rule of axe-core on the page as it now stands. */
export async function assertAccessible(page) {
  await page.evaluate(require("axe-core").source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}
