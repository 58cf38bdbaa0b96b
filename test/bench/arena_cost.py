"""`ffvm league`: its turns a second, how its time grows, and its use of the cores."""

import json
import os
import subprocess
from pathlib import Path

from measuring import Command, Cost, measure_in_turns, print_cost
from targets import Row, at_least, at_most
from workbench import ROOT, Workbench

SMALL_COPIES = 10
LARGE_COPIES = 20


def compile_stock(bench: Workbench) -> list[Path]:
    scripts = sorted((ROOT / "stdlib").glob("*.fight"))
    compiled = [bench.work / script.with_suffix(".ffb").name for script in scripts]
    for script, target in zip(scripts, compiled):
        subprocess.run([bench.ffc, script, "-o", target], check=True)
    return compiled


def matches_of(league: Cost) -> int:
    entries: int = sum(sum(row["matches"].values()) for row in json.loads(league.output)["table"])
    return entries // 2


def run(bench: Workbench) -> list[Row]:
    cores = len(os.sched_getaffinity(0))
    stock = compile_stock(bench)
    leagues = [(SMALL_COPIES, 1), (LARGE_COPIES, 1), (LARGE_COPIES, cores)]
    commands: list[Command] = [
        [bench.ffvm, "league", "--json", "--threads", str(threads), *stock * copies]
        for copies, threads in leagues
    ]
    small, large, parallel = costs = measure_in_turns(commands, bench.rounds)
    for (_, threads), cost in zip(leagues, costs):
        speed = json.loads(cost.output)["turns"] / cost.clock_seconds
        name = f"{matches_of(cost):,} matches, {threads} thread(s)"
        print_cost(name, cost, f"{speed:,.0f} turns a second")

    growth = (large.cpu_seconds / matches_of(large)) / (small.cpu_seconds / matches_of(small))
    speed_up = large.clock_seconds / parallel.clock_seconds
    return [
        at_most("League: time for a match, large league / small", growth, 1.3),
        at_least("League: speed-up on all cores / their number", speed_up / cores, 0.75),
    ]
