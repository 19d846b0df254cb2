"""What the last moments have left on the ice: tracks, the puck's trail, and a sign of each move and impact."""

from collections.abc import Sequence
from itertools import takewhile
from math import atan2, copysign, cos, exp, hypot, sin, sqrt, tau

from hockey.sim import Event, Puck, Skater, State, figures, rink
from hockey.sim.figures import DT
from hockey.sim.rink import GOAL_LINE, NET_HALF_WIDTH, Point
from hockey.view.canvas import Canvas
from hockey.view.render import bodies, theme
from hockey.view.render.kits import Kit, Kits
from hockey.view.render.theme import fade, mix
from hockey.view.rink import Camera

PAST = 48  # ticks of history that all of this draws on
_RISE = 1.5  # feet up the screen at which a puck one foot high is drawn; less for each further foot
_RISE_AT_THE_NET = 0.25  # share of that which is left there, or a top-corner goal would look wide
_OPEN_ICE = 20.0  # feet over which the rest of it comes back
_TRACK_STEP = 8  # ticks
_TRAIL = [mix(0x66748CFF, 0xE0E6EEFF, age / 11) for age in range(12)]
_DEKE_SWEEP = 0.35  # seconds
_PIVOT = 0.9 * tau / 2 * DT / figures.PIVOT_TIME  # rad in a tick; anyone who turns this fast is pivoting
_SPRAY = 0x9DBFE2FF
_FLASH = 0.45  # seconds
# Feet by which each event's ring grows.
_RINGS = {"shot": 2.0, "received": 2.0} | dict.fromkeys(
    ("saved", "blocked", "post", "stripped", "intercepted", "deflected", "tipped"), 4.5
)


def in_the_air(camera: Camera, puck: Puck) -> Point:
    """Where the puck is drawn. Its shadow stays on the spot that it is over."""
    room = min(_RISE_AT_THE_NET + hypot(abs(puck.x) - GOAL_LINE, puck.y) / _OPEN_ICE, 1.0)
    return camera.at(puck.x, puck.y + _RISE * room * sqrt(max(puck.z, 0.0)))


def draw_tracks(canvas: Canvas, camera: Camera, past: Sequence[State], kits: Kits) -> None:
    """Where each skater has just been: a line, which is broken where they skated backward."""
    marks = [state for state in past[:-1] if not state.tick % _TRACK_STEP] + list(past[-1:])
    ages = [past[-1].tick // _TRACK_STEP - state.tick // _TRACK_STEP for state in marks[:-1]]
    strengths = [0.24 * (1 - age * _TRACK_STEP / (PAST + _TRACK_STEP)) for age in ages]
    at, width, dash = camera.at, 0.45 * camera.zoom, 1.3 * camera.zoom
    for team, kit in enumerate(kits):
        colors = [mix(theme.ICE, kit.jersey, strength) & ~0xFF | 0xB0 for strength in strengths]
        for first, *later in zip(*(state.teams[team] for state in marks), strict=True):
            start = at(first.x, first.y)
            for me, color in zip(later, colors, strict=True):
                end = at(me.x, me.y)
                canvas.line(start, end, width, color, dash * bodies.skates_backward(me))
                start = end


def draw_trail(canvas: Canvas, camera: Camera, puck: Puck, past: Sequence[State]) -> None:
    """Opaque, and the oldest part first, so that the joints do not show."""
    earlier = (state.puck for state in reversed(past[-len(_TRAIL) - 1 : -1]))
    free = takewhile(lambda old: old.carrier is None, earlier)
    points = [in_the_air(camera, each) for each in (puck, *free)]
    for age in reversed(range(len(points) - 1)):
        left = 1 - age / len(_TRAIL)
        canvas.line(points[age], points[age + 1], (0.15 + 0.7 * left) * camera.zoom, _TRAIL[age])


def draw_deke(canvas: Canvas, camera: Camera, me: Skater, kit: Kit, event: Event, age: float) -> None:
    """An arrow that sweeps around the carrier, the way that the puck is pulled."""
    spot = bodies.axes(camera, me, atan2(me.facing_y, me.facing_x))
    side, swept = 1 if event.detail == "left" else -1, min(0.3 + age / _DEKE_SWEEP, 1.0)

    def on_arc(share: float, radius: float = 4.8) -> Point:
        angle = side * (2.1 * share - 0.9)
        return spot(radius * cos(angle), radius * sin(angle))

    color = mix(theme.ICE, kit.jersey, min(3 * (1 - age / figures.DEKE_TIME), 1.0))
    canvas.path([on_arc(swept * step / 6) for step in range(7)], 0.55 * camera.zoom, color)
    canvas.path(
        [on_arc(swept - 0.12, 3.9), on_arc(swept), on_arc(swept - 0.1, 5.8)], 0.55 * camera.zoom, color
    )


def draw_effort(canvas: Canvas, camera: Camera, me: Skater, kit: Kit, before: Skater, now: Skater) -> None:
    """Streaks behind a burst, a bow wave ahead of a lunge, and snow from a pivot. `me` is between the two ticks."""
    zoom, speed = camera.zoom, hypot(me.vx, me.vy)
    if me.lunge or now.breath < before.breath:
        spot, length = bodies.axes(camera, me, atan2(me.vy, me.vx)), speed / 8
        for left, share in ((1.3, 0.7), (0.0, 1.0), (-1.3, 0.7)):
            streak = spot(-2.4, left), spot(-2.4 - length * share, left)
            canvas.line(*streak, 0.4 * zoom, fade(kit.jersey, 0.75))
        if me.lunge:
            canvas.path([spot(1.7, 2.4), spot(3.3, 0), spot(1.7, -2.4)], 0.6 * zoom, theme.RED_LINE)
    elif now.vx * now.facing_x + now.vy * now.facing_y < speed / 3 - 2:  # not just leaning into a turn
        turn = before.facing_x * now.facing_y - before.facing_y * now.facing_x
        if abs(turn) > _PIVOT:
            spot = bodies.axes(camera, me, atan2(me.facing_y, me.facing_x))
            for flake in range(1, 6):
                behind = -copysign(0.45 * flake, turn)
                canvas.disc(*spot(2.9 * cos(behind), 2.9 * sin(behind)), (0.6 - 0.07 * flake) * zoom, _SPRAY)


def draw_impact(canvas: Canvas, camera: Camera, kit: Kit, event: Event, age: float) -> None:
    """Under the players, `age` seconds after the event."""
    if age >= _FLASH:
        return
    (x, y), zoom, share = camera.at(event.x, event.y), camera.zoom, age / _FLASH
    if event.kind in _RINGS:
        color = fade(kit.jersey, 0.8 * (1 - share))
        canvas.disc(x, y, (1.2 + _RINGS[event.kind] * share**0.5) * zoom, color, 2.5)
    elif event.kind == "hit":
        inner, outer = (2.2 + 3 * share) * zoom, (3.5 + 3.5 * share**0.5) * zoom
        for ray in range(8):
            dx, dy = cos(ray * tau / 8), sin(ray * tau / 8)
            ends = (x + dx * inner, y + dy * inner), (x + dx * outer, y + dy * outer)
            canvas.line(*ends, 0.6 * zoom, fade(theme.RED_LINE, 1 - share))
    if event.detail == "crossbar":
        posts = (camera.at(copysign(GOAL_LINE, event.x), side * NET_HALF_WIDTH) for side in (1, -1))
        canvas.line(next(posts), next(posts), 1.1 * zoom, fade(theme.HEAT, 1.5 * (1 - share)))


def draw_goal_light(canvas: Canvas, camera: Camera, end: int, kit: Kit, seconds: float | None) -> None:
    """The lamp behind a net; `seconds` since a goal there by the team in `kit` lights it."""
    (x, y), zoom = camera.at(end * (rink.HALF_LENGTH + 1.2), 0), camera.zoom
    if seconds is not None:
        glow = min(seconds * 8 + 0.4, 1.0) * (0.75 + 0.25 * cos(seconds * 9))
        canvas.disc(
            *camera.at(end * (GOAL_LINE + 4), 0), 13 * zoom, fade(0xFF2030FF, 0.5 * glow), blur=9 * zoom
        )
        for spark in range(26):
            angle, reach = spark * 2.4, (9 + spark * 7 % 17) * (1 - exp(-seconds * 3.5)) * zoom
            sx, sy = camera.at(end * GOAL_LINE, 0)
            color = (theme.GOLD, kit.jersey, theme.ALARM)[spark % 3]
            canvas.disc(
                sx + reach * cos(angle), sy + reach * sin(angle), 0.45 * zoom, fade(color, 1.6 - seconds)
            )
    canvas.disc(x, y, zoom, 0x6A2630FF if seconds is None else 0xFF3040FF)
    canvas.disc(x, y, 0.4 * zoom, 0x8A4650FF if seconds is None else 0xFFE0D0FF)
