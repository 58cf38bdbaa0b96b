// What the tests of `ffc studio` share.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { newProfile, program, scratchFolder } from "./Harness.mjs";

const scratch = realpathSync(scratchFolder());
let folders = 0;

// A test's hooks stop at the first that fails, and a studio that was left would hang the run.
const kills = [];
after(() => Promise.all(kills.map((kill) => kill())));

export const CAVE = `~ title "The Cave"
~ var torches = 2

== mouth: The Mouth
It is dark inside.

* Go in -> hall
* Go home
    ~ lose

== hall: The Hall
~ torches -= 1
Water drips.

* Go on -> lake
* Go back -> mouth

== lake
~ win
`;

/** A folder with these files, inside one that holds nothing else. */
export function folderWith(files) {
  const path = join(scratch, String(++folders), "books");
  const folder = {
    path,
    at: (name) => join(path, name),
    has: (name) => existsSync(folder.at(name)),
    read: (name, encoding = "utf8") => readFileSync(folder.at(name), encoding),
    write(name, text) {
      mkdirSync(dirname(folder.at(name)), { recursive: true });
      writeFileSync(folder.at(name), text);
    },
  };
  mkdirSync(path, { recursive: true });
  for (const [name, text] of Object.entries(files)) folder.write(name, text);
  return folder;
}

/** Waits until `check` stops throwing or giving false. */
export async function eventually(check) {
  for (const deadline = Date.now() + 120_000; ; await pause(50)) {
    try {
      return assert.notEqual(await check(), false, `never true: ${check}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A studio of the test's own, which ends with the test. */
export async function startStudio(test, place, flags = ["--no-browser"], env = process.env) {
  const server = spawn(program("ffc"), ["studio", place, ...flags], { env });
  const exit = once(server, "exit");
  const kill = () => (server.kill("SIGKILL"), exit);
  test.after(kill);
  kills.push(kill);
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), exit]);
  assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);

  const post = (name, order, init) =>
    fetch(address + name, { method: "POST", body: JSON.stringify(order), ...init });
  return {
    address,
    port: Number(new URL(address).port || 80),
    signal: (name) => server.kill(name),
    kill,
    post,
    call: async (name, order) => (await post(name, order)).json(),
    async job(kind, order) {
      const lines = await (await post("job", { kind, ...order })).text();
      return JSON.parse(lines.trim().split("\n").at(-1));
    },
    /** The process ids of the jobs that are running. */
    jobs: () => childrenOf(server.pid),
  };
}

function childrenOf(pid) {
  const listing = spawnSync("pgrep", ["--parent", String(pid)], { encoding: "utf8" });
  assert.ifError(listing.error);
  return listing.stdout.split("\n").filter(Boolean).map(Number);
}

/** The page of a studio, with what a writer does there. */
export async function visit(profile, studio) {
  const page = await profile.newPage();
  await page.goto(studio.address);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const text = page.locator(".cm-content");
  return {
    page,
    text,
    button,
    sees: (words) => page.getByText(words).filter({ visible: true }).first().waitFor(),
    toastUndo: page.locator(".toast").getByRole("button", { name: "Undo" }),
    tab: (name) => page.getByRole("tab", { name }).click(),
    /** Gives files to one of the buttons that import. */
    async bringIn(label, files) {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        button(label).click(),
      ]);
      await chooser.setFiles(files);
    },
    /** Drops files, given as contents by name, on the middle of an element. */
    drop: (target, files) =>
      target.evaluate(
        (element, entries) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of entries)
            dataTransfer.items.add(
              new File([new Uint8Array(bytes)], name, {
                type: name.endsWith(".svg") ? "image/svg+xml" : "",
              }),
            );
          const { x, y, width, height } = element.getBoundingClientRect();
          const place = { clientX: x + width / 2, clientY: y + height / 2 };
          element.dispatchEvent(
            new DragEvent("drop", { dataTransfer, ...place, bubbles: true, cancelable: true }),
          );
        },
        Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]),
      ),
    /** Puts the cursor at the end of the first line that has these words. */
    async goTo(words) {
      await text.locator(".cm-line", { hasText: words }).first().click();
      await page.keyboard.press("End");
    },
    /** Fills in the open form by its labels, and sends it. */
    async fillIn(fields, verb = "Add") {
      const form = page.locator("dialog.modal");
      for (const [label, value] of Object.entries(fields)) {
        const control = form.getByLabel(label, { exact: true });
        if (value === true) await control.check();
        else if (value.pick) await control.selectOption({ label: value.pick });
        else await control.fill(value);
      }
      await form.getByRole("button", { name: verb, exact: true }).click();
      await form.waitFor({ state: "detached" });
    },
  };
}

/** Starts a studio on a new folder with these files, and opens its page. */
export async function openStudio(test, browser, files, options) {
  const folder = folderWith(files);
  // The profile is made first so that it is closed first, while its studio still answers.
  const profile = await newProfile(test, browser, "http://127.0.0.1:", options);
  const studio = await startStudio(test, folder.path);
  return { folder, profile, studio, ...(await visit(profile, studio)) };
}
