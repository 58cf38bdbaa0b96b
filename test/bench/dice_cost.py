#!/usr/bin/env python3
"""Measures `ffc dice` on large rolls, beside `1d6` in the same run, and judges the targets."""

import argparse
import sys
from pathlib import Path

from compile_cost import Command, judge, measure_in_turns

BASELINE = "1d6"
LARGE = ["1000d6", "50d20kh10"]
MAX_RATIO = 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ffc", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=31)
    options = parser.parse_args()

    commands: list[Command] = [[options.ffc, "dice", dice] for dice in [BASELINE, *LARGE]]
    baseline, *costs = measure_in_turns(commands, options.rounds)
    print(f"ffc dice {BASELINE}: {1000 * baseline.cpu_seconds:.1f} ms of CPU")
    verdicts = [
        judge(f"CPU time for {dice}, over {BASELINE}", cost.cpu_seconds / baseline.cpu_seconds,
              MAX_RATIO)
        for dice, cost in zip(LARGE, costs)
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
