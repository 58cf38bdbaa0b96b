"""The table of figures and their targets."""

from collections.abc import Sequence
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

    def verdict(self, target: float | None) -> str:
        if target is None:
            return ""
        bound = "at least" if self.higher_is_better else "at most"
        return f"{bound} {shown(target)}: {'met' if self.meets(target) else 'missed'}"


def at_most(what: str, figure: float, must: float, aim: float | None = None) -> Row:
    return Row(what, figure, must, aim)


def at_least(what: str, figure: float, must: float, aim: float | None = None) -> Row:
    return Row(what, figure, must, aim, higher_is_better=True)


def shown(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def print_table(rows: Sequence[Row]) -> None:
    """In Markdown, as docs/performance.md has it."""
    heads = ("What", "Measured", "Must reach", "Aim")
    cells = [(r.what, shown(r.figure), r.verdict(r.must), r.verdict(r.aim)) for r in rows]
    widths = [max(map(len, column)) for column in zip(heads, *cells)]
    for line in (heads, tuple("-" * width for width in widths), *cells):
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(line, widths)), "|")
