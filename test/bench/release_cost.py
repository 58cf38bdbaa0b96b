"""What must be no worse than in the build that `--release` names. Without it there are no rows."""

import shutil
import subprocess
from dataclasses import replace

from measuring import Command, measure_brief, print_cost
from page_cost import milliseconds_to_first_menu, size_of_least_page
from targets import Row, at_most
from text_cost import host_of
from workbench import Workbench

SMALL = 400
LARGE = 10_000
GAMES = 100_000
BRIEF_REPEATS = 30


def commands_of(bench: Workbench, name: str) -> dict[str, tuple[Command, int]]:
    """Each with how often it runs in a round. A build plays only what it has compiled itself."""
    small, large, own = bench.book(SMALL), bench.book(LARGE), bench.work / name
    own.mkdir(exist_ok=True)
    for book in (small, large):
        subprocess.run([bench.ffc, book / "book.ff", "-o", own / f"{book.name}.ffb"], check=True)
    host = shutil.copy(host_of(bench), own)
    output: Command = ["-o", own / "book.ffb"]
    return {
        "start `ffvm`": ([bench.ffvm, own / f"{large.name}.ffb"], BRIEF_REPEATS),
        "check two lines": ([bench.ffc, "check", bench.least_book()], BRIEF_REPEATS),
        "compile 400 sections with `classic`": (
            [bench.ffc, small / "classic.ff", *output], BRIEF_REPEATS),
        "compile 10,000 sections": ([bench.ffc, large / "book.ff", *output], 3),
        "playtest 10,000 sections": ([bench.ffc, "playtest", large / "book.ff", "--threads=1"], 1),
        "text through the C API": ([host, own / f"{small.name}.ffb", str(GAMES), "text"], 1),
    }


def no_worse(what: str, ours: float, theirs: float) -> Row:
    return at_most(f"Against the release, {what}", ours / theirs, 1)


def page_rows(builds: list[Workbench]) -> list[Row]:
    source = builds[0].book(LARGE) / "book.ff"
    pages = [source.with_name(name) for name in ("book.html", "released.html")]
    for build, page in zip(builds, pages):
        subprocess.run([build.ffc, "export", source, "--to", "html", "-o", page], check=True)
    return [
        no_worse("the least page: size", *map(size_of_least_page, builds)),
        no_worse("a page of 10,000 sections: size", *(page.stat().st_size for page in pages)),
        no_worse("that page: time to open", *milliseconds_to_first_menu(builds[0], pages)),
    ]


def run(bench: Workbench) -> list[Row]:
    if not bench.release:
        return []
    released = replace(bench, programs=bench.release)
    others = commands_of(released, "released")
    rows = []
    for what, (command, repeats) in commands_of(bench, "measured").items():
        ours, theirs = measure_brief([command, others[what][0]], repeats * bench.rounds)
        print_cost(what, ours)
        print_cost("  the release", theirs)
        rows += [
            no_worse(f"{what}: time", ours.cpu_seconds, theirs.cpu_seconds),
            no_worse(f"{what}: peak memory", ours.peak_mebibytes, theirs.peak_mebibytes),
        ]
    return rows + page_rows([bench, released])
