// What the site's tests in Chromium share.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, newProfile, scratchFolder } from "../Harness.mjs";
import { visit } from "../Studio.mjs";
import { startHost } from "./Host.mjs";

const scratch = scratchFolder();
let made = 0;

export const scratchFile = (name) => join(scratch, `${++made}-${name}`);

/** As a file chooser takes it. */
export const upload = (name, contents) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(contents),
});

// Python makes and reads the zips, so that the site is held to another program's.
const python = (program, input, ...args) =>
  execFileSync("python3", ["-c", `import json, sys, zipfile\n${program}`, ...args], {
    input,
    maxBuffer: Infinity,
  });

/** Takes contents by path. */
export function zipOf(files, compression = "ZIP_DEFLATED") {
  const path = scratchFile("made.zip");
  const entries = Object.entries(files).map(([name, it]) => [
    name,
    Buffer.from(it).toString("hex"),
  ]);
  const program = `with zipfile.ZipFile(sys.argv[1], "w", zipfile.${compression}) as archive:
    for name, contents in json.load(sys.stdin): archive.writestr(name, bytes.fromhex(contents))`;
  python(program, JSON.stringify(entries), path);
  return readFileSync(path);
}

/** Gives each file's bytes by its path. */
export function unzipped(path) {
  const program = `archive = zipfile.ZipFile(sys.argv[1])
print(json.dumps([[name, archive.read(name).hex()] for name in archive.namelist()]))`;
  const entries = JSON.parse(python(program, "", path));
  return Object.fromEntries(entries.map(([name, hex]) => [name, Buffer.from(hex, "hex")]));
}

/** A tab of the site, with what a writer does there. */
export async function openTab(profile, address) {
  const tab = await visit(profile, { address });
  const { page, button } = tab;
  await page.locator("#splash").waitFor({ state: "detached" });
  /** Gives the path of the file. */
  const downloadBy = async (cause) =>
    (await Promise.all([page.waitForEvent("download"), cause()]))[0].path();
  return {
    ...tab,
    downloadBy,
    saved: () => page.locator(".save-status", { hasText: /^Saved$/ }).waitFor(),
    openCover: (title) => page.locator(".book-cover", { hasText: title }).first().click(),
    /** The open book's. */
    async downloadZip() {
      await page.locator(".masthead .keeping").click();
      return downloadBy(() => button("Download a zip").click());
    },
  };
}

/** A first visit to a host of the test's own. With `book`, that text is imported and open. */
export async function openSite(test, browser, { book, prepare, ...options } = {}) {
  const host = await startHost();
  test.after(host.close);
  const profile = await newProfile(test, browser, host.address, { ...DESKTOP, ...options });
  await prepare?.(profile, host);
  const tab = await openTab(profile, host.address);
  if (book) {
    await tab.bringIn("Import files…", upload("cave.ff", book));
    await tab.page.locator(".choice").first().waitFor();
  }
  return { host, profile, ...tab };
}
