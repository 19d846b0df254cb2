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
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hockey.fuzzy.source.names import Names, snake
from hockey.fuzzy.source.simplify import NotPlainError, names_in, simplify

MATH = {getattr(math, name): name for name in ("sqrt", "floor", "exp", "log", "atan2", "pow")}
ZERO: dict[str, float] = {"float": 0.0, "int": 0, "bool": False}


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
    notes: dict[str, str] = field(default_factory=dict)  # on some of the parameters


@dataclass
class Program:
    state: object = None  # the one object whose methods stay methods
    # Its attributes that change; all others are constants.
    fields: dict[str, Value] = field(default_factory=dict)
    # By an object's id: what its members' names begin with.
    owners: dict[int, str] = field(default_factory=dict)
    constants: dict[str, Value] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)  # each after those that it calls
    _names: Names = field(default_factory=Names)
    _known: dict[object, str] = field(default_factory=dict)

    def add(self, function: Callable[..., Any], rest: Sequence[str] = (), public: bool = False) -> str:
        """Returns its name here. `rest` names the parameters that its `*levels` stand for."""
        owner = getattr(function, "__self__", None)
        key = id(owner), function.__code__, len(rest)
        if key not in self._known:
            source = textwrap.dedent(inspect.getsource(function))
            source = re.sub(r"(?m)^( +)# (.*)", lambda found: found[1] + repr(found[2]), source)
            self._known[key] = self.add_source(source, function.__globals__ | {"self": owner}, rest, public)
        return self._known[key]

    def add_source(
        self, source: str, scope: Mapping[str, Any], rest: Sequence[str] = (), public: bool = False
    ) -> str:
        """`scope` holds what the function's global names, and `self`, stand for."""
        tree, owner = ast.parse(source).body[0], scope.get("self")
        assert isinstance(tree, ast.FunctionDef)
        parameters = {each.arg: ast.unparse(each.annotation) for each in tree.args.args if each.annotation}
        parameters |= dict.fromkeys(rest, "float")
        about = ast.get_docstring(tree) or ""
        tree.body = tree.body[bool(about) :]
        returns = ast.unparse(tree.returns) if tree.returns else "None"
        resolver = _Resolver(self, scope, {*parameters, *names_in(tree, ast.Store)})
        simplify(tree, rest, resolver.value)
        body = [resolver.visit(each) for each in tree.body]
        name = self._names.new(self.name_for(tree.name, owner))
        method = owner is not None and owner is self.state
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
        start = "" if owner is None else self.owners.get(id(owner), snake(type(owner).__name__, ""))
        return f"{start}_{name.strip('_').lower()}".lstrip("_")


class _Resolver(ast.NodeTransformer):
    """Turns each name from outside a function into a `Reference`, and adds what it stands for to the program."""

    def __init__(self, program: Program, scope: Mapping[str, Any], local: set[str]) -> None:
        self.program, self.scope, self.local = program, vars(builtins) | dict(scope), local

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return node if node.id in self.local else self._constant(node, node.id, None)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = self.value(node.value)
        if owner is self.program.state and node.attr in self.program.fields:
            return Reference("field", node.attr)
        return self._constant(node, node.attr, owner)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if node.keywords:
            raise NotPlainError(node)
        return ast.Call(self._callee(node), [self.visit(each) for each in node.args], [])

    def _callee(self, node: ast.Call) -> ast.expr:
        match node.func:
            case ast.Attribute(ast.Name(name)) if name in self.local:  # a method of the caller's object
                return node.func
            case ast.Attribute(owner, name) if (
                self.value(owner) is self.program.state and name in self.program.functions
            ):
                return Reference("function", name)
        function = self.value(node.func)
        function = STAND_INS.get(function, function)
        if function in (range, int):
            return node.func
        if function in MATH:
            return Reference("math", MATH[function])
        if not hasattr(function, "__code__"):
            raise NotPlainError(node)
        parameters = inspect.signature(function).parameters.values()
        starred = [each.name.removesuffix("s") for each in parameters if each.kind is each.VAR_POSITIONAL]
        extra = len(node.args) - len(parameters) + len(starred)
        if extra and not starred:
            raise NotPlainError(node)
        return Reference("function", self.program.add(function, [f"{starred[0]}{i}" for i in range(extra)]))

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
            case ast.Attribute(part, name):
                owner = self.value(part)
                if owner is not self.program.state or name not in self.program.fields:
                    return getattr(owner, name)
        raise NotPlainError(node)


def lesser(a: float, b: float) -> float:
    return b if b < a else a


def greater(a: float, b: float) -> float:
    return b if b > a else a


def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


# Godot 3 has no hypot, and its min and max round to single precision.
STAND_INS: dict[object, Callable[..., float]] = {min: lesser, max: greater, math.hypot: length}
