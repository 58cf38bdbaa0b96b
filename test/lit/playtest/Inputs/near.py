"""Checks a playtest's JSON against known odds. Usage: near.py FIELD.KEY=SHARE... < REPORT"""

import json
import math
import sys

MAX_STANDARD_ERRORS = 4

report = json.load(sys.stdin)
runs = report["runs"]
assert sum(report["outcomes"].values()) == runs, report["outcomes"]
for claim in sys.argv[1:]:
    path, share = claim.split("=")
    field, key = path.split(".")
    count, expected = report[field][key], float(share) * runs
    allowed = MAX_STANDARD_ERRORS * math.sqrt(expected * (1 - float(share)))
    assert abs(count - expected) <= allowed, f"{path} is {count}, and should be near {expected}"
