"""What saving and undoing cost late in a long game, beside early in it."""

import json
import subprocess
from pathlib import Path
from statistics import median

from targets import Row, at_most
from workbench import Workbench

EARLY, LATE = 10, 10_000
REPEATS = 300

STATS = "~ use classic\n~ stat laps = 0\n~ var last = \"\"\n== yard\n"
STEP = "* Walk on\n    ~ laps += 1d6\n    ~ last = \"lap {laps}\"\n"
STOP = "* Stop\n    ~ win\n"
BOOKS = {
    "a new section at each move": f"{STATS}It rains.\n{STEP}    -> yard\n{STOP}",
    "one section": f"{STATS}~ while true\n"
    + "".join(f"    {line}\n" for line in f"It rains.\n{STEP}{STOP}".splitlines()),
}


class Player:
    """`ffvm --save`, held at a menu."""

    def __init__(self, bench: Workbench, book: Path, moves: int) -> None:
        recording = book.with_suffix(".log")
        subprocess.run([bench.ffvm, book, "--json", "--record", recording], text=True, check=True,
                       input="1\n" * moves, stdout=subprocess.DEVNULL)
        save = Path(f"{book}.{moves}.json")
        save.unlink(missing_ok=True)
        self.process = subprocess.Popen(
            [bench.ffvm, book, "--json", "--replay", recording, "--save", save],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        for _ in range(moves + 1):
            self.await_menu()

    def await_menu(self) -> None:
        assert self.process.stdout
        while json.loads(self.process.stdout.readline())["event"] != "menu":
            pass

    def cpu_nanoseconds(self) -> int:
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0])

    def cost_of(self, reply: str) -> int:
        assert self.process.stdin
        before = self.cpu_nanoseconds()
        self.process.stdin.write(f"{reply}\n")
        self.await_menu()
        return self.cpu_nanoseconds() - before


def run(bench: Workbench) -> list[Row]:
    rows = []
    for number, (name, source) in enumerate(BOOKS.items()):
        book = bench.work / f"laps-{number}.ff"
        book.write_text(source)
        subprocess.run([bench.ffc, book], check=True, stderr=subprocess.DEVNULL)
        players = [Player(bench, book.with_suffix(".ffb"), moves) for moves in (EARLY, LATE)]
        rounds = [[player.cost_of(reply) for player in players for reply in ("1", "undo")]
                  for _ in range(REPEATS)]
        for player in players:
            player.process.communicate()
        move, undo, late_move, late_undo = (median(costs) / 1000 for costs in zip(*rounds))
        print(f"  {name}: a move {move:.0f} and {late_move:.0f} µs, "
              f"undo {undo:.0f} and {late_undo:.0f} µs")
        rows += [
            at_most(f"Saves, {name}: CPU time for move 10,000 / move 10", late_move / move, 1.1),
            at_most(f"Saves, {name}: the same for `undo`", late_undo / undo, 1.1),
        ]
    return rows
