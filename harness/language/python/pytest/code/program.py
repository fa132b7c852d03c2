"""How the tests come by the program's modules."""

from __future__ import annotations

import ast
import builtins
import importlib
import os
import symtable
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from types import FrameType, FunctionType
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from files import Files

NO_MODULES = ("__init__", "__main__", "conftest", "setup")
IMPORTERS = ("<frozen importlib", *importlib.__path__, os.path.dirname(__file__))


def stem(path: str) -> str:
    return os.path.basename(path)[:-3]


def is_for_tests(path: str) -> bool:
    name = stem(path).lower()
    return name.startswith("test_") or name.endswith(("_test", "_tests"))


def is_for_the_framework(name: str, value: object, asker: FrameType) -> bool:
    """Whether importing it with a star would steer the framework, or replace a part of it."""
    own = asker.f_globals.get(name)
    known = getattr(own, "__module__", None) or getattr(own, "__name__", "")
    if str(known).startswith(("pytest", "_pytest", "unittest")):
        return True
    is_fixture = (
        "Fixture" in type(value).__name__ and "pytest" in type(value).__module__
    )
    is_fixture |= type(value) is FunctionType and "_pytestfixturefunction" in vars(
        value
    )
    return (
        is_fixture or name.startswith("pytest") and value is not sys.modules["pytest"]
    )


def defined_in(lines: list[str]) -> set[str]:
    try:
        symbols = symtable.symtable("".join(lines), "", "exec").get_symbols()
    except (SyntaxError, ValueError):
        return set()
    return {it.get_name() for it in symbols if it.is_assigned()}


def taken_from(module: str, path: str) -> set[str]:
    """The names that a file takes from a module. After a star, that may be any."""
    with open(path, "rb") as file:
        nodes = list(ast.walk(ast.parse(file.read())))
    imports = [it for it in nodes if isinstance(it, ast.alias) and it.name == module]
    handles = {it.asname or module for it in imports}
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == module:
            names.update(it.name for it in node.names)
        elif (
            isinstance(node, ast.Attribute) and getattr(node.value, "id", 0) in handles
        ):
            names.add(node.attr)
    if "*" in names:
        uses = [it for it in nodes if isinstance(it, ast.Name)]
        bound = {it.id for it in uses if isinstance(it.ctx, ast.Store)}
        names |= {it.id for it in uses} - bound
    return names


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

    def offer(self, files: Files, is_confined: bool) -> None:
        """The staff's own folders come first, and the framework is loaded by now."""
        self.tests, self.line, self.lines = files.code(), files.line, files.lines
        folders = [*map(os.path.dirname, self.tests), files.folder]
        sys.path[:0] = dict.fromkeys([*([] if is_confined else folders), files.top])
        sys.meta_path.append(self)
        plain = builtins.__import__

        def tolerant(name: str, *rest: Any, **named: Any) -> Any:
            module, caller = plain(name, *rest, **named), sys._getframe(1)
            is_for_names = len(rest) > 2 and rest[2]
            return self.offered(module, rest[2], caller) if is_for_names else module

        builtins.__import__ = tolerant

    def offered(self, module: Any, names: tuple[str, ...], asker: FrameType) -> Any:
        """What a test gets these names from."""
        path = asker.f_code.co_filename
        if path not in self.tests or not self.owns(module):
            return module
        copy = type(module)(module.__name__)
        vars(copy).update(vars(module))
        if "*" in names:
            public = [it for it in vars(module) if not it.startswith("_")]
            copy.__all__ = [
                it
                for it in getattr(module, "__all__", public)
                if not is_for_the_framework(it, vars(module).get(it), asker)
            ]
        # An import within a block may be one whose failure the tests await.
        elif self.line(path, asker.f_lineno).startswith("from "):
            for name in names:
                lack = Missing(f"{module.__name__} has no {name}")
                vars(copy)[name] = getattr(module, name, lack)
        return copy

    def owns(self, module: object) -> bool:
        file = getattr(module, "__file__", None)
        return file in self.files or file in self.aliases

    def find_spec(self, name: str, path: object, _: object = None) -> ModuleSpec | None:
        """A file of that name in any folder, or else the one that the test must mean."""
        found = [it for it in self.modules if stem(it).lower() == name.lower()]
        if path is not None:
            return None
        if found:
            sys.path.append(os.path.dirname(found[0]))
            return spec_from_file_location(name, found[0])
        if not (meant := self.meant_by(name)):
            return None
        sys.path.append(os.path.dirname(meant))
        alias = os.path.abspath(name + ".py")
        self.aliases[alias] = meant
        return spec_from_file_location(name, alias, loader=Alias(name, alias, self))

    def meant_by(self, name: str) -> str | None:
        """For a test's own import: the only file, or the only one to define what the test takes."""
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code.co_filename.startswith(IMPORTERS):
            frame = frame.f_back
        if frame is None or frame.f_code.co_filename not in self.tests:
            return None
        loaded = [getattr(it, "__file__", None) for it in list(sys.modules.values())]
        free = [
            it for it in self.modules if it not in (*loaded, *self.aliases.values())
        ]
        if len(self.modules) > 1:
            wanted = taken_from(name, frame.f_code.co_filename)
            has = {it: defined_in(self.lines[it]) & wanted for it in free}
            most = set().union(*has.values())
            free = [it for it in free if most and has[it] == most]
        return free[0] if len(free) == 1 else None


class Alias(SourceFileLoader):
    """Loads a file under the name that the tests expect, so that its own tells nothing."""

    def __init__(self, name: str, path: str, program: Program) -> None:
        super().__init__(name, path)
        self.file = program.aliases[path]

    def get_data(self, path: str) -> bytes:
        return super().get_data(self.file if path == self.path else path)
