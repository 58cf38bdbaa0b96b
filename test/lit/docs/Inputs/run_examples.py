"""Runs the examples in Markdown pages. Usage: run_examples.py PROJECT PAGE...

Each page is read from top to bottom, in a scratch folder of its own that holds a copy of
`examples/`. `ffc` and `ffvm` are on the path, and in `build/bin/`. A fence says what a block is:

    ```ff                  a whole book, saved as book.ff, in which `ffc check` finds nothing
    ```ff NAME             the same, saved as NAME
    ```ff NAME faulty      a book in which `ffc check --strict` must find something
    ```ff NAME part        a file that is only saved, for a later book to `use`
    ```LANGUAGE NAME       any other file that later commands need
    ```console             commands after `$ `, each followed by all that it prints
    anything else          not run: use `sh` for commands and `text` for fragments

In a `console` block, a line after `> ` is an answer, and is typed into the command. A line of `...`
stands for any lines. Standard error counts as output; blank lines and trailing spaces do not.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

FENCED = re.compile(r"^( *)```(?P<info>[^`\n]*)\n(?P<body>.*?)^\1```$", re.MULTILINE | re.DOTALL)


def run(command: str, folder: Path, answers: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bash", "-c", command], cwd=folder, input=answers, encoding="utf-8",
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.replace("\u00a0", " ").splitlines() if line.strip()]


def matches(expected: list[str], actual: list[str]) -> bool:
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line + "\n")
                      for line in expected)
    return re.fullmatch(pattern, "".join(line + "\n" for line in actual)) is not None


def console_faults(body: str, folder: Path) -> Iterator[str]:
    preamble, *exchanges = re.split(r"^\$ ", body, flags=re.MULTILINE)
    if preamble:
        yield "a console block must start with `$ `"
    for exchange in exchanges:
        command, *expected = lines_of(exchange)
        answers = "".join(line[2:] + "\n" for line in expected if line.startswith("> "))
        output = run(command, folder, answers).stdout
        if not matches(expected, lines_of(output)):
            yield f"`{command}` prints something else:\n{output}"


def block_faults(info: list[str], body: str, folder: Path) -> Iterator[str]:
    if info == ["console"]:
        yield from console_faults(body, folder)
        return
    if info == ["ff"]:
        info = ["ff", "book.ff"]
    if len(info) < 2:
        return
    language, name, *marks = info
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(body, encoding="utf-8")
    if language == "ff" and marks != ["part"]:
        check = run(f"ffc check --strict {name}", folder)
        if check.returncode != (1 if marks == ["faulty"] else 0):
            yield f"`ffc check --strict {name}` exits with {check.returncode}:\n{check.stdout}"


def page_faults(project: Path, page: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(project / "examples", folder / "examples")
        run('mkdir build && ln -s "$(dirname "$(command -v ffc)")" build/bin', folder)
        for block in FENCED.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            body = textwrap.dedent(block["body"]) if block[1] else block["body"]
            for fault in block_faults(block["info"].split(), body, folder):
                yield f"{page}:{line}: {fault}"


def main() -> int:
    project, *pages = map(Path, sys.argv[1:])
    faults = [fault for page in pages for fault in page_faults(project, page)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
