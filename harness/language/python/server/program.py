"""A submission's files: compiled once, and loaded in each case whatever their top level does."""

from __future__ import annotations

import ast
import io
import os
import sys
import tokenize
import warnings
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn


class UnfitError(BaseException):
    """Why a step cannot be taken."""


class Prompted(BaseException):
    """Ends a statement at the top level that asks for input."""


class Keyboard(io.TextIOBase):
    """Standard input, while a file is loaded."""

    def readline(self, _size: int | None = -1) -> NoReturn:
        # A loop that catches everything is left at its next line.
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code is not Source.exec_module.__code__:
            frame.f_trace, frame = interrupt, frame.f_back
        sys.settrace(lambda *_: None)
        raise Prompted

    read = readline


def interrupt(_frame: FrameType, event: str, _argument: object) -> Any:
    if event == "line":
        raise Prompted
    return interrupt


def bound_by(statement: ast.AST) -> Iterator[tuple[str, bool]]:
    """The global names that a statement may bind, each with whether it is a function or class."""
    if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        yield statement.name, True
    elif isinstance(statement, ast.Name) and isinstance(statement.ctx, ast.Store):
        yield statement.id, False
    elif not isinstance(statement, ast.expr) or isinstance(statement, ast.Tuple):
        for part in ast.iter_child_nodes(statement):
            yield from bound_by(part)


class Source:
    """One file, and the loader of its module."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.name = os.path.basename(path)[:-3]
        self.file = os.path.abspath(path)
        self.folder = os.path.dirname(self.file)
        self.package = os.path.dirname(path).replace("/", ".")
        self.is_shadowed = self.name in sys.modules or self.name in STANDARD
        self.statements: list[CodeType] = []
        self.names: dict[str, bool] = {}
        self.flaw = ""
        self.mishaps: list[BaseException] = []
        self.module: ModuleType | None = None
        with open(path, "rb") as file:
            text = decoded(file.read())
        self.lines = text.split("\n")
        try:
            self.compile(ast.parse(text, path))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line, why = getattr(error, "lineno", 0) or 1, getattr(error, "msg", error)
            self.flaw = (
                f"{path} does not compile\n{path}:{line}: {why}\n  {self.line(line)}"
            )

    def compile(self, tree: ast.Module) -> None:
        flags = 0
        for statement in tree.body:
            alone = ast.Module([statement], [])
            self.statements.append(
                compile(alone, self.path, "exec", flags, dont_inherit=True)
            )
            flags |= self.statements[-1].co_flags & annotations.compiler_flag
            self.names.update(bound_by(statement))

    def line(self, number: int) -> str:
        return "".join(self.lines[number - 1 : number]).strip()

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """A demo that fails, exits or prompts costs only its own statement."""
        if self.flaw:
            raise UnfitError(self.flaw)
        self.module = module
        module.__file__ = self.file
        sys.path.insert(0, self.folder)
        stdin, sys.stdin = sys.stdin, KEYBOARD
        for statement in self.statements:
            try:
                exec(statement, vars(module))  # noqa: S102
            except UnfitError:
                raise
            except (Prompted, SystemExit):
                sys.settrace(None)
            except BaseException as error:  # noqa: BLE001
                self.mishaps.append(error)
        sys.stdin = stdin

    def load(self) -> ModuleType:
        if self.module is None:
            module = ModuleType(self.name + "_" * self.is_shadowed)
            module.__package__ = self.package
            sys.modules[module.__name__] = module
            self.exec_module(module)
            return module
        return self.module


KEYBOARD = Keyboard()
STANDARD = getattr(sys, "stdlib_module_names", ())


def decoded(code: bytes) -> str:
    """As Python reads it, or else as Windows saved it."""
    try:
        is_wide = code.startswith((b"\xff\xfe", b"\xfe\xff"))
        encoding = (
            "utf-16"
            if is_wide
            else tokenize.detect_encoding(io.BytesIO(code).readline)[0]
        )
        text = code.decode(encoding)
    except (SyntaxError, ValueError):
        text = code.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Program:
    """All the files that the arguments name, and the finder of their modules."""

    def __init__(self) -> None:
        # A file of the submission's may have the name of a module that only we have imported.
        own = {path.rpartition("/")[2][:-3] for path in sys.argv[1:]}
        if own.intersection(STANDARD):
            __import__("inspect")
        loaded = list(sys.modules)
        for name in own.intersection(loaded[loaded.index("site") + 1 :]):
            del sys.modules[name]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.sources = {path: Source(path) for path in sys.argv[1:]}
        self.homes = {
            name: self.homes_of(name)
            for it in self.sources.values()
            for name in it.names
        }
        del sys.argv[1:]
        sys.path[0] = os.getcwd()
        sys.meta_path.insert(len(sys.meta_path) - 1, self)

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path)
        if spec and spec.origin and os.path.relpath(spec.origin) in self.sources:
            spec.loader = self.sources[os.path.relpath(spec.origin)]
        return spec

    def homes_of(self, name: str) -> list[Source]:
        homes = [it for it in self.sources.values() if name in it.names]
        return [it for it in homes if it.names[name]] or homes

    def find(self, name: str) -> list[Any]:
        """What has this name, if anything. Only the file that defines it is loaded."""
        sources, homes = self.sources.values(), self.homes.get(name, [])
        if len(homes) > 1:
            files = " and ".join(it.path for it in homes)
            raise UnfitError(f"{name} is defined in {files}: keep one")
        for source in homes or sources:
            if name in vars(source.load()):
                return [vars(source.load())[name]]
        return [it.load() for it in sources if it.name == name][:1]

    def members(self) -> dict[str, Any]:
        """The functions and classes of all that is loaded."""
        homes = [
            (it.names, vars(it.module)) for it in self.sources.values() if it.module
        ]
        return {
            name: own[name] for names, own in homes for name in names if name in own
        }
