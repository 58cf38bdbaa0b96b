"""Compares `ffc dice --json` with a table of figures that were worked out independently."""

import csv
import json
import math
import subprocess
import sys

with open(sys.argv[1], encoding="utf-8") as table:
    for row in csv.DictReader(table, delimiter="\t"):
        command = ["ffc", "dice", "--json", "--", row["expression"]]
        odds = json.loads(subprocess.check_output(command))
        chances = odds["distribution"]
        pairs = [
            (odds["mean"], float(row["mean"])),
            (chances[row["outcome"]], float(row["probability"])),
            (math.fsum(chances.values()) + odds["cut_off"], 1),
        ]
        agrees = all(abs(found - wanted) < 1e-12 for found, wanted in pairs)
        print(row["expression"], "agrees" if agrees else f"differs: {pairs}")
