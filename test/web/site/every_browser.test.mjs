import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inEveryBrowser } from "../Browsers.mjs";
import { root } from "../Harness.mjs";
import { startHost } from "./Host.mjs";
import { scratchFile, unzipped } from "./Site.mjs";

inEveryBrowser("a newcomer writes, plays, keeps a book and works offline", async (page, t) => {
  const host = await startHost();
  t.after(host.close);
  await page.goto(host.address);
  await page.click(".book-cover", "The Ferry");
  await page.click(".entry", "inn");
  await page.click(".cm-line", "There is an inn");
  await page.press("Control", "End");
  await page.type("== attic\nA moth is eating the map.\n-> ferr");
  await page.waitFor(".problems", "did you mean ferry");
  await page.type("y");
  await page.click("button", "From the cursor");
  await page.waitFor(".stage", "A moth is eating the map.");

  await page.click("[role=tab]", "Map");
  await page.waitFor(".map svg", "attic");
  await page.click("[role=tab]", "Analyse");
  await page.click("button", "Run the playtest");
  await page.waitFor("[role=tabpanel]", "Least visited");

  await page.click(".masthead .keeping", "Only in this browser");
  const zip = scratchFile("ferry.zip");
  writeFileSync(zip, await page.download(() => page.click("button", "Download a zip")));
  assert.match(String(unzipped(zip)["the-ferry/book.ff"]), /A moth is eating the map/);
  await page.waitFor(".masthead .keeping", "You have a copy");

  await page.click("button", "Books");
  await page.until(() => document.querySelector(".colophon span").textContent === "Works offline.");
  await page.upload("input[type=file]", join(root, "test/lit/manuscripts/Inputs/tower.docx"));
  await page.click("dialog button", "Close");
  await page.until(() =>
    [...document.querySelectorAll(".stage img")].some((it) => it.naturalWidth),
  );
  await page.click("button", "Books");

  host.isDown = true;
  // WebDriver's reload bypasses the service worker in Firefox.
  await page.goto("about:blank");
  await page.goto(host.address);
  await page.click(".book-cover", "the-ferry/book.ff");
  await page.click(".entry", "attic");
  await page.click("button", "From the cursor");
  await page.waitFor(".stage", "A moth is eating the map.");
  await page.click("button", "Export");
  await page.evaluate(() => {
    const format = document.querySelector("dialog [name=format]");
    format.value = "pdf";
    format.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const pdf = await page.download(() => page.click("dialog button", "Download"));
  assert.equal(pdf.toString("latin1", 0, 4), "%PDF");
  await page.click("button", "Books");
  await page.upload("input[type=file]", zip);
  await page.waitFor(".masthead h1", "The Ferry");
});
