"""What the staff's three programs share: reading a map."""

Point = tuple[float, float]
Roads = set[tuple[int, int]]


def read(text: str) -> tuple[list[Point], Roads]:
    """The towns' places, and each road in both directions. Raises ValueError if it is no map."""
    towns, roads, *rest = (int(word) for word in text.split())
    if not 2 <= towns <= 100 or len(rest) != 2 * (towns + roads):
        raise ValueError("the counts must fit the lines, with 2 to 100 towns")
    if any(abs(number) > 10_000 for number in rest):
        raise ValueError("no number may be beyond 10000")
    pairs = list(zip(rest[::2], rest[1::2]))
    if any(not 1 <= end <= towns for road in pairs[towns:] for end in road):
        raise ValueError("a road must join two of the towns")
    places = [(float(x), float(y)) for x, y in pairs[:towns]]
    return places, {*pairs[towns:], *((b, a) for a, b in pairs[towns:])}
