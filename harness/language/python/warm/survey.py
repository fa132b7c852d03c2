"""Reads a program's source, to tell whether a fork can stand in for a process of its own."""

from __future__ import annotations

import ast
import os

# Modules that only compute. Whatever is not here makes a program start cold.
WHOLE = """
    __future__ abc array base64 binascii bisect calendar cmath codecs collections collections.abc
    contextlib copy csv dataclasses datetime decimal enum fileinput fractions functools graphlib
    hashlib heapq io itertools json math numbers operator pprint random re statistics string struct
    textwrap types typing unicodedata xml xml.dom xml.dom.minidom xml.etree xml.etree.ElementTree
    xml.parsers xml.parsers.expat xml.sax xml.sax.handler xml.sax.saxutils argparse atexit
"""
IN_PART = {
    "sys": """argv exit stdin stdout stderr __stdin__ __stdout__ __stderr__ maxsize float_info
        intern setrecursionlimit getrecursionlimit set_int_max_str_digits version_info""",
    "os": "read write linesep sep",
    "time": "time perf_counter monotonic",
}
# By these a program could reach what its source does not name, or tell how deep it was called.
REFLECTION = """
    __import__ __builtins__ __subclasses__ __globals__ __loader__ __spec__ __self__ __traceback__
    RecursionError MemoryError breakpoint help sys _sys os _os modules f_back gi_frame
"""
# With these, or with a generator that is left waiting, it may still print as the interpreter ends.
LATE = "__del__ atexit open io codecs fileinput contextlib detach"


class Unfit(Exception):
    """The program must start cold."""


class Survey:
    """What is known of a script, and of the modules beside it that it may import."""

    def __init__(self, script: str, folder: str | None) -> None:
        self.folder = folder
        self.own: set[str] = set()
        self.early: list[str] = []
        self.ends_slowly = False
        self.read(script, is_sure=True)

    def read(self, path: str, is_sure: bool) -> None:
        """Only what `is_sure` to be imported may be imported ahead."""
        with open(path, "rb") as file:
            tree = ast.parse(file.read())
        self.check_names(tree)
        at_the_top = {id(statement) for statement in tree.body}
        for node in ast.walk(tree):
            is_early = is_sure and id(node) in at_the_top
            if isinstance(node, ast.Import):
                for alias in node.names:
                    if alias.asname and alias.name in IN_PART:
                        raise Unfit(f"{alias.name} has another name")
                    self.admit(alias.name, is_early)
            elif isinstance(node, ast.ImportFrom):
                if node.level or not node.module:
                    raise Unfit("an import is relative")
                self.admit(node.module, is_early)
                for alias in node.names:
                    check_member(node.module, alias.name)
                    if f"{node.module}.{alias.name}" in WHOLE.split():
                        self.admit(f"{node.module}.{alias.name}", is_early)

    def admit(self, module: str, is_early: bool) -> None:
        path = os.path.join(self.folder, module) + ".py" if self.folder else ""
        if os.path.isfile(path):
            if module not in self.own:
                self.own.add(module)
                self.read(path, is_early)
        elif module not in WHOLE.split() and module not in IN_PART:
            raise Unfit(f"it imports {module}")
        else:
            self.ends_slowly |= module in LATE.split()
            self.early += [module] * is_early

    def check_names(self, tree: ast.Module) -> None:
        reflection, late = set(REFLECTION.split()), set(LATE.split())
        owners: set[int] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                check_member(node.value.id, node.attr)
                if node.value.id in IN_PART:
                    owners.add(id(node.value))
            name = getattr(
                node, "attr", getattr(node, "id", getattr(node, "name", None))
            )
            if (
                name in reflection
                and id(node) not in owners
                and not isinstance(node, ast.alias)
            ):
                raise Unfit(f"it uses {name}")
            self.ends_slowly |= name in late
            if isinstance(node, (ast.Try, ast.With)):
                yields = (ast.Yield, ast.YieldFrom, ast.Await)
                self.ends_slowly |= any(
                    isinstance(part, yields) for part in ast.walk(node)
                )


def check_member(module: str, name: str) -> None:
    if module in IN_PART and name not in IN_PART[module].split():
        raise Unfit(f"it uses {module}.{name}")
