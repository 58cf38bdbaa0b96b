"""Runs the command of each error in a playtest's JSON, and checks that it ends in that error."""

import json
import subprocess
import sys

for error in json.load(sys.stdin)["errors"]:
    game = subprocess.run(
        ["sh", "-c", error["command"] + " --json"], capture_output=True, text=True, check=False
    )
    last = json.loads(game.stdout.splitlines()[-1])
    assert game.returncode == 1 and last["event"] == "error", game
    assert error["file"].endswith(last["file"]), (error, last)
    for field in "message", "line", "section":
        assert last[field] == error[field], (error, last)
    print(f"replayed {error['file']}:{error['line']}: {error['message']}")
