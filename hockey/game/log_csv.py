"""Read event logs in the three layouts of the Big Data Cup, and write them in the 2021 one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from hockey import tables
from hockey.errors import InputError, listing
from hockey.files import PathLike
from hockey.game.log import Event, Game, Kind
from hockey.sim.rink import HALF_LENGTH, HALF_WIDTH

EVENTS: dict[str, tuple[Kind, bool]] = {
    "Faceoff Win": ("faceoff", False),
    "Puck Recovery": ("recovery", False),
    "Takeaway": ("takeaway", False),
    "Zone Entry": ("entry", False),
    "Dump In/Out": ("dump", False),
    "Play": ("pass", True),
    "Incomplete Play": ("pass", False),
    "Shot": ("shot", False),
    "Goal": ("shot", True),
    "Penalty Taken": ("penalty", False),
}
HEADER_2021 = (
    *("game_date", "Home Team", "Away Team", "Period", "Clock", "Home Team Skaters", "Away Team Skaters"),
    *("Home Team Goals", "Away Team Goals", "Team", "Player", "Event", "X Coordinate", "Y Coordinate"),
    *("Detail 1", "Detail 2", "Detail 3", "Detail 4", "Player 2", "X Coordinate 2", "Y Coordinate 2"),
)

MARGIN = 10.0  # feet beyond the boards that a place may lie: international rinks are wider
REGULATION = 3  # periods
SLIPS = 0.01  # share of a game's rows that may be out of order before the file counts as sorted otherwise


def _name(cell: str) -> str:
    if not cell:
        raise ValueError("a name")
    return " ".join(tables.text(cell).split())


def _player(cell: str) -> str:
    return re.sub(r"^(\d+)[.,]0+$", r"\1", tables.text(cell))  # jersey numbers come as 4 and as 4.0


def _period(cell: str) -> int:
    return REGULATION + 1 if cell.upper() == "OT" else tables.whole(cell)


def _clock(cell: str) -> float:
    """Seconds, from mm:ss or from the h:mm:ss that a spreadsheet makes of it."""
    match = re.fullmatch(r"(?:(\d{1,4}):)?(\d{1,5}):([0-5]\d(?:[.,]\d+)?)\s*([AP]M)?", cell.upper())
    if not match:
        raise ValueError("minutes and seconds, such as 19:53")
    hours, minutes, seconds = int(match[1] or 0), int(match[2]), tables.number(match[3])
    afternoon = 12 * (match[4] == "PM")
    if match[4] and match[1]:
        hours = hours % 12 + afternoon
    elif match[4]:
        minutes = minutes % 12 + afternoon
    return hours * 3600 + minutes * 60 + seconds


def _event(cell: str) -> tuple[Kind, bool]:
    for name, event in EVENTS.items():
        if tables.key(name) == tables.key(cell):
            return event
    raise ValueError(listing(EVENTS, "or"))


def _flag(cell: str) -> bool:
    truth = cell.casefold() in ("t", "true", "1", "y", "yes")
    if not truth and cell.casefold() not in ("f", "false", "0", "n", "no"):
        raise ValueError('"t" or "f"')
    return truth


def _at_home(cell: str) -> bool:
    if cell.casefold() not in ("home", "away"):
        raise ValueError('"home" or "away"')
    return cell.casefold() == "home"


def _strength(cell: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d)[ -]*(?:on|vs?)[ -]*(\d)", cell.casefold())):
        raise ValueError('skaters a side, such as "5 on 4"')
    return int(match[1]), int(match[2])


def _place(cell: str) -> float | None:
    return None if cell.upper() in ("", "NA", "N/A", "NAN", "NULL") else tables.number(cell)


def _detail(cell: str) -> str:
    return "" if cell == "NA" else tables.text(cell)


# Each field's parser and its column's names: the 2021 layout's first, then the later releases'.
_FIELDS: dict[str, tuple[tables.Parser, list[str]]] = {
    "team": (_name, ["Team", "team_name"]),
    "event": (_event, ["Event"]),
    "x": (_place, ["X Coordinate", "x_coord"]),
    "y": (_place, ["Y Coordinate", "y_coord"]),
    "to_x": (_place, ["X Coordinate 2", "x_coord_2"]),
    "to_y": (_place, ["Y Coordinate 2", "y_coord_2"]),
    "date": (_name, ["game_date", "Date"]),
    "period": (_period, ["Period"]),
    "player": (_player, ["Player", "player_name", "Player_Id"]),
    "other": (_player, ["Player 2", "player_name_2", "Player_Id_2"]),
    "detail": (_detail, ["Detail 1", "event_type"]),
    "result": (_detail, ["Detail 2", "event_detail_1"]),
}
_BY_VENUE: dict[str, tuple[tables.Parser, list[str]]] = {
    "home": (_name, ["Home Team"]),
    "away": (_name, ["Away Team"]),
    "clock": (_clock, ["Clock"]),
    "home_skaters": (tables.whole, ["Home Team Skaters"]),
    "away_skaters": (tables.whole, ["Away Team Skaters"]),
}
_BY_TEAM: dict[str, tuple[tables.Parser, list[str]]] = {  # 2022
    "opponent": (_name, ["opp_team_name"]),
    "at_home": (_at_home, ["venue"]),
    "clock": (tables.whole, ["clock_seconds"]),
    "strength": (_strength, ["situation_type"]),
    "success": (_flag, ["event_successful"]),
}


def read_log(path: PathLike) -> list[Game]:
    """The games in a CSV file, in the order of their first rows."""
    return _Reader(path).games()


class _Reader:
    def __init__(self, path: PathLike) -> None:
        groups = (_FIELDS, _BY_VENUE, _BY_TEAM)
        table = tables.Table(
            path, [name for group in groups for _, names in group.values() for name in names]
        )
        by_team = sum(n[0] in table for _, n in _BY_TEAM.values()) > sum(
            n[0] in table for _, n in _BY_VENUE.values()
        )
        fields = _FIELDS | (_BY_TEAM if by_team else _BY_VENUE)
        self.names = {
            field: next(
                (name for name in names if name in table),
                names[by_team and field != "date" and len(names) > 1],
            )
            for field, (_, names) in fields.items()
        }
        cells = table.read({self.names[field]: parse for field, (parse, _) in fields.items()})
        self.table, self.columns = table, {field: cells[name] for field, name in self.names.items()}
        if not table.row_numbers:
            raise InputError(f"{path}: no events under the header")
        self._unify_names(["team", "opponent"] if by_team else ["home", "away", "team"])
        (self._from_team_view if by_team else self._from_venue_view)()
        self.by_camera = self._center()

    def error(self, index: int, field: str, cause: str) -> InputError:
        return self.table.error(index, self.names[field], cause)

    def _unify_names(self, fields: list[str]) -> None:
        """A team is the same in any letter case; it keeps its first spelling."""
        first: dict[str, str] = {}
        for field in fields:
            names = self.columns[field]
            spelling = {name: first.setdefault(name.casefold(), name) for name in dict.fromkeys(names)}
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

    def _center(self) -> bool:
        """Move the origin to center ice. True if it was there already: that layout follows the camera."""
        c = self.columns
        votes = sum(
            count * ((place < 0) - (place > half))
            for field, half in (("x", HALF_LENGTH), ("y", HALF_WIDTH))
            for place, count in Counter(c[field]).items()
            if place is not None
        )
        centered = votes > 0 if votes else self.names["player"] == "Player_Id"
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
        events = map(Event, *(c[field] for field in Event.__struct_fields__))
        games: list[Game] = []
        latest: dict[tuple[str, ...], tuple[Game, list[int]]] = {}  # each game, and its rows that step back
        slips = []
        for index, (event, key) in enumerate(
            zip(events, zip(c["home"], c["away"], c["date"], strict=True), strict=True)
        ):
            game, back = latest.get(key, (None, []))
            if game and _time(event) < _time(game.events[-1]):
                if _time(event) == _time(game.events[0]):  # the same teams start again on the same day
                    game = None
                else:
                    back.append(index)
            if game is None:
                game, back = latest[key] = Game(key[0], key[1], [], key[2]), []
                games.append(game)
                slips.append(back)
            game.events.append(event)
        for game, back in zip(games, slips, strict=True):
            if len(back) > 2 + SLIPS * len(game.events):
                raise self.error(back[0], "clock", "time runs backward; keep the rows in the order of play")
            if back:
                game.events.sort(key=_time)
            if self.by_camera:
                _turn_to_attack(game)
        return games


def _time(event: Event) -> tuple[int, float]:
    return event.period, -event.clock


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
    tables.write(path, HEADER_2021, (row for game in games for row in _rows(game)))


def _rows(game: Game) -> Iterator[list[object]]:
    def corner(x: float | None, y: float | None) -> list[object]:
        return ["", ""] if x is None or y is None else [round(x + HALF_LENGTH, 1), round(HALF_WIDTH - y, 1)]

    names = {event: name for name, event in EVENTS.items()}
    goals: Counter[str] = Counter()
    for event in game.events:
        name = names[event.kind, event.success and event.kind in ("shot", "pass")]
        skaters = [event.skaters, event.opponents][:: 1 if event.team == game.home else -1]
        yield [
            *(game.date or "undated", game.home, game.away, event.period),
            "{}:{:02}".format(*divmod(int(event.clock), 60)),
            *(*skaters, goals[game.home], goals[game.away], event.team, event.player, name),
            *(*corner(event.x, event.y), event.detail, event.result, "", "", event.other),
            *corner(event.to_x, event.to_y),
        ]
        goals[event.team] += name == "Goal"
