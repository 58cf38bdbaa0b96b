"""`ffc dice` on large rolls, beside `1d6`."""

from measuring import measure_brief, print_cost
from targets import Row, at_most
from workbench import Workbench

ROLLS = ["1d6", "1000d6", "50d20kh10"]


def run(bench: Workbench) -> list[Row]:
    costs = measure_brief([[bench.ffc, "dice", roll] for roll in ROLLS], 10 * bench.rounds)
    for roll, cost in zip(ROLLS, costs):
        print_cost(f"ffc dice {roll}", cost)
    baseline = costs[0].cpu_seconds
    return [
        at_most(f"`ffc dice`: time for {roll} / {ROLLS[0]}", cost.cpu_seconds / baseline, 20)
        for roll, cost in zip(ROLLS[1:], costs[1:])
    ]
