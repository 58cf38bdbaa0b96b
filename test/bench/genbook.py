#!/usr/bin/env python3
"""Writes the benchmark's book into a folder, once in each language of languages.py."""

import argparse
from pathlib import Path

from languages import WRITERS
from prose import SCRIPTS, translated
from synthetic import MIN_SECTIONS, Author


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", type=int, help=f"at least {MIN_SECTIONS}")
    parser.add_argument("folder", type=Path)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("level", nargs="?", choices=["hard"], help="more and stronger foes")
    parser.add_argument("--prose", choices=["english", *SCRIPTS], default="english")
    options = parser.parse_args()
    if options.sections < MIN_SECTIONS:
        parser.error(f"a book needs at least {MIN_SECTIONS} sections")

    book = Author(options.seed, hard=options.level == "hard").book(options.sections)
    if options.prose in SCRIPTS:
        book = [translated(section, SCRIPTS[options.prose]) for section in book]
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, lines_of in WRITERS.items():
        with open(options.folder / name, "w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines_of(book))


if __name__ == "__main__":
    main()
