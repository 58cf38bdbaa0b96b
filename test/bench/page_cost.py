"""How soon a large book's page shows its first menu, beside inkjs in the same browser."""

import json
import os
import statistics
import subprocess
from pathlib import Path

from targets import Row, at_most
from workbench import SOURCES, Workbench

SECTIONS = 10_000
KIBIBYTE = 1024

# The least that shows a story. JSON.parse is the quickest way in that inkjs has.
INK_PAGE = """<!doctype html><meta charset="utf-8"><body>
<script type="application/json" id="story">{story}</script>
<script>{runtime}</script>
<script>
const story = new inkjs.Story(JSON.parse(document.getElementById("story").textContent));
document.body.append(story.ContinueMaximally());
for (const choice of story.currentChoices) {{
  const button = document.body.appendChild(document.createElement("button"));
  button.className = "choice";
  button.append(choice.text);
}}
</script>
"""


def make_ink_page(bench: Workbench, book: Path) -> Path:
    story, page = book / "book.ink.json", book / "ink.html"
    subprocess.run([bench.inkjs_compiler, "-o", story, book / "book.ink"], check=True)
    runtime = (bench.node_modules / "inkjs/dist/ink.js").read_text("utf-8")
    page.write_text(INK_PAGE.format(story=story.read_text("utf-8-sig"), runtime=runtime), "utf-8")
    return page


def size_of_least_page(bench: Workbench) -> int:
    book, page = bench.least_book(), bench.work / "tiny.html"
    subprocess.run([bench.ffc, "export", book, "--to", "html", "-o", page], check=True)
    return page.stat().st_size


def milliseconds_to_first_menu(bench: Workbench, pages: list[Path]) -> list[float]:
    timings = subprocess.check_output(
        ["node", str(SOURCES / "first_menu.mjs"), str(3 * bench.rounds), *map(str, pages)],
        env={**os.environ, "NODE_PATH": str(bench.build / "web/node_modules")},
    )
    return [statistics.median(each) for each in json.loads(timings)]


def run(bench: Workbench) -> list[Row]:
    book = bench.book(SECTIONS)
    page, bytecode = book / "book.html", book / "book.ffb"
    subprocess.run([bench.ffc, "export", book / "book.ff", "--to", "html", "-o", page], check=True)
    subprocess.run([bench.ffc, book / "book.ff", "-o", bytecode], check=True)
    pages = [page, make_ink_page(bench, book)]
    ours, theirs = milliseconds_to_first_menu(bench, pages)
    for name, file, milliseconds in zip(("our page", "inkjs"), pages, (ours, theirs)):
        print(f"  {name}: {milliseconds:.0f} ms, {file.stat().st_size // KIBIBYTE:,} KiB")
    print(f"  the .ffb: {bytecode.stat().st_size // KIBIBYTE:,} KiB")
    what = f"Page: time to the first menu of {SECTIONS:,} sections / inkjs"
    return [
        at_most(what, ours / theirs, 1 / 3),
        Row(f"Page: KiB for {SECTIONS:,} sections", page.stat().st_size / KIBIBYTE),
        Row("Page: KiB for one section", size_of_least_page(bench) / KIBIBYTE),
    ]
