"""Tell a header from a choice, and a table from a list, by the first lines of a file."""

from collections.abc import Sequence

from hockey.errors import InputError
from hockey.predict.choice_columns import CHOICE_COLUMNS, PLAIN_CHOICE_COLUMNS
from hockey.predict.choice_words import MISSING, SAMPLE, canonical, cut, differs_in_form
from hockey.tables import key

PATIENCE = 5  # lines for each kind of choice, in which the first line would likely come again
RUN_LENGTH = 2  # times its different letters: a run such as RPSRRS repeats itself more than a word does


def _rows(text: str) -> list[list[str]]:
    """The filled cells of the first lines."""
    return [cells for line in cut(text[:SAMPLE], "lines") if (cells := cut(line, "commas"))]


def is_header(row: list[str], text: str) -> bool:
    """Whether a row with the name of a column of choices is a header: "move" may also be a choice."""
    name = next(cell.strip() for cell in row if key(cell) in CHOICE_COLUMNS)
    header, rows = cut(",".join(row), "commas"), _rows(text)
    place = rows.index(header) if header in rows else 0
    above = {cell for cells in rows[:place] for cell in cells}
    below = {cell for cells in rows[place + 1 :] if cells != header for cell in cells}
    if key(name) in PLAIN_CHOICE_COLUMNS:
        return bool(below) or len(set(header)) == len(header)
    if not below:
        return False
    if len(header) > 1:
        return name not in below
    titles = {cell for cell in above - below if " " in cell or differs_in_form(cell, below)}
    comes_once_on_top = rows.count(header) == 1 and above == titles
    return comes_once_on_top or differs_in_form(name, below)


def refuse_columns(text: str) -> None:
    """Rows of one width, or with a label each, are a table whose column of choices has yet to be named."""
    rows = _rows(text)
    wide = [cells for cells in rows if len(cells) > 1]
    if len(wide) < 2:
        return
    later_cells = {canonical(cell) for cells in wide for cell in cells[1:]}
    has_labels = later_cells.isdisjoint(canonical(cells[0]) for cells in wide)
    widths = {len(cells) for cells in rows[rows.index(wide[0]) :]}  # below any title
    if has_labels or len(widths) == 1 or max(widths) == 2:
        raise InputError(
            f'{",".join(wide[0])[:40]!r} looks like the start of a table, but no column is named "choice"; '
            "give its name with --column, or --split commas if each cell is a choice, or --split lines"
        )


def unknown_header(text: str, symbols: Sequence[str], is_spreadsheet: bool) -> str | None:
    """The first line, if it is the header of a list. One that may be a header or a choice is refused."""
    first, *rest = cut(text, "lines") or [""]
    if not rest:
        if is_spreadsheet and first.isalpha() and first.istitle() and len(first) > 1:
            return first  # and nothing under it
        if not symbols:
            _refuse_label(cut(first, "words"))
        return None
    others = set(cut("\n".join(set(rest)), "commas"))
    if _could_be_choices(first, others, symbols):
        return None
    stands_out = differs_in_form(first, others)
    is_one_cell = len(cut(first, "commas")) == 1
    if is_spreadsheet and is_one_cell and stands_out:
        return first
    if symbols:
        return None  # it is none of them, and the error will say so
    kinds = set(map(canonical, others)) - MISSING
    # Headers are mostly words, so a letter or a number is doubted only after a longer wait for its return.
    wait = len(kinds) * (1 if _is_word(first) else PATIENCE)
    overdue = len(kinds) > 1 and len(rest) > wait  # with one kind below, the first line must be the other
    if stands_out or not is_one_cell or overdue:
        raise InputError(
            f"{first[:40]!r} comes first and never again; name it with --column if it is a header, "
            f"or give --split {'lines' if is_one_cell else 'commas'} if it is a choice"
        )
    return None


def _could_be_choices(first: str, others: set[str], symbols: Sequence[str]) -> bool:
    """Whether the first line is made of what comes again below, or of the symbols."""
    if canonical(first) in MISSING.union(symbols or map(canonical, others)):
        return True
    below = "\n".join(others)
    words = [canonical(word) for word in cut(first, "words")]
    known_words = set(symbols or map(canonical, set(cut(below, "words"))))
    if len(words) > 1:
        return len(set(words)) < len(words) or sum(word in known_words for word in words) >= len(words) / 2
    letters, known_letters = set(first.upper()), set("".join(symbols or others).upper())
    is_run = len(first) >= RUN_LENGTH * len(letters) and len(letters & known_letters) >= len(letters) / 2
    is_short_run = letters <= known_letters and len(first) >= len(known_letters)
    return known_words.issuperset(words) or is_run or is_short_run


def _is_word(text: str) -> bool:
    return len(text) > 1 and any(map(str.isalpha, text))


def _refuse_label(words: list[str]) -> None:
    """A header at the start of a row, as in `side,L,R,L`."""
    first, *rest = words or [""]
    if len(rest) < 2 or first in rest or canonical(first) in MISSING:
        return
    is_the_only_word = _is_word(first) and not any(map(_is_word, rest))
    if key(first) in PLAIN_CHOICE_COLUMNS or is_the_only_word:
        raise InputError(
            f"{first[:40]!r} looks like a label; remove it, or give --split words if it is a choice"
        )
