"""Compiling a book, beside Lua's compiler and inkjs's."""

from pathlib import Path

from measuring import Command, Cost, measure_brief, measure_in_turns, print_cost
from targets import Row, at_least, at_most
from workbench import Workbench

SMALL = 400
LARGE = 10_000
HUGE = 100_000


def compiling(bench: Workbench, source: Path) -> Command:
    return [bench.ffc, source, "-o", source.with_suffix(".ffb")]


def seconds_per_byte(cost: Cost, source: Path) -> float:
    return cost.cpu_seconds / source.stat().st_size


def large_books(bench: Workbench) -> list[Row]:
    plain = bench.book(LARGE) / "book.ff"
    others = {
        f"{HUGE:,} sections": bench.book(HUGE) / "book.ff",
        "Russian prose": bench.book(LARGE, prose="russian") / "book.ff",
        "Chinese prose": bench.book(LARGE, prose="chinese") / "book.ff",
    }
    luac: Command = ["luac5.4", "-o", plain.with_suffix(".luac"), plain.with_suffix(".lua")]
    lua, ours, *costs = measure_in_turns(
        [luac, *(compiling(bench, source) for source in [plain, *others.values()])],
        2 * bench.rounds + 1,
    )
    print_cost(f"luac5.4, {LARGE:,} sections", lua)
    print_cost(f"ffc, {LARGE:,} sections", ours)
    what = f"Compile {LARGE:,} sections"
    by_the_clock = ours.clock_seconds / lua.clock_seconds
    rows = [
        at_most(f"{what}: time by the clock / luac5.4's", by_the_clock, 1.5, aim=1),
        Row(f"{what}: CPU time / luac5.4's", ours.cpu_seconds / lua.cpu_seconds),
        at_most(f"{what}: peak MiB", ours.peak_mebibytes, 100),
    ]
    for (name, source), cost in zip(others.items(), costs):
        print_cost(f"ffc, {name}", cost)
        ratio = seconds_per_byte(cost, source) / seconds_per_byte(ours, plain)
        rows.append(at_most(f"Compile {name}: time per byte / that of {LARGE:,}", ratio, 1.3))
    return rows


def small_book(bench: Workbench) -> Row:
    book = bench.book(SMALL)
    inkjs: Command = [bench.inkjs_compiler, "-o", book / "book.ink.json", book / "book.ink"]
    peer, ours = measure_brief([inkjs, compiling(bench, book / "classic.ff")], 2 * bench.rounds + 1)
    print_cost(f"inkjs, {SMALL} sections", peer)
    print_cost(f"ffc, {SMALL} sections with classic", ours)
    what = f"Compile {SMALL} sections with `classic`: speed / inkjs's"
    return at_least(what, peer.cpu_seconds / ours.cpu_seconds, 25)


def run(bench: Workbench) -> list[Row]:
    return [*large_books(bench), small_book(bench)]
