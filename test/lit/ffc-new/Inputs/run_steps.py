"""Runs the scripts of the book's workflow in order, as GitHub's runner does."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SCRIPT = re.compile(r"^( +)run: (?:\|\n((?:\1 .*\n)+)|(.*))", re.MULTILINE)

with tempfile.TemporaryDirectory() as runner:
    added_paths = Path(runner, "paths")
    added_paths.touch()
    for _, block, line in SCRIPT.findall(Path(".github/workflows/check.yml").read_text()):
        path = os.pathsep.join([*added_paths.read_text().splitlines(), os.environ["PATH"]])
        settings = {"PATH": path, "GITHUB_PATH": added_paths, "RUNNER_TEMP": runner, "HOME": runner,
                    "npm_config_update_notifier": "false"}
        step = subprocess.run(["bash", "-e", "-c", block or line], env={**os.environ, **settings})
        if step.returncode != 0:
            sys.exit(step.returncode)
