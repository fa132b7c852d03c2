"""YOUR CODE GOES HERE: the rules of Spit.

Each TODO names the rules it stands for. Keep the names below, since wire.py uses them,
and add whatever else you need. A method that returns a bool returns False to refuse.
"""

from model import Outcome, Player, Status


class Pile:
    """One pile. Its cards are listed from bottom to top."""

    def __init__(self, first: int) -> None:
        self.cards = [first]

    def play(self, card: int) -> bool:
        # TODO: spit.sequence, spit.out-of-sequence, spit.no-wrap, spit.zero
        return False

    def new_spit(self, card: int) -> None:
        """Takes a card flipped from a reserve."""
        # TODO: spit.new-spit, spit.own-state


def play_alone(player: Player, pile1: Pile, pile2: Pile) -> Outcome:
    """Plays the simple player's whole game."""
    # TODO: spit.solo-order, spit.solo-either-pile, spit.solo-draw, spit.solo-stuck,
    # spit.solo-blocked
    return Outcome.OUT


class Game:
    """Two players racing. `who` and `pile` count from 0, so they index the lists."""

    def __init__(self, players: list[Player], piles: list[Pile]) -> None:
        self.players = players
        self.piles = piles
        self.status = Status.PLAYING

    def play(self, who: int, card: int, pile: int) -> bool:
        # TODO: spit.in-hand, spit.stuck-lapses, spit.win, spit.over
        return False

    def draw(self, who: int) -> bool:
        # TODO: spit.draw, spit.empty-stock, spit.hand-limit, spit.over
        return False

    def declare_stuck(self, who: int) -> bool:
        # TODO: spit.flip, spit.stuck-twice, spit.really-stuck, spit.stalemate,
        # spit.both-declare, spit.over
        return False
