"""Plays an <eliminate>, <entry> or <dice> document on the classes in rules.py."""

from collections.abc import Iterator

from document import Element, tag
from model import Refused
from rules import Dice, Engine, Entry


def answer(request: Element) -> Iterator[str]:
    games = {"eliminate": play_engine, "entry": play_entry, "dice": play_dice}
    if request.name not in games:
        raise request.unexpected()
    return games[request.name](request)


def play_engine(request: Element) -> Iterator[str]:
    engine = Engine()

    def step(refused: bool) -> str:
        return tag(
            "step",
            state=engine.state.name,
            score=engine.score(),
            dice=engine.dice,
            eliminated=sorted(engine.eliminated),
            refused=refused,
        )

    yield step(refused=False)
    for action in request.children:
        try:
            if action.name == "reset":
                engine.reset()
            elif action.name == "roll":
                engine.roll(action.number("die1"), action.number("die2"))
            elif action.name == "select":
                engine.select(action.number("value"))
            else:
                raise action.unexpected()
        except Refused:
            yield step(refused=True)
        else:
            yield step(refused=False)


def play_entry(request: Element) -> Iterator[str]:
    entry = Entry(request.number("value"))

    def step() -> str:
        return tag(
            "step", value=entry.value, text=entry.text(), selected=entry.selected
        )

    yield step()
    for action in request.children:
        if action.name == "select":
            entry.select()
        elif action.name == "clear":
            entry.clear()
        elif action.name == "set":
            entry.set(action.number("value"))
        else:
            raise action.unexpected()
        yield step()


def play_dice(request: Element) -> Iterator[str]:
    dice = Dice()

    def step() -> str:
        return tag("step", dice=dice.faces(), again=dice.faces())

    yield step()
    for _ in range(request.number("rolls")):
        dice.roll()
        yield step()
    dice.reset()
    yield step()
