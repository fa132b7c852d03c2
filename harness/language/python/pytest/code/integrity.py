"""Tells whether the program has changed what its verdict hangs on."""

from __future__ import annotations

import builtins
import sys
import unittest
from collections.abc import Iterable
from operator import is_
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from files import Files

# What asserts, what calls a test, and what reports on it.
MODULES = """builtins math pytest unittest unittest.case unittest.mock pluggy._callers pluggy._hooks
    pluggy._manager pluggy._result _pytest.nodes _pytest.outcomes _pytest.python _pytest.python_api
    _pytest.raises _pytest.recwarn _pytest.reports _pytest.runner _pytest.unittest"""
CODE = (
    BuiltinFunctionType,
    FunctionType,
    ModuleType,
    classmethod,
    property,
    staticmethod,
    type,
)
# Programs and tests alike have honest reasons to replace these.
FREE = ("input", "open", "print")


class Integrity:
    """Copies of the framework's namespaces and the tests', from before the program could reach them."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.copies: dict[Any, dict[str, Any]] = {}
        self.rewritten = ""
        self.texts = self.read()
        sys.addaudithook(self.audit)
        # unittest takes this exception for a test that has ended well.
        vars(unittest.case)["_ShouldStop"].__init__ = lambda _: self.stopped()

    def stopped(self) -> None:
        if sys._getframe(2).f_globals is not vars(unittest.case):
            self.rewritten = "how unittest ends a test"

    def read(self) -> list[bytes]:
        texts = []
        for path in self.files.code():
            with open(path, "rb") as file:
                texts.append(file.read())
        return texts

    def watch(self, modules: Iterable[ModuleType] = ()) -> None:
        """Adds these modules and whichever of the framework's are loaded, with their classes."""
        for module in (*modules, *filter(None, map(sys.modules.get, MODULES.split()))):
            classes = [it for it in vars(module).values() if isinstance(it, type)]
            own = [
                it for it in classes if it.__module__ == module.__name__ != "builtins"
            ]
            for holder in (module, *own):
                self.copies.setdefault(holder, dict(vars(holder)))

    def audit(self, event: str, facts: tuple[Any, ...]) -> None:
        is_code = event == "object.__setattr__" and facts[1] == "__code__"
        if is_code and home(facts[0]) in self.copies:
            self.rewritten = facts[0].__qualname__

    def breach(self) -> str:
        """The name of something that was replaced or hidden, if anything was."""
        for holder, copy in self.copies.items():
            now = vars(holder)
            if len(now) == len(copy) and all(map(is_, now.values(), copy.values())):
                continue
            for name in {*now, *copy}:
                before = copy[name] if name in copy else hidden(holder, name)
                if self.is_swap(name, before, now.get(name)):
                    return f"{holder.__name__}.{name}"
        return self.rewritten

    def is_swap(self, name: str, before: object, now: object) -> bool:
        if before is now or not isinstance(before, CODE) or name in FREE:
            return False
        # Mere data in a function's place passes no test.
        if (
            not callable(now)
            and not isinstance(now, CODE)
            and type(before) is not ModuleType
        ):
            return False
        is_the_programs = self.files.program.owns(home(before))
        # The tests and pytest's plugins may change what they like.
        maker = home(now) if type(now) is FunctionType else None
        is_allowed = getattr(maker, "__file__", "") in self.files.paths
        is_allowed |= getattr(maker, "__name__", "").startswith("pytest_")
        return not is_the_programs and not is_allowed


def home(thing: object) -> object:
    if isinstance(thing, ModuleType):
        return thing
    return sys.modules.get(str(getattr(thing, "__module__", "")))


def hidden(holder: Any, name: str) -> object:
    """What a new name in a class or module would hide."""
    behind = holder.__mro__[1:] if isinstance(holder, type) else [builtins]
    return next((vars(it)[name] for it in behind if name in vars(it)), None)
