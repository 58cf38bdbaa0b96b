"""A client of `ffc lsp`, which keeps its own copies of the buffers and counts positions itself."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE_END = re.compile(r"\r\n|\r|\n")
KINDS = {"valueSet": list(range(1, 26))}
# Those of an editor that takes all that the server has.
ABILITIES = {
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
                       "isPreferredSupport": True},
        "completion": {"completionItemKind": KINDS},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": KINDS},
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True, "tagSupport": {"valueSet": [1]}}},
    "workspace": {"symbol": {"symbolKind": KINDS}}}


class Refused(Exception):
    pass


def uri_of(name):
    return name if name.startswith("untitled:") else Path(name).absolute().as_uri()


def name_of(uri):
    return uri if uri.startswith("untitled:") else os.path.relpath(unquote(uri[len("file://"):]))


class Connection:
    def __init__(self, *flags):
        self.server = subprocess.Popen(
            ["ffc", "lsp", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            env=os.environ | {"XDG_CACHE_HOME": str(Path("cache").absolute())})
        self.last_id = 0
        self.unasked = []

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send_bytes(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method, params=None, **more):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send_bytes(json.dumps(message).encode())

    def read(self):
        header = self.server.stdout.readline()
        assert header.startswith(b"Content-Length: ") and self.server.stdout.readline() == b"\r\n"
        message = json.loads(self.server.stdout.read(int(header.split()[1])))
        assert message["jsonrpc"] == "2.0"
        return message

    def request(self, method, params=None):
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        while "method" in (message := self.read()) or message["id"] != self.last_id:
            self.unasked.append(message)
        if "error" in message:
            raise Refused(message["error"]["code"], message["error"]["message"])
        return message["result"]

    def settle(self):
        """Gives all else that the server has to say. It is idle between these two requests."""
        for _ in range(2):
            try:
                self.request("test/wait")
            except Refused:
                pass
        messages, self.unasked = self.unasked, []
        return messages

    def finish(self):
        self.request("shutdown")
        self.notify("exit")
        assert self.server.wait() == 0


class Client(Connection):
    def __init__(self, capabilities=None, root=None):
        super().__init__()
        self.buffers = {}
        self.version = 0
        self.capabilities = self.request("initialize", {
            "capabilities": capabilities or {}, "rootUri": root and uri_of(root)})["capabilities"]
        self.notify("initialized", {})

    def text(self, name):
        if name in self.buffers:
            return self.buffers[name]
        return Path(name).read_bytes().decode("utf-8-sig")

    def position(self, name, offset):
        codec, size = CODECS[self.capabilities["positionEncoding"]]
        lines = LINE_END.split(self.text(name)[:offset])
        return {"line": len(lines) - 1,
                "character": len(lines[-1].encode(codec, "surrogatepass")) // size}

    def offset(self, name, position):
        """Fails unless the position lies between two characters of its line."""
        codec, size = CODECS[self.capabilities["positionEncoding"]]
        text = self.text(name)
        start = [0, *(end.end() for end in LINE_END.finditer(text))][position["line"]]
        line = LINE_END.split(text[start:], maxsplit=1)[0].encode(codec, "surrogatepass")
        assert position["character"] * size <= len(line), (name, position)
        return start + len(line[:position["character"] * size].decode(codec, "surrogatepass"))

    def span(self, name, span):
        start, end = self.offset(name, span["start"]), self.offset(name, span["end"])
        assert start <= end
        return start, end

    def range(self, name, start, end):
        return {"start": self.position(name, start), "end": self.position(name, end)}

    def open(self, name, text=None, language="ff"):
        self.buffers[name] = self.text(name) if text is None else text
        self.version += 1
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": uri_of(name), "languageId": language, "version": self.version,
            "text": self.buffers[name]}})

    def change(self, name, start, end, text):
        change = {"range": self.range(name, start, end), "text": text}
        self.buffers[name] = self.buffers[name][:start] + text + self.buffers[name][end:]
        self.version += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": uri_of(name), "version": self.version},
            "contentChanges": [change]})

    def close(self, name):
        del self.buffers[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri_of(name)}})

    def apply(self, name, edits):
        if name not in self.buffers:
            self.open(name)
        spans = sorted((*self.span(name, edit["range"]), edit["newText"]) for edit in edits)
        assert all(first[1] <= second[0] for first, second in zip(spans, spans[1:]))
        for start, end, text in reversed(spans):
            self.change(name, start, end, text)

    def ask(self, method, name, **params):
        return self.request(f"textDocument/{method}",
                            {"textDocument": {"uri": uri_of(name)}, **params})

    def tokens(self, name, **params):
        """Each as its range, its type and its modifiers."""
        legend = self.capabilities["semanticTokensProvider"]["legend"]
        data = self.ask(f"semanticTokens/{'range' if params else 'full'}", name, **params)["data"]
        line = column = 0
        for down, right, length, kind, bits in zip(*[iter(data)] * 5):
            line, column = line + down, right + (0 if down else column)
            yield ({"start": {"line": line, "character": column},
                    "end": {"line": line, "character": column + length}},
                   legend["tokenTypes"][kind],
                   [word for bit, word in enumerate(legend["tokenModifiers"]) if bits >> bit & 1])
