"""Writes adventures full of awkward words, the same on every run: generate.py json|folder COUNT."""

import json
import random
import sys
from pathlib import Path

SCRAPS = [
    *"* ** *sigh* \\ -> == ~ | // — -- → = + \" ( ) : # <b> 2*3 城門 שלום é 🎲 ~win *set".split(),
    *["-> hall", "a long and winding corridor", "and the rain came down"] * 3,
]
JSON_SCRAPS = [*SCRAPS, "{gold}", "{", "[once]", "\n", "\n\n", "\n—", "  "]
NAMES = ["2", "12", "12a", "the hall", "the-hall", "the_hall", "if", "d6", "d6h1", "Étage", "★"]
THINGS = ["lamp", "Silver key", "10-foot pole", "gold", "if", "d20", "刀", "Ann's ring"]
DIE_FACES = range(1, 7)

chance = random.Random(1)


def words(scraps, most=5):
    return " ".join(chance.choices(scraps, k=chance.randint(1, most)))


def some(pool, most):
    return chance.sample(pool, chance.randint(1, most))


# ---- JSON adventures


def effects():
    return {stat: chance.randint(-3, 2) for stat in some(["skill", "stamina", "luck"], 2)}


def monster():
    return {"name": "A " + words(JSON_SCRAPS, 2), "skill": chance.randint(3, 8), "stamina": 2}


def mechanic(place):
    """Its name, its data, and the exits that it needs."""
    luck = {"lucky_effects": effects(), "unlucky_effects": effects()}
    pair, check = ["lucky", "unlucky"], ["have", "missing"]
    rows = [{"rolls": [face], "destination": place(), "effects": effects()} for face in (1, 2, 5)]
    return chance.choice([
        ("test_luck", luck, pair),
        ("test_stamina", {"dice": 4, **luck}, pair),
        ("dice_roll", {"fail_values": some(DIE_FACES, 4)}, pair),
        ("pre_combat_luck", luck, ["on"]),
        ("test_luck_choice", {}, ["lucky", "left", "right"]),
        ("dice_table", {"table": rows}, []),
        ("random_encounter", {"table": {"1": monster(), "4": monster()}}, ["on"]),
        ("fight", {}, ["fight", "on"]),
        ("return", {}, ["on"]),
        ("key_sum", {}, []),
        ("item_check", {"item": chance.choice(THINGS), "consume": True}, check),
        ("gold_check", {"amount": 2, "consume": chance.random() < 0.5}, check),
    ])  # fmt: skip


def section(place):
    extras = {
        "on_entry_effects": effects(),
        "grants_gold": 2,
        "grants_item": some(THINGS, 2),
        "consumes_item": chance.choice(THINGS),
        "grants_key": [4, 4, 4],
        "monsters": [monster()],
    }
    fields = {name: extras[name] for name in some(list(extras), 2)}
    exits = [f"{words(JSON_SCRAPS, 2)} {number}" for number in range(3)]
    if chance.random() < 0.6:
        fields["mechanic"], fields["mechanic_data"], exits = mechanic(place)
    fields["exits"] = {word: place() for word in exits}
    return {"description": words(JSON_SCRAPS, 60) + ".", **fields}


def write_json(name):
    names = ["1", *chance.sample(NAMES, 8)]
    adventure = {
        "config": {
            "title": words(JSON_SCRAPS),
            "background": words(JSON_SCRAPS),
            "starting_provisions": 2,
            "inventory": {chance.choice(THINGS): 2},
        }
    }
    for key in chance.sample(names, len(names)):
        adventure[key] = section(lambda: chance.choice([*names * 4, "not written", ""]))
    Path(f"{name}.json").write_text(json.dumps(adventure), encoding="utf-8")


# ---- Adventure Book folders


def expression():
    record = f"[{chance.choice(THINGS)}]"
    terms = ["1", "2d6", "1x6", "3d6p4", "3d6q2", "1d6h1d8", "1d6l2", record, f"({record} - 1d4)"]
    operator = chance.choice("+-*")
    return chance.choice(
        [chance.choice(terms), f"-1d{record}", f"{chance.choice(terms)} {operator} 1d2"]
    )


def comparison():
    return f"{expression()}; {chance.choice(['>', '<', '>=', '<=', '=', '!'])}; {expression()}"


def page(place):
    scraps = [*SCRAPS, "[hero]", f"[{chance.choice(THINGS)}]"]
    outcome = chance.choice(["gain", "game over"])
    lines = [
        f"title: {words(SCRAPS)}",
        f"story: {words([*scraps, chr(10), chr(10) * 2], 60)}.",
        f"choice: {words(scraps)} {{result: plain}}",
        f"choice: {words(scraps)} {{test: risk}}",
        f"choice: {words(scraps)} {{condition: able}} {{result: {outcome}}}",
        f"condition: able; {comparison()}",
        f"test: risk; {comparison()}; gain; plain",
        f"result: plain; {place()}",
        f"result: gain; {place()}; {chance.choice(THINGS)}; {expression()}; hero; {words(SCRAPS)}",
    ]
    return "\n".join(lines)


def write_folder(name):
    names = chance.sample(NAMES, 6)
    lines = [f"title: {words(SCRAPS)}", f"description: {words(SCRAPS)}", f"start: {names[0]}"]
    for thing in THINGS:
        lines.append(f"record: {thing}; {chance.choice(['hidden', 'Pack', ''])}; 3")
    lines.append(f"name: hero; {words(SCRAPS)}")
    folder = Path(name)
    folder.mkdir()
    (folder / "adventure.txt").write_text("\n".join(lines), encoding="utf-8")
    for key in names:
        text = page(lambda: chance.choice([*names * 4, "not written"]))
        (folder / f"{key}.txt").write_text(text, encoding="utf-8")


write = {"json": write_json, "folder": write_folder}[sys.argv[1]]
for number in range(int(sys.argv[2])):
    write(f"adventure{number}")
