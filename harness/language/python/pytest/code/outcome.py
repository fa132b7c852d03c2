"""What pytest reports of one test method."""

from __future__ import annotations

import json
import traceback
from collections.abc import Generator
from typing import Any

import pytest  # type: ignore[import-not-found]
from files import Files
from program import Missing, Program

MOST_FRAMES = 50
LONGEST = 4000


def failure(name: str, kind: str, message: str, frames: list[dict[str, object]]) -> str:
    facts = {"classes": [name, kind], "message": message[:LONGEST], "frames": frames}
    return "raised " + json.dumps(facts, ensure_ascii=False)


class Outcome:
    """A plugin that keeps the first failure, and counts the rest."""

    def __init__(self, files: Files, program: Program) -> None:
        self.files, self.program = files, program
        self.failure = ""
        self.printed = ""
        self.passed = self.skipped = 0

    def record(self) -> str:
        if self.failure:
            return self.failure
        return f"value passed {self.skipped}" if self.passed else "value skipped"

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[untyped-decorator]
    def pytest_runtest_makereport(
        self, item: Any, call: Any
    ) -> Generator[None, Any, None]:
        raised = call.excinfo
        report = (yield).get_result()
        error = (call.excinfo or raised) and (raised or call.excinfo).value
        # A program cannot excuse itself, nor pass by what it lacks.
        is_excuse = report.skipped and error and self.is_the_programs(error)
        is_excuse = is_excuse and not item.get_closest_marker("xfail")
        if self.failure:
            return
        if lack := report.when == "call" and (Missing.used or lacked_by(item)):
            self.failure = failure("", "unfit", lack, self.frames(error))
        elif report.failed or is_excuse:
            self.failure = self.described(error or AssertionError(report.longreprtext))
        self.skipped += report.skipped
        self.passed += report.passed and report.when == "call"
        if self.failure:
            self.printed = (report.capstdout + report.capstderr)[-LONGEST:]

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_make_collect_report(self) -> Generator[None, Any, None]:
        result = yield
        if result.excinfo:
            self.unfit(result.excinfo[1])
        elif not result.get_result().passed:
            self.unfit(result.get_result().call.excinfo.value)

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
        if raised := (yield).excinfo:
            self.unfit(raised[1])

    def unfit(self, error: BaseException) -> None:
        while error.__cause__ and type(error).__module__.startswith("_pytest"):
            error = error.__cause__
        frames, message = (
            self.frames(error),
            f"{type(error).__name__}: {self.said(error)}",
        )
        if isinstance(error, SyntaxError) and self.files.is_shown(error.filename or ""):
            place = self.files.frame(
                error.filename or "", error.lineno or 1, "<module>"
            )
            frames, message = [place, *frames], f"SyntaxError: {error.msg}"
        self.failure = self.failure or failure("", "unfit", message, frames)

    def described(self, error: BaseException) -> str:
        is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
        kind = "assertion" if is_assertion else "error"
        return failure(type(error).__name__, kind, self.said(error), self.frames(error))

    def said(self, error: BaseException) -> str:
        is_the_tests = any(it[0] in self.files.paths for it in self.places(error)[:1])
        if isinstance(error, ModuleNotFoundError) and error.name and is_the_tests:
            file = error.name.replace(".", "/") + ".py"
            return f"{error}: the tests expect a file named {file}"
        return str(error)

    def places(self, error: BaseException | None) -> list[tuple[str, int, str]]:
        stack = traceback.walk_tb(error.__traceback__ if error else None)
        places = [
            (it.f_code.co_filename, line, it.f_code.co_name) for it, line in stack
        ]
        return [it for it in reversed(places) if self.files.is_shown(it[0])]

    def frames(self, error: BaseException | None) -> list[dict[str, object]]:
        places = self.places(error)
        del places[MOST_FRAMES - 1 : -1]
        return [self.files.frame(*it) for it in places]

    def is_the_programs(self, error: BaseException | None) -> bool:
        if error is None:
            return False
        is_own = any(it[0] not in self.files.paths for it in self.places(error))
        return is_own or self.is_the_programs(error.__context__)


def lacked_by(item: Any) -> str:
    """What a test's own code names, and the program lacks."""
    function = getattr(item, "function", None)
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    named = (getattr(function, "__globals__", {}).get(it) for it in names)
    return next((it.why for it in named if isinstance(it, Missing)), "")
