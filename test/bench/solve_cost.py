"""`ffc solve` on the hard 400-section book, beside native.cpp's games."""

import json
from pathlib import Path

from measuring import Cost, measure, print_cost
from targets import Row, at_most
from workbench import Workbench

SECTIONS = 400
MAX_MEBIBYTES = 2 * 1024
MAX_ERROR = 1e-9

# From solvers that were written for these two books alone.
KNOWN_CHANCES = {"book.ff": 0.550086052283, "book.json": 0.645968174148}


def solve(bench: Workbench, book: Path) -> Cost:
    cost = measure([bench.ffc, "solve", book, "--json"])
    print_cost(f"ffc solve {book.name}", cost)
    solution = json.loads(cost.output)
    error = max(abs(solution[bound] - KNOWN_CHANCES[book.name]) for bound in ("lower", "upper"))
    if not solution["exact"] or error > MAX_ERROR:
        raise SystemExit(f"{book.name} is not solved exactly: it is out by {error}")
    return cost


def run(bench: Workbench) -> list[Row]:
    folder = bench.book(SECTIONS, hard=True)
    million_games = 1e6 * bench.native_seconds_per_game(folder)
    with_luck = solve(bench, folder / "book.json")
    plain = solve(bench, folder / "book.ff")

    unit = "millions of `native.cpp`'s games"
    return [
        at_most(f"Solve: `book.json`, in {unit}", with_luck.cpu_seconds / million_games, 30, aim=3),
        at_most("Solve: `book.json`, peak MiB", with_luck.peak_mebibytes, MAX_MEBIBYTES),
        Row(f"Solve: `book.ff`, in {unit}", plain.cpu_seconds / million_games),
    ]
