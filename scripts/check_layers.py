#!/usr/bin/env python3
"""Refuses an include or an import that goes against the order of the folders.

Usage: check_layers.py TOUR FILE...

The order is that of the tables in TOUR, so the tour cannot fall behind the code. A row stands for a
folder and all that is in it, except for what has a row of its own. Paths are from the current
folder.
"""

import os
import re
import sys
from pathlib import Path

ROW = re.compile(r"^\| `([\w/]+)/` \|", re.MULTILINE)
INCLUDE = re.compile(r'^#include "([^"]+)"')
IMPORT = re.compile(r'(?:from|import) "(\.[^"]+)"')


def folder_of(path: Path, folders: list[Path]) -> Path | None:
    return next((parent for parent in path.parents if parent in folders), None)


def dependency_of(path: Path, line: str) -> Path | None:
    if match := INCLUDE.match(line):
        return Path(match[1])
    if match := IMPORT.search(line):
        return Path(os.path.normpath(path.parent / match[1]))
    return None


def faults_of(path: Path, folders: list[Path], tour: Path) -> list[str]:
    own = folder_of(path, folders)
    if own is None:
        return [f"{path}: its folder has no row in {tour}"]
    faults = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        dependency = dependency_of(path, line)
        other = dependency and folder_of(dependency, folders)
        if other and folders.index(other) > folders.index(own):
            faults.append(f"{path}:{number}: {own}/ may not use {other}/, "
                          f"which comes after it in {tour}")
    return faults


def main() -> int:
    tour, *paths = map(Path, sys.argv[1:])
    folders = [Path(row) for row in ROW.findall(tour.read_text(encoding="utf-8"))]
    faults = [fault for path in paths for fault in faults_of(path, folders, tour)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
