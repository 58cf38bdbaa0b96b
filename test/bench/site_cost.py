"""What the static site downloads before one can type and play."""

import json
import os
import subprocess

from targets import Row, at_most
from workbench import ROOT, SOURCES, Workbench

MEGABYTE = 1_000_000


def run(bench: Workbench) -> list[Row]:
    site = os.environ.get("FF_SITE", str(ROOT / "build-wasm/site"))
    if "FF_SITE" not in os.environ:
        subprocess.run([ROOT / "scripts/site", site], check=True)
    listing = subprocess.check_output(
        ["node", str(SOURCES / "first_play.mjs"), site],
        env={**os.environ, "NODE_PATH": str(bench.build / "web/node_modules")},
    )
    sent: list[tuple[str, int]] = json.loads(listing)
    for address, size in sent:
        print(f"  {address}: {size:,} bytes")
    total = sum(size for _, size in sent) / MEGABYTE
    return [at_most("Site: MB sent by a plain host before one can type and play", total, 2.5)]
