"""Write one function's source, either for floats or for numpy arrays.

Only numbers and names made here reach the source: a user's text never does.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from hockey.fuzzy.budget import Budget
from hockey.fuzzy.output import OutputPlan
from hockey.fuzzy.regions import Piecewise

STEPS_A_LINE = 10  # to write and compile it, with one more for each character


class FloatCode:
    """Source for plain floats, which skips whatever a zero makes pointless."""

    def __init__(self, budget: Budget | None = None) -> None:
        """With a budget, source that would take too long to compile raises OverBudgetError."""
        self.budget = budget
        self.lines: list[str] = []
        self.namespace: dict[str, Any] = {"bisect": bisect_right}
        self.stored: dict[int, tuple[list[str], str]] = {}
        self.depth = 1

    def add(self, line: str) -> None:
        if self.budget:
            self.budget.spend(STEPS_A_LINE + len(line))
        self.lines.append("    " * self.depth + line)

    def remark(self, *about: object) -> None:
        """Say what comes next, in source that people will read."""

    def constant(self, value: object) -> str:
        name = f"K{len(self.namespace)}"
        self.namespace[name] = value
        return name

    def function(self, parameters: str) -> Callable[..., Any]:
        exec("\n".join([f"def infer({parameters}):", *self.lines]), self.namespace)
        infer: Callable[..., Any] = self.namespace.pop("infer")
        return infer

    def combine(self, operator: str, a: str, b: str) -> str:
        if operator in ("min", "max"):
            return a if a == b else self.extreme(operator, a, b)
        return {"prod": f"{a} * {b}", "sum": f"{a} + {b}", "probor": f"{a} + {b} * (1.0 - {a})"}[operator]

    def extreme(self, operator: str, a: str, b: str) -> str:
        return self.choose(f"{a} {'<' if operator == 'min' else '>'} {b}", a, b)

    def choose(self, test: str, yes: str, no: str) -> str:
        return f"{yes} if {test} else {no}"

    @contextmanager
    def unless_zero(self, name: str) -> Iterator[None]:
        """A block that changes nothing when `name` is zero."""
        self.add(f"if {name} > 0.0:")
        self.depth += 1
        yield
        self.depth -= 1

    @contextmanager
    def shortcut(self, test: str, lines: list[str]) -> Iterator[None]:
        """A block that comes to the same as `lines`, if there are any, when `test` holds."""
        if lines:
            self.add(f"if {test}: {'; '.join(lines)}")
            self.add("else:")
        self.depth += bool(lines)
        yield
        self.depth -= bool(lines)

    def memberships(self, table: Piecewise, x: str) -> list[str]:
        """An expression for each set of a table whose coefficients are a height and a rise for each."""
        row = self.look_up(table, x)
        return [f"{height} + t * {rise}" for height, rise in zip(row[::2], row[1::2], strict=True)]

    def look_up(self, table: Piecewise, x: str) -> list[str]:
        """Set `t` to the place of `x` in its row of the table, and return that row's coefficients."""
        if id(table) not in self.stored:  # many rules may read one table
            # A column that never changes is written as a number.
            columns = list(zip(*table.rows, strict=True))
            varied = {f"c{i}": column for i, column in enumerate(columns) if min(column) != max(column)}
            names = [f"c{i}" if f"c{i}" in varied else repr(column[0]) for i, column in enumerate(columns)]
            fetch = f"{', '.join(varied)}, = {self.row(table.breaks, [*varied.values()])}" if varied else ""
            self.stored[id(table)] = names, fetch
        names, fetch = self.stored[id(table)]
        if fetch:
            self.add(fetch.format(x=x))
        shifted = x if names[0] == "0.0" else f"({x} - {names[0]})"
        self.add(f"t = {shifted}" if names[1] == "1.0" else f"t = {shifted} / {names[1]}")
        return names[2:]

    def row(self, breaks: list[float], columns: list[tuple[float, ...]]) -> str:
        """An expression for the row in which `{x}` lies."""
        rows = self.constant(list(zip(*columns, strict=True)))
        if len(breaks) == 1:
            return f"{rows}[0] if {{x}} < {breaks[0]!r} else {rows}[1]"
        return f"{rows}[bisect({self.constant(breaks)}, {{x}})]"

    def centroid(self, output: OutputPlan, levels: list[str]) -> str:
        """An expression for the centroid of sets that no table covers."""
        return self.call(output.envelope.centroid if output.envelope else output.outline_value, levels)

    def call(self, function: Callable[..., float], arguments: list[str]) -> str:
        return f"{self.constant(function)}({', '.join(arguments)})"


class ArrayCode(FloatCode):
    """The same steps on whole arrays, without the skipping."""

    def __init__(self) -> None:
        import numpy

        super().__init__()
        self.np = self.namespace["np"] = numpy

    def extreme(self, operator: str, a: str, b: str) -> str:
        return f"np.{operator}imum({a}, {b})"

    def choose(self, test: str, yes: str, no: str) -> str:
        return f"np.where({test}, {yes}, {no})"

    @contextmanager
    def unless_zero(self, name: str) -> Iterator[None]:
        yield

    @contextmanager
    def shortcut(self, test: str, lines: list[str]) -> Iterator[None]:
        yield

    def row(self, breaks: list[float], columns: list[tuple[float, ...]]) -> str:
        if len(breaks) <= 4:  # a few comparisons beat a search, whose branches are mispredicted
            index = " + ".join(f"({{x}} >= {limit!r}).view('u1')" for limit in breaks)
        else:
            index = f"{self.constant(self.np.array(breaks))}.searchsorted({{x}}, 'right')"
        return f"{self.constant(self.np.array(columns))}.take({index}, axis=1)"

    def call(self, function: Callable[..., float], arguments: list[str]) -> str:
        def each(*arrays: Any) -> Any:
            return self.np.fromiter(map(function, *(array.tolist() for array in arrays)), float)

        return super().call(each, arguments)
