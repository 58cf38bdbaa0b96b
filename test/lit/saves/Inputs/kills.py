"""Kills players while they save, and checks what they leave. Usage: kills.py BOOK.ffb KILLS

Each player has a save and a recording. Its input never ends, so it spends nearly all its time
writing. BOOK counts its moves in the stat `laps`.
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

book, kills = sys.argv[1], int(sys.argv[2])
chance = random.Random(1)
log = Path("game.log")


def laps_after(*flags):
    game = subprocess.run(["ffvm", book, "--json", *flags], stdin=subprocess.DEVNULL,
                          capture_output=True, check=True)
    assert not game.stderr, game.stderr
    return json.loads(game.stdout.splitlines()[-1])["sheet"]["laps"]


def start(name):
    Path(name).unlink(missing_ok=True)
    with open("ones.txt") as ones:
        return subprocess.Popen(
            ["ffvm", book, "--json", "--load", "game.json", "--save", "game.json",
             "--record", name],
            stdin=ones, stdout=subprocess.DEVNULL)


Path("ones.txt").write_text("1\n" * 1_000_000)
laps = laps_after("--save", "game.json")
for _ in range(kills):
    player = start(log)
    while not log.exists() or log.read_text().count("\n") < 2:
        assert player.poll() is None
        time.sleep(0.001)
    time.sleep(chance.uniform(0, 0.01))
    player.kill()
    assert player.wait() == -9

    earlier, laps = laps, laps_after("--load", "game.json")
    assert laps == json.loads(Path("game.json").read_text())["moves"] >= earlier
    assert laps_after("--replay", log) >= earlier

assert laps >= kills, "the players were killed before they could play"
print(f"{kills} kills survived")
