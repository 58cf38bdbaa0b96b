"""`ffc solve` on the hard 400-section book, beside native.cpp's games."""

import json
from pathlib import Path

from measuring import Cost, measure, print_cost
from targets import Row, at_least, at_most
from workbench import Workbench

SECTIONS = 400
MAX_MEBIBYTES = 400
MAX_ERROR = 1e-9
SPEED_UP = 1.6
HUB = Path(__file__).with_name("hub.ff")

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


def on_threads(bench: Workbench, book: Path, *options: str) -> tuple[Cost, float]:
    """The cost on one thread, and how many times as fast two are."""
    flags = ["--json", "--max-memory", "2G", *options, "--threads"]
    alone, paired = (measure([bench.ffc, "solve", book, *flags, threads]) for threads in ("1", "2"))
    print_cost(f"ffc solve {book.name}, 1 thread", alone)
    print_cost(f"ffc solve {book.name}, 2 threads", paired)
    if not json.loads(alone.output)["exact"] or alone.output != paired.output:
        raise SystemExit(f"{book.name} is not solved exactly, and alike on one thread and two")
    return alone, alone.clock_seconds / paired.clock_seconds


def run(bench: Workbench) -> list[Row]:
    folder = bench.book(SECTIONS, hard=True)
    million_games = 1e6 * bench.native_seconds_per_game(folder)
    with_luck = solve(bench, folder / "book.json")
    plain = solve(bench, folder / "book.ff")
    _, speed_up = on_threads(bench, folder / "book.json")
    hub, hub_speed_up = on_threads(bench, HUB, "--policy", "random")

    unit = "millions of `native.cpp`'s games"
    return [
        at_most(f"Solve: `book.json`, in {unit}", with_luck.cpu_seconds / million_games, 6, aim=3),
        at_most("Solve: `book.json`, peak MiB", with_luck.peak_mebibytes, MAX_MEBIBYTES),
        at_least("Solve: `book.json`, speed on two threads / on one", speed_up, SPEED_UP),
        Row(f"Solve: `hub.ff`, in {unit}", hub.cpu_seconds / million_games),
        Row("Solve: `hub.ff`, peak MiB", hub.peak_mebibytes),
        at_least("Solve: `hub.ff`, speed on two threads / on one", hub_speed_up, SPEED_UP),
        Row(f"Solve: `book.ff`, in {unit}", plain.cpu_seconds / million_games),
    ]
