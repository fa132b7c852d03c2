"""How the tests come by the program's modules."""

from __future__ import annotations

import builtins
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from files import Files

NO_MODULES = ("__init__", "__main__", "conftest", "setup")


def stem(path: str) -> str:
    return os.path.basename(path)[:-3]


def is_for_tests(path: str) -> bool:
    name = stem(path).lower()
    return name.startswith("test_") or name.endswith(("_test", "_tests"))


class Missing:
    """Stands for a name that the program lacks, so that only the tests which use it fail."""

    used: str = ""

    def __init__(self, why: str) -> None:
        self.why = why

    def use(self, *_: object, **__: object) -> NoReturn:
        Missing.used = self.why
        raise ImportError(self.why)

    def __getattr__(self, name: str) -> NoReturn:
        # pytest asks every global of a module what it is.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        self.use()

    __call__ = __iter__ = __getitem__ = __contains__ = __format__ = use


class Program:
    """Its files. As a finder, it is the last resort for a module that a test imports."""

    def __init__(self, paths: list[str]) -> None:
        paths = sorted(paths, key=lambda it: it.count("/"))
        self.files = [os.path.abspath(it) for it in paths]
        self.modules = [
            it
            for it in self.files
            if stem(it) not in NO_MODULES and not is_for_tests(it)
        ]
        # For each path that a module is loaded as, the file that it is.
        self.aliases: dict[str, str] = {}
        self.tests: list[str] = []

    def has(self, path: str) -> bool:
        return path.endswith(".py") and stem(path) in map(stem, self.modules)

    def lies_in(self, folder: str) -> bool:
        return any(it.startswith(os.path.abspath(folder) + "/") for it in self.files)

    def offer(self, files: Files) -> None:
        """The tests' own folders come first, and the framework is loaded by now."""
        self.tests = files.code()
        folders = [os.path.dirname(it) for it in self.tests]
        sys.path[:0] = dict.fromkeys([*folders, files.folder, os.getcwd()])
        sys.meta_path.append(self)
        plain = builtins.__import__

        def tolerant(name: str, *rest: Any, **named: Any) -> Any:
            module, caller = plain(name, *rest, **named), sys._getframe(1)
            path = caller.f_code.co_filename
            if path not in self.tests or not self.owns(module) or len(rest) < 3:
                return module
            lacking = [it for it in rest[2] or () if not hasattr(module, it)]
            # An import within a block may be one whose failure the tests await.
            is_plain = files.line(path, caller.f_lineno).startswith("from ")
            if not is_plain or lacking in ([], ["*"]):
                return module
            copy = type(module)(module.__name__)
            vars(copy).update(vars(module))
            vars(copy).update({it: Missing(f"{name} has no {it}") for it in lacking})
            return copy

        builtins.__import__ = tolerant

    def owns(self, module: object) -> bool:
        file = getattr(module, "__file__", None)
        return file in self.files or file in self.aliases

    def find_spec(self, name: str, path: object, _: object = None) -> ModuleSpec | None:
        """A file of that name in any folder, or else the only one there is."""
        found = [it for it in self.modules if stem(it).lower() == name.lower()]
        if path is not None or not found and not self.is_awaited():
            return None
        if found:
            sys.path.append(os.path.dirname(found[0]))
            return spec_from_file_location(name, found[0])
        alias = os.path.abspath(name + ".py")
        self.aliases[alias] = self.modules[0]
        return spec_from_file_location(name, alias, loader=Alias(name, alias, self))

    def is_awaited(self) -> bool:
        """Whether a test itself imports it, and the program's only file is not yet in use."""
        frame: FrameType | None = sys._getframe(2)
        while frame and (
            "importlib" in frame.f_code.co_filename or frame.f_globals is globals()
        ):
            frame = frame.f_back
        is_free = len(self.modules) == 1 and not self.aliases
        is_free = is_free and stem(self.modules[0]) not in sys.modules
        return is_free and frame is not None and frame.f_code.co_filename in self.tests


class Alias(SourceFileLoader):
    """Loads a file under the name that the tests expect, so that its own tells nothing."""

    def __init__(self, name: str, path: str, program: Program) -> None:
        super().__init__(name, path)
        self.file = program.aliases[path]

    def get_data(self, path: str) -> bytes:
        return super().get_data(self.file if path == self.path else path)
