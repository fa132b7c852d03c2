"""The files of one test, beside the program's."""

from __future__ import annotations

import base64
import os
import shutil
import tokenize
from collections.abc import Iterator

from program import Program

WORKSHOP = os.path.abspath(".testfest")
# What a file of data takes the place of waits here.
ASIDE = os.path.join(WORKSHOP, "aside")


class Files:
    """They lie in tests/. Data also lies where it would if the tests were run from there."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.folder = os.path.abspath("tests")
        self.paths: list[str] = []
        self.lines: dict[str, list[str]] = {}
        self.twin = ""
        self.remove()

    def write(self, contents: list[list[str]]) -> None:
        for path, content in contents:
            self.paths.append(os.path.join(self.folder, path))
            os.makedirs(os.path.dirname(self.paths[-1]), exist_ok=True)
            with open(self.paths[-1], "wb") as file:
                file.write(base64.b64decode(content))
        for path, _ in contents[1:]:
            if self.program.has(path):
                self.twin = path
        os.makedirs(ASIDE, exist_ok=True)
        data = [path for path, _ in contents if not path.endswith((".py", ".ini"))]
        for name in {path.split("/")[0] for path in data} - {"tests"}:
            if not self.program.lies_in(name):
                if os.path.lexists(name):
                    os.rename(name, os.path.join(ASIDE, name))
                os.symlink(os.path.join(self.folder, name), name)
        for path in (*self.code(), *self.program.files):
            try:
                with tokenize.open(path) as source:
                    self.lines[path] = source.readlines()
            except (OSError, SyntaxError, ValueError):
                self.lines[path] = []

    def remove(self) -> None:
        for entry in os.scandir():
            if entry.is_symlink() and os.readlink(entry).startswith(self.folder):
                os.remove(entry)
        for name in os.listdir(ASIDE) if os.path.isdir(ASIDE) else ():
            os.rename(os.path.join(ASIDE, name), name)
        if os.path.islink(self.folder) or os.path.isfile(self.folder):
            os.remove(self.folder)
        shutil.rmtree(self.folder, ignore_errors=True)

    def code(self) -> list[str]:
        return [path for path in self.paths if path.endswith(".py")]

    def arguments(self) -> list[str]:
        """No settings but the tests' own are read."""
        own = [it for it in self.paths if os.path.basename(it) == "pytest.ini"]
        return [
            *("-c", max(own, key=len, default=os.devnull)),
            *("--rootdir", self.folder, "--confcutdir", self.folder),
            *("--basetemp", os.path.join(WORKSHOP, "tmp")),
            *("-p", "no:cacheprovider", "-p", "no:faulthandler"),
            *("--capture=sys", "--tb=no", "--color=no", "-q", "--no-header"),
            self.paths[0],
        ]

    def frame(self, path: str, line: int, function: str) -> dict[str, object]:
        top = self.folder if path in self.paths else os.path.dirname(self.folder)
        return {
            "file": os.path.relpath(self.program.aliases.get(path, path), top),
            "line": line,
            "function": function,
            "code": self.line(path, line),
        }

    def line(self, path: str, line: int) -> str:
        lines = self.lines.get(self.program.aliases.get(path, path), [])
        return "".join(lines[line - 1 : line])

    def is_shown(self, path: str) -> bool:
        return path in self.lines or path in self.program.aliases

    def state(self) -> list[object]:
        """Enough of all that a test can write to tell whether any of it has changed."""
        tops = (os.path.dirname(self.folder), os.environ.get("TMPDIR", "/tmp"))
        return [facts for top in tops for facts in below(top)]


def below(folder: str) -> Iterator[object]:
    try:
        for entry in os.scandir(folder):
            if entry.path != WORKSHOP:
                yield entry.path, entry.stat(follow_symlinks=False).st_ctime_ns
                if entry.is_dir(follow_symlinks=False):
                    yield from below(entry.path)
    except OSError:
        yield None
