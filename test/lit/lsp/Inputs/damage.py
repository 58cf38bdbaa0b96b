"""Damages files through `ffc lsp`, and asks it everything.

Usage: damage.py SEED ROUNDS MAIN PART…
"""

import json
import random
import subprocess
import sys
from pathlib import Path

from client import ABILITIES, CODECS, Client, Refused, name_of, uri_of

SCRAPS = ["\n", "\r", "\r\n", "\n== ", "\n~ ", "\n* ", "\n    ", "-> ", "//", "--", "\t", "\ufeff",
          "😀", "e\u0301", "\u00a0", "\\", "7", "2d", " if ", "use ", "def ", "![a](b)",
          *"{}[]()\".,:=|&"]
REQUEST_FAILED = -32803


def damage(client, name, chance):
    text = client.text(name)
    start = chance.randint(0, len(text))
    end = min(len(text), start + chance.choice([0, 0, 1, 5, 40, 40, len(text)]))
    source = chance.randint(0, len(text))
    scrap = chance.choice(["", chance.choice(SCRAPS), text[source:source + 30]])
    # No position lies inside a CRLF.
    if all(text[at - 1:at + 1] != "\r\n" for at in (start, end)):
        client.change(name, start, end, scrap)


def check_ranges(client, name, answer):
    """Client.span fails on a range that the text does not have."""
    if isinstance(answer, dict):
        name = name_of(answer["uri"]) if "uri" in answer else name
        if answer.keys() == {"start", "end"}:
            client.span(name, answer)
        for key, part in answer.items():
            check_ranges(client, name_of(key) if key.startswith("file:") else name, part)
    elif isinstance(answer, list):
        for part in answer[:20]:
            check_ranges(client, name, part)


def ask_everything(client, name, chance):
    def place():
        return client.position(name, chance.randint(0, len(client.text(name))))

    def stretch():
        return client.range(name, *sorted(chance.choices(range(len(client.text(name)) + 1), k=2)))

    questions = {method: {"position": place()} for method in
                 ("completion", "hover", "definition", "documentHighlight", "prepareRename")}
    questions |= {"references": {"position": place(), "context": {"includeDeclaration": True}},
                  "rename": {"position": place(), "newName": chance.choice(["rope", "9", "имя"])},
                  "codeAction": {"range": stretch(), "context": {"diagnostics": []}},
                  "documentSymbol": {}, "foldingRange": {}, "formatting": {"options": {}}}
    for method, params in questions.items():
        try:
            check_ranges(client, name, client.ask(method, name, **params))
        except Refused as refusal:
            if "ename" not in method or refusal.args[0] != REQUEST_FAILED:
                raise
    check_ranges(client, name, client.request("workspace/symbol", {"query": "a"}))
    for params in ({}, {"range": stretch()}):
        edges = [(span[side]["line"], span[side]["character"])
                 for span, _, _ in client.tokens(name, **params) for side in ("start", "end")]
        assert edges == sorted(edges)
    check_ranges(client, name, [span for span, _, _ in client.tokens(name)][::-7])


def compare_with_compiler(client, main, shown):
    for name, text in client.buffers.items():
        Path(name).write_bytes(text.encode())
    report = subprocess.run(["ffc", "check", "--format", "json", main], capture_output=True)
    wanted = [(each["line"], each["code"], each["message"])
              for each in json.loads(report.stdout)["diagnostics"] if each["file"] == main]
    found = [(each["range"]["start"]["line"] + 1, each["code"], each["message"])
             for each in shown[uri_of(main)]]
    assert found == wanted, (found, wanted)


def main(seed, rounds, *names):
    chance = random.Random(seed)
    general = {"positionEncodings": [sorted(CODECS)[int(seed) % 3]]}
    client = Client(ABILITIES | {"general": general}, ".")
    originals = {name: client.text(name) for name in names}
    shown = {}
    for name in names:
        client.open(name)
    for _ in range(int(rounds)):
        name = chance.choice(names)
        if chance.random() < 0.3:
            client.change(name, 0, len(client.text(name)), originals[name])
        for _ in range(chance.randint(1, 3)):
            damage(client, name, chance)
        try:
            ask_everything(client, name, chance)
            for message in client.settle():
                assert message["method"] == "textDocument/publishDiagnostics", message
                shown[message["params"]["uri"]] = message["params"]["diagnostics"]
            check_ranges(client, name, shown[uri_of(name)])
            compare_with_compiler(client, names[0], shown)
        except Exception:
            print(f"{name} was {client.text(name)!r}", file=sys.stderr)
            raise
    client.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
