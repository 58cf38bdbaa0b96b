"""`ffc playtest`, beside Lua, LuaJIT and a program that was written for the one book."""

from pathlib import Path

from players import Player, play_in_turns, same_game
from targets import Row, at_least, at_most
from workbench import SOURCES, Workbench

SECTIONS = 400
GAMES = 3_000_000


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
        Player("native.cpp, classic", GAMES // 2, bench.native(folder, GAMES // 2, "classic")),
        playtest(bench, folder / "classic.ff", GAMES // 2),
        lua("lua5.4", folder, GAMES // 60),
        lua("luajit -jon", folder, GAMES // 30),
        lua("luajit -joff", folder, GAMES // 30),
    ]
    results = play_in_turns(players, bench.rounds)
    native, ours, paired, brief, native_classic, classic, plain_lua, *modes = results
    luajit = max(modes, key=lambda mode: mode.speed)
    peak = ours.cost.peak_mebibytes
    growth = peak / brief.cost.peak_mebibytes
    speed_up = ours.cost.clock_seconds / paired.cost.clock_seconds
    with_classic = classic.speed / native_classic.speed
    return [
        at_least("Playtest: speed / native.cpp's", ours.speed / native.speed, 0.7, aim=1),
        at_least("Playtest with `classic`: speed / native.cpp's", with_classic, 0.5, aim=1),
        Row("Playtest: speed / LuaJIT's, in its faster mode", ours.speed / luajit.speed),
        Row("Playtest: speed / Lua's", ours.speed / plain_lua.speed),
        at_least("Playtest: speed on two threads / on one", speed_up, 1.8),
        Row("Playtest: peak memory / LuaJIT's", peak / luajit.cost.peak_mebibytes),
        at_most("Playtest: peak memory for ten times the games / before", growth, 1.05),
        same_game("Playtest", native, [ours, paired, plain_lua, *modes]),
        same_game("Playtest with `classic`", native_classic, [classic]),
    ]
