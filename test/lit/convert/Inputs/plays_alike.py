"""Converts adventures, and plays each beside its conversion: plays_alike.py GAMES SOURCE...

Both must give the same events, but for the names of sections, which must match one to one. The
conversion must also be formatted, and earn no kind of diagnostic that its source does not.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

ANSWERS_IN_A_GAME = 120
STUB = re.compile(r"Section (.*) is not written yet\.")


def run(*command, answers="", check=True):
    result = subprocess.run(command, input=answers, capture_output=True, encoding="utf-8")
    assert not check or result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def play(book, seed):
    chooser = random.Random(seed)
    answers = "".join(f"{chooser.randint(1, 4)}\n" for _ in range(ANSWERS_IN_A_GAME))
    command = ["ffvm", book, "--json", "--seed", str(seed), "--max-steps", "5000"]
    lines = run(*command, answers=answers, check=False).split("\n")
    events = [json.loads(line) for line in lines if line]
    assert events[-1]["event"] in ("end", "error"), events[-1]
    return events


def take_section_name(event):
    if event["event"] == "error":
        del event["file"], event["line"]
    if event["event"] == "text" and (stub := STUB.fullmatch(event["text"])):
        del event["text"]
        return stub[1]
    return event.pop("name" if event["event"] == "section" else "section", None)


def codes_of(source):
    report = json.loads(run("ffc", "check", "--draft", "--format", "json", source))
    return {diagnostic["code"] for diagnostic in report["diagnostics"]}


def compare(source, games):
    """Gives the number of events that were compared."""
    converted = f"{Path(source).stem}.ff"
    run("ffc", "convert", source, "-o", converted)
    run("ffc", "fmt", "--check", converted)
    assert codes_of(converted) <= codes_of(source), (converted, codes_of(converted))
    run("ffc", "--draft", source, "-o", "original.ffb")
    run("ffc", "--draft", converted, "-o", "converted.ffb")

    names, count = set(), 0
    for seed in range(games):
        for old, new in zip(play("original.ffb", seed), play("converted.ffb", seed), strict=True):
            names.add((take_section_name(old), take_section_name(new)))
            assert old == new, f"{source}, seed {seed}:\n{old}\n{new}"
            count += 1
    assert len(dict(names)) == len({new for _, new in names}) == len(names), names
    return count


games, *sources = sys.argv[1:]
events = sum(compare(source, int(games)) for source in sources)
print(f"{len(sources)} adventures play alike over {events} events")
