"""pytest's adapter: one interpreter, a fork that collects each file, and a fork of that for each test."""

from __future__ import annotations

import gc
import json
import mmap
import os
import random
import sys
import unittest
from typing import Any, NoReturn

import prying
import pytest  # type: ignore[import-not-found]
from files import Files
from outcome import Outcome, failure
from program import Program

MARK = 32
# The start of a request tells what it is. Only the fork that needs the rest reads that.
HEAD = mmap.mmap(-1, MARK + len(' ["load"'))
# The fork for a file ends with this when a request is for another.
OUTDATED = 86
REQUESTS, REPLIES = os.dup(0), os.dup(1)
ERRORS = os.dup(2)


def say(record: str) -> None:
    os.write(REPLIES, HEAD[:MARK] + f" {record}\n".encode(errors="replace"))


def await_request() -> None:
    head = b""
    while len(head) < len(HEAD):
        head += os.read(REQUESTS, len(HEAD) - len(head)) or os._exit(0)
    HEAD[:] = head


def rest_of_request() -> Any:
    pieces = [HEAD[MARK:]]
    while not pieces[-1].endswith(b"\n"):
        pieces.append(os.read(REQUESTS, 1 << 16) or os._exit(0))
    return json.loads(b"".join(pieces))


def next_test() -> int:
    say("end")
    await_request()
    if HEAD[MARK:].endswith(b'"load"'):
        os._exit(OUTDATED)
    return int(rest_of_request()[1])


class Session:
    """A plugin that runs one file's tests as they are asked for."""

    def __init__(self, program: Program, files: Files, request: Any) -> None:
        _, self.is_confined, self.methods, contents = request
        self.program, self.files = program, files
        files.write(contents)
        self.outcome = Outcome(files, program)
        self.index = 0
        self.is_seeded = False
        self.is_chancy = False

    def run(self) -> NoReturn:
        if self.is_confined and (place := prying.first_in(self.files, self.program)):
            self.refuse(failure("", "prying", "", [self.files.frame(*place, "")]))
        pytest.main(self.files.arguments(), [self, self.outcome])
        why = "pytest stops before it comes to the tests"
        self.refuse(self.outcome.failure or failure("", "unfit", why, []))

    def refuse(self, record: str) -> NoReturn:
        if HEAD[MARK:].endswith(b'"load"'):
            next_test()
        while True:
            say(record)
            next_test()

    @pytest.hookimpl(tryfirst=True)  # type: ignore[untyped-decorator]
    def pytest_load_initial_conftests(self) -> None:
        """Any conftest.py may import the program, whose time is a test's."""
        self.index = next_test()
        self.program.offer(self.files)
        if self.is_confined:
            prying.guard(self.files, self.program)
        self.chance = random.getstate()
        self.framework = [(it, dict(vars(it))) for it in (pytest, unittest.TestCase)]
        seed = random.seed

        def noted(a: Any = None, version: int = 2) -> None:
            self.is_seeded = a is not None
            seed(a, version)

        random.seed = noted

    def pytest_runtestloop(self, session: Any) -> NoReturn:
        for holder, members in self.framework:
            for name in members:
                if vars(holder).get(name) is not members[name]:
                    setattr(holder, name, members[name])
        # What was drawn on import would be the same for every run.
        self.is_chancy = random.getstate() != self.chance and not self.is_seeded
        self.chance = random.getstate()
        known = {(owner, name): n for n, (owner, name, _) in enumerate(self.methods)}
        items: list[list[Any]] = [[] for _ in self.methods]
        for item in session.items:
            items[known.get(definition(item), -1)].append(item)
        before = self.files.state()
        gc.freeze()
        while True:
            if self.files.twin:
                say(f"value twin {self.files.twin}")
            child = os.fork()
            if child == 0:
                self.take(items[self.index])
            status = os.waitpid(child, 0)[1]
            if os.WIFSIGNALED(status):
                say(f"killed {os.WTERMSIG(status)}")
            elif status:
                say(f"exited {os.WEXITSTATUS(status)}")
            if self.is_chancy or self.files.state() != before:
                say("spent")
            self.index = next_test()

    def take(self, items: list[Any]) -> NoReturn:
        status = 1
        try:
            os.close(REQUESTS)
            if self.is_seeded:
                random.setstate(self.chance)
            for item, after in zip(items, [*items[1:], None]):
                if not self.outcome.failure:
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=after)
            os.write(ERRORS, self.outcome.printed.encode(errors="replace"))
            say(self.outcome.record())
            status = 0
            os.waitpid(-1, os.WNOHANG)
            say("spent")
        finally:
            os._exit(status)


def definition(item: Any) -> tuple[str, str]:
    """The class that defines a test's method, if any does, and the method's name."""
    name = getattr(item, "originalname", item.name)
    classes = getattr(getattr(item, "cls", None), "__mro__", ())
    return next((it.__name__ for it in classes if name in vars(it)), ""), name


def main() -> NoReturn:
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    program = Program(sys.argv[1:])
    del sys.argv[1:], sys.path[0]
    # The program may have modules of these names.
    for name in ("files", "outcome", "program", "prying"):
        del sys.modules[name]
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    files = Files(program)
    await_request()
    while True:
        child = os.fork()
        if child == 0:
            try:
                Session(program, files, rest_of_request()).run()
            except BaseException:  # noqa: BLE001
                sys.excepthook(*sys.exc_info())
                os._exit(1)
        status = os.waitpid(child, 0)[1]
        if not os.WIFEXITED(status):
            os.kill(os.getpid(), os.WTERMSIG(status))
        if os.WEXITSTATUS(status) != OUTDATED or HEAD[MARK:] != b' ["load"':
            os._exit(os.WEXITSTATUS(status))
        files.remove()


main()
