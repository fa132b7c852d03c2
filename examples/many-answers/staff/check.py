#!/usr/bin/env python3
"""check.py INPUT EXPECTED ACTUAL: accepts any route that is as short as the expected one."""

import itertools
import math
import os
import sys
from pathlib import Path

import towns

TOLERANCE = float(os.environ["TESTFEST_TOLERANCE"])


def is_close(right: float, given: float) -> bool:
    # Written so that NaN is close to nothing.
    return abs(right - given) <= TOLERANCE * max(1.0, abs(right))


def objection(question: str, expected: list[str], actual: list[str]) -> str | None:
    if expected == ["none"]:
        return None if actual == expected else "there is no route"
    try:
        claimed, route = float(actual[0]), [int(word) for word in actual[1:]]
    except (IndexError, ValueError):
        return "there is a route: print its length, and then its towns"
    places, roads = towns.read(question)
    if route[:1] != [1] or route[-1] != len(places):
        return f"the route must lead from town 1 to town {len(places)}"
    length = 0.0
    for a, b in itertools.pairwise(route):
        if (a, b) not in roads:
            return f"no road leads from town {a} to town {b}"
        length += math.dist(places[a - 1], places[b - 1])
    if not is_close(length, claimed):
        return f"that route is {length:.6f} long, and not {claimed}"
    return None if is_close(float(expected[0]), length) else "there is a shorter route"


question, expected, actual = (
    Path(path).read_text(errors="replace") for path in sys.argv[1:]
)
if why := objection(question, expected.split(), actual.split()):
    print(why)
    sys.exit(1)
