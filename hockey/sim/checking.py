"""The ways to take the puck from a carrier: a poke, a body check, or being in its way."""

from collections.abc import Sequence
from math import hypot

from msgspec.structs import replace

from hockey.sim import figures
from hockey.sim.figures import BUMP_RECOVERY, CARRY_DISTANCE, GOALIE_RADIUS, LEGS_RADIUS
from hockey.sim.geometry import lane_width
from hockey.sim.handling import Aim
from hockey.sim.puck import LivePuck
from hockey.sim.rink import GOAL_LINE, Point
from hockey.sim.stance import is_ready
from hockey.sim.state import Event, Intent, Skater

_NEAR_GOALIE = GOAL_LINE - 12  # no goalie reaches a puck whose x is less
_WITHIN_A_STICK = CARRY_DISTANCE + figures.BLADE


def poke(puck: LivePuck, skater: Skater, at: Point, carrier: Skater | None, aim: Aim) -> None:
    """Jab at a spot. If the blade lands on an opponent's puck, and their body is not in the way, it comes loose."""
    passing = hypot(puck.vx - skater.vx, puck.vy - skater.vy)
    spread = (figures.POKE_ERROR + figures.POKE_SPREAD * passing) * aim.error
    dx, dy = at[0] + aim.rng.gauss(0, spread) - skater.x, at[1] + aim.rng.gauss(0, spread) - skater.y
    behind = dx * skater.facing_x + dy * skater.facing_y < 0
    reach = figures.POKE_REACH * (figures.REACH_BEHIND if behind else 1.0)
    scale = min(reach / (hypot(dx, dy) or 1.0), 1.0)
    x, y = skater.x + dx * scale, skater.y + dy * scale
    puck.announce("poke", skater, (x, y))
    on_the_puck = hypot(puck.x - x, puck.y - y) < figures.BLADE
    if carrier and carrier.team != skater.team and on_the_puck and not _shields(carrier, puck, skater):
        knock_loose(puck, carrier, skater)


def lunge(puck: LivePuck, skater: Skater, intent: Intent) -> Skater:
    """The checker, thrown the way that they are skating."""
    x, y = intent.skate or (0.0, 0.0)
    if not (length := hypot(x, y)):
        x, y, length = skater.facing_x, skater.facing_y, 1.0
    puck.announce("check", skater)
    x, y = x / length, y / length
    room = figures.TOP_SPEED * figures.BURST_SPEED - (skater.vx * x + skater.vy * y)
    boost = min(figures.LUNGE_SPEED, max(room, 0.0))
    return replace(skater, vx=skater.vx + x * boost, vy=skater.vy + y * boost)


def hit(puck: LivePuck, checker: Skater, other: Skater) -> tuple[Skater, Skater]:
    """Both skaters, after a lunge has landed."""
    puck.events.append(Event(puck.tick, "hit", checker.team, checker.index, other.x, other.y))
    if (puck.team, puck.carrier) != (other.team, other.index):
        stunned = max(other.recovery, BUMP_RECOVERY)
        return replace(checker, lunge=0.0, recovery=figures.MISS_RECOVERY), replace(other, recovery=stunned)
    puck.report("stripped", checker, "check")
    puck.release(other, "loose", puck.vx * 0.6 + checker.vx * 0.2, puck.vy * 0.6 + checker.vy * 0.2)
    return replace(checker, lunge=0.0, recovery=BUMP_RECOVERY), replace(other, recovery=figures.HIT_RECOVERY)


def run_into(puck: LivePuck, carrier: Skater, opponents: Sequence[Skater], goalie: Skater | None) -> None:
    """A puck carried into an opponent's legs or blade comes loose; one carried into the goalie is smothered."""
    x, y = puck.x, puck.y
    if goalie and abs(x) > _NEAR_GOALIE and hypot(goalie.x - x, goalie.y - y) < _smothers_within(goalie):
        puck.report("stripped", goalie)
        puck.report("frozen", goalie)
        puck.release(carrier, "loose", 0.0, 0.0)
        return
    for skater in opponents:
        dx, dy = x - skater.x, y - skater.y
        if -_WITHIN_A_STICK < dx < _WITHIN_A_STICK and (away := hypot(dx, dy)) < _WITHIN_A_STICK:
            blade = hypot(dx - skater.facing_x * CARRY_DISTANCE, dy - skater.facing_y * CARRY_DISTANCE)
            if away < LEGS_RADIUS or (
                blade < figures.BLADE and is_ready(skater) and not _shields(carrier, puck, skater)
            ):
                return knock_loose(puck, carrier, skater)


def _smothers_within(goalie: Skater) -> float:
    return GOALIE_RADIUS + figures.PAD_REACH * goalie.block * 0.5


def _shields(carrier: Skater, puck: LivePuck, opponent: Skater) -> bool:
    off_the_line = lane_width((opponent.x, opponent.y), (puck.x, puck.y), [(carrier.x, carrier.y)])
    return off_the_line < figures.SHIELD and hypot(carrier.vx, carrier.vy) > figures.SHIELD_SPEED


def knock_loose(puck: LivePuck, carrier: Skater, by: Skater) -> None:
    puck.report("stripped", by)
    dx, dy = puck.x - by.x, puck.y - by.y
    scale = figures.KNOCK_SPEED / (hypot(dx, dy) or 1.0)
    puck.release(carrier, "loose", by.vx / 2 + dx * scale, by.vy / 2 + dy * scale)
