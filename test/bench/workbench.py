"""What a benchmark is given: our programs, the peers, and books to run them on."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from measuring import Command, measure_in_turns

SOURCES = Path(__file__).resolve().parent
ROOT = SOURCES.parents[1]


def real_books() -> Path | None:
    """books/, beside the folder that FF_CORPUS names."""
    corpus = os.environ.get("FF_CORPUS")
    return Path(corpus).resolve().parent / "books" if corpus else None


@dataclass(frozen=True)
class Workbench:
    build: Path
    programs: Path  # The build that is measured.
    rounds: int
    release: Path | None = None  # A build of the last release.

    @property
    def work(self) -> Path:
        """For whatever a benchmark makes. scripts/bench installs inkjs here."""
        return self.build / "bench"

    @property
    def ffc(self) -> Path:
        return self.programs / "bin/ffc"

    @property
    def ffvm(self) -> Path:
        return self.programs / "bin/ffvm"

    @property
    def node_modules(self) -> Path:
        return self.work / "node_modules"

    @property
    def inkjs_compiler(self) -> Path:
        return self.node_modules / ".bin/inkjs-compiler"

    def book(self, sections: int, hard: bool = False, prose: str = "english") -> Path:
        """The folder into which genbook.py has just written the book."""
        folder = self.work / f"{sections}-{prose}{'-hard' if hard else ''}"
        level = ["1", "hard"] if hard else []
        genbook: Command = [sys.executable, SOURCES / "genbook.py", "--prose", prose]
        subprocess.run([*genbook, str(sections), folder, *level], check=True)
        return folder

    def least_book(self) -> Path:
        book = self.work / "tiny.ff"
        book.write_text("== start\n~ win\n")
        return book

    def compile(self, name: str, *options: str) -> Path:
        """Builds NAME.cpp, and gives the program."""
        program = self.work / name
        source = SOURCES / f"{name}.cpp"
        subprocess.run(["g++", "-std=c++20", "-O2", source, *options, "-o", program], check=True)
        return program

    def native(self, book: Path, games: int, *rules: str) -> Command:
        """The command with which native.cpp plays a book's folder."""
        return [self.compile("native"), book / "book.tsv", str(games), *rules]

    def native_seconds_per_game(self, book: Path) -> float:
        games = 1_000_000
        [cost] = measure_in_turns([self.native(book, games)], self.rounds)
        return cost.cpu_seconds / games
