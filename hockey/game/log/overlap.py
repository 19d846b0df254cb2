"""Join the pieces of one game that came in several exports, so that each of its events counts once."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hockey.errors import InputError
from hockey.game.log import Event, Game, dates, team_key

LIKELIEST = (
    3  # games of the same teams and date to compare a piece with: those that share most events with it
)


class Mark(NamedTuple):
    """What stays the same of an event in any export and layout."""

    time: tuple[int, float]
    kind: str
    at_home: bool
    x: float
    y: float
    success: bool
    result: str


@dataclass(eq=False)
class Piece:
    """A game, or a part of one."""

    game: Game
    sources: list[str]  # the files that it came from

    @cached_property
    def marks(self) -> list[Mark]:
        home = self.game.home
        return [
            Mark(e.time, e.kind, e.team == home, round(e.x, 1), round(e.y, 1), e.success, e.result)
            for e in self.game.events
        ]

    @property
    def start(self) -> tuple[int, float]:
        return self.game.events[0].time

    @property
    def end(self) -> tuple[int, float]:
        return self.game.events[-1].time

    def compared(self, other: "Piece") -> tuple[list[Event], list[Event], list[Event]]:
        """Its events that the other lacks: before the other starts, while it lasts, and after it ends."""
        before, during, after = [], [], []
        unmatched, start, end = Counter(other.marks), other.start, other.end
        for event, mark in zip(self.game.events, self.marks, strict=True):
            # An export may be cut in the middle of a second.
            if unmatched[mark]:
                unmatched[mark] -= 1
            elif mark.time <= start and self.start < start:
                before.append(event)
            elif mark.time >= end and self.end > end:
                after.append(event)
            else:
                during.append(event)
        return before, during, after


class Fixtures:
    """Tells which dates and teams are the same, however they are spelled."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str, dates.Day], int] = {}

    def number(self, home: str, away: str, date: str) -> int:
        keys = [(team_key(home), team_key(away), day) for day in dates.days(date)]
        if known := [self._numbers[key] for key in keys if key in self._numbers]:
            return min(known)
        new = len(self._numbers)
        self._numbers.update(dict.fromkeys(keys, new))
        return new


def joined(pieces: Iterable[Piece]) -> list[Game]:
    """Each game once, in the order in which their dates and teams first come."""
    fixtures, alike = Fixtures(), defaultdict(list)
    for piece in pieces:
        if piece.game.events:
            alike[fixtures.number(piece.game.home, piece.game.away, piece.game.date)].append(piece)
    return [whole.game for group in alike.values() for whole in _wholes(group)]


def _wholes(pieces: list[Piece]) -> list[Piece]:
    """Of pieces that all have the same teams and date."""
    if len(pieces) == 1:
        return pieces
    wholes: list[Piece] = []
    holder: dict[Mark, int] = {}  # of each event, the latest of the wholes to have it
    for piece in sorted(pieces, key=lambda piece: piece.start):
        for index in _candidates(piece, holder, len(wholes)):
            if whole := _join(wholes[index], piece):
                wholes[index] = whole
                break
        else:
            index = len(wholes)
            wholes.append(piece)
        holder.update(dict.fromkeys(piece.marks, index))
    return wholes


def _candidates(piece: Piece, holder: dict[Mark, int], wholes: int) -> Iterator[int]:
    """Comparing each with all would take minutes for a folder of a thousand undated logs."""
    shared = Counter(holder[mark] for mark in piece.marks if mark in holder)
    yield from (index for index, _ in shared.most_common(LIKELIEST))
    if wholes and wholes - 1 not in shared:
        yield wholes - 1  # it may go on where that one ends


def _join(first: Piece, second: Piece) -> Piece | None:
    """The two as one, or None if they are different games."""
    before, only_first, after = first.compared(second)
    shared = len(first.marks) - len(before) - len(only_first) - len(after)
    only_second = second.compared(first)[1]
    first_is_fuller = (len(only_first), len(first.marks)) >= (len(only_second), len(second.marks))
    fuller, lesser = (first, second) if first_is_fuller else (second, first)
    before, disputed, after = lesser.compared(fuller)
    date, sources = first.game.date, list(dict.fromkeys(first.sources + second.sources))
    where = f"{', '.join(sources[:1] + sources[1:][-1:])}: {first.game.away} at {first.game.home}, {date}"

    if dates.is_simulated(date):
        # Two runs of one seed may go alike for a long time, so any difference makes them two games.
        agree = not only_first and not only_second
        contained = not (before or disputed or after)
        undated = date in dates.UNDATED
        in_one_file = len(sources) < len(first.sources) + len(second.sources)
        played_again = in_one_file and first.start == second.start
        if not (agree or contained) or (undated and (played_again or not shared)):
            return None
    elif len(disputed) > shared:
        if _kinds(first).isdisjoint(_kinds(second)):
            raise InputError(
                f"{where}: the game is split by team or by event, so its order of play is lost; "
                "export it whole, in one file"
            )
        return None

    if disputed:
        warnings.warn(f"{where}: two copies differ; left out {len(disputed):,} events of one", stacklevel=1)
    elif shared:
        warnings.warn(f"{where}: {shared:,} events are there twice, and count once", stacklevel=1)
    home, away = fuller.game.home, fuller.game.away
    for event in before + after:  # the files may spell the teams differently
        event.team = home if event.team == lesser.game.home else away
    return Piece(Game(home, away, before + fuller.game.events + after, date), sources)


def _kinds(piece: Piece) -> set[tuple[str, bool, bool]]:
    return {(mark.kind, mark.success, mark.at_home) for mark in piece.marks}
