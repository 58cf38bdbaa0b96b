"""Plays a book and prints one short line for each event: play.py BOOK DICE [ANSWER...].

DICE are the first faces, or `-`. A disabled choice is shown in brackets.
"""

import json
import subprocess
import sys


def describe(event):
    match event["event"]:
        case "section":
            return f"== {event['name']}: {event['title']}".removesuffix(": ")
        case "text":
            return event["text"].replace("\n", " / ")
        case "roll":
            return f"roll {event['dice']}: {event['total']}"
        case "menu":
            texts = (c["text"] if c["enabled"] else f"({c['text']})" for c in event["choices"])
            return "menu: " + " | ".join(texts)
        case "error":
            return f"error at {event['file']}:{event['line']}: {event['message']}"
        case "end":
            sheet = (f"{name}={value}" for name, value in event["sheet"].items())
            return " ".join([f"{event['outcome']} at {event['section']}", *sheet])
    return json.dumps(event)


book, dice, *answers = sys.argv[1:]
game = subprocess.run(
    ["ffvm", book, "--json", "--seed", "1", *([] if dice == "-" else ["--dice", dice])],
    input="".join(f"{answer}\n" for answer in answers),
    stdout=subprocess.PIPE,
    text=True,
    check=False,
)
for line in game.stdout.splitlines():
    print(describe(json.loads(line)))
sys.exit(game.returncode)
