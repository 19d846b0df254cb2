"""A free puck's tick. Its path is swept against everything, moving or still, so no speed lets it tunnel."""

from collections.abc import Sequence
from math import hypot, sqrt

from hockey.sim import figures, obstacles
from hockey.sim.figures import BLOCK_RADIUS, DT, LEGS_RADIUS, PUCK_RADIUS, REACH
from hockey.sim.puck import LivePuck
from hockey.sim.rink import GOAL_LINE, in_net
from hockey.sim.state import Skater

_BOUNCES = 4  # in one tick; a puck still rattling after that waits where it is
_SKIN = 1e-4  # a puck stops this short of what it hits, so that the next sweep starts outside
_SPENT = 90  # ticks after which a shot that a tip has slowed is anyone's puck
_NEAR = REACH + (figures.SLAP_SHOT + 2 * figures.TOP_SPEED) * DT


def fly(puck: LivePuck, players: Sequence[Skater], reactions: Sequence[float], end: int) -> None:
    """`players` have already moved this tick. `end` is the one that the puck's team attacks."""
    x, y = puck.x, puck.y
    near = [p for p in players if -_NEAR < p.x - x < _NEAR and -_NEAR < p.y - y < _NEAR]
    left = DT
    for _ in range(_BOUNCES):
        speed = hypot(puck.vx, puck.vy)
        wall = obstacles.first_hit(puck.x, puck.y, puck.vx * left, puck.vy * left) if speed else None
        time = max(wall.alpha * left - _SKIN / speed, 0.0) if wall else left
        met, caught = None, False
        for player in near:
            radius, catches = _cover(puck, player, reactions[player.team])
            when = _contact(puck, player, left, radius, catches) if radius else None
            if when is not None and when <= time:
                time, met, caught = when, player, catches
        puck.x += puck.vx * time
        puck.y += puck.vy * time
        left -= time
        if in_net(puck.x, puck.y) and abs(puck.x) > GOAL_LINE + PUCK_RADIUS:
            return
        if met and caught:
            return puck.take(met)
        if met:
            _off_body(puck, met, left)
        elif wall:
            if obstacles.is_post(wall):
                puck.report("post")
            elif puck.flight != "loose" or speed > 20:
                puck.report("boards")
            _end_shot(puck)
            _bounce(puck, wall.normal.x, wall.normal.y, wall.shape.elasticity, 1.0, 0.0, 0.0)
        else:
            break
    speed = hypot(puck.vx, puck.vy)
    if (puck.x * end > GOAL_LINE + 1 and puck.vx * end > 0) or (
        speed < 30 and puck.tick - puck.since > _SPENT
    ):
        _end_shot(puck)
    keep = max(1 - figures.PUCK_FRICTION * DT / speed, 0.0) if speed else 0.0
    puck.vx *= keep
    puck.vy *= keep


def _end_shot(puck: LivePuck) -> None:
    if puck.flight == "shot":
        puck.report("missed")
        puck.flight = "loose"


def _cover(puck: LivePuck, player: Skater, reaction: float) -> tuple[float, bool]:
    """How far from a player's center the puck is stopped, and whether it is then under control."""
    if player.index < 0:
        return figures.GOALIE_RADIUS + figures.GOALIE_REACH * player.block + PUCK_RADIUS, False
    age = (puck.tick - puck.since) * DT
    if age < figures.RELEASE_TIME and puck.last == (player.team, player.index):
        return 0.0, False
    body = LEGS_RADIUS + (BLOCK_RADIUS - LEGS_RADIUS) * player.block + PUCK_RADIUS
    ours, has_stick = player.team == puck.team, player.block <= 0.5 and not player.recovery
    if puck.flight == "shot":
        away = hypot(player.x - puck.origin[0], player.y - puck.origin[1])
        low, high = figures.BLOCK_RANGE
        body -= (BLOCK_RADIUS - LEGS_RADIUS) * player.block * min(max((away - low) / (high - low), 0.0), 1.0)
        stick = has_stick and not ours and away < figures.SHOT_RISE
        return max(body, figures.STICK_BLOCK_RADIUS) if stick else body, False
    if not has_stick or hypot(puck.vx - player.vx, puck.vy - player.vy) > figures.CONTROL_SPEED:
        return body, False
    if puck.flight == "pass" and ours:
        return REACH, True
    ready = (age - reaction) / figures.REACH_TIME
    if ready < 0:
        return body, puck.flight == "pass"
    return body + (REACH - body) * min(ready, 1.0), True


def _contact(puck: LivePuck, player: Skater, left: float, radius: float, catches: bool) -> float | None:
    """When, from now, the puck comes within `radius` of a player who is `left` seconds from their position."""
    dx, dy = puck.x - (player.x - player.vx * left), puck.y - (player.y - player.vy * left)
    vx, vy = puck.vx - player.vx, puck.vy - player.vy
    gap, closing = dx * dx + dy * dy - radius * radius, -(dx * vx + dy * vy)
    if gap <= 0:
        time = 0.0 if catches or closing > 1e-9 or (player.index < 0 and hypot(vx, vy) < 5) else None
    else:
        room = closing * closing - (vx * vx + vy * vy) * gap
        time = gap / (closing + sqrt(room)) if closing > 0 and room >= 0 else None
    if time is not None and catches and obstacles.first_hit(puck.x, puck.y, -dx, -dy):
        return None  # no reaching through the net
    return time


def _off_body(puck: LivePuck, player: Skater, left: float) -> None:
    dx, dy = puck.x - (player.x - player.vx * left), puck.y - (player.y - player.vy * left)
    distance = hypot(dx, dy) or 1.0
    shot, slow = puck.flight == "shot", hypot(puck.vx, puck.vy) < 25
    _bounce(puck, dx / distance, dy / distance, figures.BODY_BOUNCE, figures.BODY_DRAG, player.vx, player.vy)
    if player.index < 0:
        if shot and not puck.on_target:
            puck.report("missed")  # stopping a shot that was going wide is no save
        else:
            puck.report("saved" if shot else "deflected", player)
        # The goalie holds what is slow, seen in time, or would trickle on; the rest is a rebound.
        if slow or player.block > 0.5 or puck.vx * player.x > 0:
            puck.report("frozen", player)
            puck.vx = puck.vy = 0.0
    elif shot and player.team == puck.team:
        return puck.report("deflected", player)  # a tip is still a shot
    elif puck.flight != "loose":
        puck.report("blocked" if shot else "deflected", player)
    if puck.flight != "loose":
        puck.flight, puck.since, puck.last = "loose", puck.tick, None


def _bounce(puck: LivePuck, nx: float, ny: float, bounce: float, drag: float, vx: float, vy: float) -> None:
    """Reflect off a surface with normal (nx, ny) that moves at (vx, vy)."""
    rx, ry = puck.vx - vx, puck.vy - vy
    into = rx * nx + ry * ny
    out = max(abs(into) * bounce, 0.1)  # never quite nothing, or it would be hit again at once
    puck.vx = vx + (rx - into * nx) * drag + out * nx
    puck.vy = vy + (ry - into * ny) * drag + out * ny
