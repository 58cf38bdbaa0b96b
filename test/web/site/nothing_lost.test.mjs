import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, launchBrowser } from "../Harness.mjs";
import { CAVE, eventually } from "../Studio.mjs";
import { SITE } from "./Host.mjs";
import { openSite, openTab, unzipped, upload, zipOf } from "./Site.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const WITH_CAVE = { book: CAVE, serviceWorkers: "block" };
const DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';

async function write({ page, goTo }, line, words) {
  await goTo(line);
  await page.keyboard.insertText(` ${words}`);
}

const shows = ({ text }, words) => text.getByText(words).waitFor();

test("words outlast a reload, and a crash, even before they are saved", async (t) => {
  const first = await openSite(t, browser, WITH_CAVE);
  const { page, profile } = first;
  await write(first, "It is dark", "Bats stir.");
  await page.reload();
  await shows(first, "Bats stir.");

  const address = page.url();
  const session = await profile.newCDPSession(page);
  await write(first, "Water drips", "A fish jumps.");
  await shows(first, "A fish jumps.");
  session.send("Page.crash").catch(() => undefined);
  await page.waitForEvent("crash");
  const second = await openTab(profile, address);
  await shows(second, "Bats stir.");
  await shows(second, "A fish jumps.");
});

/** Two tabs follow each other, and then type at once. Gives the one that has to choose. */
async function clash(t) {
  const one = await openSite(t, browser, WITH_CAVE);
  const two = await openTab(one.profile, one.page.url());
  await write(one, "It is dark", "Bats stir.");
  await shows(two, "Bats stir.");

  await Promise.all([one.goTo("Water drips"), two.goTo("Water drips")]);
  // While the storage is held, neither tab can save, nor see the other's change.
  const release = await one.page.evaluateHandle(async () => {
    const opening = indexedDB.open("turnto-studio");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("stamps", "readwrite").objectStore("stamps");
    let isHeld = true;
    const hold = () => isHeld && (store.count().onsuccess = hold);
    hold();
    return () => (isHeld = false);
  });
  await one.page.keyboard.insertText(" From one.");
  await two.page.keyboard.insertText(" From two.");
  await release.evaluate((it) => it());

  return Promise.any(
    [one, two].map((tab) =>
      tab
        .button("Keep mine")
        .waitFor()
        .then(() => tab),
    ),
  );
}

test("two tabs follow each other, and keep both versions when they clash", async (t) => {
  const loser = await clash(t);
  await loser.sees("Another tab changed");
  await loser.button("Keep mine").click();
  await loser.sees("The other version is kept as");
  await loser.button("Books").click();
  const all = unzipped(await loser.downloadBy(() => loser.button("Download all as a zip").click()));
  for (const words of [/From one/, /From two/]) assert.match(Object.values(all).join(), words);
});

test("a zip of one version in a clash is no copy of the other", async (t) => {
  const loser = await clash(t);
  await loser.downloadZip();
  await loser.button("Take theirs").click();
  await loser.sees("Your version is kept as");
  assert.equal(
    await loser.page.locator(".masthead .keeping").textContent(),
    "Only in this browser",
  );
});

test("a zip of everything comes back as its books, and replaces nothing", async (t) => {
  const { page, bringIn, button, sees, downloadBy, openCover } = await openSite(t, browser, {
    serviceWorkers: "block",
  });
  const downloadAll = () => downloadBy(() => button("Download all as a zip").click());
  const books = { "a/book.ff": CAVE, "b/book.ff": CAVE };
  const importAll = async (zip, count) => {
    await bringIn("Import files…", upload("all.zip", zip));
    await sees(`Imported ${count} books`);
    await page.locator(".toast").getByRole("button", { name: "Close" }).click();
  };
  const paths = () => page.locator("li:has(.caption) small").allTextContents();
  const aside = "set-aside/book.ff.1.txt";
  await importAll(
    zipOf({ ...books, "c/book.ff": CAVE, "c/dot.svg": DRAWING, [aside]: "From home" }),
    3,
  );
  const fromWork = zipOf({ ...books, "b/book.ff": `${CAVE}// More\n`, [aside]: "From work" });
  await importAll(fromWork, 2);
  await importAll(fromWork, 2);
  await openCover("c/book.ff");
  await button("Delete file book.ff").click();
  await sees("Set aside: 4 files");
  const before = await paths();
  assert.deepEqual(before.toSorted(), ["a/book.ff", "b-2/book.ff", "b/book.ff"]);

  const zip = await downloadAll();
  const texts = Object.values(unzipped(zip)).map(String);
  for (const words of ["From home", "From work", DRAWING]) assert.ok(texts.includes(words), words);
  await importAll(readFileSync(zip), 3);
  assert.deepEqual(await paths(), before);
});

test("a book goes out and comes back as a zip, byte for byte", async (t) => {
  const files = {
    "żółw/book.ff": `\uFEFF${CAVE.replace("It is", "![Dot](obrazy/dot.svg)\nIt is")}`.replaceAll(
      "\n",
      "\r\n",
    ),
    "żółw/obrazy/dot.svg": DRAWING,
    "żółw/book.numbers": "1 mouth\n",
    "żółw/notes.odt": randomBytes(99),
  };
  const clutter = { "__MACOSX/żółw/._book.ff": "x", "żółw/.git/HEAD": "x" };
  const site = await openSite(t, browser, { serviceWorkers: "block" });
  const { page, bringIn, button, sees, downloadZip } = site;
  const badge = page.locator(".masthead .keeping");
  await bringIn("Import files…", upload("a.zip", zipOf({ ...files, ...clutter })));
  await page.waitForFunction(() => document.querySelector(".stage img")?.naturalWidth === 9);
  await badge.getByText("Only in this browser").click();
  await sees("The only copy of this book");
  await assertAccessible(page);
  await button("Close").click();

  const zip = await downloadZip();
  const bytes = Object.entries(files).map(([path, contents]) => [path, Buffer.from(contents)]);
  assert.deepEqual(unzipped(zip), Object.fromEntries(bytes));
  await badge.getByText("You have a copy").waitFor();
  await write(site, "It is dark", "Bats stir.");
  await badge.getByText("Only in this browser").waitFor();

  await button("Books").click();
  await bringIn("Import files…", upload("old.zip", readFileSync(zip)));
  await shows(site, /It is dark inside\.$/);
  await button("Books").click();
  await page.locator("li", { hasText: "żółw-2/book.ff" }).getByLabel("Delete The Cave").click();
  await site.fillIn({}, "Delete");
  assert.equal(await page.locator(".caption").count(), 1);
  await site.openCover("żółw/book.ff");
  await shows(site, "Bats stir.");
});

test("a bad zip is refused whole", async (t) => {
  const { page, bringIn, sees } = await openSite(t, browser, { serviceWorkers: "block" });
  const sound = zipOf({ "a.ff": CAVE, "b.ff": "// Last words" }, "ZIP_STORED");
  const many = Array.from({ length: 5_001 }, (_, at) => [`${at}.ff`, ""]);
  const zips = {
    "changed.zip is damaged": Buffer.from(
      sound.toString("latin1").replace("Last", "Lost"),
      "latin1",
    ),
    "short.zip is damaged": sound.subarray(0, 200),
    "huge.zip holds more than 5,000 files": zipOf(Object.fromEntries(many)),
    "climbing.zip is damaged": zipOf({ "../../other/book.ff": CAVE }),
  };
  for (const [refusal, bytes] of Object.entries(zips)) {
    await bringIn("Import files…", upload(refusal.split(" ")[0], bytes));
    await sees(refusal);
  }
  await bringIn(
    "Import files…",
    upload("odd.zip", zipOf({ "a.ff": CAVE, art: "", "art/dot.svg": DRAWING })),
  );
  await sees("odd/art cannot be both a file and a folder");
  assert.equal(await page.locator(".caption").count(), 0);
});

test("full storage is said plainly, the words can be taken out, and saving resumes", async (t) => {
  const site = await openSite(t, browser, {
    serviceWorkers: "block",
    async prepare(profile, host) {
      const session = await profile.newCDPSession(await profile.newPage());
      const { origin } = new URL(host.address);
      await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1_000_000 });
    },
  });
  const { page, bringIn, button, sees, downloadBy, saved } = site;
  const ballast = {
    "book.ff": '~ title "Ballast"\n== a\n~ win\n',
    "sand.bin": randomBytes(700_000),
  };
  await bringIn("Import files…", upload("ballast.zip", zipOf(ballast)));
  await button("Books").click();
  // There is room for the book, and none for a second copy of it.
  await bringIn(
    "Import files…",
    upload("cave.ff", `${CAVE}// ${randomBytes(110_000).toString("base64")}`),
  );
  const words = `${randomBytes(120_000).toString("base64")} Bats stir.`;
  await write(site, "It is dark", words);
  await sees("This browser’s storage is full");
  await sees("Not saved");
  await page.reload();
  await sees("has been recovered");
  const rescue = page.locator(".banner").getByRole("button", { name: "Download all as a zip" });
  assert.ok(unzipped(await downloadBy(() => rescue.click()))["cave/cave.ff"].includes(words));

  await button("Books").click();
  await button("Delete Ballast").click();
  await site.fillIn({}, "Delete");
  await site.openCover("The Cave");
  await saved();
  assert.equal(await rescue.isVisible(), false);
  assert.ok(unzipped(await site.downloadZip())["cave/cave.ff"].includes(words));
});

test("a book carries on in a real folder, beside other programs", async (t) => {
  // No test can answer the system's dialogue, so the folder is one of the browser's private disk.
  const choosePrivateFolder = () => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("Novels", { create: true });
  };
  const prepare = (profile) => profile.addInitScript(choosePrivateFolder);
  const site = await openSite(t, browser, { ...WITH_CAVE, prepare });
  const { page, button, sees, fillIn, saved } = site;
  /** Writes the file if there is a text. Gives what it holds, or null. */
  const onDisk = (name, text) =>
    page.evaluate(
      async ([path, contents]) => {
        const file = await (
          await window.showDirectoryPicker()
        )
          .getFileHandle(path)
          .catch(() => null);
        if (contents) await new Blob([contents]).stream().pipeTo(await file.createWritable());
        return file && (await file.getFile()).text();
      },
      [name, text],
    );

  await page.locator(".masthead .keeping").click();
  await button("Carry on in a folder…").click();
  await sees("In the folder Novels");
  await write(site, "It is dark", "Bats stir.");
  await eventually(async () => (await onDisk("cave.ff")).includes("Bats stir."));
  await saved();

  await onDisk("cave.ff", `${await onDisk("cave.ff")}// From another editor\n`);
  await shows(site, "From another editor");
  await button("Rename file cave.ff").click();
  await fillIn({ "New name": "grotto" }, "Rename");
  assert.equal(await onDisk("cave.ff"), null);
  assert.match(await onDisk("grotto.ff"), /Bats stir[^]*From another editor/);

  await page.reload();
  await shows(site, "From another editor");
  await button("Books").click();
  await page.getByRole("link", { name: "Books in this browser" }).click();
  await sees("cave/cave.ff");
  await page.getByRole("link", { name: "Novels" }).click();
  await sees("grotto.ff");
});

test("all of the site works offline, and an update keeps the books", async (t) => {
  const site = await openSite(t, browser, { book: CAVE });
  const { page, profile, host, button, sees, tab } = site;
  const isWhole = () =>
    page
      .locator(".colophon")
      .getByText(/^Works offline\.$/)
      .waitFor({ state: "attached" });
  await isWhole();

  const [, version] = /"version":"(\w+)"/.exec(readFileSync(join(SITE, "index.html"), "utf8"));
  const newer = (path, bytes) =>
    /^(index\.html|service-worker\.js)$/.test(path)
      ? String(bytes).replace(version, "newer").replace("<html", "<html data-newer")
      : bytes;
  const lookForUpdate = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state === "installing") await new Promise((go) => setTimeout(go, 20));
      return installing.state;
    });
  host.alter = (path, bytes) => (path === "index.html" ? bytes : newer(path, bytes));
  assert.equal(await lookForUpdate(), "redundant", "half an update is not taken");
  host.alter = newer;
  host.requests.length = 0;
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees("A new version of the studio is ready");
  assert.deepEqual(
    host.requests.filter(({ url }) => url.includes("/assets/")),
    [],
  );

  const other = await openTab(profile, host.address);
  await button("Update now").click();
  await sees("Close the studio’s other tabs first.");
  await other.page.close();
  host.isDown = true;
  await write(site, "It is dark", "Bats stir.");
  await button("Update now").click();
  await page.locator("html[data-newer]").waitFor();
  await shows(site, "Bats stir.");
  await isWhole();
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);

  await tab("Map");
  await page.locator(".map svg text", { hasText: "lake" }).first().waitFor();
  await button("Export…").click();
  await page.locator("dialog").getByLabel("As", { exact: true }).selectOption("pdf");
  const pdf = await site.downloadBy(() => button("Download").click());
  assert.equal(readFileSync(pdf, "latin1").slice(0, 4), "%PDF");
  await page.goto(`${host.address}manual/`);
  await page.getByRole("link", { name: "Cookbook" }).first().click();
  await page.locator("pre").first().waitFor();
});
