#!/usr/bin/env python3
"""Prints the length of a shortest route from the first town to the last, and its towns."""

import heapq
import math
import sys

import towns

places, roads = towns.read(sys.stdin.read())
waiting: list[tuple[float, list[int]]] = [(0.0, [1])]
seen: set[int] = set()
while waiting:
    length, route = heapq.heappop(waiting)
    here = route[-1]
    if here == len(places):
        print(f"{length:.6f}")
        print(*route)
        break
    if here not in seen:
        seen.add(here)
        for there in (b for a, b in roads if a == here):
            step = math.dist(places[here - 1], places[there - 1])
            heapq.heappush(waiting, (length + step, [*route, there]))
else:
    print("none")
