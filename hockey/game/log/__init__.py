"""The event log of a game, real or simulated. A log is a list of games.

Places are in feet from center ice, turned so that the acting team attacks +x with +y on its left.

>>> game = Game("Bears", "Owls", [Event("shot", "Bears", period=1, clock=1190, x=70, y=5, success=True)])
>>> game.opponent("Bears"), game.events[0].is_action
('Owls', True)
"""

import unicodedata
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from hockey.sim import rink

Kind = Literal["faceoff", "recovery", "takeaway", "entry", "dump", "pass", "shot", "penalty"]
_TYPED = str.maketrans(
    "\u2013\u2014\u2018\u2019\u201c\u201d", "--''\"\""
)  # undoes a word processor's dashes and quotes


@lru_cache(maxsize=1 << 16)
def team_key(name: str) -> str:
    """The same for every way of typing a team's or a player's name."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_TYPED).casefold().split())


class Event(Struct, gc=False):  # a million of these are kept, and none can be part of a cycle
    kind: Kind
    team: str
    period: int
    clock: float  # seconds left in the period
    x: float
    y: float
    success: bool = False  # the shot scored, or the pass was completed
    to_x: float | None = None  # where a pass was received, or was meant to be
    to_y: float | None = None
    player: str = ""
    other: str = ""  # the receiver of a pass, the loser of a face-off
    skaters: int = 5
    opponents: int = 5
    detail: str = ""  # such as "Wristshot" or "Direct"; of an entry: "Carried", "Dumped" or "Played"
    result: str = ""  # of a shot: "On Net", "Missed" or "Blocked"
    traffic: bool = False  # of a shot: skaters were in the goalie's way
    one_timer: bool = False  # of a shot: it came straight off a pass

    @property
    def time(self) -> tuple[int, float]:
        """Grows as the game goes on."""
        return self.period, -self.clock

    @property
    def is_action(self) -> bool:
        """A shot or pass in the offensive zone, the blue line included: what a defense has to predict."""
        return self.x >= rink.BLUE_LINE and self.kind in ("shot", "pass")

    @property
    def is_note(self) -> bool:
        """An entry by pass or dump: it repeats the event before it, and nobody has the puck at its place."""
        return self.kind == "entry" and self.detail in ("Dumped", "Played")


class Game(Struct):
    home: str
    away: str
    events: list[Event]  # in the order of play
    date: str = ""  # as the source spells it

    def opponent(self, team: str) -> str:
        return self.away if team == self.home else self.home
