"""Writes a target's first inputs, taken from the examples, the docs and the tests, to FOLDER.
Its dictionary goes to FOLDER.dict.

Usage: seeds.py TARGET FOLDER     `ffc` and `ffvm` must be on the PATH.
"""

import hashlib
import os
import random
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath

ROOT = Path(__file__).resolve().parents[2]
MAX_SEED_BYTES = 16_000
SPLIT_FILE_PART = rb"^(?:#|//)--- ([^\n]+)\n(.*?)(?=^(?:#|//)--- |\Z)"
NAMED_CODE_BLOCK = rb"^```\w+ ([^\n]+)\n(.*?)^```"

# The words that a reader knows are quoted in its sources.
QUOTED_WORD = rb"""["']([\w:=<>!+*/.~|&{}\[\]-]{1,24} ?)["']"""
WORD_SOURCES = {
    "book": ["grammar/[BD]*Lexer.g4", "compiler/frontend/sema/*Builtins.cpp",
             "compiler/frontend/syntax/*.cpp", "compiler/frontend/syntax/Builtin*"],
    "script": ["grammar/FightScriptLexer.g4", "vm/arena/Terms.h"],
    "json": ["compiler/frontend/import/*Reader.cpp"],
    "folder": ["grammar/DiceLexer.g4", "compiler/frontend/import/folder/*.cpp"],
    **dict.fromkeys(["markdown", "text"], ["compiler/frontend/import/manuscript/formats/Mark*"]),
    "docx": ["compiler/frontend/import/manuscript/formats/Docx*"],
    "odt": ["compiler/frontend/import/manuscript/formats/Odt*"],
    **dict.fromkeys(["twee", "html"],
                    ["grammar/[HMS]*Lexer.g4", "compiler/frontend/import/twine/**/*.cpp"]),
    "po": ["compiler/frontend/locale/Po*"],
    "save": ["runtime/save/*.cpp"],
    "recording": ["runtime/storage/Recording.cpp"],
}
AWKWARD_WORDS = [
    "2147483647", "-2147483648", "2147483648", "10000d1000000", "\r\n", "\n\t", "\n    ", "\u00a0",
    "\ufeff", "\u200b", "\u2028", "e\u0301", "\u00df", "\u6f22", "\U0001f3b2", "\x1b[2J", "\x9b",
    "\\u001b", "\\ud800", "\n#--- part.txt\n", '"part.txt"',
]

# The files that lie together, by their names.
Files = dict[PurePath, bytes]


def named_parts(pattern: bytes, text: bytes) -> Files:
    parts = re.findall(pattern, text, re.MULTILINE | re.DOTALL)
    return {PurePath(name.decode()): body for name, body in parts}


def groups_of_files() -> Iterator[Files]:
    for top in ("examples", "stdlib", "test/lit", "test/web/twine"):
        for path in sorted((ROOT / top).rglob("*.*")):
            if path.suffix == ".test":
                yield named_parts(SPLIT_FILE_PART, path.read_bytes())
            elif path.is_file():
                without_checks = re.sub(rb"(?m)^// [A-Z-]+:.*\n", b"", path.read_bytes())
                yield {PurePath(path.name): without_checks}
    for page in sorted((ROOT / "docs").glob("*.md")):
        yield named_parts(NAMED_CODE_BLOCK, page.read_bytes())


def sources(main_name: str, is_beside: Callable[[PurePath, bytes], bool]) -> Iterator[bytes]:
    """Each main file, and after it the files of its folder that it needs."""
    for files in groups_of_files():
        for main, text in files.items():
            if main.match(main_name):
                yield text + b"".join(
                    b"\n#--- %b\n%b" % (other.name.encode(), files[other]) for other in files
                    if other != main and other.parent == main.parent and is_beside(other, text))


def is_named(other: PurePath, text: bytes) -> bool:
    return f'"{other.name}"'.encode() in text


def is_page(other: PurePath, _: bytes) -> bool:
    return other.suffix == ".txt"


def archives(suffix: str, main_part: str) -> Iterator[bytes]:
    """Each archive, and its parts unpacked: the main one alone, and with each other one."""
    for path in sorted((ROOT / "test/lit").rglob(f"*.{suffix}")):
        yield path.read_bytes()
        with zipfile.ZipFile(path) as archive:
            parts = {name: re.sub(rb' xmlns:\w+="[^"]*"', b"", archive.read(name))
                     for name in archive.namelist()}
        main = parts.pop(main_part)
        links = b"".join(b"\n#--- %b\n%b" % (name.encode(), parts[name])
                         for name in parts if name.endswith("document.xml.rels"))
        yield main
        for name, part in parts.items():
            yield b"%b%b\n#--- %b\n%b" % (main, links, name.encode(), part)


def compiled() -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in ("ff", "fight", "json"):
            source, output = Path(scratch, f"book.{suffix}"), Path(scratch, "book.ffb")
            for text in sources(f"*.{suffix}", is_named):
                source.write_bytes(text)
                command = ["ffc", str(source), "-o", str(output)]
                if subprocess.run(command, capture_output=True, check=False).returncode == 0:
                    yield output.read_bytes()


def played(flag: str) -> Iterator[bytes]:
    """What `ffvm` writes for that flag, in games that stop at every kind of question."""
    answers = ["1", "1", "2", "3", "4", "5", "w", "r", "undo", "Zo\u00eb"]
    openings = ["", "", "--dice 1,2,1,1", "--from 7 --set GRIT=9"]
    chance = random.Random(1)
    for game in range(60):
        with tempfile.TemporaryDirectory() as scratch:
            book = ROOT / "test/fuzz/editions" / chance.choice(["first.ffb", "second.ffb"])
            output = Path(scratch, "game.json")
            opening = chance.choice(openings).split()
            subprocess.run(
                ["ffvm", book, "--seed", str(game), flag, output, *opening],
                input="\n".join(chance.choices(answers, k=1 + game % 12)).encode(),
                env={**os.environ, "XDG_DATA_HOME": scratch, "XDG_STATE_HOME": scratch},
                stdout=subprocess.DEVNULL, check=True)
            yield output.read_bytes()


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    "book": lambda: sources("*.ff", is_named),
    "script": lambda: sources("*.fight", is_named),
    "json": lambda: sources("*.json", is_named),
    "folder": lambda: sources("adventure.txt", is_page),
    "markdown": lambda: sources("*.md", is_named),
    "text": lambda: sources("*.txt", is_named),
    "docx": lambda: archives("docx", "word/document.xml"),
    "odt": lambda: archives("odt", "content.xml"),
    "twee": lambda: sources("*.twee", is_named),
    "html": lambda: sources("*.html", is_named),
    "po": lambda: sources("*.po", is_named),
    "ffb": compiled,
    "save": lambda: played("--save"),
    "recording": lambda: played("--record"),
}


def dictionary(target: str) -> str:
    words = {word.encode() for word in AWKWARD_WORDS}
    if target == "ffb":  # Opcodes, slots and the edges of a word.
        words.update(word.to_bytes(4, "little") for word in [*range(80), 2**31 - 1, 2**31])
    for pattern in WORD_SOURCES.get(target, []):
        for path in ROOT.glob(pattern):
            words.update(re.findall(QUOTED_WORD, path.read_bytes()))
    return "".join(f'"\\x{word.hex(" ")}"\n'.replace(" ", "\\x") for word in sorted(words))


def main() -> None:
    target, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    folder.with_suffix(".dict").write_text(dictionary(target))
    for seed in SEEDS[target]():
        if len(seed) <= MAX_SEED_BYTES:
            (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main()
