"""C99 that is also C++. A program with fields is a struct, and each of its methods takes a pointer to one."""

import re
from pathlib import Path

from hockey.fuzzy.source.language import PLAIN_TYPES, Language, Lines, text_of
from hockey.fuzzy.source.names import pascal, words
from hockey.fuzzy.source.program import Function
from hockey.fuzzy.source.simplify import names_in

RESERVED = frozenset(
    (Path(__file__).parent / "data" / "reserved_in_c.txt").read_text(encoding="ascii").split()
)
_MACRO_OR_TYPE = re.compile(r"(M|FP|MATH|HUGE)_[A-Z0-9_]+|\w+_t")


def is_reserved(name: str) -> bool:
    """Whether C, C++ or their library has a use for it. `sinf` and `sinl` go with `sin`."""
    return bool({name, re.sub("[fl]$", "", name)} & RESERVED or _MACRO_OR_TYPE.fullmatch(name))


class C(Language):
    key, suffix = "c", ".c"
    TYPES = PLAIN_TYPES | {
        "bool": "int",
        "list[int]": "const int *",
        "list[float]": "const double *",
        "Results": "double *",
    }
    CONSTANT = "static const {type} {name} = {value};"
    TABLE = "static const {type} {name}[] = {{", "};"

    def name_from(self, title: str) -> str:
        name = "_".join(words(title))
        functions = self.program.functions
        variables = {
            each for function in functions.values() for line in function.body for each in names_in(line)
        }
        hidden = any(f"{name}_{function}" in variables for function in functions)
        return (
            name if name[:1].isalpha() and not (is_reserved(name) or hidden) else f"fuzzy_{name or 'system'}"
        )

    @property
    def struct(self) -> str:
        return pascal(self.name)

    def usage(self, inputs: int, outputs: int) -> str:
        return f"double inputs[{inputs}] = {{...}}, outputs[{outputs}];\n{self.name}(inputs, outputs);"

    def file(self, about: str, members: str = "") -> str:
        includes = members.splitlines() or ["#include <math.h>"]
        return text_of(
            self.comment(about),
            ["", *includes],
            self.constants(),
            self.tables(),
            self.functions(public=False),
            self.functions(public=True),
        )

    def signature(self, function: Function) -> str:
        parameters = [f"{self.struct} *self"] * function.method + self.parameters(function)
        head = f"{self.TYPES[function.returns]} {self.reference('function', function.name)}"
        return f"{'' if function.public else 'static '}{head}({', '.join(parameters) or 'void'})"

    def body(self, function: Function) -> list[str]:
        lines = super().body(function)
        used = {name for statement in function.body for name in names_in(statement)}
        used |= (
            {"self"} if not function.method or any(re.search(r"\bself\b", each) for each in lines) else set()
        )
        return [f"(void){name};" for name in ["self", *function.parameters] if name not in used] + lines

    def block(self, head: str, body: Lines) -> Lines:
        return [f"{head} {{", *self.indented(body), "}"]

    def declaration(self, name: str, kind: str) -> str:
        return super().declaration(name, kind).replace("* ", "*")

    def type_name(self, kind: str) -> str:
        return self.TYPES.get(kind) or f"const {self.struct}{kind} *"

    def reference(self, kind: str, name: str) -> str:
        if kind == "field":
            return f"self->{name}"
        if kind == "math":
            return name
        if kind == "function" and name == "evaluate":
            return self.name
        # With the program's name in front, several systems can be included in one file. A struct comes with a header.
        is_public = kind == "function" and self.program.functions[name].public
        whole = name if self.program.fields and not is_public else f"{self.name}_{name}"
        return whole.upper() if kind == "constant" else whole

    def member(self, name: str) -> str:
        """A field, as its struct declares it."""
        field = self.program.fields[name]
        if isinstance(field.data, list):
            return f"{self.TYPES[type(field.data[0]).__name__]} {name}[{len(field.data)}]"
        return f"{'bool' if field.type == 'bool' else self.TYPES[field.type]} {name}"

    def number(self, value: float) -> str:
        return super().number(int(value) if isinstance(value, bool) else value)

    def call(self, function: Function, arguments: list[str]) -> str:
        return super().call(function, ["self"] * function.method + arguments)

    def call_back(self, owner: str, name: str) -> str:
        return f"{owner}->{name}({owner}->me)"
