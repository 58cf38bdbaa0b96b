"""Reads a program's commands and options from its --help, so that nothing lists them twice."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

PATH_NAMES = {"BOOK", "FILE", "FOLDER", "OUT", "SCRIPT", "SOURCE"}
COMPILED_NAMES = {"BOOK", "SCRIPT"}

# CLI11 pads a term to this width. After a longer one, the description starts on the next line.
TERM_WIDTH = 28
CONTINUATION = re.compile(r"\n {30,}")
HEADING = re.compile(r"(\w[\w ]*):")
# A default follows `=`, or in later releases of CLI11 is in brackets.
TERM = re.compile(r"(?P<names>\S+)(?: (?!REQUIRED)(?P<value>[A-Z]+(?:=[A-Z]+)?)\b)?"
                  r"(?: ?:\{(?P<choices>[^}]*)\})?(?:(?:=| \[)(?P<default>[^\s\]]+))?")


@dataclass
class Argument:
    """An option, or else a positional, whose one name is also that of its value."""

    names: list[str]
    value: str
    choices: list[str]
    default: str
    description: str

    @property
    def takes_value(self) -> bool:
        return bool(self.value or self.choices)

    @property
    def takes_path(self) -> bool:
        return self.value in PATH_NAMES

    @property
    def takes_compiled_file(self) -> bool:
        return self.value in COMPILED_NAMES


@dataclass
class Command:
    name: str
    description: str
    usage: str
    positionals: list[Argument]
    options: list[Argument]
    subcommands: list["Command"]


def entries_of(text: str) -> dict[str, list[tuple[str, str]]]:
    """The terms and descriptions under each heading."""
    entries: dict[str, list[tuple[str, str]]] = {}
    section: list[tuple[str, str]] = []
    for line in CONTINUATION.sub("\t", text).splitlines():
        entry = line.strip()
        if heading := HEADING.fullmatch(entry):
            section = entries.setdefault(heading[1], [])
        elif not line.startswith(" "):
            section = []
        elif "\t" in entry:
            term, _, description = entry.partition("\t")
            section.append((term, description))
        elif entry:
            section.append((entry[:TERM_WIDTH].strip(), entry[TERM_WIDTH:]))
    return entries


def argument_of(term: str, description: str) -> Argument:
    parts = TERM.match(term)
    assert parts is not None, f"--help has a line that cannot be read: {term}"
    names = parts["names"].split(",")
    value = parts["value"] if term.startswith("-") else names[0]
    choices = parts["choices"].split(",") if parts["choices"] else []
    return Argument(names, value or "", choices, parts["default"] or "", description)


def read_command(program: Path, *words: str) -> Command:
    text = subprocess.check_output([program, *words, "--help"], encoding="utf-8")
    description, _, rest = text.partition("\nUsage: ")
    usage, _, listing = rest.partition("\n")
    entries = entries_of(listing)
    return Command(
        name=words[-1] if words else program.name,
        description=description.rstrip("."),
        usage=usage,
        positionals=[argument_of(*entry) for entry in entries.pop("Positionals", [])],
        subcommands=[read_command(program, name) for name, _ in entries.pop("Subcommands", [])],
        options=[argument_of(term, text) for group in entries.values() for term, text in group
                 if term.startswith("-")],
    )
