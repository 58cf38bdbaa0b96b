"""Prints a history as a strict CSV reader sees it, with each recent time as TIME."""

import csv
import sys
from datetime import datetime, timedelta

with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    header, *rows = csv.reader(file, strict=True)
print("|".join(header))
for row in rows:
    assert len(row) == len(header), row
    started, ended = map(datetime.fromisoformat, row[1:3])
    assert datetime.now() - timedelta(hours=2) < started <= ended <= datetime.now(), row
    print("|".join([row[0], "TIME", "TIME", *row[3:]]).replace("\n", "⏎"))
