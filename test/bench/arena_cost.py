#!/usr/bin/env python3
"""Measures `ffvm league`: its turns a second, how its time grows, and its use of the cores."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

STOCK_SCRIPTS = sorted((Path(__file__).resolve().parents[2] / "stdlib").glob("*.fight"))
SMALL_COPIES = 10
LARGE_COPIES = 20
# A match may cost this much more in the large league than in the small one.
MOST_GROWTH = 1.3
# Of the speed-up that all cores would give if nothing were shared.
LEAST_EFFICIENCY = 0.75


@dataclass
class Run:
    matches: int
    turns: int
    seconds: float


def compile_stock(ffc: str, folder: Path) -> list[Path]:
    compiled = [folder / script.with_suffix(".ffb").name for script in STOCK_SCRIPTS]
    for script, target in zip(STOCK_SCRIPTS, compiled):
        subprocess.run([ffc, script, "-o", target], check=True)
    return compiled


def play(ffvm: str, entrants: list[Path], threads: int) -> Run:
    start = time.perf_counter()
    result = subprocess.run([ffvm, "league", "--json", "--threads", str(threads), *entrants],
                            check=True, stdout=subprocess.PIPE)
    seconds = time.perf_counter() - start
    league = json.loads(result.stdout)
    matches = sum(sum(row["matches"].values()) for row in league["table"]) // 2
    return Run(matches, league["turns"], seconds)


def median_of(runs: tuple[Run, ...]) -> Run:
    return Run(runs[0].matches, runs[0].turns, statistics.median(run.seconds for run in runs))


def judge(what: str, is_met: bool) -> bool:
    print(f"{what}: {'met' if is_met else 'missed'}")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ffc", required=True)
    parser.add_argument("--ffvm", required=True)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    cores = len(os.sched_getaffinity(0))
    leagues = [(SMALL_COPIES, 1), (LARGE_COPIES, 1), (LARGE_COPIES, cores)]
    with tempfile.TemporaryDirectory() as scratch:
        stock = compile_stock(options.ffc, Path(scratch))
        rounds = [[play(options.ffvm, stock * copies, threads) for copies, threads in leagues]
                  for _ in range(options.rounds)]
    small, large, parallel = runs = [median_of(each) for each in zip(*rounds)]

    for (_, threads), run in zip(leagues, runs):
        print(f"{run.matches:7,} matches, {threads} thread(s): {run.seconds:5.2f} s, "
              f"{run.turns / run.seconds:10,.0f} turns a second")
    growth = (large.seconds / large.matches) / (small.seconds / small.matches)
    speed_up = large.seconds / parallel.seconds
    verdicts = [
        judge(f"Time for a match, large league over small: {growth:.2f} (at most {MOST_GROWTH})",
              growth <= MOST_GROWTH),
        judge(f"Speed-up on {cores} cores: {speed_up:.2f} (at least {LEAST_EFFICIENCY * cores})",
              speed_up >= LEAST_EFFICIENCY * cores),
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
