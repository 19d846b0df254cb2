"""A fuzzy system as something to call: with numbers, with arrays, or for an explanation."""

from collections.abc import Callable
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, Self, TypedDict

from hockey.errors import InputError, listing
from hockey.fuzzy.budget import CODE_STEPS, TABLE_STEPS, Budget, OverBudgetError
from hockey.fuzzy.code import FloatCode
from hockey.fuzzy.inference import Inference
from hockey.fuzzy.model import Definition, Variable
from hockey.fuzzy.output import plan_outputs

if TYPE_CHECKING:
    from hockey.fuzzy.interpreter import Interpreter

BLOCK = 4096  # elements at a time, so that the arrays in between stay in the processor's cache


class InputState(TypedDict):
    name: str
    value: float  # after clamping
    memberships: dict[str, float]


class RuleState(TypedDict):
    rule: str
    strength: float  # after its weight


class OutputState(TypedDict):
    name: str
    value: float
    fired: bool  # if not, the value is the default
    shape: list[tuple[float, float]]  # Sugeno: a (value, strength) spike for each formula that fired


class Explanation(TypedDict):
    inputs: list[InputState]
    rules: list[RuleState]
    outputs: list[OutputState]
    value: Any  # what the call returns


def in_order(inputs: tuple[Variable, ...], given: tuple[Any, ...], named: dict[str, Any]) -> list[Any]:
    """A call's values in the order of the inputs."""
    given = tuple(value for value in given if value is not ...)
    if not named and len(given) == len(inputs):
        return list(given)
    rest = [variable.name for variable in inputs[len(given) :]]
    if len(given) > len(inputs) or set(named) != set(rest):
        got = f"{len(given)} in order" + (f" and {listing(named)} by name" if named else "")
        raise InputError(f"give one value each for {listing(each.name for each in inputs)}; got {got}")
    return [*given, *(named[name] for name in rest)]


def clamp(variable: Variable, value: Any) -> float:
    if not isinstance(value, float | int | Real):
        raise InputError(f'input "{variable.name}" must be a number, not {type(value).__name__}')
    if value != value:
        raise InputError(f'input "{variable.name}" is NaN')
    return float(min(max(value, variable.low), variable.high))


class Engine:
    """Call it with the inputs in order or by name. It keeps no state between calls."""

    if TYPE_CHECKING:

        def __call__(self, *inputs: Any, **named: Any) -> Any: ...

    else:
        # A slot lets each instance be its own generated function, with no method in between.
        __slots__ = ("__call__", "__dict__", "__weakref__")

    def __init__(self, definition: Definition, crisp: bool = False) -> None:
        self.definition = definition
        self.name, self.rules = definition.name, definition.rules
        self.inputs, self.outputs = definition.inputs, definition.outputs
        self._crisp = crisp
        self._plans = plan_outputs(definition, Budget(TABLE_STEPS, definition))
        allowed = Budget(CODE_STEPS, definition)
        self.inference: Inference | Interpreter
        try:
            self.inference = Inference(definition, crisp, self._plans, allowed)
            self._floats = self.__call__ = self._write_call(self.inference, allowed)  # type: ignore[method-assign]
        except OverBudgetError:
            from hockey.fuzzy import interpreter  # which loads numpy

            self.inference = interpreter.Interpreter(definition, crisp, self._plans)
            self._floats = self.inference.floats
            self.__call__ = lambda *inputs, **named: self._call_slowly(inputs, named)  # type: ignore[method-assign]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.definition, self._crisp)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # nothing in it ever changes, and building another can take seconds

    def __repr__(self) -> str:
        inputs, outputs = (", ".join(each.name for each in side) for side in (self.inputs, self.outputs))
        return f"<{type(self).__name__} ({inputs}) -> ({outputs}), {len(self.rules)} rules>"

    def explain(self, /, *inputs: float, **named: float) -> Explanation:
        """Every step from these inputs to the result, as plain data."""
        xs = list(map(clamp, self.inputs, in_order(self.inputs, inputs, named)))
        steps = self.inference.steps(*xs)
        return Explanation(
            inputs=[
                InputState(name=each.name, value=x, memberships=dict(zip(each.sets, degrees, strict=True)))
                for each, x, degrees in zip(self.inputs, xs, steps.memberships, strict=True)
            ],
            rules=[
                RuleState(rule=sentence, strength=strength)
                for sentence, strength in zip(self._sentences, steps.strengths, strict=True)
            ],
            outputs=[
                OutputState(name=plan.variable.name, value=y, fired=any(levels), shape=plan.shape(levels, xs))
                for plan, levels, y in zip(self._plans, steps.levels, steps.values, strict=True)
            ],
            value=steps.values[0] if len(steps.values) == 1 else tuple(steps.values),
        )

    def _write_call(self, inference: Inference, budget: Budget) -> Callable[..., Any]:
        code, xs = FloatCode(budget), inference.arguments
        code.add(f"if more or named or {' or '.join(f'type({x}) is not float' for x in xs)}:")
        code.add(f"    return {code.constant(self._call_slowly)}(({', '.join(xs)}, *more), named)")
        for x, variable in zip(xs, self.inputs, strict=True):
            code.add(f"if not {variable.low!r} <= {x} <= {variable.high!r}:")
            code.add(f"    {x} = {code.constant(clamp)}({code.constant(variable)}, {x})")
        code.add("zero = 0.0")
        inference.write(code)
        code.add(f"return {', '.join(inference.values)}")
        return code.function(f"{', '.join(f'{x}=...' for x in xs)}, /, *more, **named")

    @cached_property
    def _sentences(self) -> list[str]:
        return [str(rule) for rule in self.rules]

    def _call_slowly(self, given: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """Any call but one with a float for each input, in order."""
        values = in_order(self.inputs, given, named)
        if all(isinstance(value, float | int | Real) for value in values):
            return self._floats(*map(clamp, self.inputs, values))
        return on_arrays(self.definition, self.inference.arrays, values)


def on_arrays(system: Definition, function: Callable[..., Any], values: list[Any]) -> Any:
    """Check, clamp and broadcast the inputs; `function` maps blocks of them to a block for each output."""
    import numpy as np

    arrays = []
    for variable, value in zip(system.inputs, values, strict=True):
        try:
            array = np.asarray(value)
        except ValueError as error:
            raise InputError(f'input "{variable.name}" has rows of different lengths') from error
        if array.dtype.kind not in "biuf" or np.ma.is_masked(value):
            raise InputError(f'input "{variable.name}" must be a number or an array of numbers')
        if (missing := np.isnan(array)).any():
            raise InputError(f'input "{variable.name}" is NaN at {np.argwhere(missing)[0].tolist()}')
        arrays.append(np.clip(array.astype(float, copy=False), variable.low, variable.high))
    try:
        shape = np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError as error:
        raise InputError(f"arrays of shapes {[a.shape for a in arrays]} do not fit together") from error
    columns = [np.broadcast_to(array, shape).ravel() for array in arrays]
    results = np.empty((len(system.outputs), columns[0].size))
    with np.errstate(all="ignore"):  # 0/0 where no rule fires; the default replaces it
        for start in range(0, columns[0].size, BLOCK):
            results[:, start : start + BLOCK] = function(*(xs[start : start + BLOCK] for xs in columns))
    shaped = [result.reshape(shape) if shape else float(result[0]) for result in results]
    return shaped[0] if len(shaped) == 1 else tuple(shaped)
