"""The strength at which an event was played. Teams attack so differently at each that they are scouted apart."""

from hockey import tables
from hockey.errors import InputError, listing
from hockey.game.log import Event

ALL = "all"
TITLES = {
    "even": "Even strength",
    "power-play": "Power play",
    "short-handed": "Short-handed",
    "goalie-pulled": "Either goalie pulled",
}
FULL_SIDE = 5  # skaters; a sixth has taken the goalie's place


def strength(event: Event) -> str:
    """A key of TITLES, from the side of the team that acted."""
    if event.skaters > FULL_SIDE or event.opponents > FULL_SIDE:
        return "goalie-pulled"
    if event.skaters == event.opponents:
        return "even"
    return "power-play" if event.skaters > event.opponents else "short-handed"


def find_strength(wanted: str) -> str:
    """ALL or a key of TITLES, however it was typed."""
    for key in (*TITLES, ALL):
        if tables.key(key) == tables.key(wanted):
            return key
    raise InputError(f'--strength: unknown "{wanted}": choose {listing([*TITLES, ALL], "or")}')
