"""What a free puck meets of a skater or a goalie at its height, and how it comes off them."""

from collections.abc import Sequence
from math import cos, hypot, sin

from hockey.sim import figures
from hockey.sim.figures import BLOCK_RADIUS, DT, GOALIE_RADIUS, LEGS_RADIUS, PAD_HEIGHT, PUCK_RADIUS, REACH
from hockey.sim.puck import LivePuck, height, is_heading_in
from hockey.sim.rink import in_net
from hockey.sim.stance import is_ready
from hockey.sim.state import Skater

STOPPED, CAUGHT, TIPPED = range(3)
_NOTHING = 0.0, STOPPED
_CLEAR_OF_PADS = 0.12  # seconds that a rebound takes to leave the goalie
_SMOTHERED = 25.0  # ft/s; the goalie holds anything slower
_CHEST = 1.2  # feet from the goalie's middle within which a high shot is held without a reach


def cover(
    puck: LivePuck, player: Skater, reaction: float, tips: bool, end: int, players: Sequence[Skater]
) -> tuple[float, int]:
    """How far from a player's center the puck is met, and what then happens to it."""
    age, z = (puck.tick - puck.since) * DT, puck.z
    just_played_it = puck.last == (player.team, player.index)
    if player.index < 0:
        return _NOTHING if just_played_it and age < _CLEAR_OF_PADS else (_goalie_cover(puck, player), STOPPED)
    if (just_played_it and age < figures.RELEASE_TIME) or _stays_above(puck, figures.SKATER_HEIGHT):
        return _NOTHING
    body = LEGS_RADIUS + PUCK_RADIUS
    if player.block:
        if z < figures.BLOCK_HEIGHT:
            body += (BLOCK_RADIUS - LEGS_RADIUS) * player.block
        elif player.block > 0.5 and puck.flight != "shot":  # lying that low, they are cleared by a saucer
            return _NOTHING
    if player.block > 0.5 or player.recovery or player.lunge:
        return body, STOPPED
    ours = player.team == puck.team
    if puck.flight == "shot":
        if not ours:
            return (max(body, figures.STICK_BLOCK_RADIUS) if z < figures.STICK_HEIGHT else body), STOPPED
        in_time = hypot(player.x - puck.origin[0], player.y - puck.origin[1]) > figures.TIP_AFTER
        can_tip = tips and in_time and z < figures.TIP_HEIGHT and puck.vx * end > 0
        if can_tip:
            free = max(_free_share(player, players), figures.TIP_TIED_UP)
            return body + (figures.TIP_REACH - body) * free, TIPPED
        return body, STOPPED
    expected = ours and puck.flight == "pass"
    too_high = z > (figures.GLOVE_DOWN_HEIGHT if expected else figures.STICK_HEIGHT)
    if too_high or hypot(puck.vx - player.vx, puck.vy - player.vy) > figures.CONTROL_SPEED:
        return body, STOPPED
    if expected:
        free = _free_share(player, players)
        return (body + (REACH - body) * free, CAUGHT) if free else (body, STOPPED)
    ready = (age if ours else age - reaction) / figures.REACH_TIME  # a team follows its own puck at once
    if ready < 0:
        return body, CAUGHT if puck.flight == "pass" else STOPPED
    behind = (puck.x - player.x) * player.facing_x + (puck.y - player.y) * player.facing_y < 0
    reach = REACH * figures.REACH_BEHIND if behind else REACH
    return max(body + (reach - body) * min(ready, 1.0), body), CAUGHT


def _stays_above(puck: LivePuck, top: float) -> bool:
    """For all of this tick, so that a falling puck does not slip past a shoulder."""
    return puck.z > top and height(puck, DT) > top


def _free_share(me: Skater, players: Sequence[Skater]) -> float:
    """How much of a receiver's reach is left by an opponent who is near enough to tie up their stick."""
    tied, free = figures.TIED_UP
    markers = (each for each in players if each.team != me.team and each.index >= 0 and is_ready(each))
    nearest = min((hypot(each.x - me.x, each.y - me.y) for each in markers), default=free)
    return min(max((nearest - tied) / (free - tied), 0.0), 1.0)


def _goalie_cover(puck: LivePuck, goalie: Skater) -> float:
    """There are five holes: low and high on each side, and between the legs until the pads are down."""
    down = goalie.block
    if puck.z < PAD_HEIGHT:
        narrow, wide = figures.FIVE_HOLE
        moving = min(hypot(goalie.vx, goalie.vy) / figures.GOALIE_SPEED, 1.0)
        hole = (narrow + (wide - narrow) * moving) * (1 - down)
        if hypot(puck.vx, puck.vy) > _SMOTHERED and abs(_off_center(puck, goalie)) < hole - PUCK_RADIUS:
            return 0.0
        return GOALIE_RADIUS + figures.PAD_REACH * down + PUCK_RADIUS
    standing, kneeling = figures.GOALIE_HEIGHT
    if _stays_above(puck, standing + (kneeling - standing) * down * (1 - goalie.hands)):
        return 0.0
    return GOALIE_RADIUS + figures.HAND_REACH * goalie.hands + PUCK_RADIUS


def _off_center(puck: LivePuck, player: Skater) -> float:
    """Feet by which the puck will pass to the left of a player's center, as it goes."""
    speed = hypot(puck.vx, puck.vy) or 1.0
    return (puck.vx * (puck.y - player.y) - puck.vy * (puck.x - player.x)) / speed


def rebound(puck: LivePuck, player: Skater, left: float) -> None:
    """`player` is `left` seconds from their position."""
    shot = puck.flight == "shot"
    if player.index < 0:
        _off_goalie(puck, player)
    else:
        dx, dy = puck.x - (player.x - player.vx * left), puck.y - (player.y - player.vy * left)
        distance = hypot(dx, dy) or 1.0
        bounce(
            puck, dx / distance, dy / distance, figures.BODY_BOUNCE, figures.BODY_DRAG, player.vx, player.vy
        )
        puck.vz *= figures.BODY_DRAG
        if shot and player.team == puck.team:
            return puck.report("deflected", player)  # it is still a shot
        if puck.flight != "loose":
            puck.report("blocked" if shot else "deflected", player)
            # A pass that a receiver could not take is in their skates, where they cannot play it at once.
            fumbled = player.team == puck.team
            puck.since, puck.last = puck.tick, (player.team, player.index) if fumbled else None
    puck.flight = "loose"


def _off_goalie(puck: LivePuck, goalie: Skater) -> None:
    """The goalie holds what is slow, and of high shots all but a late reach. The rest rebounds."""
    speed, off = hypot(puck.vx, puck.vy), _off_center(puck, goalie)
    end = 1 if goalie.x > 0 else -1
    if puck.flight != "shot":
        puck.report("deflected", goalie)
    elif is_heading_in(puck, end):
        puck.report("saved", goalie)
    else:
        puck.report("missed")  # stopping a shot that was going wide is no save
    if speed < _SMOTHERED or (puck.z > PAD_HEIGHT and (abs(off) < _CHEST or goalie.hands > 0.9)):
        puck.report("frozen", goalie)
        puck.vx = puck.vy = puck.vz = puck.z = 0.0
        if in_net(puck.x, puck.y, PUCK_RADIUS):  # picked off the roof, which it must not drop through
            puck.x, puck.y = goalie.x, goalie.y
    else:
        # Pads are flat: they send the puck back out, and to the side that it struck.
        turn, back_x, back_y = -off * figures.PAD_ANGLE, -puck.vx / speed, -puck.vy / speed
        puck.vx = (back_x * cos(turn) - back_y * sin(turn)) * speed * figures.PAD_BOUNCE
        puck.vy = (back_y * cos(turn) + back_x * sin(turn)) * speed * figures.PAD_BOUNCE
        puck.vz = 0.0
        puck.courses += 1
    puck.since, puck.last = puck.tick, (goalie.team, -1)


def bounce(
    puck: LivePuck, nx: float, ny: float, lively: float, drag: float, vx: float = 0.0, vy: float = 0.0
) -> None:
    """Reflect off a surface with normal (nx, ny) that moves at (vx, vy)."""
    rx, ry = puck.vx - vx, puck.vy - vy
    into = rx * nx + ry * ny
    out = max(abs(into) * lively, 0.1)  # never quite nothing, or it would be hit again at once
    puck.vx = vx + (rx - into * nx) * drag + out * nx
    puck.vy = vy + (ry - into * ny) * drag + out * ny
    puck.courses += 1
