"""Taking the steps of one case, and describing what comes of each."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

from program import Program, UnfitError

DEEPEST = 100
MOST_FRAMES = 50
STREAMS = (sys.stdout, sys.stderr)
# Our own frames are not to count against the program.
sys.setrecursionlimit(sys.getrecursionlimit() + 20)
getattr(sys, "set_int_max_str_digits", int)(0)

LITERALS: dict[str, Any] = {"bool": bool, "str": str, "int": int, "float": float}
CONTAINERS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set}
SHAPES: dict[Any, str] = {list: "[%s]", tuple: "(%s)", set: "{%s}", frozenset: "{%s}"}


class MissingError(BaseException):
    """Holds a name, that of its owner, and what is there instead."""


class Channel:
    """Where the records of one reply go."""

    def __init__(self, descriptor: int, mark: bytes) -> None:
        self.descriptor = descriptor
        self.mark = mark

    def say(self, record: str) -> None:
        for stream in (sys.stdout, *STREAMS):
            try:
                stream.flush()
            except (AttributeError, ValueError):
                continue
        rest = self.mark + b" " + record.encode() + b"\n"
        while rest:
            rest = rest[os.write(self.descriptor, rest) :]


def literal(value: Any, around: tuple[int, ...] = ()) -> str:
    """Goes by the built-in types' own methods, which no subclass can overrule."""
    kind = type(value)
    if value is None or kind is bool:
        return repr(value)
    if issubclass(kind, str):
        return quoted(value)
    for number in (int, float):
        if issubclass(kind, number):
            return number.__repr__(value)
    if len(around) >= DEEPEST or id(value) in around:
        return "<...>"
    around = (*around, id(value))
    if issubclass(kind, dict):
        pairs = (
            f"{literal(k, around)}: {literal(v, around)}" for k, v in dict.items(value)
        )
        return "{" + ", ".join(pairs) + "}"
    for base, shape in SHAPES.items():
        if issubclass(kind, base):
            items = "".join(
                [literal(item, around) + "," for item in base.__iter__(value)]
            )
            return shape % items if items or base in (list, tuple) else "set()"
    return "<" + "".join(c for c in kind.__name__ if c.isalnum() or c == "_") + ">"


def signature(name: str, member: Any) -> str:
    import inspect  # Only failures need it, and it would slow every fork.

    try:
        return name + str(inspect.signature(member))
    except (TypeError, ValueError):
        return name


def takes(function: Any, arguments: list[Any]) -> bool:
    import inspect

    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:
        pass
    return True


class Case:
    def __init__(self, program: Program, channel: Channel) -> None:
        self.program = program
        self.channel = channel
        self.variables: dict[str, Any] = {}

    def take(self, steps: list[Any]) -> None:
        try:
            for step in steps:
                self.load_for(step)
            self.channel.say("loaded")
            for step in steps:
                self.channel.say(self.record(step))
        except UnfitError as unfit:
            self.channel.say("unfit " + json.dumps(str(unfit)))
        except MissingError as missing:
            name, owner, members = missing.args
            found = [
                {"name": it, "signature": signature(it, members[it])} for it in members
            ]
            self.channel.say(
                "missing " + json.dumps({"name": name, "owner": owner, "found": found})
            )
        finally:
            self.tell_of_mishaps()

    def load_for(self, part: Any) -> None:
        """Loads all first, so that what the top level prints is no step's."""
        if part[:1] in (["call"], ["global"]):
            try:
                self.program.find(part[1])
            except UnfitError:
                return  # Its step will say so.
        for inner in part:
            if isinstance(inner, list):
                self.load_for(inner)

    def tell_of_mishaps(self) -> None:
        for source in self.program.sources.values():
            for error in source.mishaps[:3]:
                for frame in self.frames(error)[-1:]:
                    place = f"{frame['file']}:{frame['line']}"
                    os.write(2, f"{place}, at the top level: {error!r:.300}\n".encode())

    def record(self, step: list[Any]) -> str:
        try:
            if step[0] == "show":
                return "value " + literal(self.value(step[1]))
            if step[0] == "put":
                setattr(self.value(step[1]), step[2], self.value(step[3]))
                return "value None"
            self.variables[step[1]] = self.value(step[2])
            return "value None"
        except (UnfitError, MissingError, SystemExit):
            raise
        except BaseException as error:  # noqa: BLE001
            if step[0] == "let":
                self.variables[step[1]] = None
            message = ""
            with suppress(Exception):
                message = str(error)[:2000]
            classes = [it.__name__ for it in type(error).__mro__[:-1]]
            facts = {
                "classes": classes,
                "message": message,
                "frames": self.frames(error),
            }
            return "raised " + json.dumps(facts)

    def frames(self, error: BaseException) -> list[dict[str, Any]]:
        frames, trace = [], error.__traceback__
        while trace:
            code, line = trace.tb_frame.f_code, trace.tb_lineno or 0
            if source := self.program.sources.get(code.co_filename):
                frame = {"file": source.path, "line": line, "function": code.co_name}
                frames.append({**frame, "code": source.line(line)})
            trace = trace.tb_next
        return frames[::-1][:MOST_FRAMES]

    def value(self, expression: list[Any]) -> Any:
        kind, *parts = expression
        if kind == "none":
            return None
        if kind in LITERALS:
            return LITERALS[kind](parts[0])
        if kind in CONTAINERS:
            return CONTAINERS[kind](map(self.value, parts[0]))
        if kind == "dict":
            return {self.value(key): self.value(value) for key, value in parts[0]}
        if kind == "var":
            return self.variables[parts[0]]
        if kind in ("global", "call"):
            owner, name, member = None, parts[0], self.named(parts[0])
        else:
            owner, name, member = self.member(self.value(parts[0]), parts[1])
        if kind in ("global", "field"):
            return member
        arguments = [self.value(argument) for argument in parts[-1]]
        try:
            return member(*arguments)
        except TypeError as error:
            if self.frames(error) or takes(member, arguments):
                raise
            raise MissingError(name, owner, {name: member}) from None

    def named(self, name: str) -> Any:
        for found in self.program.find(name):
            return found
        raise MissingError(name, None, self.program.members())

    def member(self, holder: Any, name: str) -> tuple[str, str, Any]:
        owner = (
            holder if isinstance(holder, (type, type(os))) else type(holder)
        ).__name__
        try:
            return owner, name, getattr(holder, name)
        except AttributeError as error:
            if self.frames(error):
                raise
        names = [it for it in dir(holder) if not it.startswith("__")]
        raise MissingError(
            name, owner, {it: getattr(type(holder), it, None) for it in names}
        )
