"""Rewrite a function's tree into what every language can say, and take out what changes nothing."""

import ast
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any


class NotPlainError(Exception):
    """Python that has no translation."""

    def __str__(self) -> str:
        return f"cannot translate this to another language: {ast.unparse(self.args[0])}"


def simplify(function: ast.FunctionDef, rest: Sequence[str], value_of: Callable[[ast.expr], Any]) -> None:
    """`rest` takes the place of its `*levels`. `value_of` gives a constant's value, or raises NotPlainError."""
    many = function.args.vararg.arg if function.args.vararg else ""
    _Simplifier(many, [ast.Name(name, ast.Load()) for name in rest], value_of).generic_visit(function)
    while _drop_unread(function):
        pass


def pick(wanted: int, *options: float) -> float:
    for number, option in enumerate(options):
        if wanted == number:
            return option
    return 0.0


def names_in(tree: ast.AST, use: type[ast.expr_context] = ast.expr_context) -> list[str]:
    return [each.id for each in ast.walk(tree) if isinstance(each, ast.Name) and isinstance(each.ctx, use)]


def _drop_unread(tree: ast.AST) -> bool:
    """Whether there was a variable that nothing reads, of which every compiler would warn."""
    unread = set(names_in(tree, ast.Store)) - set(names_in(tree, ast.Load))
    dropped = False
    for node in ast.walk(tree):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list):
                kept = [each for each in block if assigned_by(each) not in unread]
                dropped |= len(kept) < len(block)
                block[:] = kept
    return dropped


def assigned_by(statement: ast.AST) -> str | None:
    match statement:
        case ast.Assign([ast.Name(name)]):
            return name
    return None


@dataclass
class _Simplifier(ast.NodeTransformer):
    many: str  # the name of the starred parameter
    rest: list[ast.expr]  # what it stands for
    value_of: Callable[[ast.expr], Any]
    replacements: dict[str, ast.expr] = field(default_factory=dict)  # in one round of an unrolled loop

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        """A test of a constant is settled here."""
        self.generic_visit(node)
        with suppress(NotPlainError):
            return node.body if self.value_of(node.test) else node.orelse
        return node

    visit_IfExp = visit_If

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.replacements.get(node.id, node)

    def visit_Assign(self, node: ast.Assign) -> list[ast.Assign]:
        self.generic_visit(node)
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                if not set(names_in(node, ast.Store)) & set(names_in(node.value)):
                    return [ast.Assign([a], b) for a, b in zip(targets, values, strict=True)]
            case ast.Assign([ast.Name(name)], ast.Name(same)) if name == same:
                return []
            case ast.Assign(targets, ast.Constant()):
                return [ast.Assign([each], node.value) for each in targets]
        return [node]

    def visit_For(self, node: ast.For) -> Any:
        match node:
            case ast.For(
                ast.Tuple([ast.Name(i), ast.Name(item)]),
                ast.Call(ast.Name("enumerate"), [ast.Name(self.many)]),
            ):
                rounds = []
                for number, each in enumerate(self.rest):
                    once = ast.Module(deepcopy(node.body), [])
                    replace(self, replacements={i: ast.Constant(number), item: each}).generic_visit(once)
                    rounds += once.body
                return rounds
        return self.generic_visit(node)

    def visit_Starred(self, node: ast.Starred) -> list[ast.expr]:
        if ast.unparse(node.value) != self.many:
            raise NotPlainError(node)
        return self.rest

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        if isinstance(node.value, ast.Name) and node.value.id == self.many:
            return ast.Call(ast.Constant(pick), [node.slice, *self.rest], [])  # type: ignore[arg-type]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        tests: list[ast.expr] = [
            ast.Compare(sides[i], [sign], [sides[i + 1]]) for i, sign in enumerate(node.ops)
        ]
        return tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests)

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        self.generic_visit(node)
        match node:
            case ast.BinOp(base, ast.Pow(), exponent):
                return ast.Call(ast.Constant(math.pow), [base, exponent], [])  # type: ignore[arg-type]
            case (
                ast.BinOp(ast.Constant(0), ast.Add(), rest)
                | ast.BinOp(rest, ast.Add() | ast.Sub(), ast.Constant(0))
                | ast.BinOp(ast.Constant(1), ast.Mult(), rest)
                | ast.BinOp(rest, ast.Mult() | ast.Div(), ast.Constant(1.0))
                | ast.BinOp(_, ast.Mult(), ast.Constant(0) as rest)
            ):
                return rest
        return node
