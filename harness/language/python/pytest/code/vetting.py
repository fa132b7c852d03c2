"""Has a test's code ask leave for each name and attribute that it uses."""

from __future__ import annotations

import ast
from typing import Any


def asking(hook: str, node: ast.expr, *facts: Any) -> ast.expr:
    """No code can spell the hook's name, and so none can rebind it."""
    arguments = [node, *map(ast.Constant, facts)]
    call = ast.Call(ast.Name(f"@{hook}", ast.Load()), arguments, [])
    for part in (call, call.func, *arguments):
        ast.copy_location(part, node)
    return call


class Vetting(ast.NodeTransformer):
    """It adds to `stored` the attributes that the code assigns."""

    def __init__(self, stored: set[str]) -> None:
        self.stored = stored

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return asking("got", node) if isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        # These are pytest's own, in the assertions that it has rewritten.
        if getattr(node.value, "id", "") in ("@py_builtins", "@pytest_ar"):
            return node
        is_stored = not isinstance(node.ctx, ast.Load)
        node.value = asking("see", self.visit(node.value), node.attr, is_stored)
        if is_stored:
            self.stored.add(node.attr)
        return node if is_stored else asking("got", node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if node.keywords:
            node.func = asking("call", node.func)
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | None:
        """A vetted annotation cannot be kept as text. A function's are dropped, and others evaluated."""
        if node.module == "__future__":
            node.names = [it for it in node.names if it.name != "annotations"]
        return node if node.names else None

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_match_case(self, node: Any) -> Any:
        """A pattern can hold no call, so it may take no attribute."""
        parts = ast.walk(node.pattern)
        if any(getattr(it, "kwd_attrs", None) or hasattr(it, "attr") for it in parts):
            nothing = ast.copy_location(ast.Constant(None), node.pattern)
            node.guard = asking("see", nothing, "__match__")
            # As a wildcard with a guard, it may stand anywhere.
            node.pattern = ast.copy_location(vars(ast)["MatchAs"](), nothing)
            return node
        node.guard = node.guard and self.visit(node.guard)
        node.body = [self.visit(it) for it in node.body]
        return node
