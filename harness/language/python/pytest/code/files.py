"""The files of one test, beside the program's."""

from __future__ import annotations

import base64
import os
import shutil
import sys
import tokenize
import traceback
from collections.abc import Iterator

from program import Program

WORKSHOP = os.path.abspath(".testfest")
# What a file of data takes the place of waits here.
ASIDE = os.path.join(WORKSHOP, "aside")
SCRATCH = os.path.join(WORKSHOP, "tmp")


class Files:
    """They lie in tests/. Data also lies where it would if the tests were run from there."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.top, self.folder = os.getcwd(), os.path.abspath("tests")
        self.paths: list[str] = []
        self.lines: dict[str, list[str]] = {}
        self.twins: list[str] = []
        self.remove()

    def write(self, contents: list[list[str]], is_confined: bool) -> None:
        """A team's files set nothing, and take the place of none of the program's."""
        if is_confined:
            contents = [it for it in contents if not it[0].endswith((".ini", ".so"))]
        for path, content in contents:
            self.paths.append(os.path.join(self.folder, path))
            os.makedirs(os.path.dirname(self.paths[-1]), exist_ok=True)
            with open(self.paths[-1], "wb") as file:
                file.write(base64.b64decode(content))
        self.twins = [path for path, _ in contents[1:] if self.program.has(path)]
        os.makedirs(ASIDE, exist_ok=True)
        data = [path for path, _ in contents if not path.endswith((".py", ".ini"))]
        names = {path.split("/")[0] for path in data} - {"tests"}
        if is_confined:
            names -= {it.split("/")[0] for it, _ in contents if it.endswith(".py")}
            names -= set(os.listdir())
        for name in names:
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

    def package_with(self, module: str) -> str:
        """How the name of a helper's module begins, from the package `tests` on. Else nothing."""
        for path in self.code():
            parts = os.path.relpath(path, self.top)[:-3].split("/")
            # Such a folder may only mirror one of the program's.
            is_mirror = module in parts[:-1] and self.program.lies_in(module)
            if module in parts[1:] and not is_mirror:
                return ".".join(parts[: parts.index(module, 1)]) + "."
        return ""

    def arguments(self, is_confined: bool) -> list[str]:
        """No settings but the tests' own are read."""
        own = [it for it in self.paths if os.path.basename(it) == "pytest.ini"]
        # Else a team's folders would come before the program's and the library's.
        apart = ("--import-mode=importlib", "--assert=plain") if is_confined else ()
        return [
            *apart,
            *("-c", max(own, key=len, default=os.devnull)),
            *("--rootdir", self.top, "--confcutdir", self.folder),
            *("--basetemp", SCRATCH),
            *("-p", "no:cacheprovider", "-p", "no:faulthandler"),
            *("--capture=sys", "--tb=no", "--color=no", "-q", "--no-header"),
            self.paths[0],
        ]

    def frame(self, path: str, line: int, function: str) -> dict[str, object]:
        top = self.folder if path in self.paths else self.top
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

    def stack(self) -> list[tuple[str, int, str]]:
        """The calls under way in the tests and the program, the innermost first."""
        calls = traceback.walk_stack(sys._getframe())
        places = ((it.f_code.co_filename, n, it.f_code.co_name) for it, n in calls)
        return [it for it in places if self.is_shown(it[0])]

    def state(self) -> list[object]:
        """Enough of all that a test can write to tell whether any of it has changed."""
        tops = (self.top, os.environ.get("TMPDIR", "/tmp"))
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
