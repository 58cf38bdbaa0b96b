"""Plays a book and prints one short line for each event: play.py BOOK DICE [ANSWER...].

The hero always has SKILL 9, STAMINA 18 and LUCK 9, and DICE are the faces after those.
"""

import json
import subprocess
import sys

HERO = "3,3,3,3"


def sheet(event):
    held = {name: value for name, value in event["sheet"].items() if value or name.isupper()}
    return " ".join(f"{name}={value}" for name, value in (held | event["inventory"]).items())


def describe(event):
    match event["event"]:
        case "section":
            return f"== {event['name']}"
        case "text":
            return event["text"].replace("\n", " / ")
        case "roll":
            return f"roll {event['dice']}: {event['total']}"
        case "menu":
            return "menu: " + ", ".join(f"{c['text']} ({c['key']})" for c in event["choices"])
        case "end":
            return f"{event['outcome']} at {event['section']}: {sheet(event)}"
    return json.dumps(event)


book, dice, *answers = sys.argv[1:]
faces = HERO if dice == "-" else f"{HERO},{dice}"
game = subprocess.run(
    ["ffvm", book, "--json", "--seed", "1", "--dice", faces],
    input="".join(f"{answer}\n" for answer in answers),
    stdout=subprocess.PIPE,
    text=True,
)
for line in game.stdout.splitlines():
    print(describe(json.loads(line)))
sys.exit(game.returncode)
