"""Acts out the `DO:` lines of a test with `ffc lsp`, and prints what an editor would show.

Usage: editor.py TEST [ENCODING]

A line names a method of Editor and its arguments, quoted as for a shell; `\\n` is a line end. A
place is a piece of the current file with `^` for the cursor. A range is printed as its file, its
line and the text that it covers, so that a wrong column shows as the wrong text.
"""

import shlex
import sys
from pathlib import Path

from client import ABILITIES, Client, Refused, name_of, uri_of

SEVERITIES = {1: "error", 2: "warning", 3: "note"}


class Editor:
    def __init__(self, encoding=None):
        general = {"positionEncodings": [encoding]} if encoding else {}
        self.client = Client(ABILITIES | {"general": general}, ".")
        assert self.client.capabilities["positionEncoding"] == (encoding or "utf-16")
        self.file = None
        self.shown = {}

    def cover(self, name, span):
        start, end = self.client.span(name, span)
        return self.client.text(name)[start:end]

    def describe(self, uri, span):
        name = name_of(uri)
        return f"{Path(name).name}:{span['start']['line'] + 1} `{self.cover(name, span)}`"

    def find(self, place):
        return self.client.text(self.file).index(place.replace("^", "")) + place.index("^")

    def ask_at(self, method, place, **params):
        position = self.client.position(self.file, self.find(place))
        return self.client.ask(method, self.file, position=position, **params)

    def apply(self, edit):
        for uri, edits in sorted(edit["changes"].items()):
            self.client.apply(name_of(uri), edits)

    # ---- Files

    def open(self, name, text=None, language="ff"):
        self.file = name
        if name not in self.client.buffers:
            self.client.open(name, text, language)

    def open_with_bom(self, name):
        self.open(name, "\ufeff" + self.client.text(name))

    def close(self, name):
        self.client.close(name)

    def replace(self, old, new):
        start = self.client.text(self.file).index(old)
        self.client.change(self.file, start, start + len(old), new)

    def write(self, name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")

    def delete(self, name):
        Path(name).unlink()

    def report_change(self, name):
        self.client.notify("workspace/didChangeWatchedFiles",
                           {"changes": [{"uri": uri_of(name), "type": 2}]})

    def show(self, name=None):
        print("\n".join(self.client.text(name or self.file).lstrip("\ufeff").splitlines()))

    def show_exactly(self):
        print(ascii(self.client.text(self.file)))

    # ---- Features

    def problems(self):
        for message in self.client.settle():
            assert message["method"] == "textDocument/publishDiagnostics", message
            self.shown[message["params"]["uri"]] = message["params"]["diagnostics"]
        for uri, problems in sorted(self.shown.items()):
            for each in problems:
                print(self.describe(uri, each["range"]),
                      f"{SEVERITIES[each['severity']]}[{each['code']}]: {each['message']}")
                for note in each.get("relatedInformation", []):
                    where = note["location"]
                    print(f"  {self.describe(where['uri'], where['range'])} {note['message']}")
        print(sum(map(len, self.shown.values())), "problems")

    def definition(self, place):
        found = self.ask_at("definition", place)
        print(self.describe(found["uri"], found["range"]) if found else "nowhere")
        return found

    def follow(self, place):
        self.open(name_of(self.definition(place)["uri"]))

    def references(self, place, declaration="yes"):
        found = self.ask_at("references", place,
                            context={"includeDeclaration": declaration == "yes"})
        print(", ".join(self.describe(each["uri"], each["range"]) for each in found) or "none")

    def highlights(self, place):
        found = self.ask_at("documentHighlight", place)
        print(", ".join(self.describe(uri_of(self.file), each["range"]) for each in found))

    def hover(self, place):
        found = self.ask_at("hover", place)
        print(f"over `{self.cover(self.file, found['range'])}`\n{found['contents']['value']}"
              if found else "no hover")

    def suggestions(self, line, **params):
        """Types the line in the place of `HERE`, and afterwards puts that back."""
        start = self.client.text(self.file).index("HERE")
        typed = line.replace("^", "")
        self.client.change(self.file, start, start + len("HERE"), typed)
        position = self.client.position(self.file, start + line.index("^"))
        items = self.client.ask("completion", self.file, position=position, **params)["items"]
        words = {self.cover(self.file, item["textEdit"]["range"]) for item in items}
        self.client.change(self.file, start, start + len(typed), "HERE")
        return words, sorted(items, key=lambda item: item["sortText"])

    def complete(self, line, trigger=None):
        context = {"triggerKind": 2, "triggerCharacter": trigger} if trigger else {"triggerKind": 1}
        words, items = self.suggestions(line, context=context)
        print(*(f"for `{word}`:" for word in words), *(item["label"] for item in items),
              *([] if items else ["no suggestions"]))

    def details(self, line, *labels):
        details = {item["label"]: item.get("detail") for item in self.suggestions(line)[1]}
        print("; ".join(f"{label} = {details[label]}" for label in labels))

    def prepare(self, place):
        found = self.ask_at("prepareRename", place)
        print(f"can rename `{self.cover(self.file, found['range'])}`" if found else "no name")

    def rename(self, place, name):
        edit = self.ask_at("rename", place, newName=name)
        print("renamed", ", ".join(self.describe(uri, each["range"])
                                   for uri, edits in sorted(edit["changes"].items())
                                   for each in edits))
        self.apply(edit)

    def outline(self, symbols=None, depth=0):
        for each in self.client.ask("documentSymbol", self.file) if symbols is None else symbols:
            assert self.cover(self.file, each["selectionRange"]) == each["name"]
            lines = [each["range"][side]["line"] + 1 for side in ("start", "end")]
            print(f"{'> ' * depth}{each['name']}, kind {each['kind']}, lines {lines[0]}-{lines[1]}",
                  each.get("detail", ""))
            self.outline(each.get("children", []), depth + 1)

    def folds(self):
        print(*(f"{each['startLine'] + 1}-{each['endLine'] + 1}"
                for each in self.client.ask("foldingRange", self.file)))

    def search(self, query):
        print(", ".join(f"{each['name']} in {name_of(each['location']['uri'])}"
                        for each in self.client.request("workspace/symbol", {"query": query})))

    def format(self):
        edits = self.client.ask("formatting", self.file,
                                options={"tabSize": 4, "insertSpaces": True})
        print("not formatted" if edits is None else f"{len(edits)} edits")
        self.client.apply(self.file, edits or [])

    def tokens(self, first=None, last=None):
        params = {}
        if first:
            params["range"] = self.client.range(self.file, self.find(first), self.find(last))
        lines = {}
        for span, kind, modifiers in self.client.tokens(self.file, **params):
            marks = "".join(f".{word}" for word in modifiers)
            lines.setdefault(span["start"]["line"], []).append(
                f"{self.cover(self.file, span)}<{kind}{marks}>")
        for line in lines.values():
            print(*line)

    def fixes(self, place, chosen=None):
        span = self.client.range(self.file, self.find(place), self.find(place))
        actions = self.client.ask("codeAction", self.file, range=span, context={"diagnostics": []})
        print("; ".join(action["title"] for action in actions) or "no fixes")
        if chosen:
            self.apply(actions[int(chosen) - 1]["edit"])


def main(test, *options):
    editor = Editor(*options)
    for line in Path(test).read_text(encoding="utf-8").splitlines():
        if line.startswith("DO:"):
            command, *arguments = (word.replace("\\n", "\n") for word in shlex.split(line[3:]))
            try:
                getattr(editor, command)(*arguments)
            except Refused as refusal:
                print("refused ({}): {}".format(*refusal.args))
    editor.client.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
