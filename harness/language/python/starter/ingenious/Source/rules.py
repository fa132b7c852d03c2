"""YOUR CODE GOES HERE: the rules of one turn of Ingenious.

Each TODO names the rules it stands for. Keep the names below, since wire.py uses them,
and add whatever else you need. To refuse, `raise Fault("why")`: the turn ends there.
"""

from __future__ import annotations

from model import Colour, Fault, Half, Placement, Tile  # noqa: F401


class Turn:
    """Stands between one player and the board."""

    def __init__(
        self,
        players: int,
        board: list[Placement],
        scores: dict[Colour, int],
        hand: list[Tile],
        bag: list[Tile],
    ) -> None:
        """`board` is what was placed before, all legally. `bag[0]` is drawn first."""
        self.scores = scores
        self.hand = hand
        self.bag = bag
        # TODO: build the board for this many players, with its start cells and tiles.

    def place(self, placement: Placement) -> Tile | None:
        """Checks and scores a placement. Returns the tile drawn, if there is one."""
        # TODO: ingenious.owed, ingenious.in-hand, ingenious.either-way-round
        # TODO: ingenious.on-board, ingenious.joined, ingenious.free,
        # ingenious.touching, ingenious.opening
        # TODO: ingenious.score, ingenious.bonus, ingenious.bonus-once
        # TODO: ingenious.draw, ingenious.no-tiles-left
        return None

    def end(self) -> None:
        """The player has no more actions."""
        # TODO: ingenious.must-place, ingenious.no-actions, ingenious.excused
