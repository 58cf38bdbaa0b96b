"""Applies each quick fix of each mistaken line in a test, and prints what becomes of the book.

Usage: fixes.py TEST

A line after `TOP:` is put among a small book's declarations, one after `IN:` in its first section,
and one after `IF:` there too, with a body under it.
"""

import difflib
import sys
from pathlib import Path

from editor import Editor

BOOK = """\
~ var gold = 1
~ item lamp
~ def rest() -> int
    ~ return 1
{TOP}
== gate
{IN}{IF}
-> hall
== hall
~ win
"""


def rewrite(editor: Editor, text: str) -> None:
    editor.client.change("book.ff", 0, len(editor.client.text("book.ff")), text)


def try_fixes(editor: Editor, where: str, line: str) -> None:
    body = "\n    Yes." if where == "IF" else ""
    book = BOOK.format(**{"TOP": "", "IN": "", "IF": "", where: line + body})
    rewrite(editor, book)
    start = book.index(f"\n{line}\n") + 1
    span = editor.client.range("book.ff", start, start + len(line))
    actions = editor.client.ask("codeAction", "book.ff", range=span, context={"diagnostics": []})
    for action in actions:
        rewrite(editor, book)
        editor.apply(action["edit"])
        changes = difflib.ndiff(book.splitlines(), editor.client.text("book.ff").splitlines())
        added = [change[2:] for change in changes if change.startswith("+ ")]
        print(f"{action['title']}: {' / '.join(added) or '(gone)'}")
    if not actions:
        print("no fixes")


def main(test: str) -> None:
    editor = Editor()
    editor.open("book.ff", "")
    for row in Path(test).read_text(encoding="utf-8").splitlines():
        where, _, line = row.partition(": ")
        if where in ("TOP", "IN", "IF"):
            try_fixes(editor, where, line)
    editor.client.finish()


if __name__ == "__main__":
    main(sys.argv[1])
