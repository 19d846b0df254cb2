"""The dates of logged games: which spellings can mean the same day, and the made-up days of simulated games.

>>> bool(days("2018-02-11") & days("2/11/18")), bool(days("2018-02-11") & days("2018-11-02"))
(True, False)
>>> made_up(b"the first attack", taken=()), is_simulated("2018-02-11")
('2162-11-28', False)
"""

import re
from collections.abc import Container
from datetime import date, timedelta
from functools import lru_cache
from itertools import count
from zlib import crc32

UNDATED = "", "undated"  # a game made in Python, and one in a log that version 0.1 wrote
SIMULATED_YEARS = range(2100, 2261)  # far from any real game, and within what pandas takes for a date
_FIRST_DAY = date(SIMULATED_YEARS[0], 1, 1)
_SPAN = (date(SIMULATED_YEARS[-1], 1, 1) - _FIRST_DAY).days
_SPREADSHEET_ZERO = date(1899, 12, 30)  # a date that lost its format is a count of days from here
_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"

Day = tuple[int, int, int] | str  # the year within its century, month and day; or text that is no date


def made_up(play: bytes, taken: Container[str]) -> str:
    """A date for a simulated game. It follows from the play, so that the same seed writes the same log."""
    first = _FIRST_DAY + timedelta(crc32(play) % _SPAN)
    return next(day for later in count() if (day := str(first + timedelta(later))) not in taken)


def is_simulated(text: str) -> bool:
    return text in UNDATED or any(int(part) in SIMULATED_YEARS for part in _parts(text) if len(part) == 4)


@lru_cache(maxsize=1 << 16)
def days(text: str) -> frozenset[Day]:
    """Every day that a date may stand for: 8/2/2022 is in February or in August."""
    parts = _parts(text)
    numbers = [int(part) for part in parts if part.isdecimal()]
    months = [_MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in _MONTHS]
    if len(numbers) == 3 and len(parts) == 3:
        first, second, third = numbers
        readings = [(third, first, second), (third, second, first), (first, second, third)]
    elif len(numbers) == 2 and len(months) == 1:
        readings = [(numbers[1], months[0], numbers[0]), (numbers[0], months[0], numbers[1])]
    else:
        readings = []
    possible = frozenset(
        (year % 100, month, day) for year, month, day in readings if month <= 12 and day <= 31
    )
    return possible or frozenset(["" if text in UNDATED else text.casefold()])


def _parts(text: str) -> list[str]:
    """The numbers and words of a date, without the time of midnight that a spreadsheet adds."""
    text = re.sub(r"[ t]+(00?|12):00(:00)?(\.0+)? ?(am|z|\+00:00)?$", "", text[:60].casefold())
    if re.fullmatch(r"\d{5,6}([.,]0+)?", text):
        text = str(_SPREADSHEET_ZERO + timedelta(float(text.replace(",", "."))))
    return re.findall(r"\d+|[^\W\d]+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
