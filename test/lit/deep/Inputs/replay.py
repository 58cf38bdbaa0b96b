"""Runs each command in the JSON of `ffc check --deep`, and prints how its game stops."""

import json
import subprocess
import sys

LEAD = "to see it: "

for diagnostic in json.load(sys.stdin)["diagnostics"]:
    for detail in diagnostic.get("details", []):
        if not detail.startswith(LEAD):
            continue
        command = detail.removeprefix(LEAD) + " --json --max-steps 100000"
        game = subprocess.run(["sh", "-c", command], capture_output=True, text=True, check=False)
        last = json.loads(game.stdout.splitlines()[-1])
        how = f"line {last['line']}: {last['message']}" if "message" in last else last["outcome"]
        print(f"line {diagnostic['line']} replays in {last['section']}, {how}")
