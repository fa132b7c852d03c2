"""Plays a <pile>, <solo> or <spit> document on what is in rules.py."""

from collections.abc import Iterator

from document import BadInput, Element, tag
from model import Player
from rules import Game, Pile, play_alone

CARDS = {str(rank): rank for rank in range(14)} | {"A": 1, "J": 11, "Q": 12, "K": 13}


def answer(request: Element) -> Iterator[str]:
    games = {"pile": play_pile, "solo": play_solo, "spit": play_game}
    if request.name not in games:
        raise request.unexpected()
    return games[request.name](request)


def play_pile(request: Element) -> Iterator[str]:
    pile = Pile(card(request, "first"))
    for action in request.children:
        accepted = True
        if action.name == "play":
            accepted = pile.play(card(action, "card"))
        elif action.name == "new-spit":
            pile.new_spit(card(action, "card"))
        else:
            raise action.unexpected()
        yield tag("step", top=pile.cards[-1], refused=not accepted)
    yield tag("end", pile=pile.cards)


def play_solo(request: Element) -> Iterator[str]:
    alone = player(request)
    pile1, pile2 = Pile(card(request, "pile1")), Pile(card(request, "pile2"))
    outcome = play_alone(alone, pile1, pile2)
    yield tag(
        "end",
        outcome=outcome.name.lower(),
        hand=alone.hand,
        stock=alone.stock,
        reserve=alone.reserve,
        pile1=pile1.cards,
        pile2=pile2.cards,
    )


def play_game(request: Element) -> Iterator[str]:
    seats = [child for child in request.children if child.name == "player"]
    if len(seats) != 2:
        raise BadInput("<spit> needs two <player> elements")
    game = Game([player(s) for s in seats], [Pile(card(s, "pile")) for s in seats])
    for action in request.child("actions").children:
        who = action.number("player") - 1
        if action.name == "play":
            accepted = game.play(who, card(action, "card"), action.number("pile") - 1)
        elif action.name == "draw":
            accepted = game.draw(who)
        elif action.name == "stuck":
            accepted = game.declare_stuck(who)
        else:
            raise action.unexpected()
        yield tag(
            "step",
            status=game.status.name.lower(),
            tops=[pile.cards[-1] for pile in game.piles],
            hand1=game.players[0].hand,
            hand2=game.players[1].hand,
            refused=not accepted,
        )


def player(element: Element) -> Player:
    return Player(*(cards(element, name) for name in ("hand", "stock", "reserve")))


def cards(element: Element, attribute: str) -> list[int]:
    try:
        return [CARDS[w.lstrip("0") or "0"] for w in element.text(attribute).split()]
    except KeyError:
        raise element.invalid(attribute) from None


def card(element: Element, attribute: str) -> int:
    listed = cards(element, attribute)
    if len(listed) != 1:
        raise element.invalid(attribute)
    return listed[0]
