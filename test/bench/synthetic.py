"""A seeded gamebook of any size, as data.

Its sections stand in 60 layers, and every exit leads to the next layer. So a game that survives
sees exactly 60 sections, and choices alone reach every section. Figures from different releases
compare only while the book stays the same, so the order of the random draws must not change.
"""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, pairwise
from random import Random

LAYERS = 60
ITEMS = 8
MIN_SECTIONS = 200

SMALL_WORDS = """
    the a of and you your in to into through under beyond with from at on is are
""".split()
BIG_WORDS = """
    stone door passage torch shadow cavern bridge river iron wooden ancient narrow damp cold dark
    silent distant broken hidden stair chamber altar statue moss dust bones rope lantern sword
    shield wind water smoke echo flicker creak whisper glimmer crawl climb listen wait step turn
    notice hear smell see feel slowly quietly suddenly carefully north south east west above below
    ahead behind wall floor ceiling arch pillar gate tunnel pit ledge rune carving chest barrel
    table candle mist ember frost thorn root web claw track trail
""".split()
WORDS = SMALL_WORDS + BIG_WORDS
MONSTERS = ["Goblin", "Orc", "Skeleton", "Rat", "Zombie", "Kobold", "Spider", "Bandit"]
VERBS = ["Take", "Follow", "Search"]


class Kind(Enum):
    PLAIN = auto()
    FIGHT = auto()
    LUCK_TEST = auto()
    GIFT = auto()
    ITEM_TEST = auto()
    GOLD = auto()
    ENDING = auto()

    @property
    def is_test(self) -> bool:
        """A test picks one of two exits itself; in any other section the player picks."""
        return self in (Kind.LUCK_TEST, Kind.ITEM_TEST)


USUAL_ODDS = {
    Kind.PLAIN: 55,
    Kind.FIGHT: 15,
    Kind.LUCK_TEST: 10,
    Kind.GIFT: 5,
    Kind.ITEM_TEST: 5,
    Kind.GOLD: 10,
}
HARD_ODDS = USUAL_ODDS | {Kind.PLAIN: 15, Kind.FIGHT: 55}


@dataclass(frozen=True)
class Foe:
    name: str = ""
    skill: int = 0
    stamina: int = 0


@dataclass
class Section:
    number: int
    kind: Kind
    prose: str
    exits: list[int]
    labels: list[str]
    foe: Foe = Foe()
    item: int = 0
    gold: int = 0


def layer_widths(sections: int) -> list[int]:
    """Layers widen by half from one section up to a cap, and the last is the ending alone."""

    def capped_at(cap: int) -> list[int]:
        widths = [1]
        for _ in range(LAYERS - 2):
            widths.append(min(cap, widths[-1] + widths[-1] // 2 + 1))
        return [*widths, 1]

    cap = sections // LAYERS
    while sum(widths := capped_at(cap)) < sections:
        cap += 1
    surplus = sum(widths) - sections
    for layer in range(LAYERS - 1 - surplus, LAYERS - 1):
        widths[layer] -= 1
    return widths


class Author:
    """Makes up one book. A hard one has more and stronger foes, so even the best play can lose."""

    def __init__(self, seed: int, hard: bool) -> None:
        self._random = Random(seed)
        self._odds = HARD_ODDS if hard else USUAL_ODDS
        self._skill_bonus = 2 if hard else 0

    def book(self, sections: int) -> list[Section]:
        starts = accumulate(layer_widths(sections), initial=1)
        layers = [range(start, end) for start, end in pairwise(starts)]
        book = [section for pair in pairwise(layers) for section in self._layer(*pair)]
        return [*book, Section(sections, Kind.ENDING, self._prose(), exits=[], labels=[])]

    def _layer(self, numbers: range, targets: range) -> list[Section]:
        while True:
            kinds = self._random.choices(
                list(self._odds), list(self._odds.values()), k=len(numbers)
            )
            exits = [[0] * (2 if kind.is_test else self._random.randint(2, 3)) for kind in kinds]
            choices = [
                (row, place)
                for kind, row in zip(kinds, exits)
                if not kind.is_test
                for place in range(len(row))
            ]
            starts_plainly = numbers.start > 1 or kinds == [Kind.PLAIN]
            if starts_plainly and len(choices) >= len(targets):
                break

        for target, (row, place) in zip(targets, self._random.sample(choices, len(targets))):
            row[place] = target
        return [
            self._section(number, kind, self._filled(row, targets))
            for number, kind, row in zip(numbers, kinds, exits)
        ]

    def _filled(self, exits: list[int], targets: range) -> list[int]:
        """Exits that are still 0 get targets, all different if there are enough."""
        while 0 in exits:
            target = self._random.choice(targets)
            if target not in exits or len(targets) < len(exits):
                exits[exits.index(0)] = target
        return exits

    def _section(self, number: int, kind: Kind, exits: list[int]) -> Section:
        random = self._random
        prose = self._prose()
        labels = [f"{verb} the {random.choice(BIG_WORDS)}" for verb in VERBS[: len(exits)]]
        section = Section(number, kind, prose, exits, labels)
        match kind:
            case Kind.FIGHT:
                section.foe = Foe(
                    name=random.choice(MONSTERS),
                    skill=random.randint(5, 7) + self._skill_bonus,
                    stamina=random.randint(4, 8),
                )
            case Kind.GIFT | Kind.ITEM_TEST:
                section.item = random.randrange(ITEMS)
            case Kind.GOLD:
                section.gold = random.randint(1, 10)
        return section

    def _prose(self) -> str:
        return " ".join(self._sentence() for _ in range(5))

    def _sentence(self) -> str:
        words = self._random.choices(WORDS, k=self._random.randint(9, 15))
        return " ".join(words).capitalize() + "."
