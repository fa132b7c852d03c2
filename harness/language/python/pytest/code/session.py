"""One file's tests, each run in a fork as it is asked for."""

from __future__ import annotations

import gc
import os
import random
import sys
from os import write
from typing import Any, NoReturn

import pytest  # type: ignore[import-not-found]
from confinement import Confinement
from files import Files
from integrity import Integrity
from outcome import Outcome, failure
from program import stem

ERRORS = os.dup(2)


class Session:
    """A plugin that takes the place of pytest's loop."""

    def __init__(
        self, files: Files, request: Any, orders: int, answers: int, seal: bytes
    ) -> None:
        _, self.interface, self.methods, contents = request
        self.orders, self.answers, self.seal = orders, answers, seal
        self.program, self.files = files.program, files
        self.is_confined = self.interface is not False
        files.write(contents, self.is_confined)
        self.outcome = Outcome(files, self.program)
        self.index: int | None = None
        self.is_seeded = False

    def say(self, record: str) -> None:
        write(self.answers, self.seal + f" {record}\n".encode(errors="replace"))

    def next_test(self) -> int:
        self.say("end")
        self.index = int(os.read(self.orders, 32) or os._exit(0))
        for twin in self.files.twins:
            if not self.is_confined or stem(twin) in self.interface:
                self.say(f"value twin {twin}")
        return self.index

    def run(self) -> NoReturn:
        pytest.main(self.files.arguments(self.is_confined), [self, self.outcome])
        why = "pytest stops before it comes to the tests"
        if self.index is None:
            self.next_test()
        while True:
            self.say(self.outcome.failure or failure("", "unfit", why, []))
            self.next_test()

    @pytest.hookimpl(tryfirst=True)  # type: ignore[untyped-decorator]
    def pytest_load_initial_conftests(self) -> None:
        """Any conftest.py may import the program, whose time is a test's."""
        self.program.offer(self.files, self.is_confined)
        if self.is_confined:
            Confinement(self.outcome, self.interface).begin()
        self.chance = random.getstate()
        seed = random.seed

        def noted(a: Any = None, version: int = 2) -> None:
            self.is_seeded = a is not None
            seed(a, version)

        random.seed = noted
        self.integrity = Integrity(self.files)
        self.integrity.watch()
        gc.freeze()
        gc.enable()
        self.next_test()

    def pytest_runtestloop(self, session: Any) -> NoReturn:
        # What was drawn on import would be the same for every run.
        is_chancy = random.getstate() != self.chance and not self.is_seeded
        self.chance = random.getstate()
        known = {(owner, name): n for n, (owner, name, _) in enumerate(self.methods)}
        items: list[list[Any]] = [[] for _ in self.methods]
        for item in session.items:
            if not self.is_the_programs(item):
                items[known.get(definition(item), -1)].append(item)
        if self.integrity.read() != self.integrity.texts:
            self.integrity.rewritten = "a file of the tests"
        files = [(it, getattr(it, "__file__", "")) for it in list(sys.modules.values())]
        self.integrity.watch(it for it, file in files if file in self.files.paths)
        before = self.files.state()
        gc.freeze()
        while True:
            child = os.fork()
            if child == 0:
                self.take(items[self.index or 0])
            status = os.waitpid(child, 0)[1]
            if os.WIFSIGNALED(status):
                self.say(f"killed {os.WTERMSIG(status)}")
            elif status:
                self.say(f"exited {os.WEXITSTATUS(status)}")
            if is_chancy or self.files.state() != before:
                self.say("spent")
            self.next_test()

    def is_the_programs(self, item: Any) -> bool:
        """An import with a star brings in any tests that the program has of its own."""
        holder = getattr(item, "cls", None) or getattr(item, "function", None)
        return self.program.owns(sys.modules.get(getattr(holder, "__module__", "")))

    def take(self, items: list[Any]) -> NoReturn:
        status, process = 1, os.getpid()
        try:
            os.close(self.orders)
            if self.is_seeded:
                random.setstate(self.chance)
            for item, after in zip(items, [*items[1:], None]):
                if not self.outcome.failure:
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=after)
            if name := self.integrity.breach():
                why = f"the program changes {name}, which is not its own"
                self.outcome.failure = failure("", "unfit", why, [])
            write(ERRORS, self.outcome.printed.encode(errors="replace"))
            # A program that forks gets no second try.
            if os.getpid() == process:
                self.say(self.outcome.record())
            status = 0
            os.waitpid(-1, os.WNOHANG)
            self.say("spent")
        finally:
            os._exit(status)


def definition(item: Any) -> tuple[str, str]:
    """The class that defines a test's method, if any does, and the method's name."""
    name = getattr(item, "originalname", item.name)
    classes = getattr(getattr(item, "cls", None), "__mro__", ())
    return next((it.__name__ for it in classes if name in vars(it)), ""), name
