#!/usr/bin/env python3
"""Solves and deeply checks the hard 400-section book, and judges the targets."""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from compile_cost import Command, Cost, generate, judge, measure

SECTIONS = 400
GAMES = 1_000_000
MAX_MEBIBYTES = 6 * 1024
MAX_ERROR = 1e-9

# From solvers that were written for these two books alone.
KNOWN_CHANCES = {"book.ff": 0.550086052283, "book.json": 0.645968174148}


def measure_with_result(command: Command) -> tuple[Cost, Any]:
    with tempfile.TemporaryFile() as output:
        cost = measure(command, output)
        output.seek(0)
        return cost, json.load(output)


def print_cost(name: str, cost: Cost, yardstick: Cost, remark: str) -> None:
    games = cost.cpu_seconds / yardstick.cpu_seconds * GAMES
    print(f"{name:<24}as long as {games:>12,.0f} games{cost.peak_mebibytes:>7.0f} MiB   {remark}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ffc", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the book")
    options = parser.parse_args()

    folder = generate(SECTIONS, options.work, hard=True)
    yardstick = measure([options.ffc, "playtest", folder / "book.ff", "--runs", str(GAMES)])
    print(f"{GAMES:,} random games of book.ff take {yardstick.cpu_seconds:.2f} s of CPU.")
    verdicts = []
    for name, known in KNOWN_CHANCES.items():
        cost, found = measure_with_result(
            [options.ffc, "check", "--deep", folder / name, "--format", "json"]
        )
        left = [each["message"] for each in found["diagnostics"] if each["code"] == "undecided"]
        print_cost(f"check --deep {name}", cost, yardstick, left[0] if left else "all decided")

        cost, solution = measure_with_result([options.ffc, "solve", folder / name, "--json"])
        print_cost(f"solve {name}", cost, yardstick, f"{solution['states']:,} states")
        error = max(abs(solution[bound] - known) for bound in ("lower", "upper"))
        verdicts.append(judge(f"Error of {name}, in units of {MAX_ERROR}", error / MAX_ERROR, 1))
        verdicts.append(judge(f"Peak MiB for {name}", cost.peak_mebibytes, MAX_MEBIBYTES))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
