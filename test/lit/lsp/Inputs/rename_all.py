"""Renames each name that a file declares, from its last mention. Usage: rename_all.py FILE"""

import sys
from pathlib import Path

from client import Client, name_of

name = sys.argv[1]
client = Client(root=".")
client.open(name)
count = sum("declaration" in modifiers for _, _, modifiers in client.tokens(name))
for index in range(count):
    span = [span for span, _, modifiers in client.tokens(name) if "declaration" in modifiers][index]
    old = client.text(name)[slice(*client.span(name, span))]
    if old.isdigit():
        continue
    last = client.ask("references", name, position=span["start"],
                      context={"includeDeclaration": True})[-1]
    edit = client.ask("rename", name_of(last["uri"]), position=last["range"]["end"],
                      newName=f"нов{index}")
    for uri, edits in edit["changes"].items():
        client.apply(name_of(uri), edits)
    print(old, end=" ")
for each, text in client.buffers.items():
    Path(each).write_text(text, encoding="utf-8")
client.finish()
