"""Cut a logged game into attacks, and encode each as the moves that `hockey.mining` counts.

>>> moves = [Move("pass", "left point", "slot"), Move("shoot", "slot", at_once=True)]
>>> describe(moves)
'left point, pass to the slot, shoot at once'
>>> describe(VARIANTS["FS2"].encode(moves))
'point, pass to the slot, shoot'
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from math import dist
from typing import NamedTuple

from msgspec import Struct

from hockey.game.log import Event, Game
from hockey.game.log.strength import strength
from hockey.mining import Pattern, desirable_moves
from hockey.sim import zones
from hockey.sim.rink import BLUE_LINE, Point

AT_ONCE_SECONDS = 2.0  # since the pass was released or the puck was won; logs count whole seconds
AT_ONCE_FEET = 8.0  # from where the puck arrived: about one stride
NUMBERS = {name: zone for zone, name in zones.NAMES.items()}
OWN = ("carry", "pass", "shoot")
ANSWERS = {  # the defense's moves, in words
    "block": "blocked",
    "save": "saved",
    "recovery": "they get the puck",
    "takeaway": "they take the puck",
    "outlet": "they pass",
    "dump": "they try to clear",
}


class Move(NamedTuple):
    action: str  # one of OWN; anything else is the defense's
    origin: str = ""  # a zone's name
    target: str = ""  # of a carry or pass
    at_once: bool = False


class PlayedMove(Struct, gc=False):
    """One of the attackers' moves as it happened."""

    move: Move
    start: Point
    end: Point | None  # none for a shot, or a pass whose target is unknown
    success: bool  # the pass arrived, or the shot scored
    linked: bool  # the attackers kept or regained the puck straight from their move before
    player: str = ""
    strength: str = "even"


@dataclass(slots=True)
class LoggedAttack:
    """A team's stay in the offensive zone, until a goal, a whistle or the puck leaves."""

    team: str
    start: str = "rush"  # or "dump-in", "face-off", "turnover"
    moves: list[Move] = field(default_factory=list)  # of both sides
    scored: bool = False
    steps: list[PlayedMove] = field(default_factory=list)


def place(x: float, y: float) -> str:
    """The name of the zone that holds a point, or of the nearest one."""
    return zones.NAMES[zones.zone_at(max(x, BLUE_LINE), y)]


_move = cache(Move)  # a large log repeats a few hundred moves


def attacks(game: Game) -> list[LoggedAttack]:
    """Both teams' attacks in the order of play, leaving out those without a shot or pass in the zone."""
    found: list[LoggedAttack] = []
    attack: LoggedAttack | None = None
    got: tuple[Point, float] | None = None  # where the carrier got the puck, and when it was sent or won
    linked, period = False, 0
    for event in game.events:
        kind, here = event.kind, (event.x, event.y)
        if attack and (
            event.period != period
            or kind in ("faceoff", "penalty", "entry")
            or (event.x < BLUE_LINE if event.team == attack.team else event.x > -BLUE_LINE)
        ):
            attack = None
        period = event.period
        if attack is None:
            if kind == "penalty" or (event.x < BLUE_LINE and kind != "entry"):
                continue
            attack, got, linked = LoggedAttack(event.team, _start(event)), None, False
            found.append(attack)
        if event.team != attack.team:
            attack.moves.append(_move("outlet" if kind in ("pass", "shot") else kind))
            got, linked = None, False
        elif kind in ("shot", "pass"):
            _act(attack, event, got, linked)
            end = attack.steps[-1].end
            got = (end, event.clock) if end and event.success else None
            linked = kind == "shot" or event.success
            if attack.scored:
                attack = None
        elif kind == "faceoff" or event.is_note:
            got = None
        else:
            got = here, event.clock
    return [attack for attack in found if attack.steps]


def _start(event: Event) -> str:
    if event.kind == "entry":
        return "dump-in" if event.detail == "Dumped" else "rush"
    return "face-off" if event.kind == "faceoff" else "turnover"


def _act(attack: LoggedAttack, event: Event, got: tuple[Point, float] | None, linked: bool) -> None:
    """Add a shot or pass, after the carry that led to it if that crossed into another zone."""
    here, zone, at_once = (event.x, event.y), place(event.x, event.y), False
    by = event.player, strength(event)
    if got:
        at_once = got[1] - event.clock <= AT_ONCE_SECONDS and dist(got[0], here) <= AT_ONCE_FEET
        if not at_once and (origin := place(*got[0])) != zone:
            attack.steps.append(PlayedMove(_move("carry", origin, zone), got[0], here, True, linked, *by))
            attack.moves.append(attack.steps[-1].move)
            linked = True
    end = (
        None if event.kind == "shot" or event.to_x is None or event.to_y is None else (event.to_x, event.to_y)
    )
    move = _move("shoot" if event.kind == "shot" else "pass", zone, place(*end) if end else "", at_once)
    attack.steps.append(PlayedMove(move, here, end, event.success, linked, *by))
    attack.moves.append(move)
    if event.kind == "shot":
        attack.scored = event.success
        if not event.success and (answer := {"Blocked": "block", "On Net": "save"}.get(event.result)):
            attack.moves.append(_move(answer))


@cache
def coarse(move: Move) -> Move:
    """A move without its side of the rink or its timing: point, circle, slot, corner or net front."""

    def area(zone: str) -> str:
        return zone.removeprefix("left ").removeprefix("right ").removeprefix("center ")

    return Move(move.action, area(move.origin), area(move.target))


@dataclass(frozen=True, slots=True)
class Variant:
    """One of Narita's eight ways to mine."""

    normalized: bool
    both_sides: bool
    fine: bool

    @property
    def name(self) -> str:
        """As in the paper: F or NF for the frequency, D or S for both sides or one, 1 for fine or 2."""
        return f"{'N' * self.normalized}F{'D' if self.both_sides else 'S'}{1 if self.fine else 2}"

    def encode(self, moves: Iterable[Move]) -> list[Move]:
        return [m if self.fine else coarse(m) for m in moves if self.both_sides or m.action in OWN]

    def mine(
        self, attacks: Sequence[LoggedAttack], discount: bool = True, keep: int = 1000
    ) -> list[Pattern[Move]]:
        """The moves of attacks that scored; with `discount`, less what the others did too."""
        wins = (self.encode(attack.moves) for attack in attacks if attack.scored)
        losses = (self.encode(attack.moves) for attack in attacks if discount and not attack.scored)
        return desirable_moves(wins, losses, normalized=self.normalized, keep=keep)


VARIANTS = {v.name: v for v in (Variant(*on) for on in product((False, True), (True, False), (True, False)))}


def describe(moves: Sequence[Move]) -> str:
    """A run of moves in plain words."""
    words, puck = [], ""
    for index, move in enumerate(moves):
        if move.action not in OWN:
            words.append(ANSWERS.get(move.action, move.action))
            continue
        if not index:
            words.append(move.origin)
        elif not puck:
            words.append(f"get it back at the {move.origin}")
        elif move.origin != puck:
            words.append(move.origin)
        target = (
            f" {'within' if move.target == move.origin and ' ' in move.target else 'to'} the {move.target}"
        )
        words.append(move.action + " at once" * move.at_once + (target if move.target else ""))
        puck = move.target if index + 1 < len(moves) and moves[index + 1].action in OWN else ""
    return ", ".join(words)
