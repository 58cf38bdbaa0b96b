"""`ffc check --deep` on the hard 400-section book, and on books that were not written for it.

Those are in books/, beside the folder that FF_CORPUS names.
"""

import json
from pathlib import Path
from typing import Any

from measuring import Cost, measure_in_turns, print_cost
from targets import Row, at_least, at_most
from workbench import Workbench, real_books

SECTIONS = 400
MAX_MEBIBYTES = 2 * 1024
SECONDS_AIMED_AT = 5

CAMPAIGNS = ("fixed", "free", "gambling", "whole", "faulty")
BOOKS = ("sunken-bell/libro.ff", *(f"campaign/{name}.ff" for name in CAMPAIGNS))
UNREACHABLE = ("s351", "s352", "s353")
TRAP = ("s64", "s164")
ONLY_ERRORS_ARE_OPEN = "undecided whether there are further errors"

Finding = dict[str, Any]


def check(bench: Workbench, book: Path) -> Cost:
    command: list[str | Path] = [bench.ffc, "check", "--deep", book, "--format", "json"]
    [cost] = measure_in_turns([command], bench.rounds)
    print_cost(f"ffc check --deep {book.name}", cost)
    return cost


def findings(cost: Cost, code: str) -> list[Finding]:
    causes = json.loads(cost.output)["diagnostics"]
    every = [each for cause in causes for each in (cause, *cause.get("consequences", []))]
    return [each for each in every if each["code"] == code]


def is_decided(cost: Cost) -> bool:
    return all(ONLY_ERRORS_ARE_OPEN in note["message"] for note in findings(cost, "undecided"))


def count_faults(bench: Workbench, faulty: Path, cost: Cost) -> int:
    """The trap shuts only on a hero with `skill_c`, which a copy of the book gives."""
    skilled = bench.work / "faulty-skilled.ff"
    skilled.write_text(faulty.read_text().replace("~ setup\n", "~ setup\n    ~ give(skill_c)\n"))
    traps = [each["message"] for each in findings(check(bench, skilled), "endless-loop")]
    never = [each["section"] for each in findings(cost, "never-reached")]
    is_trap_found = any(all(f"`{section}`" in trap for section in TRAP) for trap in traps)
    return sum(section in never for section in UNREACHABLE) + is_trap_found


def outside_books(bench: Workbench, folder: Path) -> list[Row]:
    costs = {book: check(bench, folder / book) for book in BOOKS}
    undecided = sum(not is_decided(cost) for cost in costs.values())
    peak = max(cost.peak_mebibytes for cost in costs.values())
    faults = count_faults(bench, folder / BOOKS[-1], costs[BOOKS[-1]])
    return [
        *(
            Row(f"Deep check: `{book}`, CPU seconds", cost.cpu_seconds, aim=SECONDS_AIMED_AT)
            for book, cost in costs.items()
        ),
        at_most("Deep check: those books, peak MiB", peak, MAX_MEBIBYTES),
        at_most("Deep check: those with a section or a choice undecided", undecided, 0),
        at_least("Deep check: faults found, of the four in `faulty.ff`", faults, 4),
    ]


def run(bench: Workbench) -> list[Row]:
    folder = bench.book(SECTIONS, hard=True)
    million_games = 1e6 * bench.native_seconds_per_game(folder)
    hard = check(bench, folder / "book.json")
    rows = [
        Row("Deep check: `book.json`, in millions of `native.cpp`'s games",
            hard.cpu_seconds / million_games)
    ]
    if books := real_books():
        rows += outside_books(bench, books)
    return rows
