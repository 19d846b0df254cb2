"""Random starts, so that a policy cannot learn one line-up by heart."""

from math import dist
from random import Random

from msgspec.structs import replace

from hockey.offense.scripted.play import Defender, Play
from hockey.sim import rink
from hockey.sim.figures import CARRY_DISTANCE, SKATER_RADIUS
from hockey.sim.referees import CENTER
from hockey.sim.rink import BLUE_LINE, END_SPOT, NEUTRAL_SPOT, Point

SCATTER = 10.0  # feet, along the rink and across it: about half a second's skating
_ROOM = CARRY_DISTANCE + 2 * SKATER_RADIUS  # feet: nobody starts on top of a body, or of a carried puck
_TRIES = 20  # a skater who is hemmed in stays where the play has them
_SIGNS = (1, 1), (1, -1), (-1, 1), (-1, -1)
FACE_OFFS = (
    CENTER,
    *((x * along, y * across) for x, y in (END_SPOT, NEUTRAL_SPOT) for along, across in _SIGNS),
)


def scattered(play: Play, rng: Random) -> Play:
    """The play on either wing, with everyone near their start and on the same side of the blue line."""
    if rng.random() < 0.5:
        play = play.mirrored()
    starts = [*(each.start for each in play.attackers), *play.defender_starts()]
    for number, start in enumerate(starts):
        starts[number] = _near(start, starts[:number] + starts[number + 1 :], rng)
    attackers = tuple(replace(each, start=start) for each, start in zip(play.attackers, starts, strict=False))
    return replace(play, attackers=attackers, defenders=tuple(map(Defender, starts[len(attackers) :])))


def _near(start: Point, others: list[Point], rng: Random) -> Point:
    for _ in range(_TRIES):
        spot = x, y = start[0] + rng.uniform(-SCATTER, SCATTER), start[1] + rng.uniform(-SCATTER, SCATTER)
        on_open_ice = rink.clearance(x, y) > _ROOM and not rink.in_net(x, y, rink.CREASE_RADIUS)
        same_side = x > BLUE_LINE + _ROOM if start[0] > BLUE_LINE else x < BLUE_LINE - _ROOM
        if on_open_ice and same_side and all(dist(spot, other) > _ROOM for other in others):
            return spot
    return start
