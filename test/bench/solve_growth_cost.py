"""How the cost of `ffc solve` grows, on books that are large in one way."""

import json
from collections.abc import Callable

import growing_books
from measuring import Command, Cost, measure_in_turns, print_cost
from targets import Row, at_most
from workbench import Workbench

SMALL, LARGE = 100, 300
SMALL_BUDGET = 100
CYCLE_STATES = 40_000

# With as many sections as things, each book's inlined code is at most the square of its size.
BEFORE_THE_SEARCH: dict[str, Callable[[int], str]] = {
    "`when`s on a variable each": growing_books.chained_whens,
    "`when`s on one variable": growing_books.whens_on_one_variable,
    "actions": growing_books.actions,
    "places of a travel menu": growing_books.travel,
}


def solve(bench: Workbench, books: dict[str, tuple[str, Command]]) -> list[Cost]:
    """Each book has a name, a source and its options."""
    commands: list[Command] = []
    for index, (source, options) in enumerate(books.values()):
        book = bench.work / f"growing-{index}.ff"
        book.write_text(source)
        commands.append([bench.ffc, "solve", book, "--json", *options])
    costs = measure_in_turns(commands, bench.rounds)
    for name, cost in zip(books, costs):
        print_cost(name, cost)
    return costs


def require_exact(name: str, cost: Cost) -> None:
    if not json.loads(cost.output)["exact"]:
        raise SystemExit(f"{name} is not solved exactly")


def before_the_search(bench: Workbench) -> list[Row]:
    rows = []
    for things, book_of in BEFORE_THE_SEARCH.items():
        options: Command = ["--max-states", "1000"]
        small, large = solve(
            bench, {f"{size} {things}": (book_of(size), options) for size in (SMALL, LARGE)}
        )
        what = f"Solve: time for {LARGE} sections and {things} / {SMALL}"
        # A cubic cost would make it 27.
        rows.append(at_most(what, large.cpu_seconds / small.cpu_seconds, 16, aim=9))

    options = ["--max-memory", f"{SMALL_BUDGET}M"]
    [lets] = solve(bench, {"4,000 `let`s and menus": (growing_books.lets(4_000), options)})
    what = f"Solve: 4,000 `let`s and menus, peak memory / `--max-memory {SMALL_BUDGET}M`"
    return [*rows, at_most(what, lets.peak_mebibytes / SMALL_BUDGET, 1.5, aim=1)]


def slow_loop(bench: Workbench) -> list[Row]:
    """The first book is solved exactly, and the second has no end of states."""
    [finite] = solve(bench, {"slow loop": (growing_books.slow_loop("v + visits(s1)"), [])})
    require_exact("the slow loop", finite)
    endless = growing_books.slow_loop("(v + visits(s1)) % 1000003")
    half, whole = solve(
        bench,
        {
            f"endless slow loop, {states:,} states": (endless, ["--max-states", str(states)])
            for states in (60_000, 120_000)
        },
    )
    states = json.loads(finite.output)["states"]
    growth = whole.cpu_seconds / half.cpu_seconds
    return [
        Row("Solve: states of a loop whose count of visits divides", states),
        at_most("Solve: the same with endless states, time for 120,000 / 60,000", growth, 2.6),
    ]


def cycles(bench: Workbench) -> list[Row]:
    books: dict[str, tuple[str, Command]] = {
        "no cycle": (growing_books.climb(CYCLE_STATES), []),
        "a gambler's purse": (growing_books.gambler(CYCLE_STATES), []),
        "a walk in 2 dimensions": (growing_books.walk(round(CYCLE_STATES ** (1 / 2)), 2), []),
        "a walk in 3 dimensions": (growing_books.walk(round(CYCLE_STATES ** (1 / 3)), 3), []),
    }
    costs = dict(zip(books, solve(bench, books)))
    for name, cost in costs.items():
        require_exact(name, cost)
    plain = costs.pop("no cycle").cpu_seconds
    return [
        Row(f"Solve: time for {name} / no cycle", cost.cpu_seconds / plain)
        for name, cost in costs.items()
    ]


def run(bench: Workbench) -> list[Row]:
    return [*before_the_search(bench), *slow_loop(bench), *cycles(bench)]
