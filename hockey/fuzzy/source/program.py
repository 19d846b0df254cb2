"""Gather Python functions, with every function and constant that they use, into a program for another language.

The Python has to be plain: annotated functions of floats, ints and bools, which read tables but make none. A loop
over `enumerate(levels)`, where `*levels` are the last parameters, is unrolled, so that no call needs an array.
"""

import ast
import builtins
import inspect
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hockey.fuzzy.source.names import Names, snake

MATH = {getattr(math, name): name for name in ("sqrt", "floor", "exp", "log", "atan2", "pow")}
ZERO: dict[str, float] = {"float": 0.0, "int": 0, "bool": False}


class NotPlainError(Exception):
    """Python that has no translation."""

    def __str__(self) -> str:
        return f"cannot translate this to another language: {ast.unparse(self.args[0])}"


class Value(NamedTuple):
    """A constant, or a field with what it holds at first."""

    data: Any  # a number, or a list of them
    about: str = ""
    width: int = 0  # of a table whose rows lie end to end

    @property
    def type(self) -> str:
        if isinstance(self.data, list):
            return "list[int]" if all(type(each) is int for each in self.data) else "list[float]"
        return type(self.data).__name__


class Reference(ast.expr):
    """In a function's tree, a name from outside the function."""

    def __init__(self, kind: str, name: str) -> None:
        super().__init__()
        self.kind, self.name = kind, name  # "constant", "field", "function" or "math"


@dataclass
class Function:
    name: str
    about: str
    parameters: dict[str, str]  # the type of each
    returns: str  # "None" for nothing
    body: list[ast.stmt]  # a string on its own is a comment
    public: bool
    method: bool  # whether it can use the fields


@dataclass
class Program:
    constants: dict[str, Value] = field(default_factory=dict)
    fields: dict[str, Value] = field(default_factory=dict)  # what `self` holds in an unbound method
    functions: dict[str, Function] = field(default_factory=dict)  # each after those that it calls
    owners: dict[int, str] = field(
        default_factory=dict
    )  # by an object's id: what its constants' names begin with
    _names: Names = field(default_factory=Names)
    _known: dict[object, str] = field(default_factory=dict)

    def add(self, function: Callable[..., Any], arguments: int = 0, public: bool = False) -> str:
        """Returns its name here. Of a bound method, the object's attributes become constants."""
        owner = getattr(function, "__self__", None)
        takes_any_number = function.__code__.co_flags & inspect.CO_VARARGS
        key = id(owner), function.__code__, arguments if takes_any_number else 0
        if key not in self._known:
            source = textwrap.dedent(inspect.getsource(function))
            source = re.sub(r"(?m)^( +)# (.*)", lambda found: found[1] + repr(found[2]), source)
            scope = function.__globals__ | ({} if owner is None else {"self": owner})
            self._known[key] = self.add_source(source, scope, arguments, public)
        return self._known[key]

    def add_source(
        self, source: str, scope: Mapping[str, Any], arguments: int = 0, public: bool = False
    ) -> str:
        """`scope` holds what the function's global names stand for."""
        tree = ast.parse(source).body[0]
        assert isinstance(tree, ast.FunctionDef)
        parameters = {each.arg: ast.unparse(each.annotation) for each in tree.args.args if each.annotation}
        method = "self" not in scope and any(each.arg == "self" for each in tree.args.args)
        spread = {}
        if rest := tree.args.vararg:
            spread[rest.arg] = [f"{rest.arg.rstrip('s')}{i}" for i in range(arguments - len(parameters))]
            parameters |= dict.fromkeys(spread[rest.arg], "float")
        about = ast.get_docstring(tree) or ""
        tree.body = tree.body[bool(about) :]
        returns = ast.unparse(tree.returns) if tree.returns else "None"
        resolver = _Resolver(self, scope, {*parameters, *names_in(tree, ast.Store)})
        _Simplifier(spread, resolver).generic_visit(tree)
        while _drop_unread(tree):
            pass
        body = [resolver.visit(each) for each in tree.body]
        name = self._names.new(self.name_for(tree.name, scope.get("self")))
        self.functions[name] = Function(name, about, parameters, returns, body, public, method)
        return name

    def constant(self, name: str, value: Any, owner: object = None) -> str:
        """Returns its name here."""
        if not isinstance(value, Value):
            value = Value(list(value) if isinstance(value, Sequence) else value)
        name = self.name_for(name, owner)
        key = name, id(owner), None if isinstance(value.data, list) else value.data
        if key not in self._known:
            self._known[key] = self._names.new(name)
            self.constants[self._known[key]] = value
        return self._known[key]

    def name_for(self, name: str, owner: object) -> str:
        start = "" if owner is None else self.owners.get(id(owner)) or snake(type(owner).__name__, "")
        return f"{start}_{name.strip('_').lower()}".lstrip("_")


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


def _loaded(names: Iterable[str]) -> list[ast.expr]:
    return [ast.Name(name, ast.Load()) for name in names]


class _Simplifier(ast.NodeTransformer):
    """Rewrites what only Python can say, and takes out arithmetic that changes nothing."""

    def __init__(
        self,
        spread: dict[str, list[str]],
        resolver: "_Resolver",
        replacements: dict[str, ast.expr] | None = None,
    ) -> None:
        self.spread, self.resolver, self.replacements = spread, resolver, replacements or {}

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        """A test of a constant is settled here."""
        self.generic_visit(node)
        with suppress(NotPlainError):
            return node.body if self.resolver.value(node.test) else node.orelse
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
                ast.Tuple([ast.Name(i), ast.Name(item)]), ast.Call(ast.Name("enumerate"), [ast.Name(many)])
            ):
                rounds = []
                for number, each in enumerate(_loaded(self.spread[many])):
                    once = ast.Module(deepcopy(node.body), [])
                    _Simplifier(
                        self.spread, self.resolver, {i: ast.Constant(number), item: each}
                    ).generic_visit(once)
                    rounds += once.body
                return rounds
        return self.generic_visit(node)

    def visit_Starred(self, node: ast.Starred) -> list[ast.expr]:
        return _loaded(self.spread[ast.unparse(node.value)])

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        if isinstance(node.value, ast.Name) and node.value.id in self.spread:
            return ast.Call(ast.Constant(pick), [node.slice, *_loaded(self.spread[node.value.id])], [])  # type: ignore[arg-type]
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
                | ast.BinOp(rest, ast.Mult(), ast.Constant(1))
                | ast.BinOp(_, ast.Mult(), ast.Constant(0) as rest)
            ):
                return rest
        return node


class _Resolver(ast.NodeTransformer):
    """Turns each name from outside a function into a `Reference`, and adds what it stands for to the program."""

    def __init__(self, program: Program, scope: Mapping[str, Any], local: set[str]) -> None:
        self.program, self.scope, self.local = program, vars(builtins) | dict(scope), local

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return node if node.id in self.local else self._constant(node, node.id, None)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if self._is_ours(node):
            return Reference("field", node.attr)
        return self._constant(node, node.attr, self.value(node.value))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if node.keywords:
            raise NotPlainError(node)
        arguments = [self.visit(each) for each in node.args]
        match node.func:
            case ast.Attribute(ast.Name(name)) if name in self.local:  # to an object of the caller's
                return ast.Call(node.func, arguments, [])
            case ast.Attribute(_, name) if self._is_ours(node.func):
                return ast.Call(Reference("function", name), arguments, [])
        function = self.value(node.func)
        function = STAND_INS.get(function, function)
        if function in (range, int):
            return ast.Call(node.func, arguments, [])
        if function in MATH:
            return ast.Call(Reference("math", MATH[function]), arguments, [])
        if not hasattr(function, "__code__"):
            raise NotPlainError(node)
        return ast.Call(Reference("function", self.program.add(function, len(arguments))), arguments, [])

    def _is_ours(self, node: ast.Attribute) -> bool:
        return ast.unparse(node.value) == "self" and "self" not in self.scope

    def _constant(self, node: ast.expr, name: str, owner: object) -> ast.expr:
        value = self.value(node)
        if not isinstance(value, int | float | tuple | list):
            raise NotPlainError(node)
        return Reference("constant", self.program.constant(name, value, owner))

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self.scope and name not in self.local:
                return self.scope[name]
            case ast.Attribute(owner, name):
                return getattr(self.value(owner), name)
        raise NotPlainError(node)


def pick(wanted: int, *options: float) -> float:
    for number, option in enumerate(options):
        if wanted == number:
            return option
    return 0.0


def lesser(a: float, b: float) -> float:
    return b if b < a else a


def greater(a: float, b: float) -> float:
    return b if b > a else a


def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


# Godot 3 has no hypot, and its min and max round to single precision.
STAND_INS: dict[object, Callable[..., float]] = {min: lesser, max: greater, math.hypot: length}
