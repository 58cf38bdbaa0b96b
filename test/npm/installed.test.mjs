// The package as a writer meets it. FF_PACKAGE is its file, and FF_BIN holds the native programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, run as runNative, scratchFolder } from "../web/Harness.mjs";

const folder = join(scratchFolder(), "My Books");
const env = { ...process.env, XDG_DATA_HOME: join(folder, "data"), XDG_DATA_DIRS: folder };
const runIn = (cwd, program, args, input = "") =>
  execFileSync(program, args, { cwd, env, input, encoding: "utf8", stdio: "pipe" });
const install = (prefix, file) =>
  runIn(folder, "npm", ["install", "--global", "--offline", "--prefix", prefix, file]);
const run = (name, args, input) => runIn(folder, join(folder, "npm/bin", name), args, input);

mkdirSync(folder);
install(join(folder, "npm"), process.env.FF_PACKAGE);

const examples = ["duel.ff", "out-of-season", "short-weight", "toll-ring", "tucking-in"].map(
  (name) => join(root, "examples", name.endsWith(".ff") ? name : `${name}/book.ff`),
);

test("it has no install script, no dependency and no native code", () => {
  const installed = join(folder, "npm/lib/node_modules/turnto");
  const manifest = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  assert.deepEqual([manifest.scripts, manifest.dependencies], [undefined, undefined]);
  const files = readdirSync(installed, { recursive: true, withFileTypes: true });
  for (const file of files.filter((entry) => entry.isFile())) {
    const start = readFileSync(join(file.parentPath, file.name), "latin1").slice(0, 4);
    assert.notEqual(start, "\x7fELF", file.name);
  }
});

test("a new book is checked, compiled and played", () => {
  run("ffc", ["new", "The Salt Stair"]);
  run("ffc", ["check", "--strict", "The Salt Stair/book.ff"]);
  run("ffc", ["The Salt Stair/book.ff", "-o", "salt stair.ffb"]);
  assert.match(run("ffvm", ["salt stair.ffb", "--seed", "1"], "1\n"), /^The Salt Stair\n/);
});

test("a new book carries enough to check itself", () => {
  run("ffc", ["new", "carried"]);
  const file = readdirSync(join(folder, "carried")).find((name) => name.endsWith(".tgz"));
  install(join(folder, "workflow"), join(folder, "carried", file));
  writeFileSync(join(folder, "faulty.ff"), "== start\n-> nowhere\n");
  const ffc = join(folder, "workflow/bin/ffc");
  runIn(folder, ffc, ["check", "--deep", "carried/book.ff"]);
  assert.throws(() => runIn(folder, ffc, ["check", "faulty.ff"]), { stdout: /dangling-section/ });
});

test("the player offers the examples", () => {
  assert.match(run("ffvm", [], "quit\n"), /Short Weight/);
});

test("books, seeded games and exports are the native build's, byte for byte", () => {
  const [ours, native] = [join(folder, "ours"), join(folder, "native")];
  const makeBoth = (args, extension) => {
    run("ffc", [...args, "-o", `${ours}.${extension}`]);
    runNative("ffc", [...args, "-o", `${native}.${extension}`]);
    const [a, b] = [ours, native].map((stem) => readFileSync(`${stem}.${extension}`));
    assert.ok(a.equals(b), `ffc ${args.join(" ")}`);
  };
  for (const book of examples) {
    makeBoth([book], "ffb");
    const playtest = ["playtest", book, "--runs", "300", "--seed", "7", "--json"];
    assert.equal(run("ffc", playtest), runNative("ffc", playtest));
    const play = [`${ours}.ffb`, "--seed", "7", "--json"];
    const answers = "1\n2\n1\n".repeat(20);
    assert.equal(run("ffvm", play, answers), runNative("ffvm", play, answers));
  }
  run("ffc", ["new", "exported"]);
  for (const format of ["html", "docx", "epub"])
    makeBoth(["export", join(folder, "exported/book.ff"), "--to", format], format);
});
