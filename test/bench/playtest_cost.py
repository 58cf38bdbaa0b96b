"""`ffc playtest`, beside Lua, LuaJIT and a program that was written for the one book."""

from pathlib import Path

from players import Player, play_in_turns, same_game
from targets import Row, at_least, at_most
from workbench import SOURCES, Workbench

SECTIONS = 400
GAMES = 2_000_000


def playtest(bench: Workbench, book: Path, games: int, threads: int = 1) -> Player:
    name = f"ffc {book.name}, {threads} thread(s)"
    options = ["--runs", str(games), "--threads", str(threads), "--json"]
    return Player(name, games, [bench.ffc, "playtest", book, *options])


def lua(program: str, folder: Path, games: int) -> Player:
    return Player(
        program, games, [*program.split(), SOURCES / "play.lua", folder / "book.lua", str(games)]
    )


def run(bench: Workbench) -> list[Row]:
    folder = bench.book(SECTIONS)
    players = [
        Player("native.cpp", GAMES, bench.native(folder, GAMES)),
        playtest(bench, folder / "book.ff", GAMES),
        playtest(bench, folder / "book.ff", GAMES, threads=2),
        playtest(bench, folder / "book.ff", GAMES // 10),
        playtest(bench, folder / "classic.ff", GAMES // 10),
        lua("lua5.4", folder, GAMES // 40),
        lua("luajit -jon", folder, GAMES // 20),
        lua("luajit -joff", folder, GAMES // 20),
    ]
    native, ours, paired, brief, classic, plain_lua, *modes = play_in_turns(players, bench.rounds)
    luajit = max(modes, key=lambda mode: mode.speed)
    peak = ours.cost.peak_mebibytes
    growth = peak / brief.cost.peak_mebibytes
    speed_up = ours.cost.clock_seconds / paired.cost.clock_seconds
    return [
        at_least("Playtest: speed / native.cpp's", ours.speed / native.speed, 1 / 3, aim=1),
        Row("Playtest: speed / LuaJIT's, in its faster mode", ours.speed / luajit.speed),
        Row("Playtest: speed / Lua's", ours.speed / plain_lua.speed),
        Row("Playtest: speed with `classic` / without", classic.speed / brief.speed),
        at_least("Playtest: speed on two threads / on one", speed_up, 1.8),
        Row("Playtest: peak memory / LuaJIT's", peak / luajit.cost.peak_mebibytes),
        at_most("Playtest: peak memory for ten times the games / before", growth, 1.05),
        same_game("Playtest", native, [ours, paired, plain_lua, *modes]),
    ]
