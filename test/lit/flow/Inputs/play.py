"""Compiles a book, plays it, and prints each event of `ffvm --json` as one short line.

Usage: play.py BOOK [ANSWER...] [--dice FACES] [--seed N] [--max-steps N] [--sheet]

A BOOK that ends in .ffb is played as it is.
The compiler's warnings and the player's advice are printed too, so that a test sees them.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Event = dict[str, Any]


def words(event: Event) -> str:
    """Emphasis, line breaks and runs of spaces are spelt out, since FileCheck would miss them."""
    text: str = event["text"]
    for span in reversed(event.get("emphasis", [])):
        start, end = span["start"], span["end"]
        text = f"{text[:start]}⟨{span['style']} {text[start:end]}⟩{text[end:]}"
    return re.sub(r"^ +| +$| {2,}", lambda run: "·" * len(run[0]), text).replace("\n", "⏎")


def choice(entry: Event) -> str:
    key = f" [{entry['key']}]" if entry["key"] else ""
    return words(entry) + key + ("" if entry["enabled"] else " (disabled)")


def describe(event: Event, shows_sheet: bool) -> str:
    match event["event"]:
        case "section":
            return f"== {event['name']}" + (f": {event['title']}" if event["title"] else "")
        case "text":
            return (f"({event['layout']}) " if "layout" in event else "") + words(event)
        case "roll":
            return f"({event['dice']}: {' '.join(map(str, event['faces']))} = {event['total']})"
        case "menu":
            return "? " + " | ".join(map(choice, event["choices"]))
        case "ask":
            hint = f"{event['min']}..{event['max']}" if "min" in event else event["default"]
            return f"? {event['prompt']} ({hint})"
        case "error":
            return f"error {Path(event['file']).name}:{event['line']}: {event['message']}"
    summary = f": {event['text']}" if "text" in event else ""
    sheet = "".join(f" {name}={value}"
                    for name, value in [*event["sheet"].items(), *event["inventory"].items()])
    return f"~ {event['outcome']}{summary}{sheet if shows_sheet else ''}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("book")
    parser.add_argument("answers", nargs="*")
    parser.add_argument("--sheet", action="store_true")
    parser.add_argument("--seed", default="1")
    arguments, flags = parser.parse_known_args()

    with tempfile.TemporaryDirectory() as scratch:
        compiled = f"{scratch}/book.ffb"
        if arguments.book.endswith(".ffb"):
            compiled = arguments.book
        else:
            subprocess.run(["ffc", arguments.book, "-o", compiled], stderr=1, check=True)
        game = subprocess.run(["ffvm", compiled, "--json", "--seed", arguments.seed, *flags],
                              input="".join(f"{answer}\n" for answer in arguments.answers),
                              capture_output=True, encoding="utf-8", check=False)

    events = [json.loads(line) for line in game.stdout.splitlines()]
    for event in events:
        print(describe(event, arguments.sheet))
    print(game.stderr, end="")
    assert game.returncode == (1 if events[-1]["event"] == "error" else 0), game.returncode


if __name__ == "__main__":
    main()
