"""Writes a synthetic book as the same game in each language, one line at a time."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict

from synthetic import ITEMS, Kind, Section

ITEM_NAMES = [f"item{item}" for item in range(ITEMS)]

FF_RULES = """\
~ title "Synthetic"
~ stat SKILL = 1d6 + 6
~ stat STAMINA = 2d6 + 12
~ stat LUCK [min 0] = 1d6 + 6
~ stat gold = 0

~ def fight(skill: int, stamina: int)
    ~ let left = stamina
    ~ while left > 0
        ~ let lead = 2d6 + SKILL - 2d6 - skill
        ~ if lead > 0
            ~ left -= 2
        ~ elif lead < 0
            ~ STAMINA -= 2
            ~ if STAMINA <= 0
                You have been slain.
                ~ lose

~ def lucky() -> bool
    ~ let passed = 2d6 <= LUCK
    ~ LUCK -= 1
    ~ return passed
"""

INK_RULES = """\
~ skill = RANDOM(1,6) + 6
~ stamina = RANDOM(1,6) + RANDOM(1,6) + 12
~ luck = RANDOM(1,6) + 6
-> s1
=== fight(msk, mst) ===
- (round)
~ temp d = RANDOM(1,6) + RANDOM(1,6) + skill - RANDOM(1,6) - RANDOM(1,6) - msk
{
- d > 0:
  ~ mst -= 2
- d < 0:
  ~ stamina -= 2
}
{stamina <= 0: -> dead}
{mst > 0: -> round}
->->
=== function lucky() ===
~ temp ok = RANDOM(1,6) + RANDOM(1,6) <= luck
~ luck -= 1
~ return ok
=== dead ===
You have been slain.
-> END"""


def ff_lines(book: list[Section]) -> Iterator[str]:
    yield FF_RULES
    yield from ff_sections(book, "lucky()", "{0.skill}, {0.stamina}")


def ff_sections(book: list[Section], luck_test: str, foe_format: str) -> Iterator[str]:
    yield f"~ item {', '.join(ITEM_NAMES)}"
    for section in book:
        yield from ("", f"== {section.number}", section.prose)
        item = ITEM_NAMES[section.item]
        match section.kind:
            case Kind.FIGHT:
                yield f"~ fight({foe_format.format(section.foe)})"
            case Kind.GIFT:
                yield f"~ give({item})"
            case Kind.GOLD:
                yield f"~ gold += {section.gold}"
            case Kind.ENDING:
                yield "~ win"
        if section.kind.is_test:
            test = luck_test if section.kind is Kind.LUCK_TEST else f"has({item})"
            passed, failed = section.exits
            yield from (f"~ if {test}", f"    -> {passed}", f"-> {failed}")
        else:
            for label, target in zip(section.labels, section.exits):
                yield f"* {label} -> {target}"


def classic_lines(book: list[Section]) -> Iterator[str]:
    """The same sections under the standard library's rules, whose fights offer tests of Luck."""
    yield from ('~ title "Synthetic"', "~ use classic")
    yield from ff_sections(book, "test_luck()", '"{0.name}", {0.skill}, {0.stamina}')


def ink_lines(book: list[Section]) -> Iterator[str]:
    for name in ["skill", "stamina", "luck", "gold", "steps", "won", *ITEM_NAMES]:
        yield f"VAR {name} = 0"
    yield INK_RULES
    for section in book:
        yield from (f"=== s{section.number} ===", "~ steps += 1", section.prose)
        item = ITEM_NAMES[section.item]
        match section.kind:
            case Kind.FIGHT:
                yield f"-> fight({section.foe.skill}, {section.foe.stamina}) ->"
            case Kind.GIFT:
                yield f"~ {item} = 1"
            case Kind.GOLD:
                yield f"~ gold += {section.gold}"
            case Kind.ENDING:
                yield from ("~ won = 1", "-> END")
        if section.kind.is_test:
            test = "lucky()" if section.kind is Kind.LUCK_TEST else item
            passed, failed = section.exits
            yield from (f"{{{test}: -> s{passed}}}", f"-> s{failed}")
        else:
            for label, target in zip(section.labels, section.exits):
                yield f"+ [{label}] -> s{target}"


def lua_lines(book: list[Section]) -> Iterator[str]:
    """For play.lua, which has the rules. A section gives the next one's number, or nothing."""
    yield from ("local say, choose, fight, lucky = ...", "local sections = {}")
    for section in book:
        yield from (f"sections[{section.number}] = function(hero)", f'  say("{section.prose}")')
        item = f"hero.{ITEM_NAMES[section.item]}"
        match section.kind:
            case Kind.FIGHT:
                foe = section.foe
                yield f"  if not fight(hero, {foe.skill}, {foe.stamina}) then return end"
            case Kind.GIFT:
                yield f"  {item} = true"
            case Kind.GOLD:
                yield f"  hero.gold = hero.gold + {section.gold}"
            case Kind.ENDING:
                yield "  hero.has_won = true"
        if section.kind.is_test:
            test = "lucky(hero)" if section.kind is Kind.LUCK_TEST else item
            passed, failed = section.exits
            yield f"  return {test} and {passed} or {failed}"
        elif section.exits:
            menu = (f'"{label}", {target}' for label, target in zip(section.labels, section.exits))
            yield f"  return choose({', '.join(menu)})"
        yield "end"
    yield "return sections"


def json_section(section: Section) -> dict[str, object]:
    fields: dict[str, object] = {"description": section.prose, "monsters": []}
    words = section.labels
    item = ITEM_NAMES[section.item]
    match section.kind:
        case Kind.FIGHT:
            fields["monsters"] = [asdict(section.foe)]
        case Kind.GIFT:
            fields["grants_item"] = item
        case Kind.GOLD:
            fields["grants_gold"] = section.gold
        case Kind.LUCK_TEST:
            fields["mechanic"] = "test_luck"
            words = ["lucky", "unlucky"]
        case Kind.ITEM_TEST:
            fields |= {"mechanic": "item_check", "mechanic_data": {"item": item}}
            words = ["have", "missing"]
    return fields | {"exits": {word: str(target) for word, target in zip(words, section.exits)}}


def json_lines(book: list[Section]) -> Iterator[str]:
    """This game is a larger one: its fights offer tests of Luck, and its items can be left."""
    config = {"title": "Synthetic", "author": "genbook", "starting_gold": 0}
    sections = {str(section.number): json_section(section) for section in book}
    yield json.dumps({"config": config, **sections}, indent=1)


def tsv_lines(book: list[Section]) -> Iterator[str]:
    """For native.cpp, whose `Section` has these fields."""
    kinds = list(Kind)
    for section in book:
        figure = section.foe.skill or section.item or section.gold
        exits = [*section.exits, 0, 0, 0][:3]
        fields = [kinds.index(section.kind), figure, section.foe.stamina, len(section.exits)]
        yield "\t".join(map(str, fields + exits))


WRITERS: dict[str, Callable[[list[Section]], Iterator[str]]] = {
    "book.ff": ff_lines,
    "classic.ff": classic_lines,
    "book.ink": ink_lines,
    "book.json": json_lines,
    "book.lua": lua_lines,
    "book.tsv": tsv_lines,
}
