"""Read CSV files as people and spreadsheets save them, and write ones that a spreadsheet shows as they are.

>>> import tempfile
>>> with tempfile.TemporaryDirectory() as folder:
...     write(f"{folder}/shots.csv", ["Team", "X_Coordinate"], [["=Bears", 61.5]])
...     Table(f"{folder}/shots.csv", ["team"]).read({"team": text, "x coordinate": number})
{'team': ['=Bears'], 'x coordinate': [61.5]}
"""

import csv
import io
import math
import re
import warnings
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from hockey import files
from hockey.errors import InputError, listing

Parser = Callable[[str], Any]  # takes a stripped cell; its ValueError says what the cell should have been

SIZE_LIMIT = 500_000_000  # bytes; a million events take 170 MB
SEPARATORS = ",;\t|"
TITLE_ROWS = 50  # how far down the header may stand
MAX_COLUMNS = 20_000  # a spreadsheet has 16,384
# The last row of a file that is still growing
CUT_SHORT = "# Cut short: the program stopped before the end of play"
CHUNK = 500  # rows converted at a time: few enough to stay in the processor's cache
FORMULA = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet runs a cell that starts with one of these


def key(name: str) -> str:
    """A name without its case, spaces and punctuation: "X Coordinate" and "x_coordinate" are the same."""
    return re.sub(r"[\W_]+", "", name).casefold()


def text(cell: str) -> str:
    """Any text, without the apostrophe that `write` puts before a would-be formula."""
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA) else cell


def number(cell: str) -> float:
    """A finite number with a decimal point or comma, and so with no thousands separator."""
    with suppress(ValueError):
        value = float(text(cell).replace(",", ".").replace("−", "-"))
        if math.isfinite(value) and "_" not in cell:
            return value
    raise ValueError("a number")


def whole(cell: str) -> int:
    """A count, however it is formatted: 1200, 1200.0, 1,200, 1.200 or 1.2E+03."""
    if match := re.fullmatch(r"\+?([1-9]\d{0,2}([,.'\s])\d{3}(?:\2\d{3}){0,3}|\d{1,15})(?:[.,]0*)?", cell):
        return int(re.sub(r"\D", "", match[1]))
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?0?\d", cell) and number(cell).is_integer():
        return int(number(cell))
    raise ValueError("a whole number")


class Table:
    """A CSV file. Its header is the row, and its separator the one, that show the most `known` columns."""

    def __init__(self, path: files.PathLike, known: Iterable[str], content: str | None = None) -> None:
        """`content` is the file's text, for a caller who has read it already."""
        self.path = path
        content = files.read_text(path, SIZE_LIMIT) if content is None else content
        self._data = content.encode()  # a StringIO would take four bytes a letter
        self.row_numbers = array("q")  # of the values that `read` returned, as a spreadsheet counts
        self.header: list[str] = []
        names = list(known)
        wanted, most = set(map(key, names)), 0
        for separator in SEPARATORS:
            with suppress(InputError):  # a wrong separator may garble the quoting
                for index, row in enumerate(islice(self._rows(separator), TITLE_ROWS)):
                    found = len(wanted.intersection(map(key, row[:MAX_COLUMNS])))
                    if found > most:
                        most, self.header = found, row
                        self._separator, self._header_row = separator, index + 1
        if not most:
            cause = "found no header row" if self._data.strip() else "the file is empty"
            raise InputError(f"{path}: {cause}; expected columns such as {listing(names[:4])}")
        if len(self.header) > MAX_COLUMNS:
            raise InputError(f"{path}: row {self._header_row}: more than {MAX_COLUMNS:,} columns")
        self._keys = [key(name) for name in self.header]

    def __contains__(self, column: str) -> bool:
        return key(column) in self._keys

    def error(self, index: int, column: str, cause: str) -> InputError:
        """The error for the value at `index` of what `read` returned."""
        name = self.header[self._position(column)].strip()
        return InputError(f'{self.path}: row {self.row_numbers[index]}, column "{name}": {cause}')

    def read(self, parsers: Mapping[str, Parser]) -> dict[str, list[Any]]:
        """The named columns, each cell through its column's parser. Blank rows are skipped."""
        if missing := [column for column in parsers if column not in self]:
            raise InputError(f"{self.path}: row {self._header_row}: no column {listing(missing, 'or')}")
        # Logs repeat a few values many times over, so each is parsed once and stored once.
        plan = [
            (column, itemgetter(self._position(column)), _remembering(parse))
            for column, parse in parsers.items()
        ]
        columns: dict[str, list[Any]] = {column: [] for column in parsers}
        self.row_numbers = array("q")
        body = self._body()
        while chunk := list(islice(body, CHUNK)):
            for column, pick, parse in plan:
                values = columns[column]
                try:
                    values.extend(map(parse, map(pick, chunk)))
                except ValueError as error:
                    cell = pick(chunk[len(values) % CHUNK]).strip()
                    found = repr(cell[:40]) if cell else "an empty cell"
                    raise self.error(len(values), column, f"expected {error}, found {found}") from error
        return columns

    def _position(self, column: str) -> int:
        if self._keys.count(key(column)) > 1:
            raise InputError(f'{self.path}: row {self._header_row}: more than one column "{column}"')
        return self._keys.index(key(column))

    def _rows(self, separator: str) -> Iterator[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(self._data), encoding="utf-8-sig", newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield from reader
        except csv.Error as error:
            raise InputError(f"{self.path}: row {reader.line_num}: broken quoting: {error}") from error

    def _body(self) -> Iterator[list[str]]:
        width = 1 + max(index for index, name in enumerate(self.header) if name.strip())
        rows = islice(enumerate(self._rows(self._separator), 1), self._header_row, None)
        for row_number, row in rows:
            if not any(map(str.strip, row)) or row == self.header:
                continue  # the header comes again where files were joined
            if row[0] == CUT_SHORT:
                warnings.warn(
                    f"{self.path}: was cut short; it holds the rows up to {row_number - 1:,}", stacklevel=1
                )
                continue
            if len(row) < width:
                row += [""] * (width - len(row))
            elif len(row) > len(self.header) and "".join(row[len(self.header) :]).strip():
                raise InputError(
                    f"{self.path}: row {row_number}: {len(row)} cells under a header of {len(self.header)}; "
                    f"put quotes around a cell that contains {self._separator!r}"
                )
            self.row_numbers.append(row_number)
            yield row


def _remembering(parse: Parser) -> Parser:
    return lru_cache(maxsize=1 << 16)(lambda cell: parse(cell.strip()))


def encode(rows: Iterable[Iterable[object]]) -> bytes:
    """As UTF-8 CSV. Pass numbers as numbers: a string is kept as text."""

    def inert(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA) else cell

    lines = io.StringIO()
    csv.writer(lines).writerows(map(inert, row) for row in rows)
    return lines.getvalue().encode()


def write(
    path: files.PathLike, columns: Sequence[str], rows: Iterable[Iterable[object]], force: bool = True
) -> None:
    files.write(path, encode(chain([columns], rows)), force)
