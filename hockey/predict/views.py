"""The count tables of `mixture`: what each one looks at, and how to say so."""

from operator import itemgetter

from hockey.predict.base import spell

Value = int | str | None  # a symbol's index, any other text, or unknown
DEPTH = 4  # choices that a table may look back
CONTEXT_DEPTH = 4  # values of one context entry: the present one and three before it
# The digit says how many rounds ago.
TERMS = ["choice1", "choice2", "choice3", "choice4", "value0", "value1", "value2", "value3"]


class View:
    """Counts what followed each combination of `terms`.

    With an `anchor`, choices are counted as steps from that term around the list of symbols. So "the same
    again" or "one further than my opponent" is learned once, and not once for every symbol.
    """

    def __init__(self, terms: str = "", anchor: str = "") -> None:
        self.terms = [TERMS.index(term) for term in terms.split()]
        self.anchor = TERMS.index(anchor) if anchor else None
        self.pick = itemgetter(*self.terms) if terms else itemgetter(slice(0))
        # How many of the latest choices it reads.
        self.depth = max(
            (t + 1 for t in [*self.terms, self.anchor] if t is not None and t < DEPTH), default=0
        )

    def describe(self, matched: tuple[str, ...], entry: str, value: object, guess: str) -> str:
        """What this table has on the player."""
        if not self.terms and self.anchor is not None and matched[:1] == (guess,):
            return f"{guess} keeps coming {f'every {self.depth} rounds' if self.anchor else 'again'}"
        when = f"With {entry} = {value}" if entry else ""
        if matched:
            when += f"{' and after' if entry else 'After'} {spell(matched)}"
        return (
            f"{when or 'Overall'}, the {'habit is' if self.anchor is None else 'usual step leads to'} {guess}"
        )


OWN = [
    View(),
    View("choice1"),
    View("choice1 choice2"),
    View("choice1 choice2 choice3"),
    View("choice1 choice2 choice3 choice4"),
    View(anchor="choice1"),
    View("choice2", anchor="choice1"),
    View("choice2 choice3", anchor="choice1"),
    View("choice2 choice3 choice4", anchor="choice1"),
    View(anchor="choice2"),
    View(anchor="choice3"),
    View(anchor="choice4"),
]

# One set for each context entry. The anchored ones work only while its values are symbols.
PER_ENTRY = [
    View("value0"),
    View("value0 choice1"),
    View("value0 choice1 choice2"),
    View("value0 value1"),
    View("value0 value1 choice1 choice2"),
    View("value0 value1 value2"),
    View(anchor="value0"),
    View("choice1", anchor="value0"),
    View("choice1 choice2", anchor="value0"),
    View("value1", anchor="value0"),
    View("value1 choice1", anchor="value0"),
    View("value1 choice1 choice2", anchor="value0"),
    View("value1 value2", anchor="value0"),
    View("value1 value2 choice1", anchor="value0"),
    View("value1 value2 choice1 choice2", anchor="value0"),
    View("value1 value2 choice1 choice2 choice3", anchor="value0"),
    View("value1 value2 value3", anchor="value0"),
    View("value1 value2 value3 choice1", anchor="value0"),
    View(anchor="value1"),
]

Key = tuple[Value, ...]  # a row's address: the table's number, then the values it looks at


def look(views: list[View], terms: tuple[Value, ...], size: int, keys: list[Key], shifts: list[int]) -> None:
    """Append each view's row, empty if its anchor is no symbol, and the symbol that its steps start from."""
    frames: dict[int | None, tuple[tuple[Value, ...], int]] = {None: (terms, 0)}
    for view in views:
        frame = frames.get(view.anchor)
        if frame is None:
            origin = terms[view.anchor or 0]
            if isinstance(origin, int):
                frame = tuple([(t - origin) % size if isinstance(t, int) else t for t in terms]), origin
            else:
                frame = (), 0
            frames[view.anchor] = frame
        values, shift = frame
        if not values:
            keys.append(())
        elif len(view.terms) == 1:
            keys.append((len(keys), view.pick(values)))
        else:
            keys.append((len(keys), *view.pick(values)))
        shifts.append(shift)
