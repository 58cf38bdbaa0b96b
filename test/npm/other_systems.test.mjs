// What the package does differently on Windows and on a Mac.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratchFolder } from "../web/Harness.mjs";

const require = createRequire(import.meta.url);

function load(name) {
  const outfile = join(scratchFolder(), "module.cjs");
  const entryPoints = [join(root, "compiler/tools/node", name)];
  require("esbuild").buildSync({ entryPoints, outfile, bundle: true, platform: "node" });
  return require(outfile);
}

const windows = load("Paths.ts").pathsOn("win32");
const { environmentOn } = load("Environment.ts");

test("a Windows path reaches the file that it named", () => {
  const paths = {
    "book.ff": "book.ff",
    ".\\my books\\book.ff": "./my books/book.ff",
    "..\\book.ff": "../book.ff",
    "C:\\Users\\Zoë\\part one\\book.ff": "part one/book.ff",
    "c:/users/zoë": ".",
    "C:\\Users\\Zoë\\-x.ff": "./-x.ff",
    "C:\\Users\\Public\\book.ff": "/C:/Users/Public/book.ff",
    "D:\\": "/D:/",
    "\\Temp\\book.ff": "/C:/Temp/book.ff",
    "\\\\server\\share\\book.ff": "/server/share/book.ff",
  };
  const { resolve } = require("node:path").win32;
  const folder = "C:\\Users\\Zoë";
  for (const [typed, seen] of Object.entries(paths)) {
    assert.deepEqual(windows.inArguments([typed], folder), [seen]);
    const reached = resolve(folder, windows.forSystem(seen));
    assert.equal(reached.toLowerCase(), resolve(folder, typed).toLowerCase());
  }
});

test("a path can be typed as a message showed it", () => {
  assert.deepEqual(windows.inArguments(["/D:/Books/book.ff"], "C:\\"), ["/D:/Books/book.ff"]);
});

test("a flag may hold a path, and the value of --set is left alone", () => {
  const given = ["-oD:\\a.ffb", "--output=out\\a.ffb", "--set", "name=a\\b", "--set=x=\\", "a\\b"];
  const seen = ["-o/D:/a.ffb", "--output=out/a.ffb", "--set", "name=a\\b", "--set=x=\\", "a/b"];
  assert.deepEqual(windows.inArguments(given, "C:\\"), seen);
});

test("a path in a book cannot leave its folder by Windows's own spelling", () => {
  for (const path of [
    "..\\secret.png",
    "C:/secret.png",
    "/C:/book/D:/secret.png",
    "book.ff:stream",
  ])
    assert.throws(() => windows.forSystem(path), { code: "ENOENT" });
});

test("saves go to each system's usual place, unless XDG_DATA_HOME names another", () => {
  const dataOn = (platform, variables, home) =>
    environmentOn(platform, variables, { home, package: home }).XDG_DATA_HOME;
  const roaming = { APPDATA: "C:\\Users\\Zoë\\AppData\\Roaming" };
  assert.equal(dataOn("win32", roaming, "C:\\"), "/C:/Users/Zoë/AppData/Roaming");
  assert.equal(dataOn("win32", { ...roaming, XDG_DATA_HOME: "D:\\saves" }, "C:\\"), "/D:/saves");
  assert.equal(dataOn("darwin", {}, "/Users/zoë"), "/Users/zoë/Library/Application Support");
  assert.equal(dataOn("linux", {}, "/home/zoë"), undefined);
});
