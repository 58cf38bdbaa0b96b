// The page is one small file that asks for nothing, and a book cannot put markup into it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./Harness.mjs";
import * as pages from "./Pages.mjs";
import { open, press, publishText, texts } from "./Pages.mjs";

const PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==", "base64");
const MARKUP = `</title></script><!--<img src=x onerror='document.title=1'>&amp; @PAYLOAD@ $&`;

/** A static host that notes what it is asked for. */
async function serve(t, book) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(book.html));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

test("the player adds at most 400 KiB, to a small book or a large one", () => {
  const section = (n) => `== ${n}\nRoom ${n * 7919} is like the last.\n* On -> ${n + 1}\n`;
  for (const count of [1, 10_000]) {
    const sections = Array.from({ length: count }, (_, index) => section(index + 1));
    const book = publishText(`${sections.join("")}== ${count + 1}\n~ end\n`);
    const added = statSync(book.html).size - statSync(book.ffb).size;
    assert.ok(added <= 400 * 1024, `${added} bytes are added to ${count} sections`);
  }
});

test("the page carries the licences of its libraries, and the menu shows them", async (t) => {
  const book = publishText("== hall\n~ end\n");
  const page = await open(t, book);
  await press(page, "Menu");
  await page.getByText("Licences", { exact: true }).click();
  const shown = await page.locator("details pre").innerText();
  assert.ok(readFileSync(book.html, "utf8").includes(shown));
  for (const library of ["fflate", "nlohmann", "FlatBuffers", "xxHash", "wasi-libc", "libc++"])
    assert.ok(shown.includes(library), library);
  for (const terms of ["Permission is hereby granted", "Redistributions in binary", "END OF TERMS"])
    assert.ok(shown.includes(terms), terms);
  for (const licence of [join(root, "LICENSE"), join(process.env.NODE_PATH, "fflate/LICENSE")])
    assert.ok(shown.includes(/^Copyright.*/m.exec(readFileSync(licence, "utf8"))[0]), licence);
});

test("a host is asked for the page and nothing else, pictures included", async (t) => {
  const name = `dot & "dash".gif`;
  const book = publishText(`== hall\n![A dot](${name})\n* Go\n    ~ end\n`, {
    files: { [name]: PIXEL },
  });
  const host = await serve(t, book);
  const page = await open(t, host);
  const width = (image) => image.decode().then(() => image.naturalWidth);
  assert.equal(await page.getByRole("img", { name: "A dot" }).evaluate(width), 1);
  await press(page, "Go");
  assert.deepEqual(host.requests, ["/"]);
});

test("the page's policy refuses requests and scripts that are not its own", async (t) => {
  const host = await serve(t, publishText("== hall\n~ end\n"));
  const page = await pages.browser.newPage();
  t.after(() => page.close());
  await page.goto(host.url);
  await assert.rejects(page.evaluate(() => fetch("/more")));
  await assert.rejects(page.addScriptTag({ content: "window.ran = true" }));
  assert.deepEqual(host.requests, ["/"]);
});

test("markup in a title, a name, prose, a choice or an answer stays text", async (t) => {
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" onload="top.document.title=1"/>`;
  const book = publishText(
    `~ title "${MARKUP}\\""
~ author "${MARKUP}"
~ description "\\">${MARKUP}"
~ stat __proto__ [label "${MARKUP}"] = 1
~ item thing "${MARKUP}"
== hall: ${MARKUP}
~ give(thing)
![${MARKUP}](drawing.svg)
* ${MARKUP}
    ~ let name = ask("${MARKUP}", "")
    {name}
    ~ end "${MARKUP}"
`,
    { files: { "drawing.svg": drawing } },
  );
  const page = await open(t, book);
  assert.deepEqual(await texts(page, ".choice .label"), [MARKUP]);
  await page.keyboard.type("1");
  await page.getByLabel(MARKUP).fill(MARKUP);
  await press(page, "Answer");

  assert.equal(await page.title(), `${MARKUP}"`);
  const meta = page.locator("meta[name=description]");
  assert.equal(await meta.getAttribute("content"), `">${MARKUP}`);
  for (const part of [".author", ".heading", ".prose", ".ending p", ".panel dt", ".panel li"])
    assert.deepEqual(await texts(page, part), [MARKUP], part);
  assert.equal(await page.locator("img").getAttribute("alt"), MARKUP);
});

test("a page whose book is damaged says so", async (t) => {
  const book = publishText("== hall\n~ end\n");
  writeFileSync(book.html, readFileSync(book.html, "utf8").replace(/(id="tail">.{40}).{8}/, "$1"));
  const page = await pages.browser.newPage();
  t.after(() => page.close());
  await page.goto(book.url);
  assert.match(await page.getByRole("alert").textContent(), /^This book cannot be opened\./);
});

test("with scripts off, the page says what to do", async (t) => {
  const page = await pages.browser.newPage({ javaScriptEnabled: false });
  t.after(() => page.close());
  await page.goto(publishText("== hall\n~ end\n").url);
  const advice = page.getByText("with JavaScript on");
  for (let waits = 0; waits < 100 && (await advice.innerText()) === ""; ++waits) await sleep(100);
  assert.match(await advice.innerText(), /open the file in an up-to-date web browser/);
});
