"""Fails unless a report of `ffc playtest --json` has no error, and LOW to HIGH % of wins."""

import json
import sys

low, high = map(int, sys.argv[1:])
report = json.load(sys.stdin)
outcomes = report["outcomes"]
assert outcomes["win"] + outcomes["lose"] == report["runs"], outcomes
assert low <= 100 * outcomes["win"] / report["runs"] <= high, outcomes
