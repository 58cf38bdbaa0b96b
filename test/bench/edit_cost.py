"""From an edit to its diagnostics through `ffc lsp`, beside a full compile of the same book."""

import json
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import IO, Any

from measuring import measure_brief
from targets import Row, at_most
from workbench import Workbench

SECTIONS = 10_000
PLACES = 15


@dataclass(frozen=True)
class Edit:
    """Replaces the first line from some place on that matches `line`, and then puts it back."""

    name: str
    line: str
    replacement: str


EDITS = [
    Edit("prose", r"[A-Z].*", r"\g<0> It rains."),
    Edit("a choice's label", r"\* \w+ (.*)", r"* Study \1"),
    Edit("a choice's target", r"(\* .* -> )\d+", rf"\g<1>{SECTIONS}"),
    Edit("a `~` line", r"(~ gold \+= ).*", r"\g<1>2d6"),
    Edit("a new line", r"== \d+", r"\g<0>\n~ gold += 1"),
    Edit("a half-typed line", r"== \d+", r"\g<0>\n~ if gold >"),
    Edit("a new section", r"== \d+", r"== attic\n~ win\n\g<0>"),
    Edit("a renamed section", r"== \d+", r"== attic"),
]

# These are made at the top of the book.
DECLARATIONS = [
    Edit("the title", r"~ title .*", '~ title "Another"'),
    Edit("a new variable", r"~ title .*", r"\g<0>\n~ var lamps = 0"),
    Edit("a half-typed declaration", r"~ title .*", r"\g<0>\n~ var lamps ="),
]
# So are these, which bear on many sections or on all.
FAR_REACHING = [
    Edit("a new `when`", r"~ title .*", r"\g<0>\n~ when gold > 99\n    ~ win"),
    Edit("a `when`'s condition", r"~ when gold > 999", r"~ when STAMINA > 999"),
    Edit("a new action", r"~ title .*", r'\g<0>\n~ action doze "Doze"\n    ~ gold -= 1'),
    Edit("a much-used variable", r"~ stat (gold|purse) = 0", r"~ stat \1 = 1d6"),
    Edit("the same, half typed", r"~ stat (gold|purse) = 0", r"~ stat \1 ="),
    Edit("a much-used procedure", r"    ~ (LUCK|fame) [-+]= 1", r"\g<0>\n    ~ gold += 1"),
    Edit("the same, half typed within", r"    ~ (LUCK|fame) [-+]= 1", r"\g<0>\n    ~ gold +="),
    Edit("a new `use`", r"~ title .*", r"\g<0>\n~ use symbols"),
    Edit("a new fact", r"~ title .*", r"\g<0>\n~ fact item.age = 1"),
]

WHEN = "~ when gold > 999\n    ~ win\n"
RICH_DECLARATIONS = """~ stat purse = 0
~ var fame = 0
~ item ale [price 2]
~ def boast()
    ~ fame += 1
"""


def with_declarations(book: str, declarations: str) -> str:
    return book.replace("\n== 1\n", f"\n{declarations}== 1\n")


def enriched(book: str) -> str:
    """Every section reads a fact, changes one variable and calls one procedure, and a tenth of them
    call a scene."""
    book = re.sub(r"(?m)^== \d+$", r"\g<0>\n~ purse += ale.price\n~ boast()", book)
    book = re.sub(r"(?m)^== \d*0$", r"\g<0>\n-> dream then here if d6 == 1", book)
    return f"{with_declarations(book, RICH_DECLARATIONS)}\n== dream\n~ return\n"


class Editor:
    def __init__(self, requests: IO[bytes], answers: IO[bytes], source: Path) -> None:
        self.requests, self.answers = requests, answers
        self.uri = source.resolve().as_uri()
        self.version = 1
        self.send("initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
        self.receive()
        self.send("initialized", {})
        document = {"uri": self.uri, "languageId": "ff", "version": 1, "text": source.read_text()}
        self.send("textDocument/didOpen", {"textDocument": document})
        self.await_diagnostics()

    def send(self, method: str, params: object, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def receive(self) -> Any:
        header = b"".join(iter(lambda: self.answers.readline().strip(), b""))
        length = re.search(rb"Content-Length: (\d+)", header)
        if length is None:
            sys.exit("`ffc lsp` has stopped")
        return json.loads(self.answers.read(int(length[1])))

    def await_diagnostics(self) -> None:
        while True:
            message = self.receive()
            is_published = message.get("method") == "textDocument/publishDiagnostics"
            if is_published and message["params"].get("version") == self.version:
                return

    def seconds_to_replace(self, line: int, old: str, new: str) -> float:
        """Both are whole lines, without the last one's end."""
        self.version += 1
        span = {
            "start": {"line": line, "character": 0},
            "end": {"line": line + 1 + old.count("\n"), "character": 0},
        }
        change = {
            "textDocument": {"uri": self.uri, "version": self.version},
            "contentChanges": [{"range": span, "text": new + "\n"}],
        }
        start = time.perf_counter()
        self.send("textDocument/didChange", change)
        self.await_diagnostics()
        return time.perf_counter() - start


def seconds_for(edit: Edit, lines: list[str], editor: Editor) -> float:
    """The slower of making it and taking it back, as medians over places throughout the book."""
    making, undoing = [], []
    for place in range(1, PLACES + 1):
        start = place * len(lines) // (PLACES + 1) if edit in EDITS else 0
        at = next(n for n in range(start, len(lines)) if re.fullmatch(edit.line, lines[n]))
        new = re.sub(edit.line, edit.replacement, lines[at], count=1)
        making.append(editor.seconds_to_replace(at, lines[at], new))
        undoing.append(editor.seconds_to_replace(at, new, lines[at]))
    return max(median(making), median(undoing))


def shares_of_a_compile(bench: Workbench, source: Path) -> dict[Edit, float]:
    """Edits are timed by the clock, and the compile by that or by the CPU, whichever is less."""
    [cost] = measure_brief([[bench.ffc, source]], 2 * bench.rounds + 1)
    whole = min(cost.cpu_seconds, cost.clock_seconds)
    print(f"  {f'ffc {source.name}':<44}{1000 * whole:>10,.1f} ms")
    lines = source.read_text().splitlines()
    pipe = subprocess.PIPE
    with subprocess.Popen([bench.ffc, "lsp"], stdin=pipe, stdout=pipe) as server:
        assert server.stdin and server.stdout
        editor = Editor(server.stdin, server.stdout, source)
        edits = [*EDITS, *DECLARATIONS, *FAR_REACHING]
        times = {edit: seconds_for(edit, lines, editor) for edit in edits}
    for edit, seconds in times.items():
        print(f"    {edit.name:<42}{1000 * seconds:>10,.1f} ms")
    return {edit: seconds / whole for edit, seconds in times.items()}


def run(bench: Workbench) -> list[Row]:
    folder = bench.book(SECTIONS)
    plain, classic = ((folder / name).read_text() for name in ("book.ff", "classic.ff"))
    books = []
    for name, text in (("plain", plain), ("enriched", enriched(classic))):
        # After an edit of a `use`, the server reads the books beside this one too.
        source = bench.work / "edit" / name / f"{name}.ff"
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(with_declarations(text, WHEN))
        books.append(shares_of_a_compile(bench, source))

    def slowest(edits: list[Edit]) -> float:
        return max(shares[edit] for shares in books for edit in edits)

    what = f"time / a compile's of {SECTIONS:,} sections"
    return [
        at_most(f"Edit a section: {what}", slowest(EDITS), 0.1),
        at_most(f"Edit a declaration: {what}", slowest(DECLARATIONS), 0.1),
        at_most(f"Edit what bears on many sections: {what}", slowest(FAR_REACHING), 0.25, aim=0.1),
    ]
