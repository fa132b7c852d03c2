"""What the rules and the wire format share."""

from enum import IntEnum, auto
from typing import NamedTuple


class Colour(IntEnum):
    """Colours can be compared, and so sorted."""

    BLUE = auto()
    ORANGE = auto()
    YELLOW = auto()
    PURPLE = auto()
    RED = auto()
    GREEN = auto()


class Tile(NamedTuple):
    """A tile, the way round it was listed: Tile(a, b) is not equal to Tile(b, a)."""

    c0: Colour
    c1: Colour


class Half(NamedTuple):
    """Half a tile, at position `a` of ring `d`. There may be no such cell."""

    colour: Colour
    d: int
    a: int


class Placement(NamedTuple):
    first: Half
    second: Half


class Fault(Exception):
    """The player broke a rule. The message becomes the reason of <bad>."""
