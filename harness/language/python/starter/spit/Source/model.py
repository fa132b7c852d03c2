"""What the rules and the wire format share.

A card is a number from 0 to 13. Stocks, reserves and piles are lists from bottom to
top, so `pop` takes the top card and `append` puts one on.
"""

from enum import Enum, auto
from typing import NamedTuple


class Outcome(Enum):
    OUT = auto()
    BLOCKED = auto()


class Status(Enum):
    PLAYING = auto()
    WON1 = auto()
    WON2 = auto()
    STALEMATE = auto()


class Player(NamedTuple):
    """One player's cards. Change the lists in place: the answer is read from them."""

    hand: list[int]
    stock: list[int]
    reserve: list[int]
