"""The strength at which an event was played. Teams attack so differently at each that they are scouted apart."""

from hockey.errors import one_of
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
    return one_of(wanted, (*TITLES, ALL), "--strength")
