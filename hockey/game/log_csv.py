"""Read event logs in the three layouts of the Big Data Cup, and write them in the 2021 one."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import msgpack
from msgspec.structs import replace

from hockey import tables
from hockey.errors import InputError, listing
from hockey.files import PathLike
from hockey.game.log import Event, Game, dates, foreign, order, team_key
from hockey.game.log.layouts import (
    EVENTS,
    HEADER_2021,
    LAYOUT_2022,
    LAYOUT_2025,
    LAYOUTS,
    OPTIONAL,
    REGULATION,
    Layout,
)
from hockey.game.log.overlap import Fixtures, Piece, joined
from hockey.sim.rink import HALF_LENGTH, HALF_WIDTH

MARGIN = 10.0  # feet beyond the boards that a place may lie: international rinks are wider
METRIC_RINK = {"x": 61, "y": 31}  # its length and width in meters
TELLING_ROWS = 100  # so many events in feet never keep to those numbers, nor lack a pass
_OUT_OF_ORDER = (
    "time runs backward: the rows are out of order, as after sorting by a column; "
    "give the log as it was exported, in the order of play"
)


def read_log(path: PathLike) -> list[Game]:
    """The games in a CSV file. One that is there twice counts once."""
    return joined(read_pieces(path))


def read_pieces(path: PathLike) -> list[Piece]:
    """The games or parts of games in a CSV file, to be `joined` with those of other files."""
    return [Piece(game, [str(path)]) for game in _Reader(path).games()]


def _open(path: PathLike) -> tuple[tables.Table, Layout]:
    try:
        table = tables.Table(path, [name for layout in LAYOUTS for name, _ in layout.values()])
    except InputError as error:
        raise foreign.refusal(path, str(error)) from error

    def found(layout: Layout) -> int:
        return sum(name in table for name, _ in layout.values())

    layout = max(LAYOUTS, key=found)
    needed = [name for field, (name, _) in layout.items() if field not in OPTIONAL]
    missing = [name for name in needed if name not in table]
    if len(missing) > len(needed) / 3:
        cause = f"not an event log in a Big Data Cup layout: no column {listing(missing, 'or')}"
        raise foreign.refusal(path, f"{path}: {cause}")
    return table, layout


class _Reader:
    def __init__(self, path: PathLike) -> None:
        table, layout = self.table, self.layout = _open(path)
        cells = table.read(
            {name: parse for field, (name, parse) in layout.items() if field not in OPTIONAL or name in table}
        )
        if not table.row_numbers:
            raise InputError(f"{path}: no events under the header")
        self.columns = {
            field: cells[name] if name in cells else [parse("")] * len(table.row_numbers)
            for field, (name, parse) in layout.items()
        }
        del cells  # so that a column is freed when it is replaced
        by_team = layout is LAYOUT_2022
        self._unify_names(["team", "opponent"] if by_team else ["home", "away", "team"])
        (self._from_team_view if by_team else self._from_venue_view)()
        self._check_whole()
        self.by_camera = self._center()

    def error(self, index: int, field: str, cause: str) -> InputError:
        return self.table.error(index, self.layout[field][0], cause)

    def _unify_names(self, fields: list[str]) -> None:
        """A team keeps the first of its spellings."""
        first: dict[str, str] = {}
        for field in fields:
            names = self.columns[field]
            spelling = {name: first.setdefault(team_key(name), name) for name in dict.fromkeys(names)}
            self.columns[field] = list(map(spelling.__getitem__, names))

    def _from_team_view(self) -> None:
        c = self.columns
        c["home"] = [
            t if home else o for t, o, home in zip(c["team"], c["opponent"], c["at_home"], strict=True)
        ]
        c["away"] = [
            o if home else t for t, o, home in zip(c["team"], c["opponent"], c["at_home"], strict=True)
        ]
        c["skaters"] = [own for own, _ in c["strength"]]
        c["opponents"] = [theirs for _, theirs in c["strength"]]
        c["success"] = [
            flag and kind in ("shot", "pass")
            for (kind, _), flag in zip(c["event"], c["success"], strict=True)
        ]

    def _from_venue_view(self) -> None:
        c = self.columns
        for index, (team, home, away) in enumerate(zip(c["team"], c["home"], c["away"], strict=True)):
            if team != home and team != away:
                raise self.error(
                    index, "team", f'"{team}" is not playing: the teams are {listing([home, away])}'
                )
        sides = c["team"], c["home"], c.pop("home_skaters"), c.pop("away_skaters")
        c["skaters"] = [h if team == home else a for team, home, h, a in zip(*sides, strict=True)]
        c["opponents"] = [a if team == home else h for team, home, h, a in zip(*sides, strict=True)]
        c["success"] = [success for _, success in c["event"]]
        clocks = set(c["clock"])
        if max(clocks) > 3600 and not any(clock % 60 for clock in clocks):  # 19:53 was taken for 19:53:00
            c["clock"] = [clock / 60 for clock in c["clock"]]

    def _check_whole(self) -> None:
        """Every row may be sound in a log that was converted or filtered, and yet the result misleads."""
        c, path = self.columns, self.table.path
        kinds = {kind for kind, _ in set(c["event"])}
        if len(c["event"]) < TELLING_ROWS or "shot" not in kinds:
            return
        if all(abs(place or 0) <= size for field, size in METRIC_RINK.items() for place in c[field]):
            raise InputError(f"{path}: the coordinates look like meters; give them in feet")
        if "pass" not in kinds and not all(map(dates.is_simulated, set(c["date"]))):
            warnings.warn(f"{path}: holds no passes, as if filtered, so every action is a shot", stacklevel=1)

    def _center(self) -> bool:
        """Move the origin to center ice. True if it was there already: that layout follows the camera."""
        c = self.columns
        votes = sum(
            count * ((place < 0) - (place > half))
            for field, half in (("x", HALF_LENGTH), ("y", HALF_WIDTH))
            for place, count in Counter(c[field]).items()
            if place is not None
        )
        centered = votes > 0 if votes else self.layout is LAYOUT_2025
        for field in ("x", "y", "to_x", "to_y"):
            half = HALF_LENGTH if field.endswith("x") else HALF_WIDTH
            low = -half if centered else 0
            moved: dict[float | None, float | None] = dict.fromkeys(c[field])
            for place in moved:
                if place is None:
                    continue
                if not low - MARGIN <= place <= low + 2 * half + MARGIN:
                    cause = f"{place:g} is off the rink, which runs from {low:g} to {low + 2 * half:g} feet"
                    raise self.error(c[field].index(place), field, cause)
                # From the corner, y counts from the attacker's left boards.
                moved[place] = place if centered else place - half if field.endswith("x") else half - place
            c[field] = list(map(moved.__getitem__, c[field]))
        for field in ("x", "y"):
            for index in [index for index, place in enumerate(c[field]) if place is None]:
                if c["event"][index][0] != "penalty":
                    raise self.error(index, field, "expected a number, found none")
                c[field][index] = 0.0
        return centered

    def games(self) -> list[Game]:
        c = self.columns
        c["kind"] = [kind for kind, _ in c["event"]]
        events = list(map(Event, *(c[field] for field in Event.__struct_fields__)))
        fixtures = map(cache(Fixtures().number), c["home"], c["away"], c["date"])
        by_fixture: dict[int, list[Event]] = defaultdict(list)
        first_rows: dict[int, int] = {}
        for index, (event, fixture) in enumerate(zip(events, fixtures, strict=True)):
            by_fixture[fixture].append(event)
            first_rows.setdefault(fixture, index)
        games = []
        for fixture, first in first_rows.items():
            home, away, date = c["home"][first], c["away"][first], c["date"][first]
            for played in order.split(by_fixture[fixture], date):
                try:
                    games.append(Game(home, away, order.in_order(order.without_repeats(played, date)), date))
                except order.OutOfOrderError as error:
                    index = next(index for index, event in enumerate(events) if event is error.event)
                    raise self.error(index, "clock", _OUT_OF_ORDER) from error
        if repeats := len(events) - sum(len(game.events) for game in games):
            warnings.warn(f"{self.table.path}: left out {repeats:,} rows that repeat others", stacklevel=1)
        if self.by_camera:
            for game in games:
                _turn_to_attack(game)
        return games


def _turn_to_attack(game: Game) -> None:
    """Turn each team's events toward +x. Its direction in a period is where it shoots and enters the zone."""
    forward: Counter[tuple[str, int]] = Counter()
    depth: Counter[tuple[str, int]] = Counter()
    for event in game.events:
        depth[event.team, event.period] += round(event.x)
        if event.kind in ("shot", "entry"):
            forward[event.team, event.period] += 1 if event.x > 0 else -1

    def swap(team: str, period: int) -> int:
        return (-1) ** (period + (team == game.home)) if period <= REGULATION else 0

    # Without those, regulation time follows from the other periods and the other team. Overtime may be
    # recorded either way, but a team that never attacked was mostly in its own end.
    pattern = sum(votes * swap(*side) for side, votes in forward.items())
    backward = {side for side in depth if (forward[side] or pattern * swap(*side) or -depth[side]) < 0}
    for event in game.events:
        if (event.team, event.period) in backward:
            event.x, event.y = -event.x, -event.y
            if event.to_x is not None and event.to_y is not None:
                event.to_x, event.to_y = -event.to_x, -event.to_y


def write_log(path: PathLike, games: Iterable[Game]) -> None:
    """Write the 2021 layout: whole seconds, and places to a tenth of a foot from the corner."""
    tables.write(path, HEADER_2021, (row for game in _dated(games) for row in rows(game, Counter())))


def _dated(games: Iterable[Game]) -> Iterator[Game]:
    taken: set[str] = set()
    for game in games:
        date = dates.made_up(msgpack.encode(game), taken) if game.date in dates.UNDATED else game.date
        taken.add(date)
        yield replace(game, date=date)


def rows(game: Game, goals: Counter[str]) -> Iterator[list[object]]:
    """`goals` are each team's before these events, and are kept up to date."""

    def corner(x: float | None, y: float | None) -> list[object]:
        return ["", ""] if x is None or y is None else [round(x + HALF_LENGTH, 1), round(HALF_WIDTH - y, 1)]

    names = {event: name for name, event in EVENTS.items()}
    for event in game.events:
        name = names[event.kind, event.success and event.kind in ("shot", "pass")]
        skaters = [event.skaters, event.opponents][:: 1 if event.team == game.home else -1]
        flags = ["t" if flag else "f" for flag in (event.traffic, event.one_timer)]
        yield [
            *(game.date, game.home, game.away, event.period),
            "{}:{:02}".format(*divmod(int(event.clock), 60)),
            *(*skaters, goals[game.home], goals[game.away], event.team, event.player, name),
            *(*corner(event.x, event.y), event.detail, event.result),
            *(flags if event.kind == "shot" else ["", ""]),
            event.other,
            *corner(event.to_x, event.to_y),
        ]
        goals[event.team] += name == "Goal"
