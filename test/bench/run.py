#!/usr/bin/env python3
"""Runs benchmarks, and prints one table. It exits with 1 if a figure misses what it must reach.

The benchmark NAME is the file NAME_cost.py, with `def run(bench: Workbench) -> list[Row]`.
"""

import argparse
import importlib
import sys
from dataclasses import replace
from pathlib import Path

from targets import Row, print_table
from workbench import ROOT, SOURCES, Workbench

NAMES = sorted(file.stem.removesuffix("_cost") for file in SOURCES.glob("*_cost.py"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--against", type=Path, metavar="BUILD",
                        help="the build folder of another version, to measure in the same run")
    parser.add_argument("--release", type=Path, metavar="BUILD",
                        help="the build folder of the last release, for the targets that name it")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if unknown := [name for name in options.names if name not in NAMES]:
        parser.error(f"there is no benchmark `{unknown[0]}`; choose from {', '.join(NAMES)}")

    build, release = options.build.resolve(), options.release and options.release.resolve()
    bench = Workbench(build, build, options.rounds, release)
    bench.work.mkdir(exist_ok=True)
    benches = {"Measured": bench}
    if options.against:
        benches["Other build"] = replace(bench, programs=options.against.resolve())
    columns: dict[str, list[Row]] = {head: [] for head in benches}
    for name in options.names or NAMES:
        for head, each in benches.items():
            print(f"{name}, with {each.programs}", flush=True)
            columns[head] += importlib.import_module(f"{name}_cost").run(each)
    rows = columns["Measured"]
    print()
    print_table(columns)
    print("", *(miss for row in rows for miss in row.misses()), sep="\n")
    return 0 if all(row.meets(row.must) for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
