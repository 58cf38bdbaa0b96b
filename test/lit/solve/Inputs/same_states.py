"""Checks that `ffc solve` finds the same exact chance, from as many states, in all these books.

same_states.py [--or-fewer] BOOK...   with the flag, the others may need fewer than the first
"""

import json
import subprocess
import sys

books = [word for word in sys.argv[1:] if word != "--or-fewer"]
chances, states = set(), []
for book in books:
    command = ["ffc", "solve", book, "--json", "--max-states", "100000"]
    solution = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert solution["exact"] and 0 < solution["lower"] < 1, (book, solution)
    chances.add(round(solution["lower"], 9))
    states.append(solution["states"])
assert len(chances) == 1, chances
assert max(states) == states[0], states
assert min(states) == states[0] or "--or-fewer" in sys.argv, states
