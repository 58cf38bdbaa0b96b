"""`ffc playtest` on books that were not written for it, beside the release if `--release` names it.

Those are in books/, beside the folder that FF_CORPUS names. Without it there are no rows. Beside
the release, it also plays a book so large that optimising it costs as much as the games do.
"""

from dataclasses import replace

from players import play_in_turns
from playtest_cost import playtest
from targets import Row, at_least
from workbench import Workbench, real_books

BOOKS = {"sunken-bell": "sunken-bell/libro.ff", "whole.ff": "campaign/whole.ff"}
GAMES = 500_000
USUAL_GAMES = 100_000
MANY_SECTIONS = 10_000


def large_books(builds: list[Workbench]) -> list[Row]:
    folder = builds[0].book(MANY_SECTIONS)
    rows = []
    for name, rules in [("book.ff", ""), ("classic.ff", " with `classic`")]:
        players = [playtest(build, folder / name, USUAL_GAMES) for build in builds]
        ours, theirs = play_in_turns(players, builds[0].rounds)
        what = f"Playtest {MANY_SECTIONS:,} sections{rules}: speed / the release's"
        rows.append(Row(what, ours.speed / theirs.speed))
    return rows


def run(bench: Workbench) -> list[Row]:
    if not (books := real_books()):
        return []
    builds = [bench, replace(bench, programs=bench.release)] if bench.release else [bench]
    rows = []
    for name, path in BOOKS.items():
        counts = (GAMES, USUAL_GAMES)
        players = [playtest(build, books / path, games) for build in builds for games in counts]
        ours, brief, *released = play_in_turns(players, bench.rounds)
        rows.append(Row(f"Playtest `{name}`: games a second", ours.speed))
        rows.append(Row(f"Playtest `{name}`: peak MiB", ours.cost.peak_mebibytes))
        if not released:
            continue
        theirs, their_brief = released
        if ours.wins != theirs.wins:
            raise SystemExit(f"the games of {name} are not those of the release")
        memory = ours.cost.peak_mebibytes / theirs.cost.peak_mebibytes
        rows += [
            at_least(f"Playtest `{name}`: speed / the release's", ours.speed / theirs.speed, 3, 6),
            Row(f"Playtest `{name}`: the same for 100,000 games", brief.speed / their_brief.speed),
            Row(f"Playtest `{name}`: peak memory / the release's", memory),
        ]
    return rows + (large_books(builds) if bench.release else [])
