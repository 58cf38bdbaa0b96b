"""The npm package under Node, beside the native build and inkjs. It needs scripts/wasm."""

import json
import os
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Any

from edit_cost import EDITS, Editor, seconds_for
from measuring import Command, Cost, measure_in_turns, print_cost
from targets import Row, at_least, at_most
from workbench import ROOT, Workbench

PACKAGE = ROOT / "build-wasm/package"
SMALL = 400
LARGE = 10_000
# Node's own start, about 0.1 s, has a row of its own. This is long enough to leave it out.
HUGE = 100_000
MOST = 3


def on_both(bench: Workbench, *arguments: str | Path) -> tuple[Cost, Cost]:
    commands: list[Command] = [[ffc, *arguments] for ffc in (bench.ffc, PACKAGE / "bin/ffc")]
    native, wasm = measure_in_turns(commands, bench.rounds)
    print_cost(f"native: ffc {Path(arguments[0]).name}", native)
    print_cost(f"Node: ffc {Path(arguments[0]).name}", wasm)
    return native, wasm


def slowdown(what: str, native: Cost, wasm: Cost) -> Row:
    ratio = wasm.cpu_seconds / native.cpu_seconds
    return at_most(f"WebAssembly, {what}: time / native", ratio, MOST)


def compiling(bench: Workbench) -> list[Row]:
    source = bench.book(HUGE) / "book.ff"
    time = slowdown(f"compile {HUGE:,} sections", *on_both(bench, source))
    wasm_bytes = source.with_suffix(".ffb").read_bytes()
    subprocess.run([bench.ffc, source], check=True)
    differs = wasm_bytes != source.with_suffix(".ffb").read_bytes()

    book = bench.book(SMALL)
    inkjs: Command = [bench.inkjs_compiler, "-o", book / "book.ink.json", book / "book.ink"]
    ffc: Command = [PACKAGE / "bin/ffc", book / "classic.ff"]
    peer, ours = measure_in_turns([inkjs, ffc], 2 * bench.rounds + 1)
    print_cost(f"inkjs, {SMALL} sections", peer)
    print_cost(f"Node: ffc, {SMALL} sections with classic", ours)
    what = f"WebAssembly, compile {SMALL} sections with Node's start: speed / inkjs's"
    return [
        time,
        at_least(what, peer.clock_seconds / ours.clock_seconds, 3),
        at_most("WebAssembly: `.ffb` files that differ from the native build's", differs, 0),
    ]


def editing(bench: Workbench) -> Row:
    source = bench.book(LARGE) / "classic.ff"
    lines = source.read_text().splitlines()
    totals = []
    for ffc in (bench.ffc, replace(bench, programs=PACKAGE).ffc):
        pipe = subprocess.PIPE
        with subprocess.Popen([ffc, "lsp"], stdin=pipe, stdout=pipe) as server:
            assert server.stdin and server.stdout
            editor = Editor(server.stdin, server.stdout, source)
            totals.append(sum(seconds_for(edit, lines, editor) for edit in EDITS))
    return at_most("WebAssembly, an edit's diagnostics: time / native", totals[1] / totals[0], MOST)


def analysing(bench: Workbench) -> list[Row]:
    alone = ["--threads", "1", "--json"]
    book = bench.book(SMALL) / "classic.ff"
    games = on_both(bench, "playtest", book, "--runs", "1000000", *alone)
    solves = on_both(bench, "solve", bench.book(SMALL, hard=True) / "book.json", *alone)
    chances: list[Any] = [json.loads(cost.output) for cost in solves]
    error = max(abs(chances[0][bound] - chances[1][bound]) for bound in ("lower", "upper"))
    return [
        slowdown("playtest", *games),
        at_most("WebAssembly: playtests that differ", games[0].output != games[1].output, 0),
        slowdown("solve", *solves),
        at_most("WebAssembly: distance from the native build's exact chance", error, 1e-12),
    ]


def run(bench: Workbench) -> list[Row]:
    # Where it is set, each start of Node spends longer on certificates than on a small book.
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)
    return [*compiling(bench), editing(bench), *analysing(bench)]
