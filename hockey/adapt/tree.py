"""A decision tree whose questions and leaves are plain functions, named by their own names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from hockey.errors import InputError

Question = Callable[[Any, Any], object]  # of the defense's reading of the play, and one defender
Leaf = Callable[[Any, Any], Any]  # of the same two; says what that defender does


@dataclass(frozen=True, slots=True, eq=False)
class Branch:
    question: Question
    yes: "Branch | Leaf"
    no: "Branch | Leaf"

    def __post_init__(self) -> None:
        for part in "question", "yes", "no":
            given, may_branch = getattr(self, part), part != "question"
            if not (callable(given) or (may_branch and isinstance(given, Branch))):
                raise InputError(
                    f"Branch: {part} must be a function of (play, me){' or a Branch' if may_branch else ''}, "
                    f"not {given!r:.80}: write the function's name with no quotes and no brackets"
                )

    def choose(self, play: Any, me: Any, path: list[bool] | None = None) -> Leaf:
        """Walk to a leaf. Given a `path`, notes each answer in it."""
        node: Any = self
        while type(node) is Branch:
            answer = node.question(play, me)
            if path is not None:
                path.append(bool(answer))
            node = node.yes if answer else node.no
        return node  # type: ignore[no-any-return]

    def outline(self, path: tuple[bool, ...] = ()) -> Iterator[tuple[tuple[bool, ...], str]]:
        """Each node's label, with the answers that lead to it, parents first."""
        yield path, label(self.question) + "?"
        for answer, child in ((True, self.yes), (False, self.no)):
            if isinstance(child, Branch):
                yield from child.outline((*path, answer))
            else:
                yield (*path, answer), label(child)

    def __str__(self) -> str:
        return "\n".join(
            "  " * len(path) + ("" if not path else "yes: " if path[-1] else "no: ") + text
            for path, text in self.outline()
        )


def label(function: Question) -> str:
    """A `partial` goes by its function's name, and any other callable object by its class's."""
    named = function.func if isinstance(function, partial) else function
    return getattr(named, "__name__", type(named).__name__).replace("_", " ")
