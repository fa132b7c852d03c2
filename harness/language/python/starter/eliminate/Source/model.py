"""What the rules and the wire format share."""

from enum import Enum, auto


class State(Enum):
    NOT_READY = auto()
    READY = auto()
    ROLLED = auto()
    ROLLED2 = auto()
    LOST = auto()


class Refused(Exception):
    """An invalid selection. Raise it before changing anything."""
