"""Programs that play the benchmark's book at random, and the check that their game is the same."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass

from measuring import Command, Cost, measure_in_turns, print_cost
from targets import Row, at_most


@dataclass(frozen=True)
class Player:
    """Its command prints `ffc playtest`'s JSON, or else starts with the number of wins."""

    name: str
    games: int
    command: Command


@dataclass(frozen=True)
class Result:
    games: int
    cost: Cost

    @property
    def wins(self) -> int:
        output = self.cost.output
        return int(json.loads(output)["outcomes"]["win"] if output[0] == "{" else output.split()[0])

    @property
    def speed(self) -> float:
        """Games for each second of CPU time."""
        return self.games / self.cost.cpu_seconds


def play_in_turns(players: Sequence[Player], rounds: int) -> list[Result]:
    costs = measure_in_turns([player.command for player in players], rounds)
    results = [Result(player.games, cost) for player, cost in zip(players, costs)]
    for player, result in zip(players, results):
        remark = f"{result.speed:>9,.0f} games a second, {result.wins / result.games:.2%} won"
        print_cost(f"{player.name}, {player.games:,} games", result.cost, remark)
    return results


def standard_errors_apart(one: Result, other: Result) -> float:
    share = (one.wins + other.wins) / (one.games + other.games)
    error = math.sqrt(share * (1 - share) * (1 / one.games + 1 / other.games))
    return abs(one.wins / one.games - other.wins / other.games) / error


def same_game(topic: str, native: Result, others: Sequence[Result]) -> Row:
    worst = max(standard_errors_apart(native, other) for other in others)
    return at_most(f"{topic}: standard errors from native.cpp's win rate, worst player", worst, 4)
