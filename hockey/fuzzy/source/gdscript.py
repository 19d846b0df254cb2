"""The GDScript that Godot 3 and 4 both take. A program is a script, of static functions unless it has fields."""

import math
from collections.abc import Iterator

from hockey.fuzzy.source.language import PLAIN_TYPES, Language, Lines, text_of
from hockey.fuzzy.source.names import pascal, words
from hockey.fuzzy.source.program import Function

TINY = 1e-280  # Godot reads a smaller number with many digits as 0
EXACT_LENGTH = 12  # characters; a number that is written in no more is one that somebody typed


class GDScript(Language):
    key, suffix = "gdscript", ".gd"
    TYPES = PLAIN_TYPES | {"float": "float", "list[int]": "Array", "list[float]": "Array", "Results": "Array"}
    CONSTANT = "const {name} = {value}"
    TABLE = "const {name} = [", "]"
    INDENT, COMMENT, END = "\t", "#", ""
    BLANK_LINES = 2
    AND, OR, NOT = "and", "or", "not "
    CHOOSE = "{yes} if {test} else {no}"
    IF, ELSE_IF, ELSE, WHILE = "if {}", "elif {}", "else", "while {}"
    FOR = "for {i} in range({start}, {end})"
    DECLARE, TO_INT = "{name}: {type}", "int({})"

    def name_from(self, title: str) -> str:
        """Only for comments: a script has no name but its file's."""
        name = "".join(map(pascal, words(title)))
        return name if name[:1].isalpha() else f"Fuzzy{name}"

    def usage(self, inputs: int, outputs: int) -> str:
        return (
            f'const {self.name} = preload("res://{self.title}{self.suffix}")\n'
            f"var outputs = {[0.0] * outputs}\n"
            f"{self.name}.evaluate(inputs, outputs)"
        )

    def file(self, about: str, members: str = "") -> str:
        return text_of(
            self.comment(about),
            [""] * bool(members) + members.splitlines(),
            self.constants(),
            self._fields(),
            self.functions(public=True),
            self.functions(public=False),
            self.tables(),
        )

    def _fields(self) -> Iterator[str]:
        for name, each in self.program.fields.items():
            yield from ["", *self.documentation(each.about)]
            yield f"var {name}: {self.TYPES[each.type]} = {self.number(each.data)}"

    def documentation(self, text: str) -> Lines:
        return self.comment(text, "##")

    def signature(self, function: Function) -> str:
        head = f"{'' if function.method else 'static '}func {self.reference('function', function.name)}"
        return f"{head}({', '.join(self.parameters(function))}) -> {self.TYPES[function.returns]}"

    def block(self, head: str, body: Lines) -> Lines:
        lines = list(body)
        is_empty = all(line[:1] in ("", "#") for line in lines)
        return [f"{head}:", *self.indented([*lines, "pass"] if is_empty else lines)]

    def local(self, name: str) -> str:
        return f"{name}_" if name in self.program.fields else name  # or it would hide the field

    def variable(self, name: str) -> str:
        return f"var {super().variable(name)}"

    def declaration(self, name: str, kind: str) -> str:
        """An object of the caller's may be of any class that has the right functions."""
        return super().declaration(name, kind) if kind in self.TYPES else name

    def reference(self, kind: str, name: str) -> str:
        if kind == "function" and not self.program.functions[name].public:
            return f"_{name}"
        return name.upper() if kind == "constant" else name

    def call_back(self, owner: str, name: str) -> str:
        return f"{owner}.{name}()"

    def cell(self, value: float) -> str:
        """Godot reads only short numbers exactly, but an upright edge lies between one and the very next float."""
        if 0 < abs(value) < TINY:
            return f"{value / TINY!r} * {TINY!r}"
        if len(repr(value)) > EXACT_LENGTH:
            for near in (math.nextafter(value, -math.inf), math.nextafter(value, math.inf)):
                if len(repr(near)) <= EXACT_LENGTH:
                    return f"{near!r} {'+' if value > near else '-'} {abs(value - near)!r}"
        return self.number(value)
