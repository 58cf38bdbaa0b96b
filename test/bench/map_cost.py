"""Drawing the maps of large books, and opening one in a browser."""

import json
import os
import statistics
import subprocess
from pathlib import Path

from growing_books import nested_calls, travel
from measuring import Command, Cost, measure_in_turns, print_cost
from targets import Row, at_most
from workbench import SOURCES, Workbench

SMALL = 1_000
LARGE = 10_000
GROWING = {"one menu that leads to all": travel, "calls that nest": nested_calls}


def draw(bench: Workbench, sources: list[Path]) -> list[Cost]:
    commands: list[Command] = [[bench.ffc, "export", each, "--to", "svg"] for each in sources]
    costs = measure_in_turns(commands, bench.rounds)
    for source, cost in zip(sources, costs):
        print_cost(f"the map of {source.parent.name}/{source.name}", cost)
    return costs


def seconds_to_open(bench: Workbench, maps: list[Path]) -> list[float]:
    timings = subprocess.check_output(
        ["node", str(SOURCES / "open_map.mjs"), str(bench.rounds), *map(str, maps)],
        env={**os.environ, "NODE_PATH": str(bench.build / "web/node_modules")},
    )
    return [statistics.median(each) / 1000 for each in json.loads(timings)]


def growth_rows(bench: Workbench, name: str) -> list[Row]:
    """Four times the size, so a cost in proportion gives at most 4, and its square 16."""
    sources = []
    for size in (SMALL, 4 * SMALL):
        sources.append(bench.work / f"{GROWING[name].__name__}-{size}.ff")
        sources[-1].write_text(GROWING[name](size))
    small, large = draw(bench, sources)
    what = f"for {4 * SMALL:,} sections / {SMALL:,}"
    return [
        at_most(f"Map, {name}: time {what}", large.cpu_seconds / small.cpu_seconds, 5),
        at_most(f"Map, {name}: memory {what}", large.peak_mebibytes / small.peak_mebibytes, 4),
    ]


def run(bench: Workbench) -> list[Row]:
    sources = [bench.book(sections) / "book.ff" for sections in (SMALL, LARGE)]
    small, large = draw(bench, sources)
    opening = seconds_to_open(bench, [source.with_suffix(".svg") for source in sources])
    what = f"{LARGE:,} sections / {SMALL:,}"
    return [
        at_most(f"Map: time to draw {what}", large.cpu_seconds / small.cpu_seconds, 12),
        Row(f"Map: CPU seconds to draw {LARGE:,} sections", large.cpu_seconds),
        at_most(f"Map: time for Chromium to show {what}", opening[1] / opening[0], 12),
        Row(f"Map: seconds for Chromium to show {LARGE:,} sections", opening[1]),
        *(row for name in GROWING for row in growth_rows(bench, name)),
    ]
