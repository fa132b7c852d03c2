"""Keeps a team's tests to what the program does, and away from how it is written."""

from __future__ import annotations

import ast
import importlib
import re
import sys
from importlib.machinery import PathFinder

from files import Files
from program import Program

MODULES = """__future__ abc array bisect cmath collections contextlib copy dataclasses datetime
    decimal enum fractions functools heapq io itertools json math numbers numpy os pathlib pytest
    random re statistics string sys textwrap time typing unittest"""
# All that may be used of these. A statement that only extends sys.path is left out.
PARTS = {
    "os": "linesep",
    "sys": "float_info maxsize setrecursionlimit stderr stdin stdout",
    "io": "BytesIO StringIO",
    "pathlib": "",
}
NAMES = """breakpoint compile dir eval exec getattr globals help locals open pytestconfig
    pytester request testdir tmp_path tmp_path_factory tmpdir tmpdir_factory vars"""
ATTRIBUTES = """ag_code ag_frame builtins cr_code cr_frame f_back f_code f_globals f_locals
    Formatter fromfile genfromtxt get_type_hints getrepr gi_code gi_frame importorskip inspect io
    loadtxt os sys tb tb_frame traceback"""
SPECIAL = """add bool call contains enter eq exit ge getitem gt hash init iter le len lt main mul
    name ne next repr setitem str sub"""


def is_special(name: str) -> bool:
    is_dunder = name.startswith("__") and name.endswith("__")
    return is_dunder and name.strip("_") not in SPECIAL.split()


def may_import(name: str) -> bool:
    """The program's modules and the tests' own are not on the path yet."""
    top = name.split(".")[0]
    is_elsewhere = top in sys.builtin_module_names or PathFinder.find_spec(top)
    return top in MODULES.split() or not is_elsewhere


def extends_the_path(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and ast.unparse(statement).startswith(
        ("sys.path.append(", "sys.path.insert(")
    )


def pries(node: ast.AST, parent: ast.AST, program: Program) -> bool:
    if isinstance(node, ast.alias):
        module = (
            parent.module or "" if isinstance(parent, ast.ImportFrom) else node.name
        )
        top, name = module.split(".")[0], node.name if module != node.name else ""
        if top in PARTS:
            is_plain = not node.asname and name in ("", "Path", *PARTS[top].split())
            return not is_plain
        is_hidden = name.startswith("_") or name in (*ATTRIBUTES.split(), *PARTS)
        return is_hidden or not (may_import(module) or program.has(top + ".py"))
    if isinstance(node, ast.Name) and node.id in (*PARTS, "Path"):
        part = parent.attr if isinstance(parent, ast.Attribute) else None
        return part not in PARTS.get(node.id, "").split()
    if isinstance(node, ast.Name):
        return node.id in NAMES.split() or is_special(node.id)
    if isinstance(node, ast.Attribute):
        is_own = ast.unparse(node.value) in ("self", "cls")
        is_private = node.attr.startswith("_") and not node.attr.endswith("__")
        is_private = is_private and not is_own
        return is_private or is_special(node.attr) or node.attr in ATTRIBUTES.split()
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return any(map(is_special, re.findall(r"__[a-z]\w*__", node.value)))
    return False


def first_in(files: Files, program: Program) -> tuple[str, int] | None:
    """The first file and line that goes too far. Lines that only extend the path are blanked."""
    for path in files.paths:
        if path.endswith("pytest.ini"):
            open(path, "w").close()
    for path in files.code():
        with open(path, "rb") as file:
            code = file.read()
        try:
            tree = ast.parse(code)
        except (SyntaxError, ValueError):
            continue
        lines = code.splitlines(keepends=True)
        for statement in filter(extends_the_path, tree.body):
            for index in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[index] = b"\n"
        with open(path, "wb") as written:
            written.writelines(lines)
        prying = [
            getattr(node, "lineno", getattr(parent, "lineno", 1))
            for parent in ast.walk(ast.parse(b"".join(lines)))
            for node in ast.iter_child_nodes(parent)
            if pries(node, parent, program)
        ]
        if prying:
            return path, min(prying)
    return None


def guard(files: Files, program: Program) -> None:
    """What the check of the code has missed is refused as it happens."""
    sources, tests = set(program.files), set(files.paths)

    def audit(event: str, facts: tuple[object, ...]) -> None:
        if event in ("open", "object.__getattr__"):
            caller = sys._getframe(1).f_globals.get("__spec__")
            is_source = event == "open" and str(facts[0]).endswith((".py", ".pyc"))
            is_source = is_source and any(it.endswith(str(facts[0])) for it in sources)
            is_import = "importlib" in getattr(caller, "name", "")
            if getattr(caller, "origin", "") in tests or is_source and not is_import:
                raise PermissionError("a team's test cannot look at the program")

    sys.addaudithook(audit)
    # A module's path would tell where the program lies.
    bootstrap = vars(importlib)["_bootstrap"]
    bootstrap._module_repr = lambda module: f"<module {module.__name__!r}>"
