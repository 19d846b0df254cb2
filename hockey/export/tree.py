"""A defense's tree as questions and actions for a game to fill in."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from hockey.adapt import Branch
from hockey.defense import tactics
from hockey.errors import InputError
from hockey.fuzzy.source.names import Names, one_line, snake

Step = Callable[..., Any]  # a question or a leaf
ANSWERED = {tactics.shot_expected: "shot_expected", tactics.pass_expected: "pass_expected"}  # by these fields
MOST_NODES = 2000  # counting a shared branch wherever it is used
DEEPEST = 60  # questions on the way to a leaf; C promises 127 nested blocks, two to an `if`


class Blank(NamedTuple):
    """Something for the game to fill in."""

    name: str
    about: str


class TreeSource:
    def __init__(self, root: Branch, source: object) -> None:
        places = [path for path, _ in islice(root.outline(), MOST_NODES + 1)]
        if len(places) > MOST_NODES or max(map(len, places)) > DEEPEST:
            raise InputError(
                f"{source}: cannot export a tree of over {MOST_NODES:,} nodes, or over {DEEPEST} deep"
            )
        self.root = root
        self.questions: dict[Step, Blank] = {}
        self.actions: dict[Step, Blank] = {}
        self._names = Names()
        self.source = "\n".join(
            [
                "def act(self, defender: Defender) -> None:",
                '    "Asks one defender questions, and tells them to do one thing. Call it for each, after deciding."',
                *self._lines(root, "    "),
            ]
        )

    @property
    def blanks(self) -> list[Blank]:
        return [*self.questions.values(), *self.actions.values()]

    def _lines(self, node: Branch | Step, margin: str) -> Iterator[str]:
        if not isinstance(node, Branch):
            yield f"{margin}defender.{self._blank(self.actions, 'do', node)}()"
            return
        if node.question in ANSWERED:
            yield f"{margin}if self.{ANSWERED[node.question]}:"
        else:
            yield f"{margin}if defender.{self._blank(self.questions, 'ask', node.question)}():"
        yield from self._lines(node.yes, margin + "    ")
        yield f"{margin}else:"
        yield from self._lines(node.no, margin + "    ")

    def _blank(self, blanks: dict[Step, Blank], verb: str, step: Step) -> str:
        """With the verb in front, no name is a keyword or a method of an engine's own."""
        if step not in blanks:
            blanks[step] = Blank(self._names.new(snake(f"{verb} {step.__name__}", verb)), described(step))
        return blanks[step].name

    def ways(self, play: object) -> Iterator[tuple[str, str]]:
        """Each action that a defender can come to in this play, after the answers that lead there.

        The answers are a letter for each question: y, n, or - if it is not asked.
        """

        def walk(node: Branch | Step, said: dict[Step, bool]) -> Iterator[tuple[str, str]]:
            if not isinstance(node, Branch):
                letters = ("ny"[said[each]] if each in said else "-" for each in self.questions)
                yield "".join(letters) or "-", self.actions[node].name
                return
            for answer, child in ((True, node.yes), (False, node.no)):
                if said.get(node.question, answer) == answer:
                    yield from walk(child, said | {node.question: answer})

        return walk(self.root, {each: each(play, None) for each in ANSWERED})  # type: ignore[arg-type]


def described(function: Step) -> str:
    """Its docstring or, if it has none and only returns something, that Python."""
    if about := inspect.getdoc(function):
        return one_line(" ".join(about.split()))
    try:
        body = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    except (OSError, TypeError, SyntaxError):  # typed at a prompt, or a lambda in the middle of a line
        body = []
    match body:
        case [ast.FunctionDef(body=[ast.Return(ast.expr() as value)])]:
            return one_line(f"In Python: {ast.unparse(value)}")
    return one_line(f"As {getattr(function, '__name__', 'its function')} does in Python.")
