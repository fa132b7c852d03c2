"""Plays a <turn> document on the class in rules.py."""

from collections.abc import Iterator

from document import Element, tag
from model import Colour, Fault, Half, Placement, Tile
from rules import Turn


def answer(request: Element) -> Iterator[str]:
    if request.name != "turn":
        raise request.unexpected()
    board, player = request.child("board"), request.child("player")
    turn = Turn(
        players=board.number("players"),
        board=[placement(child) for child in board.children],
        scores={c: player.child("score").number(c.name.lower()) for c in Colour},
        hand=tiles(player),
        bag=tiles(request.child("administrator")),
    )
    try:
        for action in request.child("actions").children:
            drawn = turn.place(placement(action))
            if drawn is None:
                yield tag("false")
            else:
                yield tag("tile", c0=drawn.c0.name, c1=drawn.c1.name)
        turn.end()
    except Fault as fault:
        yield tag("bad", reason=str(fault))


def tiles(parent: Element) -> list[Tile]:
    listed = (child for child in parent.children if child.name == "tile")
    return [Tile(colour(tile, "c0"), colour(tile, "c1")) for tile in listed]


def placement(element: Element) -> Placement:
    return Placement(
        Half(colour(element, "c0"), element.number("d0"), element.number("a0")),
        Half(colour(element, "c1"), element.number("d1"), element.number("a1")),
    )


def colour(element: Element, attribute: str) -> Colour:
    try:
        return Colour[element.text(attribute)]
    except KeyError:
        raise element.invalid(attribute) from None
