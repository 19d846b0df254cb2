"""The plain-data layout of a system, which is also that of its TOML file. Every source is checked here."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from hockey.errors import InputError, listing
from hockey.files import convert
from hockey.fuzzy import rules
from hockey.fuzzy.model import Definition, Defuzzifier, FuzzySet, Variable
from hockey.fuzzy.shapes import FORMULAS, NARROWEST, SHAPES, Line, trace

VERSION = 1
MAX_VARIABLES = 64  # inputs, and outputs
MAX_RULES = 10_000
MAX_SHAPES = 256  # of one variable; a Sugeno output may have a formula for each rule
MAX_POINTS = 1_000_000  # in all shapes together; a curve takes one to three thousand
MAX_SETS = 50_000  # in all variables together; more than a file can hold
MAX_NUMBERS = 500_000  # given for all sets together; more than a file can hold
MAX_NAME = 200
MAX_SENTENCE = 100_000  # characters; 128 clauses of the longest names take half of that
MAX_WORDS = 2_000_000  # in all rules, with brackets and commas; more than the fullest .fis file comes to
MAX_TEXT = 25_000_000  # characters in all rules together
LARGEST = 1e30  # far from overflow, even when cubed
MAX_FAULTS = 10  # listed in one message
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

CHOICES = {  # the first of each is the default
    "and": ("min", "prod"),
    "or": ("max", "probor"),
    "implication": ("min", "prod"),
    "aggregation": ("max", "sum", "probor"),
    "defuzzifier": ("centroid", "bisector", "mom", "som", "lom", "weighted_average", "weighted_sum"),
}


class _Input(Struct, forbid_unknown_fields=True):
    name: str
    range: tuple[float, float]
    sets: Annotated[list[dict[str, Any]], Meta(max_length=MAX_RULES)] = []


class _Output(_Input):
    default: float | None = None


class _System(Struct, forbid_unknown_fields=True):
    inputs: Annotated[list[_Input], Meta(min_length=1, max_length=MAX_VARIABLES)]
    outputs: Annotated[list[_Output], Meta(min_length=1, max_length=MAX_VARIABLES)]
    rules: Annotated[list[Annotated[str, Meta(max_length=MAX_SENTENCE)]], Meta(max_length=MAX_RULES)]
    version: Literal[1] = 1
    name: str = ""
    conjunction: str = field(default="", name="and")
    disjunction: str = field(default="", name="or")
    implication: str = ""
    aggregation: str = ""
    defuzzifier: str = ""


def read(data: object, source: object, parsed: Sequence[rules.Rule] = ()) -> Definition:
    """Check plain data. The error lists all faults in the variables, or else all in the rules.

    A format that has no sentences gives its rules as `parsed`.
    """
    return _Reader(convert(data, _System, source), source).definition(tuple(parsed))


def write(system: Definition) -> dict[str, Any]:
    def numbers(each: FuzzySet) -> object:
        if each.shape == "points":
            return [list(each.numbers[i : i + 2]) for i in range(0, len(each.numbers), 2)]
        return each.numbers[0] if each.shape == "constant" else list(each.numbers)

    def variable(each: Variable) -> dict[str, Any]:
        default = {} if each.given_default is None else {"default": each.given_default}
        sets = [{"name": name, member.shape: numbers(member)} for name, member in each.sets.items()]
        return {"name": each.name, "range": [each.low, each.high], **default, "sets": sets}

    return {
        "version": VERSION,
        "name": system.name,
        "and": system.conjunction,
        "or": system.disjunction,
        "implication": system.implication,
        "aggregation": system.aggregation,
        "defuzzifier": system.defuzzifier,
        "rules": [str(rule) for rule in system.rules],
        "inputs": [variable(each) for each in system.inputs],
        "outputs": [variable(each) for each in system.outputs],
    }


class _Reader:
    def __init__(self, data: _System, source: object) -> None:
        self.data, self.source = data, source
        self.faults: list[str] = []
        self.numbers = self.points = 0
        self.past_limit = False  # then no more is read

    @contextmanager
    def checking(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append(f"{self.source}: {place}: {error}")
            if len(self.faults) == MAX_FAULTS or self.past_limit:
                self.stop_at_faults()

    def limit(self, count: int, most: int, unit: str) -> None:
        if count > most:
            self.past_limit = True
            raise InputError(f"more than the limit of {most:,} {unit} in all")

    def stop_at_faults(self) -> None:
        if self.faults:
            raise InputError("\n".join(self.faults))

    def definition(self, parsed: tuple[rules.Rule, ...]) -> Definition:
        data = self.data
        with self.checking("name"):
            _check_name(data.name or "unnamed", {})
        sets = sum(len(each.sets) for each in [*data.inputs, *data.outputs])
        with self.checking("sets"):
            self.limit(sets, MAX_SETS, "sets")
        with self.checking("rules"):
            self.limit(sum(map(len, data.rules)), MAX_TEXT, "characters")
            if not (data.rules or parsed):
                raise InputError("a system needs at least one rule")
        first_set: dict[str, Any] = next((each.sets[0] for each in data.outputs if each.sets), {})
        formulas = any(key.lower() in FORMULAS for key in first_set)
        defuzzifier: Defuzzifier = self.choice(
            "defuzzifier", data.defuzzifier or "weighted_average" * formulas
        )
        sugeno = defuzzifier.startswith("weighted")
        operators = (
            self.choice("and", data.conjunction),
            self.choice("or", data.disjunction),
            self.choice("implication", data.implication, only="prod" * sugeno),
            self.choice("aggregation", data.aggregation, only="sum" * sugeno),
        )
        self.stop_at_faults()
        inputs = self.variables("inputs", data.inputs, formulas=False)
        outputs = self.variables("outputs", list(data.outputs), formulas=sugeno)
        self.stop_at_faults()
        found = parsed or self.parse_rules(inputs, outputs)
        self.check_conclusions(found, outputs)
        self.stop_at_faults()
        return Definition(data.name, inputs, outputs, found, *operators, defuzzifier)

    def choice(self, key: str, given: str, only: str = "") -> Any:
        allowed = (only,) if only else CHOICES[key]
        chosen = given.strip().lower() or allowed[0]
        with self.checking(key):
            if chosen not in allowed:
                where = " in a Sugeno system" * bool(only)
                raise InputError(f'"{given}" is not supported{where}; use {listing(allowed, "or")}')
        return chosen

    def variables(self, side: str, given: list[_Input], formulas: bool) -> tuple[Variable, ...]:
        found: dict[str, Variable] = {}
        for i, each in enumerate(given):
            sets: dict[str, FuzzySet] = {}
            with self.checking(f"{side}[{i}]"):
                _check_variable(each, found, formulas)
                found[each.name] = Variable(each.name, *each.range, sets, getattr(each, "default", None))
            for j, entry in enumerate(each.sets if each.name in found else []):
                name = entry.get("name")
                with self.checking(f'{side}[{i}].sets[{j}] ("{name}" of "{each.name}")'):
                    name = _check_name(name, sets)
                    sets[name] = self.fuzzy_set(name, entry, found[each.name], formulas)
        return tuple(found.values())

    def fuzzy_set(self, name: str, entry: dict[str, Any], owner: Variable, formula: bool) -> FuzzySet:
        allowed = FORMULAS if formula else (*SHAPES, "points")
        keys = [key for key in entry if key != "name"]
        if len(keys) != 1 or keys[0].lower() not in allowed:
            raise InputError(f"needs one shape out of {listing(allowed)}; found {listing(keys)}")
        shape, given = keys[0].lower(), entry[keys[0]]
        if shape == "points":
            numbers = tuple(n for point in convert(given, list[tuple[float, float]], shape) for n in point)
        elif shape == "constant":
            numbers = (convert(given, float, shape),)
        else:
            numbers = convert(given, tuple[float, ...], shape)
        self.numbers += len(numbers)
        self.limit(self.numbers, MAX_NUMBERS, "numbers")
        _check_numbers(*numbers)
        if shape == "linear" and len(numbers) != len(self.data.inputs) + 1:
            raise InputError(f'"linear" takes a factor for each input and a constant, not {list(numbers)}')
        line = Line((), ()) if formula else trace(shape, numbers, owner.low, owner.high)
        self.points += len(line.xs)
        self.limit(self.points, MAX_POINTS, "points")
        return FuzzySet(name, shape, numbers, line)

    def parse_rules(
        self, inputs: tuple[Variable, ...], outputs: tuple[Variable, ...]
    ) -> tuple[rules.Rule, ...]:
        given, wanted = ({each.name: each.sets for each in side} for side in (inputs, outputs))
        parser, found = rules.Parser(given, wanted), []
        for i, sentence in enumerate(self.data.rules):
            with self.checking(f"rules[{i}]"):
                found.append(parser.rule(sentence))
                self.limit(parser.words, MAX_WORDS, "words")
        self.stop_at_faults()
        return tuple(found)

    def check_conclusions(self, found: tuple[rules.Rule, ...], outputs: tuple[Variable, ...]) -> None:
        named = {each.name: each for each in outputs}
        checked: set[rules.Clause] = set()
        for i, rule in enumerate(found):
            if not checked.issuperset(rule.conclusions):
                with self.checking(f"rules[{i}]"):
                    for clause in rule.conclusions:
                        if clause not in checked:
                            checked.add(clause)
                            _check_conclusion(clause, named[clause.variable])


def _check_name(name: object, taken: dict[str, Any]) -> str:
    if not (isinstance(name, str) and name.strip() and len(name) <= MAX_NAME) or CONTROL.search(name):
        raise InputError(f"needs a name of 1 to {MAX_NAME} characters on one line, without control codes")
    if name in taken:
        raise InputError(f'the name "{name}" is used twice')
    return name


def _check_numbers(*numbers: float) -> None:
    for number in numbers:
        if not abs(number) <= LARGEST:
            raise InputError(f"{number} is not a number from {-LARGEST:g} to {LARGEST:g}")


def _check_variable(given: _Input, taken: dict[str, Variable], formulas: bool) -> None:
    _check_name(given.name, taken)
    low, high = given.range
    _check_numbers(low, high, getattr(given, "default", None) or 0.0)
    # MATLAB leaves the range of a Sugeno output unused, and real files have it empty.
    if low > high or (not formulas and high - low <= max(NARROWEST * max(-low, high), 1 / LARGEST)):
        raise InputError(f"the range must run from low to high with room between, not [{low}, {high}]")
    if not formulas and len(given.sets) > MAX_SHAPES:
        raise InputError(f"more than the limit of {MAX_SHAPES} sets")


def _check_conclusion(clause: rules.Clause, output: Variable) -> None:
    if output.sets[clause.label].shape in FORMULAS:
        if clause.negated:
            raise InputError(f'"{clause}": a Sugeno output cannot take "not"')
    elif output.moved_by(clause) and (line := output.shape_of(clause)).narrow() and line.spike() is None:
        raise InputError(f'"{clause}" has no area and is not one spike of height 1; widen the set')
