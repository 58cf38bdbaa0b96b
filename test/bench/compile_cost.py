#!/usr/bin/env python3
"""Measures what compiling a book costs, beside inkjs in the same run, and judges the targets."""

import argparse
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import IO

LARGE = 10_000
HUGE = 100_000

MAX_SHARE_OF_INKJS = 1 / 5
MAX_MEBIBYTES = 200
MAX_GROWTH = 12

Command = list[str | Path]


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    peak_mebibytes: float


def generate(sections: int, work: Path, hard: bool = False) -> Path:
    """In a process of its own, because a child's peak memory starts at its parent's."""
    folder = work / f"{sections}{'-hard' if hard else ''}"
    genbook = Path(__file__).with_name("genbook.py")
    level = ["1", "hard"] if hard else []
    subprocess.run([sys.executable, genbook, str(sections), folder, *level], check=True)
    return folder


def measure(command: Command, output: IO[bytes] | int = subprocess.DEVNULL) -> Cost:
    with subprocess.Popen(command, stdout=output) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"this command failed: {' '.join(map(str, command))}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_in_turns(commands: list[Command], rounds: int) -> list[Cost]:
    """Taking turns spreads a busy spell of the machine over all the commands."""
    table = [[measure(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(median(run.cpu_seconds for run in runs), max(run.peak_mebibytes for run in runs))
        for runs in zip(*table)
    ]


def print_cost(name: str, sections: int, cost: Cost) -> None:
    print(
        f"{name:<6}{sections:>8,} sections"
        f"{cost.cpu_seconds:>9.2f} s of CPU{cost.peak_mebibytes:>7.0f} MiB"
    )


def judge(what: str, figure: float, target: float) -> bool:
    is_met = figure <= target
    print(f"{what:<44}{figure:>8.3f}   at most {target:<5g} {'met' if is_met else 'missed'}")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ffc", type=Path, required=True)
    parser.add_argument("--inkjs", type=Path, required=True, help="inkjs's compiler")
    parser.add_argument("--work", type=Path, required=True, help="a folder for the books")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    large, huge = generate(LARGE, options.work), generate(HUGE, options.work)
    peer, ours, ours_huge = measure_in_turns(
        [
            [options.inkjs, "-o", large / "book.ink.json", large / "book.ink"],
            [options.ffc, large / "book.ff", "-o", large / "book.ffb"],
            [options.ffc, huge / "book.ff", "-o", huge / "book.ffb"],
        ],
        options.rounds,
    )
    print_cost("inkjs", LARGE, peer)
    print_cost("ffc", LARGE, ours)
    print_cost("ffc", HUGE, ours_huge)
    print()

    share = ours.cpu_seconds / peer.cpu_seconds
    growth = ours_huge.cpu_seconds / ours.cpu_seconds
    verdicts = [
        judge(f"CPU time for {LARGE:,} sections, ffc / inkjs", share, MAX_SHARE_OF_INKJS),
        judge(f"Peak MiB for {LARGE:,} sections", ours.peak_mebibytes, MAX_MEBIBYTES),
        judge(f"CPU time, {HUGE:,} / {LARGE:,} sections", growth, MAX_GROWTH),
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
