"""What sticks do to the puck: carry, pass, shoot and poke."""

from collections.abc import Sequence
from math import atan2, cos, hypot, pi, remainder, sin, sqrt
from random import Random

from hockey.sim import figures, obstacles, rink
from hockey.sim.figures import CARRY_DISTANCE, DT, PASS_SPEED
from hockey.sim.puck import LivePuck
from hockey.sim.rink import GOAL_LINE, NET_HALF_WIDTH, Point
from hockey.sim.state import Event, Skater

_STICK_TURN = figures.STICK_TURN * DT
_STEADY = 3.0  # ft/s; any slower, and the stick turns to the net instead of the direction of travel


def carry(puck: LivePuck, skater: Skater, end: int) -> None:
    """Keep the puck ahead of its carrier, and on the carrier's side of any boards or mesh."""
    puck.vx, puck.vy = vx, vy = skater.vx, skater.vy
    x, y = skater.x, skater.y
    heading = atan2(vy, vx) if hypot(vx, vy) > _STEADY else atan2(-y, end * GOAL_LINE - x)
    turn = remainder(heading - puck.angle, 2 * pi)
    puck.angle += _STICK_TURN if turn > _STICK_TURN else -_STICK_TURN if turn < -_STICK_TURN else turn
    dx, dy = CARRY_DISTANCE * cos(puck.angle), CARRY_DISTANCE * sin(puck.angle)
    hit = obstacles.first_hit(x, y, dx, dy)
    share = 0.99 * hit.alpha if hit else 1.0
    if x * end < 0 and rink.in_net(x + dx * share, y + dy * share):  # nobody carries it into their own net
        share = 0.0
    puck.x, puck.y = x + dx * share, y + dy * share


def lead(x: float, y: float, receiver: Skater) -> tuple[float, float, float]:
    """Where a pass from (x, y) meets a receiver who keeps going, and how hard it has to be."""
    dx, dy, vx, vy = receiver.x - x, receiver.y - y, receiver.vx, receiver.vy
    distance, along = hypot(dx, dy), dx * vx + dy * vy
    speed = PASS_SPEED + max(along, 0.0) / (distance or 1.0)
    spare = max(speed * speed - vx * vx - vy * vy, 1.0)
    time = (along + sqrt(along * along + spare * distance * distance)) / spare
    return *rink.keep_inside(receiver.x + vx * time, receiver.y + vy * time, figures.SKATER_RADIUS), speed


def send(
    puck: LivePuck, skater: Skater, to: Skater | None, at: Point | None, rng: Random, error: float
) -> None:
    """Pass to a teammate, to a spot, or to a teammate at a spot."""
    x, y, speed = (*at, PASS_SPEED) if at else lead(puck.x, puck.y, to or skater)
    distance = hypot(x - puck.x, y - puck.y)
    angle = atan2(y - puck.y, x - puck.x) + rng.gauss(0, figures.PASS_ERROR * error)
    heading = puck.x + distance * cos(angle), puck.y + distance * sin(angle)
    receiver = to.index if to else None
    puck.events.append(
        Event(puck.tick, "pass", skater.team, skater.index, skater.x, skater.y, heading, receiver)
    )
    puck.release(skater, "pass", speed * cos(angle), speed * sin(angle))


def shoot(puck: LivePuck, skater: Skater, aim: float, end: int, rng: Random, error: float) -> None:
    dx, dy = end * GOAL_LINE - puck.x, end * aim - puck.y
    distance = hypot(dx, dy)
    hurry = max(1 - (puck.tick - puck.since) * DT / figures.SETTLE_TIME, 0.0)
    error *= 1 + figures.SLAP_ERROR * puck.windup + figures.ONE_TIMER_ERROR * hurry
    stray = rng.gauss(0, error * (figures.SHOT_ERROR + figures.SHOT_SPREAD * distance))
    angle = atan2(dy, dx) + atan2(stray, max(distance, 6.0))
    speed = figures.WRIST_SHOT + (figures.SLAP_SHOT - figures.WRIST_SHOT) * puck.windup
    vx, vy = speed * cos(angle), speed * sin(angle)
    time = min(dx / vx, 2.0) if dx * vx > 0 else distance / speed
    heading = puck.x + vx * time, puck.y + vy * time
    kind = "slap" if puck.windup > 0.5 else "wrist"
    puck.events.append(
        Event(puck.tick, "shot", skater.team, skater.index, skater.x, skater.y, heading, None, kind)
    )
    puck.release(skater, "shot", vx, vy)
    puck.on_target = vx * end > 0 and abs(heading[1]) < NET_HALF_WIDTH


def poke(
    puck: LivePuck, skater: Skater, at: Point, carrier: Skater | None, rng: Random, error: float
) -> None:
    """Jab at a spot. If the blade lands on an opponent's puck, it comes loose."""
    spread = figures.POKE_ERROR * error
    dx, dy = at[0] + rng.gauss(0, spread) - skater.x, at[1] + rng.gauss(0, spread) - skater.y
    scale = min(figures.POKE_REACH / (hypot(dx, dy) or 1.0), 1.0)
    x, y = skater.x + dx * scale, skater.y + dy * scale
    puck.events.append(Event(puck.tick, "poke", skater.team, skater.index, skater.x, skater.y, (x, y)))
    if carrier and carrier.team != skater.team and hypot(puck.x - x, puck.y - y) < figures.POKE_BLADE:
        knock_loose(puck, carrier, skater)


def check(puck: LivePuck, carrier: Skater, opponents: Sequence[Skater], goalie: Skater | None) -> None:
    """A puck carried into an opponent's legs comes loose; one carried into the goalie is smothered."""
    x, y = puck.x, puck.y
    if goalie and hypot(goalie.x - x, goalie.y - y) < figures.GOALIE_RADIUS:
        puck.report("stripped", goalie)
        puck.report("frozen", goalie)
        puck.release(carrier, "loose", 0.0, 0.0)
        return
    for skater in opponents:
        if hypot(skater.x - x, skater.y - y) < figures.LEGS_RADIUS:
            return knock_loose(puck, carrier, skater)


def knock_loose(puck: LivePuck, carrier: Skater, by: Skater) -> None:
    puck.report("stripped", by)
    dx, dy = puck.x - by.x, puck.y - by.y
    scale = figures.KNOCK_SPEED / (hypot(dx, dy) or 1.0)
    puck.release(carrier, "loose", by.vx / 2 + dx * scale, by.vy / 2 + dy * scale)
