"""Checks the JSON of `ffc solve`, which it reads from standard input.

chance.py CHANCE [TOLERANCE]   it is exact, and is this number or fraction
chance.py CHANCE REASON        it gives bounds for this reason, and the chance lies between them
"""

import json
import sys
from fractions import Fraction

PRECISION = "1e-9"

solution = json.load(sys.stdin)
solution.pop("route", None)
chance = float(Fraction(sys.argv[1]))
option = sys.argv[2] if len(sys.argv) > 2 else PRECISION
lower, upper = solution["lower"], solution["upper"]
if option[0].isdigit():
    assert solution["exact"], solution
    assert max(abs(lower - chance), abs(upper - chance)) <= float(option), solution
else:
    assert not solution["exact"] and solution["reason"] == option, solution
    assert 0 <= lower <= chance + 1e-12 and chance - 1e-12 <= upper <= 1, solution
