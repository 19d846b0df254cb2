"""A free puck's tick. Its path is swept against everything, moving or still, so no speed lets it tunnel."""

from collections.abc import Sequence
from math import copysign, hypot, sqrt

from hockey.sim import contact, figures, obstacles
from hockey.sim.contact import CAUGHT, TIPPED, bounce
from hockey.sim.figures import DT, GRAVITY, PUCK_RADIUS, REACH
from hockey.sim.handling import Aim, tip
from hockey.sim.puck import LivePuck, height
from hockey.sim.rink import GOAL_LINE, NET_HALF_WIDTH, NET_HEIGHT, POST_RADIUS, in_net
from hockey.sim.state import Intent, Skater

_BOUNCES = 4  # in one tick; a puck still rattling after that waits where it is
_SKIN = 1e-4  # a puck stops this short of what it hits, so that the next sweep starts outside
_JUST_AFTER = 1e-6  # seconds
_SPENT = 90  # ticks after which a shot that has been slowed is anyone's puck
_NEAR = REACH + (figures.SLAP_SHOT + 2 * figures.TOP_SPEED) * DT
_BAR = POST_RADIUS + PUCK_RADIUS  # half the height over which the crossbar is hit
_SETTLED = 1.5  # ft/s; a puck that would bounce off the ice any slower lies flat
_ROOF_SLIDE = 6.0  # ft/s, at least, with which a puck slides off the top of the net


def fly(
    puck: LivePuck, players: Sequence[Skater], intents: Sequence[Intent], reactions: Sequence[float], aim: Aim
) -> None:
    """`players` have already moved this tick. `aim` is that of the puck's team."""
    x, y, end = puck.x, puck.y, aim.end
    near = [(n, p) for n, p in enumerate(players) if abs(p.x - x) < _NEAR and abs(p.y - y) < _NEAR]
    left = DT
    for _ in range(_BOUNCES):
        speed, above = hypot(puck.vx, puck.vy), puck.z >= NET_HEIGHT
        span = _until_level_with_nets(puck, left) if puck.z and abs(puck.x) > GOAL_LINE - _NEAR else left
        wall = obstacles.first_hit(puck.x, puck.y, puck.vx * span, puck.vy * span, above) if speed else None
        time = max(wall.alpha * span - _SKIN / speed, 0.0) if wall else span
        if (bar := _crossbar(puck, time) if puck.z else None) is not None:
            time, wall = max(bar - _SKIN / speed, 0.0), None
        met, how = None, 0
        for number, player in near:
            tips = player.index >= 0 and intents[number].tip
            radius, way = contact.cover(puck, player, reactions[player.team], tips, end, players)
            when = _when(puck, player, left, radius, way != contact.STOPPED) if radius else None
            if when is not None and when <= time:
                time, met, how = when, player, way
        puck.x += puck.vx * time
        puck.y += puck.vy * time
        if puck.z or puck.vz:
            _fall(puck, time, above)
        left -= time
        if not above and abs(puck.x) > GOAL_LINE + PUCK_RADIUS and in_net(puck.x, puck.y):
            return
        if met and how == CAUGHT:
            return puck.take(met)
        if met and how == TIPPED:
            tip(puck, met, aim)
        elif met:
            contact.rebound(puck, met, left)
        elif bar is not None:
            puck.report("post", detail="crossbar")
            _end_shot(puck)
            puck.vz = copysign(speed / 8, puck.z - NET_HEIGHT)
            bounce(puck, -copysign(1.0, puck.x), 0.0, figures.POST_BOUNCE / 2, 1.0)
        elif wall:
            if obstacles.is_post(wall):
                puck.report("post")
            elif puck.flight != "loose" or speed > 20:
                puck.report("boards")
            bounce(puck, wall.normal.x, wall.normal.y, wall.shape.elasticity, 1.0)
            in_off_the_post = obstacles.is_post(wall) and puck.vx * end > 0 and abs(puck.y) < NET_HALF_WIDTH
            if not in_off_the_post:
                _end_shot(puck)
        elif not left:
            break
    speed = hypot(puck.vx, puck.vy)
    if (puck.x * end > GOAL_LINE + 1 and puck.vx * end > 0) or (
        speed < 30 and puck.tick - puck.since > _SPENT
    ):
        _end_shot(puck)
    if not puck.z:
        keep = max(1 - figures.PUCK_FRICTION * DT / speed, 0.0) if speed else 0.0
        puck.vx *= keep
        puck.vy *= keep


def _until_level_with_nets(puck: LivePuck, within: float) -> float:
    """Seconds, at most `within`. A sweep ends there, so that all of it is either over the nets or not."""
    over = puck.z - NET_HEIGHT
    if over * (height(puck, within) - NET_HEIGHT) >= 0:
        return within
    time = (puck.vz + copysign(sqrt(puck.vz**2 + 2 * GRAVITY * over), over)) / GRAVITY
    return min(time + _JUST_AFTER, within)


def _fall(puck: LivePuck, time: float, above: bool) -> None:
    """The roof of a net keeps a puck on whichever side of it the puck was."""
    z, puck.vz = height(puck, time), puck.vz - GRAVITY * time
    if not z and puck.vz < 0:
        rebound = -puck.vz * figures.ICE_BOUNCE
        puck.vz = rebound if rebound > _SETTLED else 0.0
    if (z < NET_HEIGHT) == above and in_net(puck.x, puck.y, _BAR):
        z, puck.vz = NET_HEIGHT if above else puck.z, 0.0
        if above and hypot(puck.vx, puck.vy) < _ROOF_SLIDE:
            puck.vx = copysign(_ROOF_SLIDE, puck.x)
    elif z > figures.HIGHEST:
        z, puck.vz = figures.HIGHEST, 0.0
    puck.z = z


def _crossbar(puck: LivePuck, within: float) -> float | None:
    """When the puck hits it from the front, if that is `within` so many seconds."""
    if puck.x * puck.vx <= 0:
        return None
    time = (GOAL_LINE - _BAR - abs(puck.x)) / abs(puck.vx)
    if 0 <= time <= within and abs(puck.y + puck.vy * time) < NET_HALF_WIDTH:
        return time if abs(height(puck, time) - NET_HEIGHT) < _BAR else None
    return None


def _end_shot(puck: LivePuck) -> None:
    if puck.flight == "shot":
        puck.report("missed")
        puck.flight = "loose"


def _when(puck: LivePuck, player: Skater, left: float, radius: float, by_stick: bool) -> float | None:
    """When, from now, the puck comes within `radius` of a player who is `left` seconds from their position."""
    dx, dy = puck.x - (player.x - player.vx * left), puck.y - (player.y - player.vy * left)
    vx, vy = puck.vx - player.vx, puck.vy - player.vy
    gap, closing = dx * dx + dy * dy - radius * radius, -(dx * vx + dy * vy)
    if gap <= 0:
        time = 0.0 if by_stick or closing > 1e-9 or (player.index < 0 and hypot(vx, vy) < 5) else None
    else:
        room = closing * closing - (vx * vx + vy * vy) * gap
        time = gap / (closing + sqrt(room)) if closing > 0 and room >= 0 else None
    if time is not None and (by_stick or player.index < 0) and obstacles.first_hit(puck.x, puck.y, -dx, -dy):
        return None  # no reaching through the net
    return time
