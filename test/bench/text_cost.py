"""Random play through the C API, with the text built, beside inkjs."""

import subprocess
from pathlib import Path

from measuring import Command, measure_in_turns
from players import Player, Result, play_in_turns, same_game
from targets import Row, at_least, at_most
from workbench import ROOT, SOURCES, Workbench

SECTIONS = 400
GAMES = 300_000
INK_GAMES = 700


def bytes_a_game(result: Result) -> float:
    return int(result.cost.output.split()[2]) / result.games


def host_of(bench: Workbench) -> Path:
    library = bench.programs / "lib"
    return bench.compile(
        "play_api", f"-I{ROOT}/runtime/hosts/c/include", f"-L{library}", f"-Wl,-rpath,{library}",
        "-lturnto",
    )


def run(bench: Workbench) -> list[Row]:
    folder = bench.book(SECTIONS)
    book, story = folder / "book.ffb", folder / "book.ink.json"
    subprocess.run([bench.ffc, folder / "book.ff", "-o", book], check=True)
    subprocess.run([bench.inkjs_compiler, "-o", story, folder / "book.ink"], check=True)
    host = host_of(bench)
    inkjs: Command = ["node", SOURCES / "play_ink.js", bench.node_modules / "inkjs", story]
    players = [
        Player("native.cpp", GAMES, bench.native(folder, GAMES)),
        # inkjs tells its host of no rolls, so the target is for a host that asks for none.
        Player("the C API", GAMES, [host, book, str(GAMES), "text"]),
        Player("the C API, with dice", GAMES, [host, book, str(GAMES), "text-and-dice"]),
        Player("inkjs", INK_GAMES, [*inkjs, str(INK_GAMES)]),
    ]
    native, ours, with_dice, peer = play_in_turns(players, bench.rounds)
    # It plays so few games that its start-up would count against it.
    [start] = measure_in_turns([[*inkjs, "0"]], bench.rounds)
    peer_speed = INK_GAMES / (peer.cost.cpu_seconds - start.cpu_seconds)
    memory = ours.cost.peak_mebibytes / peer.cost.peak_mebibytes
    difference = abs(bytes_a_game(ours) / bytes_a_game(peer) - 1)
    return [
        at_least("Text: speed through the C API / inkjs's", ours.speed / peer_speed, 1_000),
        Row("Text: the same, with an event for every roll", with_dice.speed / peer_speed),
        Row("Text: peak memory / inkjs's", memory),
        at_most("Text: share by which a game's length differs from inkjs's", difference, 0.05),
        same_game("Text", native, [ours, with_dice, peer]),
    ]
