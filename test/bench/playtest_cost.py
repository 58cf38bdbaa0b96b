#!/usr/bin/env python3
"""Measures random play on one thread, beside LuaJIT in the same run, and judges the targets."""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path

from compile_cost import Command, generate, judge, measure_in_turns

SECTIONS = 400
RUNS = 200_000
MANY_RUNS = 10 * RUNS

MAX_SHARE_OF_LUAJIT = 1 / 2
MAX_MEMORY_GROWTH = 1.05
MAX_STANDARD_ERRORS = 4


def playtest(ffc: Path, folder: Path, runs: int) -> Command:
    return [ffc, "playtest", folder / "book.ff", "--runs", str(runs), "--threads", "1", "--json"]


def luajit(mode: str, folder: Path) -> Command:
    return ["luajit", mode, Path(__file__).with_name("play.lua"), folder / "book.lua", str(RUNS)]


def standard_errors_apart(wins: int, other_wins: int) -> float:
    """More than a few would mean that the two programs do not play the same game."""
    share = (wins + other_wins) / (2 * RUNS)
    return abs(wins - other_wins) / math.sqrt(2 * RUNS * share * (1 - share))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ffc", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the book")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    folder = generate(SECTIONS, options.work)
    commands = {
        "luajit -jon": luajit("-jon", folder),
        "luajit -joff": luajit("-joff", folder),
        "ffc": playtest(options.ffc, folder, RUNS),
        "ffc, 10 times the games": playtest(options.ffc, folder, MANY_RUNS),
    }
    costs = measure_in_turns(list(commands.values()), options.rounds)
    for name, cost in zip(commands, costs):
        print(f"{name:<24}{cost.cpu_seconds:>9.2f} s of CPU{cost.peak_mebibytes:>7.0f} MiB")
    wins = json.loads(subprocess.check_output(commands["ffc"]))["outcomes"]["win"]
    peer_wins = int(subprocess.check_output(commands["luajit -joff"]))
    print(f"Of {RUNS:,} games, ffc won {wins:,} and LuaJIT {peer_wins:,}.\n")

    *peers, ours, ours_many = costs
    share = ours.cpu_seconds / min(peer.cpu_seconds for peer in peers)
    growth = ours_many.peak_mebibytes / ours.peak_mebibytes
    gap = standard_errors_apart(wins, peer_wins)
    verdicts = [
        judge("CPU time, ffc / LuaJIT's faster mode", share, MAX_SHARE_OF_LUAJIT),
        judge(f"Peak memory, {MANY_RUNS:,} / {RUNS:,} games", growth, MAX_MEMORY_GROWTH),
        judge("Standard errors between the win rates", gap, MAX_STANDARD_ERRORS),
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
