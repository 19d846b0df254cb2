"""What a stick does with the puck: carry, deke, pass, shoot and tip."""

from math import atan2, cos, hypot, sin, sqrt
from random import Random
from typing import NamedTuple

from hockey.sim import figures, obstacles, rink
from hockey.sim.figures import CARRY_DISTANCE, DT, GRAVITY, PASS_SPEED, TICK_RATE
from hockey.sim.puck import LivePuck
from hockey.sim.rink import GOAL_LINE, Point
from hockey.sim.state import Intent, Skater

_HANDS = figures.HANDS_SPEED * DT
_FAKE, _DEKE = round(figures.DEKE_FAKE * TICK_RATE), round(figures.DEKE_TIME * TICK_RATE)
_NEXT_DEKE = _DEKE + round(figures.DEKE_REST * TICK_RATE)
SAUCER_TIME = 2 * sqrt(2 * figures.SAUCER_HEIGHT / GRAVITY)  # in the air
_LOW_RISE = sqrt(2 * GRAVITY * 0.9)  # ft/s: a low shot never gets higher than the pads
_SHORTEST_SHOT = 6.0  # feet; from any nearer, the error in angle grows no more


class Aim(NamedTuple):
    """What a team's passes, shots and pokes go by."""

    end: int  # the one that it attacks
    rng: Random
    error: float  # as in its `Skill`


def carry(puck: LivePuck, skater: Skater, end: int) -> None:
    """Keep the puck ahead of its carrier, and on the carrier's side of any boards or mesh."""
    puck.vx, puck.vy = skater.vx, skater.vy
    x, y = skater.x, skater.y
    facing_x, facing_y = skater.facing_x, skater.facing_y
    if (age := puck.tick - puck.deke_since) < _DEKE:
        left = puck.deke_side * (-figures.DEKE_SHOWN if age < _FAKE else figures.DEKE_WIDE)
        dx, dy = (
            facing_x * figures.DEKE_AHEAD - facing_y * left,
            facing_y * figures.DEKE_AHEAD + facing_x * left,
        )
    else:
        dx, dy = facing_x * CARRY_DISTANCE, facing_y * CARRY_DISTANCE
    if (away := hypot(dx - puck.stick_x, dy - puck.stick_y)) > _HANDS:
        dx = puck.stick_x + (dx - puck.stick_x) * _HANDS / away
        dy = puck.stick_y + (dy - puck.stick_y) * _HANDS / away
    puck.stick_x, puck.stick_y = dx, dy
    if hit := obstacles.first_hit(x, y, dx, dy):
        dx, dy = dx * 0.99 * hit.alpha, dy * 0.99 * hit.alpha
    if x * end < 0.0 and rink.in_net(x + dx, y + dy):  # nobody carries it into their own net
        dx = dy = 0.0
    puck.x, puck.y = x + dx, y + dy


def deke(puck: LivePuck, skater: Skater, side: float) -> None:
    if puck.tick - puck.deke_since >= _NEXT_DEKE:
        puck.deke_side, puck.deke_since = 1.0 if side > 0 else -1.0, puck.tick
        puck.report("deke", skater, "left" if side > 0 else "right")


def saucer_speed(distance: float) -> float:
    return min(max((distance - figures.SAUCER_LANDING) / SAUCER_TIME, figures.SAUCER_SLOWEST), PASS_SPEED)


def lead(x: float, y: float, receiver: Skater, saucer: bool = False) -> tuple[float, float, float]:
    """Where a pass from (x, y) meets a receiver who keeps going, and how hard it has to be."""
    dx, dy, vx, vy = receiver.x - x, receiver.y - y, receiver.vx, receiver.vy
    distance, along = hypot(dx, dy), dx * vx + dy * vy
    speed = PASS_SPEED + max(along, 0.0) / (distance or 1.0)
    spare = max(speed * speed - vx * vx - vy * vy, 1.0)
    time = (along + sqrt(along * along + spare * distance * distance)) / spare
    if saucer:
        time = max(time, min(SAUCER_TIME, distance / figures.SAUCER_SLOWEST))
    to_x, to_y = rink.keep_inside(receiver.x + vx * time, receiver.y + vy * time, figures.SKATER_RADIUS)
    if receiver.x < GOAL_LINE - 2 < to_x and abs(to_y) < 15:  # one who drives the net stops in front of it
        to_x = GOAL_LINE - 2
    return to_x, to_y, saucer_speed(hypot(to_x - x, to_y - y)) if saucer else speed


def send(puck: LivePuck, skater: Skater, to: Skater | None, intent: Intent, aim: Aim) -> None:
    """Pass to a teammate, to a spot, or to a teammate at a spot."""
    lift, end = intent.lift, aim.end
    if intent.pass_at:
        x, y = intent.pass_at
        speed = saucer_speed(hypot(x - puck.x, y - puck.y)) if lift else PASS_SPEED
    else:
        receiver = to or skater
        x, y, speed = lead(end * puck.x, end * puck.y, receiver if end > 0 else receiver.turned(), lift)
        x, y = end * x, end * y
    distance = hypot(x - puck.x, y - puck.y)
    spread = figures.PASS_ERROR * aim.error * (figures.SAUCER_ERROR if lift else 1.0)
    angle = atan2(y - puck.y, x - puck.x) + aim.rng.gauss(0, spread)
    heading = puck.x + distance * cos(angle), puck.y + distance * sin(angle)
    puck.announce("pass", skater, heading, receiver=to.index if to else None, lifted=lift)
    in_the_air = min(max(distance - figures.SAUCER_LANDING, 0.0) / speed, SAUCER_TIME) if lift else 0.0
    puck.release(skater, "pass", speed * cos(angle), speed * sin(angle), GRAVITY * in_the_air / 2)


def shoot(puck: LivePuck, skater: Skater, target: float, high: bool, aim: Aim, screened: bool) -> None:
    hurry = max(1 - (puck.tick - puck.since) * DT / figures.SETTLE_TIME, 0.0)
    error = aim.error * (1 + figures.SLAP_ERROR * puck.windup + figures.ONE_TIMER_ERROR * hurry)
    speed = figures.WRIST_SHOT + (figures.SLAP_SHOT - figures.WRIST_SHOT) * puck.windup
    kind = "slap" if puck.windup > 0.5 else "wrist"
    heading = _launch(puck, skater, target, high, speed, aim._replace(error=error))
    puck.announce("shot", skater, heading, detail=kind, screened=screened, lifted=high)


def tip(puck: LivePuck, skater: Skater, aim: Aim) -> None:
    """Turn a teammate's shot toward the other side of the net, and upward if it was low."""
    y_at_the_net = puck.y + puck.vy * (aim.end * GOAL_LINE - puck.x) / puck.vx
    target = -figures.CORNER_AIM if y_at_the_net * aim.end > 0 else figures.CORNER_AIM
    speed = hypot(puck.vx, puck.vy) * figures.TIP_SPEED
    puck.report("tipped", skater)
    wilder = aim._replace(error=aim.error * figures.TIP_ERROR)
    _launch(puck, skater, target, puck.z < figures.PAD_HEIGHT, speed, wilder)


def _launch(puck: LivePuck, skater: Skater, target: float, high: bool, speed: float, aim: Aim) -> Point:
    """Send the puck at the net. Returns where it is heading."""
    end, rng, error = aim
    dx, dy = end * GOAL_LINE - puck.x, end * target - puck.y
    distance = hypot(dx, dy)
    spread = error * (figures.SHOT_ERROR + figures.SHOT_SPREAD * distance)
    angle = atan2(dy, dx) + atan2(rng.gauss(0, spread), max(distance, _SHORTEST_SHOT))
    vx, vy = speed * cos(angle), speed * sin(angle)
    height_error = rng.gauss(0, spread * figures.HEIGHT_ERROR * (1 if high else 0.5))
    z = (figures.HIGH_AIM if high else figures.LOW_AIM) + height_error
    flight = max(distance, 1.0) / speed
    vz = min((z - puck.z) / flight + GRAVITY * flight / 2, speed * figures.STEEPEST)
    time = min(dx / vx, 2.0) if dx * vx > 0 else flight
    heading = puck.x + vx * time, puck.y + vy * time
    puck.release(skater, "shot", vx, vy, vz if high or puck.z else min(max(vz, 0.0), _LOW_RISE))
    return heading
