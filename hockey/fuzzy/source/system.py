"""A fuzzy system as a program: the steps that make its Python, under the user's names and with plain tables."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hockey.errors import InputError
from hockey.fuzzy.budget import TABLE_STEPS, Budget, OverBudgetError
from hockey.fuzzy.code import FloatCode
from hockey.fuzzy.engine import Engine
from hockey.fuzzy.inference import Inference
from hockey.fuzzy.model import Variable
from hockey.fuzzy.output import OutputPlan
from hockey.fuzzy.regions import Piecewise
from hockey.fuzzy.source.language import Language
from hockey.fuzzy.source.names import Names, one_line, snake
from hockey.fuzzy.source.program import Program, Value

MOST_PROBOR_RULES = 250  # on one output; each is an argument of a call


def source_of(system: Engine, language: type[Language], path: Path) -> str:
    program = Program()
    code = PortableCode(program, system, path)
    code.write([f"inputs[{i}]" for i in range(len(system.inputs))])
    for i, y in enumerate(code.inference.values):
        code.add(f"outputs[{i}] = {y}")
    code.finish(
        "evaluate(inputs: list[float], outputs: Results)",
        "Sets the outputs from the inputs, as listed above.",
        public=True,
    )
    printer = language(program, one_line(path.stem))
    usage = printer.usage(len(system.inputs), len(system.outputs)).replace("\n", "\n    ")
    return printer.file(
        f"{one_line(system.name or path.stem)}\n"
        "A fuzzy system, written by adaptive-hockey. To change it, edit its rules and save it again.\n"
        "A call allocates nothing and keeps no state, so any thread may make one.\n\n"
        f"    {usage}\n\n{_arguments(system)}"
    )


def _arguments(system: Engine) -> str:
    def line(array: str, i: int, each: Variable) -> str:
        return f"{array}[{i}] is {one_line(each.name)}, from {each.low:g} to {each.high:g}"

    return "\n".join(
        [f"{line('inputs', i, each)}." for i, each in enumerate(system.inputs)]
        + [
            f"{line('outputs', i, y)}; {y.default:g} where no rule fires."
            for i, y in enumerate(system.outputs)
        ]
        + ["An input outside its range counts as the nearer end, and NaN as the lower."]
    )


def row_at(table: list[float], width: int, rows: int, x: float) -> int:
    """Where the last row begins whose first number is at most x."""
    row = 0
    while rows > 1:
        half = rows >> 1
        middle = row + half * width
        row = middle if table[middle] <= x else row
        rows -= half
    return row


def share_of_row(table: list[float], width: int, row: int, x: float) -> float:
    """How far x has come from that row to the next, from 0 to 1."""
    return (x - table[row]) / (table[row + width] - table[row])


def between_rows(table: list[float], width: int, cell: int, t: float) -> float:
    return table[cell] + t * (table[cell + width] - table[cell])


class PortableCode(FloatCode):
    """Source for one system that a `Program` can take in. Refuses, by name, what has no such form."""

    def __init__(self, program: Program, system: Engine, source: object) -> None:
        super().__init__()
        self.program, self.system, self.source = program, system, source
        self.namespace |= {each.__name__: each for each in (row_at, share_of_row, between_rows)}
        self.remarks: list[str] = []  # users' text, which stays out of the source until the names are changed
        self.tables: dict[int, str] = {}
        self.table_names = Names()
        definition = system.definition
        if definition.defuzzifier != "centroid" and not definition.sugeno:
            raise self._refusal(
                f'the defuzzifier "{definition.defuzzifier}"', 'use "centroid", or a Sugeno system'
            )
        if not isinstance(system.inference, Inference):
            raise self._refusal("a system that is too large to compile", "use fewer rules or sets")
        self.inference = system.inference
        self.names = self._readable_names()

    def _refusal(self, what: str, remedy: str) -> InputError:
        return InputError(f"{self.source}: cannot export {what}: {remedy}")

    def _readable_names(self) -> dict[str, str]:
        """Each has "in_", "out_" or "_is_" in it, and so is no language's keyword."""
        inference, new = self.inference, Names().new
        names = {"zero": "0.0"}
        for i, (x, variable) in enumerate(zip(inference.arguments, self.system.inputs, strict=True), 1):
            name = snake(variable.name, f"input{i}")
            names[x] = new(f"in_{name}")
            for label, membership in inference.memberships[variable.name].items():
                names[membership] = new(f"{name}_is_{snake(label, 'set')}")
        for i, (y, output) in enumerate(zip(inference.values, inference.outputs, strict=True)):
            name = snake(output.variable.name, f"output{i + 1}")
            names[y] = new(f"out_{name}")
            for level, clause in zip(inference.levels[i], output.conclusions, strict=True):
                names[level] = new(f"{name}_is_{'not_' * clause.negated}{snake(clause.label, 'set')}")
        return names

    def write(self, given: Sequence[str]) -> None:
        """From an expression for each input to the outputs."""
        for x, value, variable in zip(self.inference.arguments, given, self.system.inputs, strict=True):
            self.add(f"{x} = min(max({variable.low!r}, {value}), {variable.high!r})")
        self.inference.write(self)

    def finish(self, signature: str, about: str, public: bool = False) -> None:
        text = "\n".join([f"def {signature}:", f"    '{len(self.remarks)}'", *self.lines])
        self.remarks.append(about)
        text = re.sub(r"\b[a-z]\w*", lambda found: self.names.get(found[0], found[0]), text)
        text = re.sub(r"'(\d+)'", lambda found: repr(self.remarks[int(found[1])]), text)
        self.program.add_source(text, self.namespace, public=public)

    def remark(self, *about: object) -> None:
        self.add(f"'{len(self.remarks)}'")
        self.remarks.append(one_line(" ".join(map(str, about))))

    def memberships(self, table: Piecewise, x: str) -> list[str]:
        """Lengths and rises are left out of the table, so that a curve takes half the room."""
        rows = [(row[0], *row[2::2]) for row in table.rows]
        (first, *_), (last, *heights) = rows[0], rows[-1]
        rows.append((last + (last - first), *heights))  # every row needs a next one
        about = "A row for each corner of an input's sets: where it is, and their heights there."
        name, width = self._table(f"sets_of_{self.names[x].removeprefix('in_')}", rows, about), len(rows[0])
        self.add(f"row = row_at({name}, {width}, {len(table.rows)}, {x})")
        self.add(f"t = share_of_row({name}, {width}, row, {x})")
        return [f"between_rows({name}, {width}, row + {column}, t)" for column in range(1, width)]

    def look_up(self, table: Piecewise, x: str) -> list[str]:
        """A column that never changes is written as a number."""
        columns = list(zip(*table.rows, strict=True))
        varied = [i for i, column in enumerate(columns) if min(column) != max(column)]
        cells = [repr(number) for number in table.rows[0]]
        if varied:
            if id(table) not in self.tables:  # many rules may read one table
                about = "A row for each band of levels: its start, and polynomials for a region's area and moment."
                self.tables[id(table)] = self._table(
                    "region", [[row[i] for i in varied] for row in table.rows], about
                )
            name = self.tables[id(table)]
            self.add(f"row = row_at({name}, {len(varied)}, {len(table.rows)}, {x})")
            for place, i in enumerate(varied):
                cells[i] = f"{name}[row + {place}]"
        start, length, *coefficients = cells
        self.add(f"t = {x} - {start}" if length == "1.0" else f"t = ({x} - {start}) / {length}")
        return coefficients

    def _table(self, wanted: str, rows: Sequence[Sequence[float]], about: str) -> str:
        name = self.table_names.new(wanted).upper()
        self.namespace[name] = Value([float(number) for row in rows for number in row], about, len(rows[0]))
        return name

    def centroid(self, output: OutputPlan, levels: list[str]) -> str:
        name = f'the output "{one_line(output.variable.name)}"'
        tangled = self._refusal(f"{name}, whose sets are too tangled to tabulate", "use fewer that overlap")
        function: Callable[..., Any]
        if output.envelope:
            function = output.envelope.centroid
        elif output.system.aggregation != "probor":
            raise tangled
        elif len(levels) > MOST_PROBOR_RULES:
            raise self._refusal(
                f'"probor" over {len(levels):,} rules on {name}', f"the most is {MOST_PROBOR_RULES}"
            )
        else:
            from hockey.fuzzy.source.probor import Probor  # which loads numpy

            try:
                function = Probor(output, Budget(TABLE_STEPS, output.system)).centroid
            except OverBudgetError:
                raise tangled from None
        self.program.owners[id(function.__self__)] = snake(output.variable.name, "output")  # type: ignore[attr-defined]
        return self.call(function, levels)
