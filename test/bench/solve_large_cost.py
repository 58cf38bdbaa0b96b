"""`ffc solve` with its default flags, on books that were not written for it.

Those are in books/, beside the folder that FF_CORPUS names. Without it there are no rows.
"""

import json
import subprocess
from pathlib import Path
from typing import Any

from measuring import Cost, measure, print_cost
from targets import Row, at_least, at_most
from workbench import Workbench, real_books

MAX_MEBIBYTES = 2 * 1024
MAX_ERROR = 1e-9
CHANCE_OF_FREE = 0.848258733701
CHANCE_OF_FIXED_PLAN = 0.4884185397

Solution = dict[str, Any]


def solve(bench: Workbench, book: Path) -> tuple[Cost, Solution]:
    cost = measure([bench.ffc, "solve", book, "--json"])
    solution = json.loads(cost.output)
    bounds = f"{solution['lower']:.6f} to {solution['upper']:.6f}"
    print_cost(f"ffc solve {book.name}", cost, f"{bounds} in {cost.clock_seconds:.1f} s")
    return cost, solution


def best_known(solution: Solution, end: str) -> float:
    """The proved lower bound, or this end of the estimate if that is higher."""
    return float(max(solution["lower"], solution.get("estimate", {}).get(end, 0)))


def points_open(solution: Solution) -> float:
    return round(100 * (float(solution["upper"]) - best_known(solution, "low")), 6)


def baseline_seconds(bench: Workbench, campaign: Path) -> float:
    """solver.cpp was written for this one book, and reads its table from the current folder."""
    program = (bench.work / "campaign-solver").resolve()
    subprocess.run(["g++", "-O2", "-std=c++20", campaign / "solver.cpp", "-o", program], check=True)
    cost = measure(["env", "-C", campaign, program, "B", "nojunk", "plain", "take", "noalms"])
    print_cost("campaign/solver.cpp", cost)
    return cost.cpu_seconds


def run(bench: Workbench) -> list[Row]:
    if not (books := real_books()):
        return []
    campaign = books / "campaign"
    runs = {name: solve(bench, campaign / f"{name}.ff") for name in ("free", "gambling", "whole")}
    runs["bell"] = solve(bench, books / "sunken-bell/libro.ff")
    free = runs["free"][1]
    if not free["exact"] or abs(free["lower"] - CHANCE_OF_FREE) > MAX_ERROR:
        raise SystemExit("free.ff is not solved exactly")

    bell = runs["bell"][1]
    ratio = runs["free"][0].cpu_seconds / baseline_seconds(bench, campaign)
    over_plan = round(100 * (best_known(bell, "value") - CHANCE_OF_FIXED_PLAN), 6)
    peak = max(cost.peak_mebibytes for cost, _ in runs.values())
    return [
        at_most("Solve: `free.ff` exactly, against `solver.cpp`", ratio, 20, aim=3),
        *(
            at_most(f"Solve: `{name}.ff`, points left open", points_open(runs[name][1]), 2, aim=0)
            for name in ("gambling", "whole")
        ),
        at_least("Solve: `sunken-bell`, points above the fixed plan", over_plan, 0),
        at_most("Solve: `sunken-bell`, points left open", points_open(bell), 5, aim=1),
        at_most("Solve: those books, peak MiB", peak, MAX_MEBIBYTES),
    ]
