"""Pictures of moments that the simulation does not play: between two ticks, and after the whistle."""

from collections.abc import Sequence
from math import exp, hypot

from msgspec.structs import replace

from hockey.sim import Skater, State, figures, rink
from hockey.sim.puck import height

_COAST = 0.14  # seconds in which skaters come to rest after the whistle
_STILL = 0.7  # seconds after which what is left of that is less than a pixel
_CLEAR_OF_THE_NET = 3.0  # feet; whoever would slide any nearer stays put


def between(before: State, after: State, share: float) -> State:
    """The picture `share` of the way from one tick to the next."""
    if after.tick != before.tick + 1 or share >= 1:
        return after
    rest = 1 - share

    def move(a: Skater, b: Skater) -> Skater:
        facing_x, facing_y = a.facing_x * rest + b.facing_x * share, a.facing_y * rest + b.facing_y * share
        length = hypot(facing_x, facing_y) or 1.0
        return replace(
            b,
            x=a.x * rest + b.x * share,
            y=a.y * rest + b.y * share,
            facing_x=facing_x / length,
            facing_y=facing_y / length,
            block=a.block * rest + b.block * share,
            hands=a.hands * rest + b.hands * share,
            breath=a.breath * rest + b.breath * share,
        )

    home, away = (tuple(map(move, a, b)) for a, b in zip(before.teams, after.teams, strict=True))
    first, second = (a and b and move(a, b) for a, b in zip(before.goalies, after.goalies, strict=True))
    a, b = before.puck, after.puck
    puck = replace(b, x=a.x * rest + b.x * share, y=a.y * rest + b.y * share, z=a.z * rest + b.z * share)
    return replace(after, teams=(home, away), goalies=(first, second), puck=puck)


def coasted(state: State, seconds: float) -> State:
    """The picture some time after the whistle: nobody stops dead on ice, or stays off balance, and the puck falls."""
    left = exp(-min(seconds, _STILL) / _COAST)
    time, puck = _COAST * (1 - left), state.puck
    puck = replace(puck, z=height(replace(puck, vz=min(puck.vz, 0.0)), seconds))

    def slide(me: Skater) -> Skater:
        nonlocal puck
        x, y = rink.keep_inside(me.x + me.vx * time, me.y + me.vy * time, figures.SKATER_RADIUS)
        if rink.in_net(me.x + me.vx * _COAST, me.y + me.vy * _COAST, _CLEAR_OF_THE_NET):
            x, y = me.x, me.y
        if (me.team, me.index) == (puck.team, puck.carrier):
            px, py = rink.keep_inside(puck.x + x - me.x, puck.y + y - me.y, 0.5)
            puck = replace(puck, x=px, y=py)
        recovery, lunge = max(me.recovery - seconds, 0.0), max(me.lunge - seconds, 0.0)
        return replace(me, x=x, y=y, vx=me.vx * left, vy=me.vy * left, recovery=recovery, lunge=lunge)

    home, away = (tuple(map(slide, team)) for team in state.teams)
    skaters, goalies = (*home, *away), [each for each in state.goalies if each]
    home, away = (tuple(_nudged(me, skaters, goalies) for me in team) for team in (home, away))
    return replace(state, teams=(home, away), puck=puck)


def _nudged(me: Skater, skaters: Sequence[Skater], goalies: Sequence[Skater]) -> Skater:
    """Out of the way of those that they have slid into. A skater gives way by half, and a goalie not at all."""
    x, y = me.x, me.y
    for others, radius, share in ((skaters, figures.SKATER_RADIUS, 0.5), (goalies, figures.GOALIE_RADIUS, 1)):
        reach = figures.SKATER_RADIUS + radius
        for other in others:
            if 0 < (gap := hypot(me.x - other.x, me.y - other.y)) < reach:
                push = share * (reach / gap - 1)
                x, y = x + (me.x - other.x) * push, y + (me.y - other.y) * push
    return replace(me, x=x, y=y)
