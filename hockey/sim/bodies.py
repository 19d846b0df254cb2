"""The pymunk space in which skaters and goalies collide and cross the trigger zones."""

from array import array
from collections.abc import Sequence
from functools import cache
from math import inf
from struct import Struct
from weakref import finalize

import pymunk
from pymunk import batch

from hockey.sim import obstacles, zones
from hockey.sim.figures import DT, GOALIE_RADIUS, SKATER_RADIUS
from hockey.sim.rink import Point
from hockey.sim.state import Skater

_GOALIE_MASS = 30.0  # in skaters: planted in the crease, and not to be pushed into the net
_READ = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
_WRITE = batch.BodyFields.VELOCITY
_SENSOR = 1
# pymunk never frees a buffer, so each pair is handed on: new ones would leak 500 bytes an attack.
_spare: list[tuple[batch.Buffer, batch.Buffer]] = []


@cache
def _corners(zone: int, end: int) -> list[Point]:
    x0, y0, x1, y1 = (end * edge for edge in zones.bounds(zone))
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


class Bodies:
    """Bodies keep the order that they were given in."""

    def __init__(self, players: Sequence[Skater], watched: dict[int, int]) -> None:
        """`watched` maps a team to the end, 1 or -1, whose zones report its skaters."""
        # A fresh space each time: one that is reused or copied does not repeat bit for bit.
        self._space = space = pymunk.Space()
        space.collision_slop = 0.02
        space.add(*obstacles.for_skaters(space))
        self.zones = overlaps = [0] * len(players)
        numbers: dict[pymunk.Shape, int] = {}
        self._numbers = numbers
        bits: dict[pymunk.Shape, int] = {}
        for number, player in enumerate(players):
            goalie = player.index < 0
            body = pymunk.Body(_GOALIE_MASS if goalie else 1.0, inf)
            body.position = player.x, player.y
            shape = pymunk.Circle(body, GOALIE_RADIUS if goalie else SKATER_RADIUS)
            # A goalie (bit 2) meets only skaters (bits 0 and 1), and so can stand against the post.
            shape.filter = (
                pymunk.ShapeFilter(categories=4, mask=3)
                if goalie
                else pymunk.ShapeFilter(categories=1 << player.team)
            )
            space.add(body, shape)
            numbers[shape] = number
        for team, end in watched.items():
            only_this_team = obstacles.SCENERY._replace(mask=1 << team)
            for zone in zones.ZONES:
                sensor = pymunk.Poly(space.static_body, _corners(zone, end))
                sensor.sensor, sensor.collision_type = True, _SENSOR
                sensor.filter = only_this_team
                space.add(sensor)
                bits[sensor] = 1 << zone

        def toggle(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
            # Their order is not to be trusted while pymunk tears a space down.
            sensor, shape = arbiter.shapes
            if sensor in bits:
                overlaps[numbers[shape]] ^= bits[sensor]

        space.on_collision(_SENSOR, None, begin=toggle, separate=toggle)
        # pymunk.batch does not check sizes, and ends with a row for the static body.
        self._velocities = array("d", [0.0] * 2 * (len(players) + 1))
        try:
            self._out, self._in = _spare.pop()
        except IndexError:
            self._out, self._in = batch.Buffer(), batch.Buffer()
        finalize(self, _spare.append, (self._out, self._in))
        self.motion = b""  # what the latest step returned, exactly, as bytes; good until the next
        self._pack = Struct(f"{2 * len(players)}d").pack_into
        self._unpack = Struct(f"{4 * len(players)}d").unpack_from
        self._out.set_float_buf(self._velocities)

    def collisions(self, number: int) -> list[tuple[int, float]]:
        """Each body that this one met in the latest step, and the ft/s at which they met."""
        met: list[tuple[int, float]] = []

        def note(arbiter: pymunk.Arbiter) -> None:
            if (other := self._numbers.get(arbiter.shapes[1])) is not None:
                met.append((other, 2 * arbiter.total_impulse.length))  # equal masses, which do not bounce

        shape = list(self._numbers)[number]
        assert shape.body
        shape.body.each_arbiter(note)
        return met

    def step(self, velocities: list[float]) -> tuple[float, ...]:
        """Advance one tick from vx, vy of each body in turn; returns x, y, vx, vy of each."""
        space, buffer = self._space, self._in
        self._pack(self._velocities, 0, *velocities)
        batch.set_space_bodies(space, _WRITE, self._out)
        space.step(DT)
        buffer.clear()
        batch.get_space_bodies(space, _READ, buffer)
        self.motion = motion = buffer.float_buf()
        return self._unpack(motion)
