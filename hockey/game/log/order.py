"""Cut the rows that share a date and two teams into games or exports of a game, each in the order of play.

A log does not number its rows, and several may share a second. So where a file was sorted by some column,
the order of play cannot be had back, and the file is refused.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter

from msgspec.structs import astuple

from hockey.game.log import Event, dates

SLIPS = 0.01  # share of a game's rows that may be out of place, as after a mistyped clock
FEW_SLIPS = 2  # rows that may be so in a game of any length


class OutOfOrderError(Exception):
    def __init__(self, event: Event) -> None:
        self.event = event  # the first that comes before the one above it


def split(events: list[Event], date: str) -> Iterator[list[Event]]:
    """Where time steps back, the same teams may have started again, or an overlapping export may follow."""
    piece, *runs = _runs(events)
    seen = set(map(astuple, piece)) if runs else set()
    for run in runs:
        rows = set(map(astuple, run))
        if _starts_again(piece[0], run[0], date) or not seen.isdisjoint(rows):
            yield piece
            piece = []
        piece += run
        seen |= rows
    yield piece


def without_repeats(events: list[Event], date: str) -> list[Event]:
    """Overlapping exports that were merged by time have the same row twice in one second."""
    if dates.is_simulated(date):  # where a drill can be started twice in a second
        return events
    kept: list[Event] = []
    for _, group in groupby(events, attrgetter("period", "clock")):
        second = list(group)
        if len(second) > 1:
            # A double minor is rightly two rows alike.
            second = list({id(e) if e.kind == "penalty" else astuple(e): e for e in second}.values())
        kept += second
    return kept


def in_order(events: list[Event]) -> list[Event]:
    """Mends whole parts of a game that were joined in another order, and a few slips of the clock."""
    runs = _runs(events)
    if len(runs) == 1:
        return events
    allowed = FEW_SLIPS + SLIPS * len(events)
    if len(runs) - 1 <= allowed:
        parts = sorted(runs, key=lambda run: run[0].time)
        if all(before[-1].time <= after[0].time for before, after in pairwise(parts)):
            return list(chain(*parts))
        if _out_of_place(events) <= allowed:
            return sorted(events, key=lambda event: event.time)
    raise OutOfOrderError(runs[1][0])


def _runs(events: Sequence[Event]) -> list[list[Event]]:
    """The events, cut wherever time steps back."""
    runs: list[list[Event]] = []
    latest = None
    for event in events:
        time = event.time
        if latest is None or time < latest:
            runs.append([])
        runs[-1].append(event)
        latest = time
    return runs


def _starts_again(first: Event, event: Event, date: str) -> bool:
    if date in dates.UNDATED and _opens_a_match(first) and _opens_a_match(event):
        return True  # with periods of another length, perhaps
    return (event.time, event.kind) == (first.time, first.kind)


def _opens_a_match(event: Event) -> bool:
    return (event.kind, event.period, event.x, event.y) == ("faceoff", 1, 0, 0)


def _out_of_place(events: Sequence[Event]) -> int:
    """The fewest events to take out so that the rest are in order, by patience sorting."""
    ends: list[tuple[int, float]] = []  # for each length, the earliest that a series in order can end
    for event in events:
        length = bisect_right(ends, event.time)
        ends[length : length + 1] = [event.time]
    return len(events) - len(ends)
