"""Print a program. What the languages share is here, in the form that C and C# give it."""

import ast
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from hockey.fuzzy.source.names import one_line
from hockey.fuzzy.source.program import ZERO, Function, Program, Reference, Value
from hockey.fuzzy.source.simplify import NotPlainError, assigned_by, names_in

WIDTH = 108  # characters in a line of a comment or a table

# How tightly each kind of expression binds. The languages differ on bits, so those always get brackets.
CHOICE, BITS, LOGIC, COMPARISON, SUM, PRODUCT, SIGN, ATOM = range(8)
OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.RShift: (">>", BITS),
    ast.Lt: ("<", COMPARISON),
    ast.LtE: ("<=", COMPARISON),
    ast.Gt: (">", COMPARISON),
    ast.GtE: (">=", COMPARISON),
    ast.Eq: ("==", COMPARISON),
    ast.NotEq: ("!=", COMPARISON),
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.Div: ("/", PRODUCT),
}
Lines = Iterable[str]
PLAIN_TYPES = {"float": "double", "int": "int", "bool": "bool", "None": "void"}


class Language(ABC):
    key: ClassVar[str]  # as `hockey export --to` takes it
    suffix: ClassVar[str]
    TYPES: ClassVar[dict[str, str]]  # by their names in Python
    CONSTANT: ClassVar[str]
    TABLE: ClassVar[tuple[str, str]]  # what goes before its rows, and after them
    INDENT, COMMENT, END = "    ", "//", ";"
    BLANK_LINES = 1  # before a function
    AND, OR, NOT = "&&", "||", "!"
    CHOOSE = "{test} ? {yes} : {no}"
    IF, ELSE_IF, ELSE, WHILE = "if ({})", "else if ({})", "else", "while ({})"
    FOR = "for (int {i} = {start}; {i} < {end}; {i}++)"
    DECLARE, TO_INT = "{type} {name}", "(int)({})"

    def __init__(self, program: Program, title: str) -> None:
        """`title` is any text, such as a file's name, to name the program after."""
        self.program, self.title = program, title
        self.name = self.name_from(title)
        self.types: dict[str, str] = {}  # of the variables in the function being printed
        self.counters: set[str] = set()  # those of them that a loop declares

    @abstractmethod
    def name_from(self, title: str) -> str: ...

    @abstractmethod
    def usage(self, inputs: int, outputs: int) -> str:
        """How to call a fuzzy system."""

    @abstractmethod
    def file(self, about: str, members: str = "") -> str:
        """The whole source. `members` is text in this language, to go before the functions."""

    @abstractmethod
    def signature(self, function: Function) -> str: ...

    @abstractmethod
    def block(self, head: str, body: Lines) -> Lines: ...

    @abstractmethod
    def reference(self, kind: str, name: str) -> str: ...

    def local(self, name: str) -> str:
        return name

    def type_name(self, kind: str) -> str:
        return self.TYPES[kind]

    def call(self, function: Function, arguments: list[str]) -> str:
        return f"{self.reference('function', function.name)}({', '.join(arguments)})"

    def call_back(self, owner: str, name: str) -> str:
        """A call to an object that the caller gave."""
        return f"{owner}.{self.reference('function', name)}()"

    def number(self, value: float) -> str:
        return repr(value).lower()

    def cell(self, value: float) -> str:
        """A number in a table."""
        return self.number(value)

    def comment(self, text: str, mark: str = "") -> Iterator[str]:
        """Line breaks in `text` are kept: pass a user's words through `one_line` first."""
        for line in text.split("\n") if text else ():
            margin = " " * (len(line) - len(line.lstrip()))
            for part in textwrap.wrap(one_line(line), WIDTH, subsequent_indent=margin * 2) or [""]:
                yield f"{mark or self.COMMENT} {part}".rstrip()

    def documentation(self, text: str) -> Lines:
        return self.comment(text)

    def indented(self, lines: Lines) -> list[str]:
        return [line and self.INDENT + line for line in lines]

    def rows(self, table: Value) -> list[str]:
        kind = int if table.type == "list[int]" else float
        numbers = [f"{self.cell(kind(each))}," for each in table.data]
        width = table.width or max(WIDTH // (1 + max(map(len, numbers))), 1)
        return self.indented(" ".join(numbers[i : i + width]) for i in range(0, len(numbers), width))

    def constants(self) -> Iterator[str]:
        """The single numbers, in one block."""
        for i, (name, each) in enumerate(self._constants(tables=False)):
            yield from [""] * (i == 0)
            yield from self.comment(each.about)
            yield self.CONSTANT.format(type=self.TYPES[each.type], name=name, value=self.number(each.data))

    def tables(self) -> Iterator[str]:
        opening, closing = self.TABLE
        for name, each in self._constants(tables=True):
            cell_type = self.TYPES["int" if each.type == "list[int]" else "float"]
            yield from ["", *self.comment(each.about)]
            yield from [*opening.format(type=cell_type, name=name).splitlines(), *self.rows(each), closing]

    def _constants(self, tables: bool) -> Iterator[tuple[str, Value]]:
        for name, each in sorted(self.program.constants.items()):
            if isinstance(each.data, list) == tables:
                yield self.reference("constant", name), each

    def declaration(self, name: str, kind: str) -> str:
        return self.DECLARE.format(type=self.type_name(kind), name=self.local(name))

    def parameters(self, function: Function) -> list[str]:
        return [self.declaration(name, kind) for name, kind in function.parameters.items()]

    def functions(self, public: bool) -> Iterator[str]:
        for function in self.program.functions.values():
            if function.public == public:
                yield from [""] * self.BLANK_LINES
                yield from self.documentation(self.about(function))
                yield from self.block(self.signature(function), self.body(function))

    def about(self, function: Function) -> str:
        notes = (f"{self.local(name)}: {text}" for name, text in function.notes.items())
        return "\n".join(filter(None, [function.about, *notes]))

    def body(self, function: Function) -> list[str]:
        self.types, self.counters = dict(function.parameters), set()
        for statement in function.body:
            self._find_types(statement)
        lines = self._statements(function.body, set(function.parameters))
        return lines[1:] if lines[:1] == [""] else lines

    def _find_types(self, node: ast.AST) -> None:
        """A variable has the type of what it is first given."""
        match node:
            case ast.Assign([ast.Name(name)], value):
                self.types.setdefault(name, self._type_of(value))
                if (self.types[name], self._type_of(value)) == ("int", "float"):
                    self.types[name] = "float"
            case ast.For(ast.Name(name)):
                self.types[name] = "int"
                self.counters.add(name)
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt):
                self._find_types(child)

    def _type_of(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value):
                return type(value).__name__
            case ast.Name(name):
                return self.types[name]
            case Reference(kind=kind, name=name):
                return (self.program.fields if kind == "field" else self.program.constants)[name].type
            case ast.Subscript(table):
                return "int" if self._type_of(table) == "list[int]" else "float"
            case ast.Call(Reference(kind="function", name=name)):
                return self.program.functions[name].returns
            case ast.Call(ast.Name("int")):
                return "int"
            case ast.Call(Reference(kind="math")) | ast.BinOp(op=ast.Div()):
                return "float"
            case ast.BinOp(a, _, b) | ast.IfExp(_, a, b):
                return "float" if "float" in (self._type_of(a), first := self._type_of(b)) else first
            case ast.UnaryOp(ast.USub(), operand):
                return self._type_of(operand)
        return "bool"

    def _statements(self, block: list[ast.stmt], declared: set[str]) -> list[str]:
        """Each variable is declared as late, and as deep inside, as its uses allow."""
        used = [dict.fromkeys(names_in(each)) for each in block]
        last_use = {name: i for i, names in enumerate(used) for name in names}
        declared, lines = set(declared), []
        for i, statement in enumerate(block):
            if _is_comment(statement) and not (i and _is_comment(block[i - 1])) and len(block) > 3:
                lines.append("")
            name = assigned_by(statement)
            if isinstance(statement, ast.Assign) and name and name not in declared:
                declared.add(name)
                lines.append(self._define(name, statement.value))
                continue
            for name in used[i]:
                if (
                    last_use[name] > i
                    and name in self.types
                    and name not in declared
                    and name not in self.counters
                ):
                    declared.add(name)
                    lines.append(self._define(name, ast.Constant(ZERO[self.types[name]])))
            lines += self._statement(statement, declared)
        return lines

    def _define(self, name: str, value: ast.expr) -> str:
        return f"{self.variable(name)} = {self._text(value)}{self.END}"

    def variable(self, name: str) -> str:
        return self.declaration(name, self.types[name])

    def _statement(self, node: ast.stmt, declared: set[str]) -> Lines:
        text = self._text
        match node:
            case ast.Expr(ast.Constant(str(remark))):
                return self.comment(remark)
            case ast.Expr(value):
                return [text(value) + self.END]
            case ast.Assign([ast.Name(name) as target], ast.BinOp(ast.Name(same), sign, value)) if (
                name == same
            ):
                return self._statement(ast.AugAssign(target, sign, value), declared)
            case ast.Assign([target], value) if not isinstance(target, ast.Tuple):
                return [f"{text(target)} = {text(value)}{self.END}"]
            case ast.AugAssign(target, sign, value) if type(sign) in OPERATORS:
                return [f"{text(target)} {OPERATORS[type(sign)][0]}= {text(value)}{self.END}"]
            case ast.Return(value):
                return [f"return {text(value)}{self.END}" if value else f"return{self.END}"]
            case ast.If():
                return self._branches(self.IF, node, declared)
            case ast.While(test, body, []):
                return self.block(self.WHILE.format(text(test)), self._statements(body, declared))
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [*first, end]), body, []) if (
                len(first) < 2
            ):
                start = text(first[0]) if first else "0"
                head = self.FOR.format(i=self.local(name), start=start, end=text(end))
                return self.block(head, self._statements(body, declared | {name}))
        raise NotPlainError(node)

    def _branches(self, head: str, node: ast.If, declared: set[str]) -> Iterator[str]:
        yield from self.block(head.format(self._text(node.test)), self._statements(node.body, declared))
        match node.orelse:
            case [ast.If() as another]:
                yield from self._branches(self.ELSE_IF, another, declared)
            case [_, *_]:
                yield from self.block(self.ELSE, self._statements(node.orelse, declared))

    def _text(self, node: ast.expr, at_least: int = CHOICE) -> str:
        """In brackets, if it binds less tightly than its place needs."""
        text, binding = self._expression(node)
        return text if binding >= at_least else f"({text})"

    def _expression(self, node: ast.expr) -> tuple[str, int]:
        text = self._text
        match node:
            case ast.Constant(int(value) | float(value)):
                return self.number(value), ATOM
            case ast.Name(name):
                return self.local(name), ATOM
            case Reference(kind=kind, name=name):
                return self.reference(kind, name), ATOM
            case ast.Subscript(table, index):
                return f"{text(table)}[{text(index)}]", ATOM
            case ast.Call(ast.Name("int"), [number]):
                return self.TO_INT.format(text(number)), SIGN
            case ast.Call(ast.Attribute(owner, name), []):
                return self.call_back(text(owner), name), ATOM
            case ast.Call(Reference(kind="function", name=name), arguments):
                return self.call(self.program.functions[name], list(map(text, arguments))), ATOM
            case ast.Call(Reference() as function, arguments):
                return f"{text(function)}({', '.join(map(text, arguments))})", ATOM
            case ast.UnaryOp(ast.USub(), operand):
                return f"-{text(operand, ATOM)}", SIGN
            case ast.UnaryOp(ast.Not(), operand):
                return f"{self.NOT}{text(operand, ATOM)}", COMPARISON
            case ast.BoolOp(sign, parts) if all(self._type_of(each) == "bool" for each in parts):
                word = self.AND if isinstance(sign, ast.And) else self.OR
                return f" {word} ".join(text(each, COMPARISON) for each in parts), LOGIC
            case ast.IfExp(test, yes, no):
                return self.CHOOSE.format(
                    test=text(test, LOGIC), yes=text(yes, LOGIC), no=text(no, LOGIC)
                ), CHOICE
            case ast.BinOp(a, ast.Div(), b) if self._type_of(a) == self._type_of(b) == "int":
                return f"1.0 * {text(a, SIGN)} / {text(b, SIGN)}", PRODUCT
            case ast.BinOp(a, sign, b) | ast.Compare(a, [sign], [b]) if type(sign) in OPERATORS:
                symbol, binding = OPERATORS[type(sign)]
                left = binding if binding >= SUM else SUM if binding == COMPARISON else ATOM
                return f"{text(a, left)} {symbol} {text(b, max(left, binding + 1))}", binding
        raise NotPlainError(node)


def _is_comment(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def text_of(*parts: Lines) -> str:
    return "".join(f"{line}\n" for part in parts for line in part)
