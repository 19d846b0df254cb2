"""The columns of the Big Data Cup's event logs, and how each cell is read."""

import re

from hockey import tables
from hockey.errors import listing
from hockey.game.log import Kind

REGULATION = 3  # periods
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
DETAILS = {tables.key(word): word for word in ("Carried", "Dumped", "Played", "On Net", "Missed", "Blocked")}
DETAILS["na"] = ""
HEADER_2021 = (
    *("game_date", "Home Team", "Away Team", "Period", "Clock", "Home Team Skaters", "Away Team Skaters"),
    *("Home Team Goals", "Away Team Goals", "Team", "Player", "Event", "X Coordinate", "Y Coordinate"),
    *("Detail 1", "Detail 2", "Detail 3", "Detail 4", "Player 2", "X Coordinate 2", "Y Coordinate 2"),
)


def _words(cell: str) -> str:
    """Text with single spaces, and no control codes to upset a terminal."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", tables.text(cell)).split())


def _name(cell: str) -> str:
    if not (name := _words(cell)):
        raise ValueError("a name")
    return name


def _player(cell: str) -> str:
    return re.sub(r"^(\d+)[.,]0+$", r"\1", _words(cell))  # jersey numbers come as 4 and as 4.0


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


def _is_true(cell: str) -> bool:
    return cell.casefold() in ("t", "true", "1", "y", "yes")


def _flag(cell: str) -> bool:
    truth = _is_true(cell)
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
    return DETAILS.get(tables.key(cell), _words(cell))


Layout = dict[str, tuple[str, tables.Parser]]  # each field's column and parser
OPTIONAL = "other", "traffic", "one_timer"  # fields that no result depends on

LAYOUT_2021: Layout = {
    "team": ("Team", _name),
    "event": ("Event", _event),
    "x": ("X Coordinate", _place),
    "y": ("Y Coordinate", _place),
    "to_x": ("X Coordinate 2", _place),
    "to_y": ("Y Coordinate 2", _place),
    "date": ("game_date", _name),
    "period": ("Period", _period),
    "clock": ("Clock", _clock),
    "home": ("Home Team", _name),
    "away": ("Away Team", _name),
    "home_skaters": ("Home Team Skaters", tables.whole),
    "away_skaters": ("Away Team Skaters", tables.whole),
    "player": ("Player", _player),
    "other": ("Player 2", _player),
    "detail": ("Detail 1", _detail),
    "result": ("Detail 2", _detail),
    "traffic": ("Detail 3", _is_true),
    "one_timer": ("Detail 4", _is_true),
}
LAYOUT_2022: Layout = {
    "team": ("team_name", _name),
    "event": ("event", _event),
    "success": ("event_successful", _flag),
    "x": ("x_coord", _place),
    "y": ("y_coord", _place),
    "to_x": ("x_coord_2", _place),
    "to_y": ("y_coord_2", _place),
    "date": ("game_date", _name),
    "period": ("period", _period),
    "clock": ("clock_seconds", tables.whole),
    "opponent": ("opp_team_name", _name),
    "at_home": ("venue", _at_home),
    "strength": ("situation_type", _strength),
    "player": ("player_name", _player),
    "other": ("player_name_2", _player),
    "detail": ("event_type", _detail),
    "result": ("event_detail_1", _detail),
    "traffic": ("event_detail_2", _is_true),
    "one_timer": ("event_detail_3", _is_true),
}
LAYOUT_2024: Layout = LAYOUT_2021 | {"date": ("Date", _name)}
LAYOUT_2025: Layout = {
    field: (column.replace("Player", "Player Id").replace(" ", "_"), parse)
    for field, (column, parse) in LAYOUT_2024.items()
}
LAYOUTS = (LAYOUT_2021, LAYOUT_2022, LAYOUT_2024, LAYOUT_2025)
