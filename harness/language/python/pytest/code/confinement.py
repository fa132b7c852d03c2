"""Keeps a team's tests to the program's interface and the fair parts of the library.

Their code is compiled so that each name and attribute is vetted as it is used. So it makes no
difference how a name is come by, and a test pays only for the lines that it runs.
"""

from __future__ import annotations

import ast
import builtins
import importlib
import os
import re
import string
import sys
import types
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, NoReturn

import fair
import pytest  # type: ignore[import-not-found]
from _pytest.assertion.rewrite import rewrite_asserts  # type: ignore[import-not-found]
from files import SCRATCH
from outcome import Outcome, failure
from vetting import Vetting

INSIDES = (types.CodeType, types.FrameType, types.TracebackType)


class Refused:
    """What an import binds in place of something that may not be used."""

    def __init__(self, kind: str, name: str) -> None:
        self.why = kind, name


class Confinement(dict[str, Any]):
    """As a mapping, it is the tests' builtins. With no `interface`, any name of the program's will do."""

    def __init__(self, outcome: Outcome, interface: list[str]) -> None:
        self.outcome, self.files, self.program = outcome, outcome.files, outcome.program
        self.interface = set(interface)
        lines = (line for it in self.program.files for line in self.files.lines[it])
        self.programs_words = set(re.findall(r"\w+", "".join(lines)))
        self.stored: set[str] = set()
        self.has_star = False
        self.idle = [getattr(__import__(module), name) for module, name in fair.IDLE]
        self.update(__build_class__=builtins.__build_class__, __import__=self.fetch)
        self.update({"@got": self.got, "@see": self.see, "@call": self.call})

    def begin(self) -> None:
        plain, execute = SourceFileLoader.get_code, SourceFileLoader.exec_module

        def get_code(loader: Any, name: str) -> types.CodeType | None:
            is_a_test = loader.path in self.files.paths
            return self.compiled(loader.path) if is_a_test else plain(loader, name)

        def exec_module(loader: Any, module: types.ModuleType) -> None:
            if loader.path in self.files.paths:
                vars(module)["__builtins__"] = self
            execute(loader, module)

        for method in (get_code, exec_module):
            setattr(SourceFileLoader, method.__name__, method)
        sys.modules["tests"] = types.ModuleType("tests")
        sys.modules["tests"].__path__ = [self.files.folder]
        sys.addaudithook(self.audit)
        # A module's path would tell where the program lies.
        bootstrap = vars(importlib)["_bootstrap"]
        bootstrap._module_repr = lambda module: f"<module {module.__name__!r}>"

    def compiled(self, path: str) -> types.CodeType:
        with open(path, "rb") as file:
            code = file.read()
        tree = ast.parse(code, path)
        rewrite_asserts(tree, code, path)
        vetted = Vetting(self.stored).visit(tree)
        return compile(vetted, path, "exec", dont_inherit=True)

    def audit(self, event: str, facts: tuple[Any, ...]) -> None:
        """Only an import can read the program, and pytest evaluates no test's string."""
        if event in ("open", "compile"):
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if event == "compile" and caller == "_pytest.skipping":
                self.refuse("prying", "")
            is_file = event == "open" and not isinstance(facts[0], int)
            is_source = is_file and os.path.abspath(facts[0]) in self.program.files
            if is_source and "importlib" not in caller and self.is_the_tests_doing():
                raise PermissionError("a team's test cannot look at the program")

    def is_the_tests_doing(self) -> bool:
        places = self.files.stack()
        return bool(places) and places[0][0] in self.files.paths

    def refuse(self, kind: str, name: str) -> NoReturn:
        """The test is lost, even if it catches this."""
        frames = [self.files.frame(*it) for it in self.files.stack()]
        self.outcome.failure = failure("", kind, name, frames)
        raise PermissionError(f"a team's test cannot use {name}")

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name) and fair.in_module("builtins", name):
            return getattr(builtins, name)
        if hasattr(builtins, name):
            self.refuse("prying", name)
        # After a star, to say that a name is not defined would tell what the program has.
        if self.interface and not self.has_star:
            self.refuse("undefined", name)
        if self.is_foreign(name):
            self.refuse("foreign", name)
        raise KeyError(name)

    def is_foreign(self, name: str) -> bool:
        return bool(self.interface) and name not in self.interface

    def fetch(
        self, name: str, scope: Any = None, _: Any = None, names: Any = (), up: int = 0
    ) -> Any:
        """An import. Helpers lie in the package `tests`, where they hide nothing from the program."""
        top, asker = name.partition(".")[0], sys._getframe(1)
        package = "" if up else self.files.package_with(top)
        module = builtins.__import__(package + name, scope, None, names, up)
        if package and not names:
            module = sys.modules[package + top]
        # A team may call the program's file what it likes, but not ask whether there is one.
        line = self.files.line(asker.f_code.co_filename, asker.f_lineno)
        is_alias = getattr(module, "__file__", None) in self.program.aliases
        is_renamed = is_alias or len(self.program.modules) == 1
        is_renamed &= line.startswith(("from ", "import "))
        if self.origin(module) == "program" and self.is_foreign(top) and not is_renamed:
            self.refuse("foreign", top)
        if not names:
            return module
        module = self.program.offered(module, names, asker)
        copy = types.ModuleType(module.__name__)
        if "*" in names:
            self.has_star = True
            public = (it for it in vars(module) if not it.startswith("_"))
            names = set(getattr(module, "__all__", public)) - set(scope)
            names = [it for it in names if not self.objection(module, it)]
        for it in names:
            if kind := self.objection(module, it):
                vars(copy)[it] = Refused(kind, it)
            elif hasattr(module, it):
                vars(copy)[it] = getattr(self.see(module, it), it)
        return copy

    def got(self, value: Any) -> Any:
        """Any value that a test names. What takes an attribute's name as a string is vetted too."""
        if type(value) is Refused:
            self.refuse(*value.why)
        if any(value is it for it in self.idle):
            return lambda *_, **__: None
        function = value.__func__ if type(value) is types.MethodType else value
        if type(function) not in (types.FunctionType, types.BuiltinFunctionType):
            return value
        if function in (getattr, hasattr):
            return self.by_name(value, is_stored=False)
        patch = getattr(sys.modules.get("unittest.mock"), "patch", None)
        if function in (setattr, delattr, pytest.MonkeyPatch.setattr, patch):
            vetted = self.by_name(value, is_stored=True)
            if function is patch:
                vars(vetted)["object"] = self.by_name(value.object, is_stored=True)
            return vetted
        return value

    def by_name(self, function: Any, is_stored: bool) -> Callable[..., Any]:
        def vetted(thing: Any, /, *rest: Any, **named: Any) -> Any:
            if isinstance(thing, str) and is_stored:
                top, *names = thing.split(".")
                holder = self.fetch(top)
                for name in names[:-1]:
                    holder = getattr(self.see(holder, name), name)
                self.see(holder, names[-1], is_stored)
            else:
                thing = self.see(thing, rest[0], is_stored)
            return self.got(function(thing, *rest, **named))

        return vetted

    def call(self, function: Any) -> Any:
        """What a test calls with keywords, which are names too."""

        def vetted(*rest: Any, **named: Any) -> Any:
            if self.origin(function) == "program":
                for name in filter(self.is_foreign, named):
                    self.refuse("foreign", name)
            return function(*rest, **named)

        return vetted

    def see(self, thing: Any, name: str, is_stored: bool = False) -> Any:
        """What a test takes an attribute of."""
        if kind := self.objection(thing, name, is_stored):
            self.refuse(kind, name)
        # The program is found wherever it lies.
        is_path = thing is sys and name == "path"
        return types.SimpleNamespace(path=[]) if is_path else thing

    def objection(self, thing: Any, name: str, is_stored: bool = False) -> str:
        if type(thing) is super:
            thing = thing.__self__  # type: ignore[attr-defined]
        if fair.is_special(name):
            return "" if fair.is_harmless(name) and not is_stored else "prying"
        origin = self.origin(thing)
        classes = (thing if isinstance(thing, type) else type(thing)).__mro__
        others = [it for it in classes if self.origin(it) != "program"]
        if origin == "program" or len(others) < len(classes):
            is_inherited = any(name in vars(it) for it in others)
            is_own = origin == "tests" and name in self.stored - self.programs_words
            is_fair = is_inherited or is_own or not self.is_foreign(name)
            return "" if is_fair else "foreign"
        if origin == "tests":
            # What a test's own class inherits is still the library's.
            owners = (self.origin(it) for it in classes if name in vars(it))
            origin = next(owners, origin)
            if origin == "tests" or is_stored:
                return ""
        # A mock that is modelled on something has its names.
        model = getattr(thing, "__dict__", {}) if origin == "unittest.mock" else {}
        if model.get("_mock_wraps") is not None or model.get("_mock_methods"):
            is_fair = hasattr(type(thing), name) or not self.is_foreign(name)
            return "" if is_fair else "foreign"
        return "" if is_plain(thing, origin, name, is_stored) else "prying"

    def origin(self, thing: Any) -> str:
        """Whose it is: `program`, `tests`, or the name of a library's module."""
        if type(thing) is not types.ModuleType:
            has_own = isinstance(thing, (type, types.FunctionType, types.MethodType))
            name = str(getattr(thing if has_own else type(thing), "__module__", ""))
            if (thing := sys.modules.get(name)) is None:
                return name
        place = getattr(thing, "__file__", None)
        place = place or next(iter(getattr(thing, "__path__", ())), "")
        if (place + "/").startswith(self.files.folder + "/"):
            return "tests"
        return "program" if place.startswith(self.files.top + "/") else thing.__name__


def is_plain(thing: Any, module: str, name: str, is_stored: bool) -> bool:
    """Whether this attribute of a library's thing may be used."""
    if is_stored and isinstance(thing, (type, types.ModuleType)):
        return f"{module}.{name}".startswith(fair.REPLACEABLE)
    if isinstance(thing, types.ModuleType):
        return fair.in_module(module, name)
    if isinstance(thing, Path) and name in fair.ON_SCRATCH.split() and not is_stored:
        return os.path.realpath(thing).startswith(os.path.realpath(SCRATCH) + "/")
    if name in ("format", "format_map") and (thing is str or isinstance(thing, str)):
        return isinstance(thing, str) and not has_attributes(thing)
    return not isinstance(thing, INSIDES) and (
        fair.on_object_of(module, name) or thing is pytest.mark
    )


def has_attributes(template: str) -> bool:
    fields = string.Formatter().parse(template)
    return any(
        "." in (it or "") or has_attributes(spec or "") for _, it, spec, _ in fields
    )
