"""Checks a league's JSON against its matches, played one by one, and that it is a fair contest."""

import itertools
import json
import subprocess
import sys
from collections import Counter

STAGES = ["DOJO", "DUEL", "TEMPLE", "ROOF", "TRAINING", "GARDEN", "WOOD", "LARGE"]

scripts = sys.argv[1:]
tallies = [Counter(won=0, drawn=0, lost=0) for _ in scripts]
for pair, stage in itertools.product(itertools.combinations(range(len(scripts)), 2), STAGES):
    command = ["ffvm", "arena", "--json", "--stage", stage, *(scripts[side] for side in pair)]
    winner = json.loads(subprocess.check_output(command))["winner"]
    for side, entrant in enumerate(pair):
        tallies[entrant]["drawn" if winner is None else "won" if winner == side else "lost"] += 1

table = json.load(sys.stdin)["table"]
points = [row["points"] for row in table]
assert points == sorted(points, reverse=True), points
assert len({row["character"] for row in table}) == len(scripts), table
for row in table:
    matches, bouts = row["matches"], row["bouts"]
    assert matches == dict(tallies[row["entrant"]]), row
    assert row["points"] == 2 * matches["won"] + matches["drawn"], row
    assert matches["won"] > 0 and matches["lost"] > 0, row
    assert 4 * bouts["drawn"] < sum(bouts.values()), row
