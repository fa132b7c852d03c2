"""YOUR CODE GOES HERE: the rules of Eliminate.

Each TODO names the rules it stands for. Keep the names below, since wire.py uses them,
and add whatever else you need.
"""

from model import Refused, State  # noqa: F401


class Engine:
    """One game. After each action wire.py reports the three fields and the score."""

    def __init__(self) -> None:
        self.state = State.NOT_READY
        self.dice = (0, 0)  # Replace the pair: self.dice = (die1, die2)
        self.eliminated: set[int] = set()

    def score(self) -> int:
        # TODO: eliminate.score
        return 0

    def reset(self) -> None:
        """Starts a new game."""
        # TODO: eliminate.reset

    def roll(self, die1: int, die2: int) -> None:
        """Asks for a roll. If the engine does roll, the dice show these faces."""
        # TODO: eliminate.roll-when-ready, eliminate.roll, eliminate.unplayable,
        # eliminate.doubles, eliminate.dice-stay, eliminate.no-win

    def select(self, value: int) -> None:
        """Chooses a number, which may be any number. `raise Refused` to refuse."""
        # TODO: eliminate.not-rolled, eliminate.not-rolled-elsewhere,
        # eliminate.idle-select, eliminate.half-of-doubles, eliminate.taken,
        # eliminate.sum, eliminate.first-face, eliminate.sum-after-face,
        # eliminate.second-face


class Entry:
    """One of the numbers 1 to 12."""

    def __init__(self, value: int) -> None:
        self.value = value
        self.selected = False

    def text(self) -> str:
        # TODO: eliminate.entry-new
        return "0"

    def select(self) -> None:
        """Marks the number."""
        # TODO: eliminate.entry-select

    def clear(self) -> None:
        """Takes the mark away."""
        # TODO: eliminate.entry-select

    def set(self, value: int) -> None:
        """Replaces the number."""
        # TODO: eliminate.entry-set, eliminate.entry-set-keeps-mark


class Dice:
    """Two real, random dice."""

    def faces(self) -> tuple[int, int]:
        # TODO: eliminate.dice-keep
        return (0, 0)

    def roll(self) -> None:
        """Rolls both dice."""
        # TODO: eliminate.dice-range, eliminate.dice-fair

    def reset(self) -> None:
        """Makes the dice as they were when new."""
        # TODO: eliminate.dice-zero
