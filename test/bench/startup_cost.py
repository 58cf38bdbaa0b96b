"""`ffvm` from its start to a large book's first menu, beside Lua loading the same as bytecode; and
`ffc` on a book of two lines."""

import subprocess
import sys

from measuring import Command, measure_brief, print_cost
from targets import Row, at_most
from workbench import SOURCES, Workbench

SECTIONS = 10_000
REPEATS = 40


def compiler_rows(bench: Workbench) -> list[Row]:
    book, script = bench.least_book(), bench.work / "tiny.lua"
    script.write_text("return 1\n")
    commands: list[Command] = [[bench.ffc, "check", book], ["luac5.4", "-p", script]]
    ours, lua = measure_brief(commands, REPEATS * bench.rounds)
    print_cost("ffc, two lines", ours)
    print_cost("luac5.4, one line", lua)
    return [
        Row("Start-up of `ffc`: time / luac5.4's", ours.cpu_seconds / lua.cpu_seconds),
        Row("Start-up of `ffc`: peak MiB", ours.peak_mebibytes),
    ]


def run(bench: Workbench) -> list[Row]:
    folder = bench.book(SECTIONS)
    subprocess.run([bench.ffc, folder / "book.ff", "-o", folder / "book.ffb"], check=True)
    subprocess.run(["luac5.4", "-s", "-o", folder / "book.luac", folder / "book.lua"], check=True)
    commands: list[Command] = [
        [bench.ffvm, folder / "book.ffb"],
        ["lua5.4", SOURCES / "play.lua", folder / "book.luac"],
    ]
    ours, lua = measure_brief(commands, REPEATS * bench.rounds)
    print_cost(f"ffvm, {SECTIONS:,} sections", ours)
    print_cost(f"lua5.4, {SECTIONS:,} sections", lua)

    # Lua prints the menu on its last line, with tabs between the labels and their targets.
    first_label = lua.output.splitlines()[-1].split("\t")[0]
    if first_label not in ours.output:
        sys.exit(f"ffvm did not reach the choice `{first_label}`")
    return [
        at_most("Start-up: time / Lua's from bytecode", ours.cpu_seconds / lua.cpu_seconds, 1 / 3),
        Row("Start-up: peak memory / Lua's", ours.peak_mebibytes / lua.peak_mebibytes),
        *compiler_rows(bench),
    ]
