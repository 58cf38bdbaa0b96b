"""Writes a program's man page and its completions. Usage: describe.py PROGRAM TEMPLATE FOLDER"""

import sys
from pathlib import Path

import completion
import manual
from commands import read_command


def main() -> None:
    path, template, folder = map(Path, sys.argv[1:])
    program = read_command(path)
    files = {
        f"{program.name}.1": manual.page(program, template.read_text(encoding="utf-8")),
        f"{program.name}.bash": completion.for_bash(program),
        f"_{program.name}": completion.for_zsh(program),
        f"{program.name}.fish": completion.for_fish(program),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
