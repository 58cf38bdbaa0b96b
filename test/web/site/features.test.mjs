// What needs the site's own back end. The page itself is tested against `ffc studio`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, launchBrowser, PHONE, root, run } from "../Harness.mjs";
import { CAVE, eventually, folderWith } from "../Studio.mjs";
import { SITE, startHost } from "./Host.mjs";
import { openSite, unzipped, upload, zipOf } from "./Site.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
const ONLY_THE_PAGE = { serviceWorkers: "block" };

test("a first visit offers every example, and each plays", async (t) => {
  const { page, button, openCover, host } = await openSite(t, browser, ONLY_THE_PAGE);
  await assertAccessible(page);
  const titles = await page.locator(".examples strong").allTextContents();
  assert.equal(titles.length, readdirSync(join(root, "examples")).length);
  for (const title of [...titles, "Short Weight"]) {
    await page.locator(".examples .book-cover", { hasText: title }).click();
    await page.getByRole("heading", { level: 1, name: title }).first().waitFor();
    await page.locator(".stage :is(.choice, input)").first().waitFor();
    await button("Books").click();
  }
  assert.equal(await page.locator(".caption").count(), titles.length, "none is copied twice");
  await assertAccessible(page);
  assert.deepEqual(
    host.requests.filter(({ url }) => /graphviz|typst|fonts/.test(url)),
    [],
  );

  await openCover("The Toll Ring");
  await page.getByRole("tab", { name: "Arena" }).click();
  await page.getByText(/wins the match|The match is drawn/).waitFor();
  const fighter = page.getByLabel("Fighter A");
  assert.match(await fighter.inputValue(), /^toll-ring\//, "the open book's script comes first");
  assert.match(await fighter.locator(":checked").textContent(), /^[^/]+\.fight$/);
});

test("the site fits a phone", async (t) => {
  const { page, openCover, sees } = await openSite(t, browser, { ...PHONE, ...ONLY_THE_PAGE });
  const overflow = (it) => it.scrollWidth - it.clientWidth;
  for (const part of ["html", ".shelf"])
    assert.equal(await page.locator(part).evaluate(overflow), 0);
  await openCover("The Ferry");
  await sees("Only in this browser");
  await page.locator(".sections .current").waitFor();
  for (const part of [".masthead", ".masthead h1", ".contents", ".files .current span"])
    assert.equal(await page.locator(part).evaluate(overflow), 0, part);
});

test("each kind of book can be dropped, and gets a folder of its own", async (t) => {
  const { page, drop, sees, button } = await openSite(t, browser, ONLY_THE_PAGE);
  const twine = '<tw-storydata name="Moor" startnode="1" format="Harlowe">';
  const books = [
    ["It is dark inside.", { "book.ff": CAVE }],
    [
      "A second cave.",
      { "book.ff": "== a\n![A dot](dot.svg)\nA second cave.\n~ win\n", "dot.svg": DRAWING },
    ],
    ["A deep well.", { "well.md": "## 1\n\nA deep well. Turn to 2.\n\n## 2\n\nSplash.\n" }],
    ["A long hall.", { "hall.txt": "1\n\nA long hall. Turn to 2.\n\n2\n\nThe end.\n" }],
    ["A wide yard.", { "yard.twee": ":: Start\nA wide yard. [[Gate]]\n\n:: Gate\nShut.\n" }],
    [
      "Only mud.",
      {
        "moor.html": `${twine}<tw-passagedata pid="1" name="Bog">Only mud.</tw-passagedata></tw-storydata>`,
      },
    ],
    ["In a zip.", { "z.zip": zipOf({ "z.md": "## 1\n\nIn a zip. Turn to 2.\n\n## 2\n\nOut.\n" }) }],
  ];
  for (const [words, files] of books) {
    await drop(page.locator(".cm-content, .shelf").filter({ visible: true }), files);
    await page.locator(".stage").getByText(words).waitFor();
    if ("dot.svg" in files)
      await page.waitForFunction(() => document.querySelector(".stage img")?.naturalWidth === 9);
    await page.keyboard.press("Escape");
  }
  await button("Books").click();
  const paths = await page.locator("li:has(.caption) small").allTextContents();
  assert.equal(new Set(paths.map(dirname)).size, books.length);

  await drop(page.locator(".shelf"), { "song.mp3": "la" });
  await sees("This could not be imported");
});

test("exports are those of the native build, and nothing of a book is sent", async (t) => {
  const site = await openSite(t, browser, { book: CAVE, ...ONLY_THE_PAGE });
  const { page, host, button, downloadBy } = site;
  const folder = folderWith({ "cave.ff": CAVE });
  const textOf = (pdf) => execFileSync("pdftotext", ["-layout", pdf, "-"], { encoding: "utf8" });
  for (const format of ["html", "docx", "epub", "pdf"]) {
    await button("Export…").click();
    await page.locator("dialog").getByLabel("As", { exact: true }).selectOption(format);
    const ours = await downloadBy(() => button("Download").click());
    run("ffc", ["export", folder.at("cave.ff"), "--to", format]);
    const theirs = folder.at(`cave.${format}`);
    if (format === "pdf") assert.equal(textOf(ours), textOf(theirs));
    else if (format === "html") assert.match(readFileSync(ours, "utf8"), /<title>The Cave</);
    else assert.deepEqual(unzipped(ours), unzipped(theirs));
  }
  const kept = unzipped(await site.downloadZip());
  assert.equal(String(kept["cave/cave.numbers"]), folder.read("cave.numbers"));

  const place = new URL(host.address).pathname;
  for (const { method, url } of host.requests) {
    assert.equal(method, "GET");
    assert.ok(existsSync(join(SITE, url.slice(place.length))), url);
  }
});

test("the solver gives a book's chance", async (t) => {
  const book = "== a\n* Roll\n    ~ if 1d8 <= 3\n        ~ win\n    ~ lose\n";
  const { tab, button, sees } = await openSite(t, browser, { book, ...ONLY_THE_PAGE });
  await tab("Analyse");
  await button("Run the solver").click();
  await sees("37.5%");
});

test("long work shows progress and can be cancelled, while typing goes on", async (t) => {
  const slow =
    "== a\n* Go\n    ~ for i in 1..5000\n        ~ if 1d1000000 == i\n            ~ lose\n    ~ win\n";
  const site = await openSite(t, browser, { book: slow, ...ONLY_THE_PAGE });
  const { page, tab, button, goTo, sees, saved } = site;
  await tab("Analyse");
  await page.getByLabel("Number of games").selectOption("100000000");
  await button("Run the playtest").click();
  await sees("of 100,000,000 games");
  await goTo("~ win");
  await page.keyboard.insertText("\n-> nowhere");
  await sees("no section named");
  await saved();

  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await button("Cancel the playtest").click();
  await sees("Cancelled.");
  await ended;
  await tab("Map");
  await page.locator(".map svg text", { hasText: "nowhere" }).first().waitFor();
});

test("a cancelled import says what came in, and a cancelled export gives no file", async (t) => {
  const site = await openSite(t, browser, ONLY_THE_PAGE);
  const { page, host, bringIn, button, sees } = site;
  const manuscript = (length) =>
    Array.from(
      { length },
      (_, at) => `## ${at + 1}\n\n${"A long hall. ".repeat(40)}Turn to 1.\n`,
    ).join("\n");
  const notes = Array.from({ length: 4_000 }, (_, at) => [`${at}.txt`, "x"]);
  await bringIn("Import files…", [
    upload("slow.zip", zipOf({ "book.ff": CAVE, ...Object.fromEntries(notes) })),
    upload("next.zip", zipOf({ "book.ff": CAVE })),
  ]);
  await button("Cancel").click();
  await bringIn("Import files…", [
    upload("short.md", manuscript(3)),
    upload("long.md", manuscript(40_000)),
  ]);
  await sees("Reading long.md");
  await button("Cancel").click();
  await sees("Imported 1 book: short/book.ff. Left out: long.md.");
  await button("Books").click();
  assert.deepEqual(await page.locator("li:has(.caption) small").allTextContents(), [
    "short/book.ff",
  ]);

  await site.openCover("short/book.ff");
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  const start = async (format) => {
    await button("Export…").click();
    await page.locator("dialog").getByLabel("As", { exact: true }).selectOption(format);
    await button("Download").click();
  };
  host.alter = (path, bytes) => (path.includes("fonts") ? new Promise(() => undefined) : bytes);
  await start("pdf");
  await sees("Loading what makes PDFs");
  await Promise.all([page.waitForEvent("requestfailed"), button("Cancel").click()]);
  await site.downloadBy(() => start("ffb"));
  assert.deepEqual(
    names.map((name) => extname(name)),
    [".ffb"],
  );
});

test("each picture that is pasted gets a file of its own", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const site = await openSite(t, browser, { book: CAVE, permissions, ...ONLY_THE_PAGE });
  const { page } = site;
  await site.goTo("It is dark");
  for (const width of [7, 9]) {
    await page.evaluate(async (side) => {
      const canvas = new OffscreenCanvas(side, side);
      canvas.getContext("2d").fillRect(0, 0, side, side);
      await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
    }, width);
    await page.keyboard.press("Control+v");
    await site.fillIn({ Description: "A square" });
  }
  const widths = (pictures) => pictures.map((it) => it.naturalWidth).join();
  await eventually(async () => (await page.locator(".stage img").evaluateAll(widths)) === "7,9");
});

test("a section is renamed in every file, and a deleted file can be read", async (t) => {
  const { page, bringIn, button, fillIn, downloadZip, goTo } = await openSite(
    t,
    browser,
    ONLY_THE_PAGE,
  );
  await bringIn("Import files…", [
    upload("book.ff", '~ title "Two"\n~ use "more.ff"\n\n== hall\n* Go -> yard\n'),
    upload("more.ff", "== yard\nNettles.\n* Back -> hall\n* Stay\n    ~ win\n"),
  ]);
  await goTo("== hall");
  await page.keyboard.press("F2");
  await fillIn({ "New name": "porch" }, "Rename");
  assert.match(String(unzipped(await downloadZip())["book/more.ff"]), /Back -> porch/);

  await button("more.ff").click();
  await button("Delete file more.ff").click();
  await page.getByText("has been moved to").waitFor();
  await button("Books").click();
  await page.getByText("Set aside: 1 file").click();
  await button("Read").click();
  await page.locator("dialog").getByText("Nettles.").waitFor();
});

test("a book is translated and takes a picture, and both stay in its folder", async (t) => {
  const site = await openSite(t, browser, { book: `~ language "en"\n${CAVE}`, ...ONLY_THE_PAGE });
  const { page, text, drop, button, fillIn } = site;
  await drop(text.getByText("It is dark inside."), { "dot.svg": DRAWING });
  await fillIn({ Description: "A dot" });
  await page.waitForFunction(() => document.querySelector(".stage img")?.naturalWidth === 9);
  await button("New translation").click();
  await fillIn({ Into: { pick: "Polish" } }, "Start");
  await page.getByRole("textbox", { name: "Go in", exact: true }).fill("Wejdź");
  await page.locator(".choice", { hasText: "Wejdź" }).waitFor();
  const files = unzipped(await site.downloadZip());
  assert.deepEqual(Object.keys(files), ["cave/cave.ff", "cave/pictures/dot.svg", "cave/pl.po"]);
  assert.match(String(files["cave/pl.po"]), /Wejdź/);
});

test("neither the page nor its workers may reach another host", async (t) => {
  const [host, other] = [await startHost(), await startHost()];
  const page = await browser.newPage(ONLY_THE_PAGE);
  t.after(() => page.close().then(host.close).then(other.close));
  await page.goto(host.address);
  await page.getByRole("button", { name: "New book" }).waitFor();
  await eventually(() => page.workers().length === 3);
  const reaches = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => true,
      () => false,
    );
  for (const place of [page, ...page.workers()]) {
    assert.equal(await place.evaluate(reaches, host.address), true);
    assert.equal(await place.evaluate(reaches, other.address), false);
  }
  assert.deepEqual(other.requests, []);
});

test("the manual has every page, and no broken link", async (t) => {
  const manual = join(SITE, "manual");
  const pages = readdirSync(manual, { recursive: true }).filter((path) => path.endsWith(".html"));
  for (const doc of readdirSync(join(root, "docs")).filter((name) => /^[a-z].*\.md$/.test(name)))
    assert.ok(pages.includes(doc.replace(/md$/, "html")), doc);

  const texts = new Map(
    pages.map((path) => [join(manual, path), readFileSync(join(manual, path), "utf8")]),
  );
  const broken = [];
  for (const [file, text] of texts) {
    for (const [, path, id] of text.matchAll(
      /<\w+ [^>]*(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"/g,
    )) {
      const target = path ? join(dirname(file), decodeURI(path)) : file;
      const isThere = id
        ? texts.get(target)?.includes(` id="${decodeURI(id)}"`)
        : existsSync(target);
      if (!isThere) broken.push(`${file}: ${path}#${id}`);
    }
  }
  assert.deepEqual(broken, []);

  const { page, profile } = await openSite(t, browser, ONLY_THE_PAGE);
  const [tab] = await Promise.all([
    profile.waitForEvent("page"),
    page.getByRole("link", { name: "Manual" }).click(),
  ]);
  await tab.getByRole("navigation").getByRole("link", { name: "Tutorial" }).click();
  await tab.locator("pre .keyword").first().waitFor();
  await assertAccessible(tab);
});
