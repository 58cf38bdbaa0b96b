"""Books that are large in one way, each as a function of its size."""


def row(sections: int, body: str) -> str:
    """Each section runs `body`, in which `{n}` is its number, and leads on to the next."""
    text = "".join(
        f"== s{n}\n{body.format(n=n)}* On -> s{n + 1}\n* Stop\n    ~ lose\n"
        for n in range(sections)
    )
    return f"{text}== s{sections}\n~ win\n"


def whens_on_one_variable(size: int) -> str:
    """As many sections as `when`s, and each section may trigger any of them."""
    head = "~ var gold = 0\n~ var fame = 0\n"
    head += "".join(f"~ when gold > {n}\n    ~ fame += 1\n" for n in range(size))
    return head + row(size, "~ gold += 1d2\n~ if fame > 250 + 1d100\n    ~ lose\n")


def chained_whens(size: int) -> str:
    """Each section may trigger a `when` of its own, which changes a stat that one more watches."""
    head = "~ stat wounds = 0\n~ when wounds > 5\n    ~ lose\n" + "".join(
        f"~ var v{n} = 0\n~ when v{n} > 1\n    ~ wounds += 1\n" for n in range(size)
    )
    return head + row(size, "~ v{n} += 1d2\n")


def actions(size: int) -> str:
    """As many sections as actions, each of which uses up an item that one section gives."""
    head = "~ stat vigour = 0\n" + "".join(
        f"~ item i{n}\n~ action use{n} \"Use {n}\" [if has(i{n})]\n"
        f"    ~ take(i{n})\n    ~ vigour = 1\n"
        for n in range(size)
    )
    return head + row(size, "~ if vigour < 1d2 - 1\n    ~ lose\n~ vigour = 0\n~ give(i{n})\n")


def travel(size: int) -> str:
    """One menu, which every place shows, leads to each place that has been found."""
    head = "".join(f"~ var found{n} = false\n" for n in range(size)) + "~ def travel()\n"
    head += "".join(f"    * [if found{n}] To {n} -> s{n}\n" for n in range(size))
    head += "    * Stay\n        ~ return\n"
    return head + row(size, "~ found{n} = true\n~ travel()\n")


def nested_calls(size: int) -> str:
    """Each procedure may jump to a section of its own, and calls the next."""
    head = "".join(
        f"~ def step{n}()\n    -> s{n} if d6 == 1\n    ~ step{n + 1}()\n" for n in range(size)
    )
    return f"{head}~ def step{size}()\n" + row(size, "~ step{n}()\n")


def lets(size: int) -> str:
    """One section with a menu after each `let`, all of which are read at its end."""
    body = "".join(
        f"~ let x{n} = 1d2\n* Left\n    ~ total += 1\n* Right\n    Right.\nOn.\n"
        for n in range(size)
    )
    sums = "".join(f"~ total += x{n}\n" for n in range(size))
    return f"~ var total = 0\n== hall\n{body}{sums}~ if total % 2 == 0\n    ~ win\n~ lose\n"


def walk(side: int, dimensions: int) -> str:
    """A cycle of `side ** dimensions` places, where the reader picks an axis to stagger on."""
    axes = "xyz"[:dimensions]
    return (
        "".join(f"~ var {axis} = {side // 2}\n" for axis in axes)
        + f"== fog\n~ if {' or '.join(f'{axis} == 0' for axis in axes)}\n    ~ lose\n"
        + f"~ if {' or '.join(f'{axis} > {side}' for axis in axes)}\n    ~ win\n"
        + "".join(f"* Along {axis}\n    ~ {axis} += 2 * 1d2 - 3\n    -> fog\n" for axis in axes)
    )


def bets(goal: int, change: str) -> str:
    head = f"~ var coins = {goal // 4}\n== table\n~ if coins <= 0\n    ~ lose\n"
    head += f"~ if coins >= {goal}\n    ~ win\n"
    return head + "".join(
        f"* Bet {stake}\n    ~ coins += {stake} * {change}\n    -> table\n" for stake in (1, 2, 5)
    )


def gambler(goal: int) -> str:
    """One cycle, of fair bets."""
    return bets(goal, "(2 * 1d2 - 3)")


def climb(states: int) -> str:
    """The same with no cycle, since every bet gains."""
    return bets(states * 4 // 3, "1d2")


def slow_loop(divisor: str) -> str:
    """A loop of two sections, whose count of visits is read only on the way out."""
    return (
        "~ var v = 1d2\n~ var b = true\n~ def p()\n    ~ b = false\n    ~ v = 0\n"
        "== s0\n* Go -> s1\n== s1\n* Back -> s0\n* On -> s2\n"
        f"== s2\n~ if b\n    ~ p()\n~ if 6 / ({divisor}) <= 2\n    X.\n* On -> s5\n== s5\n~ win\n"
    )
