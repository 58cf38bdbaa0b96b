"""The table of figures and their targets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """A figure with no `must` is only reported. Missing an `aim` is no failure."""

    what: str
    figure: float
    must: float | None = None
    aim: float | None = None
    higher_is_better: bool = False

    def meets(self, target: float | None) -> bool:
        if target is None:
            return True
        return self.figure >= target if self.higher_is_better else self.figure <= target

    def misses(self) -> list[str]:
        bound = "at least" if self.higher_is_better else "at most"
        return [
            f"{self.what} is {shown(self.figure)}, and {verb} {bound} {shown(target)}"
            for verb, target in (("must be", self.must), ("aims to be", self.aim))
            if target is not None and not self.meets(target)
        ]


def at_most(what: str, figure: float, must: float, aim: float | None = None) -> Row:
    return Row(what, figure, must, aim)


def at_least(what: str, figure: float, must: float, aim: float | None = None) -> Row:
    return Row(what, figure, must, aim, higher_is_better=True)


def shown(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def print_table(columns: Mapping[str, Sequence[Row]]) -> None:
    """In Markdown, as docs/performance.md has it. The columns have the same rows."""
    heads = ("What", *columns)
    cells = [(rows[0].what, *(shown(r.figure) for r in rows)) for rows in zip(*columns.values())]
    widths = [max(map(len, column)) for column in zip(heads, *cells)]
    for line in (heads, tuple("-" * width for width in widths), *cells):
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(line, widths)), "|")
