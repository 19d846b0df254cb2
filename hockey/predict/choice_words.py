"""Cut text into choices: `SSP`, `S-S-P`, `left right left`, or `top left` on each line.

Text that can be cut in two ways is refused, with the `--split` that settles it.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import Literal
from unicodedata import normalize

from hockey import tables
from hockey.errors import InputError

Split = Literal["letters", "words", "commas", "lines"]

MAX_CHOICES = 1_000_000
# How people, R, pandas, databases and spreadsheets write "nothing here", after `canonical`.
GAPS = frozenset(["", "-", "--", "–", "—", "?", ".", "na", "n/a", "<na>", "nan", "null", "\\n"])
MISSING = GAPS | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
SAMPLE = 100_000  # letters at the start of a text that show its layout
LONGEST_WORD = 30  # letters
FEW_PHRASES = 4  # in so short a list, it is no surprise if none comes twice
FEW_LETTERS = 5  # real words seldom make do with so few different ones between them
USES_OF_A_LETTER = 4  # in a run; a few different words use each of theirs less
LONGEST_NUMBER = 4  # digits; numbers that are longer and seldom repeat may be runs of digits

WRAPPING = " \"'`[]“”‘’\ufeff\u200b"  # noqa: RUF001
PLAIN_SIGNS = str.maketrans("−", "-", "\ufe0e\ufe0f")  # those two only say how to draw an emoji
COMMAS = ",;|\t，、"  # noqa: RUF001
CELL = re.compile(f"[^{COMMAS}\n]+")
WORD = re.compile(rf"""[^\s{COMMAS}"`\[\]\ufeff]+""")
LINE = re.compile(r"[^\n]+")
# With what only alters it: an accent, or an emoji's style, skin tone and joined parts.
LETTER = re.compile(".(?:[\u0300-\u036f\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*")
LIST_MARK = re.compile(r"(?m)^ *(?:[-*•]|\d+[.)])[ \t]+(?![-+*• \t])")  # in "- + -", a dash is a choice
NUMBER = re.compile(r"[+-]?(0|[1-9]\d*)([.,]\d+)?")
NEEDLESS_END = re.compile(r"(?<=\w)\.$|(?<=\d)[.,]00?$")  # a full stop, or the .0 of a whole number
JOINER = re.compile(r"[^\w+#%]+|_")  # as in S-S-P
SPACED_JOINER = re.compile(r" (?:[-–—/>→]|[-=]>) ")  # as in top left -> top right


def canonical(word: str) -> str:
    """One spelling for a choice: a letter in upper case, a word in lower, and 2.0 as 2."""
    if not (word.isascii() and word.isalnum()):  # most need no more than their case changed
        word = " ".join(normalize("NFKC", tables.text(word)).translate(PLAIN_SIGNS).split()).strip(WRAPPING)
        word = NEEDLESS_END.sub("", word)
    return word.upper() if len(word.upper()) == 1 else word.lower()


def spell_alike(words: Sequence[str]) -> list[str]:
    """Each in its `canonical` spelling, which is worked out once for all its repeats."""
    spelling = {word: canonical(word) for word in set(words)}
    return [spelling[word] for word in words]


def cut(text: str, how: Split) -> list[str]:
    """The pieces as they were written; at most one more than MAX_CHOICES, which is enough to be refused."""
    pattern = {"letters": WORD, "words": WORD, "commas": CELL, "lines": LINE}[how]
    pieces = filter(None, (match[0].strip().strip(WRAPPING + COMMAS) for match in pattern.finditer(text)))
    if how == "letters":
        pieces = filter(None, chain.from_iterable(map(_letters, pieces)))
    return list(islice(pieces, MAX_CHOICES + 1))


def _letters(word: str) -> Iterable[str]:
    return word if word.isascii() else (match[0] for match in LETTER.finditer(normalize("NFC", word)))


def without_list_marks(text: str) -> str:
    """Without its bullets or numbers, if each line below the first has one."""
    lines = [line for line in cut(text[:SAMPLE], "lines") if not line.startswith("#")]
    whole_lines = lines[1:] if len(text) <= SAMPLE else lines[1:-1]
    is_marked = len(whole_lines) > 1 and all(map(LIST_MARK.match, whole_lines))
    is_table = not all(map(CELL.fullmatch, whole_lines))  # where "1. team" and "2. team" must stay two
    return LIST_MARK.sub("", text) if is_marked and not is_table else text


def read_symbols(text: str) -> list[str]:
    """The value of `--symbols`: `RPS`, `left right` or `top left,top right`."""
    ways: tuple[Split, ...] = ("commas", "words")
    pieces = next((pieces for how in ways if len(pieces := cut(text, how)) > 1), None)
    return spell_alike(pieces or cut(_without_joiner(text), "letters"))


def split(text: str, symbols: Sequence[str] = (), how: Split | None = None) -> list[str]:
    """The choices in the text, as they were written."""
    if text.startswith("(") and text.endswith(")") and text.count("(") == 1:
        text = text[1:-1]
    if how:
        return cut(text, how)
    if symbols:
        return _cut_to_fit(text, symbols)
    text = _without_joiner(text)
    cells, words = cut(text, "commas"), cut(text, "words")
    if label := next((word for word in words if word.endswith(":") and word[0].isalnum()), None):
        raise InputError(
            f"{label[:40]!r} looks like a label; remove it, or give --split if it is part of a choice"
        )
    if 1 < len(cells) < len(words) and _are_phrases(cells):
        return cells
    if not _are_runs(words):
        return words
    letters = cut(text, "letters")
    if len({letter.isalnum() for letter in set(letters)}) > 1:
        raise InputError(
            f"{words[0][:40]!r} mixes letters and signs; give --split letters if each is a choice"
        )
    return letters


def _cut_to_fit(text: str, symbols: Sequence[str]) -> list[str]:
    """The way to cut that leaves no unknown piece; else the one that makes most sense, for the error."""
    known = MISSING.union(symbols)
    ways: list[Split] = ["commas", "words"]
    if all(len(symbol) == 1 for symbol in symbols):
        ways.append("letters")
    tried = []
    for source in dict.fromkeys([text, _without_joiner(text)]):
        for how in ways:
            pieces = cut(source, how)
            choices = spell_alike(pieces)
            gaps_among_letters = how == "letters" and not set(choices) <= set(symbols)
            if known.issuperset(choices) and not gaps_among_letters:
                return pieces
            tried.append((sum(choice in symbols for choice in choices) / (len(choices) or 1), pieces))
    return max(tried, key=lambda attempt: attempt[0])[1]


def _without_joiner(text: str) -> str:
    """`S-S-P` or `left > right > left` with commas, since one sign between all choices is a separator."""
    sample = text[:SAMPLE]
    if any(comma in text for comma in COMMAS):
        return text
    joiner = SPACED_JOINER if len(SPACED_JOINER.findall(sample)) > 1 else JOINER
    joiners = {found.strip() for line in cut(sample, "lines") for found in joiner.findall(line)}
    if len(joiners) != 1 or joiners == {""}:
        return text
    (sign,) = joiners
    rows = [joiner.split(line) for line in cut(sample, "lines")]
    parts = {part for row in rows for part in row}
    begins_a_choice = any(not row[0] for row in rows)  # as in -1 -2 -1
    if (
        max(map(len, rows)) < 3
        or begins_a_choice
        or not all(any(map(str.isalnum, part)) for part in parts - {""})
    ):
        return text
    # On several lines, `out-of-bounds` may well be one choice; `rock-paper-rock` is not.
    no_row_repeats = all(len(set(row)) == len(row) for row in rows)
    if len(rows) > 1 and no_row_repeats and max(map(len, parts)) > 1:
        return text
    return text.replace(f" {sign} " if joiner is SPACED_JOINER else sign, ",")


def _are_phrases(cells: list[str]) -> bool:
    """Whether cells with spaces are choices such as `top left`, and not rows of choices."""
    kinds = set(map(canonical, set(cells)))
    phrases = [kind.lower().split() for kind in kinds if " " in kind]
    if not phrases:
        return False
    firsts, lasts = {phrase[0] for phrase in phrases}, {phrase[-1] for phrase in phrases}
    later_words = {word for phrase in phrases for word in phrase[1:]}
    later_words |= {kind.lower() for kind in kinds}
    cells_recur = len(kinds) < len(cells)
    words_recur = any(len(set(phrase)) < len(phrase) for phrase in phrases)

    # In rows of choices, any word may stand anywhere. Rows of two might be two players' instead.
    roaming = len(firsts & later_words) / len(firsts)
    are_rows = roaming >= 0.5 if words_recur else roaming > 0.5 and not cells_recur
    if are_rows and max(map(len, phrases)) > 2:
        return False

    # In names, a word keeps its place. Numbered rows do that too, but they never recur.
    begin_with_words = any(first.isalpha() and len(first) > 1 for first in firsts)
    few_and_alike = len(cells) <= FEW_PHRASES and min(len(firsts), len(lasts)) < len(phrases)
    made_of_choices = any(kinds.issuperset(phrase) for phrase in phrases)
    words_keep_places = firsts.isdisjoint(lasts) and not words_recur and not made_of_choices
    if begin_with_words and words_keep_places and (cells_recur or few_and_alike):
        return True
    example = next(cell for cell in cells if " " in canonical(cell))
    raise InputError(
        f"{example[:40]!r} may be one choice or several; give --split words if each word is one, "
        "or else --split lines or --split commas"
    )


def _are_runs(words: Sequence[str]) -> bool:
    """Whether these are runs of one-letter choices, such as `RPSR RRPS`, and not words or numbers."""
    kinds = set(map(canonical, set(words)))
    if len(words) > 1:
        kinds -= MISSING
    letters, lengths = set("".join(kinds).upper()), set(map(len, kinds))
    longest = max(lengths, default=0)
    if longest <= 1:
        return False
    if len(words) == 1 or letters <= {"S", "P"} or (longest > LONGEST_WORD and " " not in letters):
        return True
    even_groups = len(lengths) == 1 and longest >= max(3, len(letters))
    few_letters = len(letters) <= FEW_LETTERS and (longest > len(letters) or even_groups)
    if len(kinds) == 1 or not (few_letters or _look_wrapped(words, len(letters))):
        return False
    repeat = len(kinds) <= len(words) / 2
    if all(NUMBER.fullmatch(kind) for kind in kinds):
        if repeat or longest <= LONGEST_NUMBER:
            return False
    elif longest > len(letters) and len(kinds) == len(words):
        return True
    raise InputError(
        f"{words[0][:40]!r} may be one choice or a run of them; give --split words or --split letters"
    )


def _look_wrapped(words: Sequence[str], letters: int) -> bool:
    """Whether these are lines of one length, like a long run wrapped, with each letter in them many times."""
    lengths = set(map(len, words[:-1]))
    all_differ = len(set(words)) == len(words)
    return len(lengths) == 1 and all_differ and sum(map(len, words)) >= USES_OF_A_LETTER * letters


def differs_in_form(word: str, others: Collection[str]) -> bool:
    """Whether it stands out as `side` does above L and R, or `Throw` above rock and paper."""
    forms = {_form(other) for other in others if canonical(other) not in MISSING}
    return bool(forms) and _form(word) not in forms


def _form(word: str) -> str:
    if NUMBER.fullmatch(word):
        return "number"
    size = "letter" if len(word) == 1 else "word"
    return f"capital {size}" if word[0].isupper() else size
