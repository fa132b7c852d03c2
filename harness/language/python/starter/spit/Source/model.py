"""What the rules and the wire format share.

A card is a number from 0 to 13. Stocks, reserves and piles are lists from bottom to
top, so `pop` takes the top card and `append` puts one on.
"""

from enum import Enum, auto


class Outcome(Enum):
    OUT = auto()
    BLOCKED = auto()


class Status(Enum):
    PLAYING = auto()
    WON1 = auto()
    WON2 = auto()
    STALEMATE = auto()


class Player:
    """One player's cards. The answer is read from these three lists."""

    def __init__(self, hand: list[int], stock: list[int], reserve: list[int]) -> None:
        self.hand = hand
        self.stock = stock
        self.reserve = reserve
