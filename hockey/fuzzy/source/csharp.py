"""C# 4 or later, as Unity, Godot and .NET take it. A program is a class, and a static one unless it has fields."""

from collections.abc import Iterator
from html import escape

from hockey.fuzzy.source.language import PLAIN_TYPES, Language, Lines, text_of
from hockey.fuzzy.source.names import camel, pascal, words
from hockey.fuzzy.source.program import Function


class CSharp(Language):
    key, suffix = "csharp", ".cs"
    TYPES = PLAIN_TYPES | {"list[int]": "int[]", "list[float]": "double[]", "Results": "double[]"}
    CONSTANT = "private const {type} {name} = {value};"
    TABLE = "private static readonly {type}[] {name} =\n{{", "};"

    def name_from(self, title: str) -> str:
        """No keyword begins with a capital, but a class cannot be named as one of its members is."""
        name = "".join(map(pascal, words(title)))
        taken = {"System", "Math", *map(pascal, [*self.program.functions, *self.program.constants])}
        return name if name[:1].isalpha() and name not in taken else f"Fuzzy{name or 'System'}"

    def usage(self, inputs: int, outputs: int) -> str:
        arrays = (
            f"double[] inputs = new double[{inputs}], outputs = new double[{outputs}];  // make these once"
        )
        return f"{arrays}\n{self.name}.Evaluate(inputs, outputs);"

    def file(self, about: str, members: str = "") -> str:
        body = [
            *members.splitlines(),
            *self._fields(),
            *self.functions(public=True),
            *self.functions(public=False),
            *self.constants(),
            *self.tables(),
        ]
        head = f"public {'sealed' if self.program.fields else 'static'} class {self.name}"
        return text_of(self.comment(about), [""], self.block(head, body[not body[0] :]))

    def _fields(self) -> Iterator[str]:
        for name, each in self.program.fields.items():
            yield from ["", *self.documentation(each.about)]
            kind = self.TYPES[each.type]
            if isinstance(each.data, list):
                yield f"public readonly {kind} {pascal(name)} = new {kind[:-1]}{len(each.data)}];"
            else:
                yield f"public {kind} {pascal(name)} {{ get; private set; }}"

    def documentation(self, text: str) -> Lines:
        lines = [escape(line, quote=False) for line in self.comment(text, "///")]
        if len(lines) == 1:
            return [f"/// <summary>{lines[0].removeprefix('/// ')}</summary>"]
        return ["/// <summary>", *lines, "/// </summary>"] if lines else []

    def signature(self, function: Function) -> str:
        access = ("public" if function.public else "private") + ("" if function.method else " static")
        parameters = ", ".join(self.parameters(function))
        return f"{access} {self.TYPES[function.returns]} {pascal(function.name)}({parameters})"

    def block(self, head: str, body: Lines) -> Lines:
        return [head, "{", *self.indented(body), "}"]

    def local(self, name: str) -> str:
        return camel(name)

    def type_name(self, kind: str) -> str:
        return self.TYPES.get(kind) or f"I{kind}"

    def reference(self, kind: str, name: str) -> str:
        return f"System.Math.{pascal(name)}" if kind == "math" else pascal(name)
