"""Everything that moves on the ice. It takes any states and camera, and keeps nothing between frames."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import atan2, copysign, cos, exp, hypot, sin

from msgspec.structs import replace

from hockey.sim import Event, Puck, Skater, State, figures, rink
from hockey.sim.figures import DT
from hockey.sim.rink import GOAL_LINE, Point
from hockey.view.canvas import Canvas
from hockey.view.render import theme
from hockey.view.render.theme import fade, mix
from hockey.view.rink import Camera

PAST = 48  # ticks of history that trails and flashes draw on
_COAST = 0.14  # seconds in which skaters come to rest after the whistle
_FLASH = 0.45  # seconds
_FLASHES = {"shot", "saved", "blocked", "post", "stripped", "intercepted", "deflected", "received"}
_STICK = 0x3A3028FF
_TRAIL = [mix(0x66748CFF, 0xE0E6EEFF, age / 11) for age in range(12)]
_DARK = [mix(jersey, theme.INK, 0.5) for jersey in theme.JERSEYS]


def between(before: State, after: State, share: float) -> State:
    """The picture `share` of the way from one tick to the next."""
    if after.tick != before.tick + 1 or share >= 1:
        return after

    def move(a: Skater, b: Skater) -> Skater:
        return replace(b, x=a.x + (b.x - a.x) * share, y=a.y + (b.y - a.y) * share)

    home, away = (tuple(map(move, a, b)) for a, b in zip(before.teams, after.teams, strict=True))
    first, second = (a and b and move(a, b) for a, b in zip(before.goalies, after.goalies, strict=True))
    a, b = before.puck, after.puck
    puck = replace(b, x=a.x + (b.x - a.x) * share, y=a.y + (b.y - a.y) * share)
    return replace(after, teams=(home, away), goalies=(first, second), puck=puck)


def coasted(state: State, seconds: float) -> State:
    """The picture some time after the whistle: nobody stops dead on ice."""
    left = exp(-seconds / _COAST)
    time, puck = _COAST * (1 - left), state.puck

    def slide(me: Skater) -> Skater:
        nonlocal puck
        x, y = rink.keep_inside(me.x + me.vx * time, me.y + me.vy * time, figures.SKATER_RADIUS)
        if rink.in_net(me.x + me.vx * _COAST, me.y + me.vy * _COAST, 3.0):
            x, y = me.x, me.y
        if (me.team, me.index) == (puck.team, puck.carrier):
            px, py = rink.keep_inside(puck.x + x - me.x, puck.y + y - me.y, 0.5)
            puck = replace(puck, x=px, y=py)
        return replace(me, x=x, y=y, vx=me.vx * left, vy=me.vy * left)

    home, away = (tuple(map(slide, team)) for team in state.teams)
    return replace(state, teams=(home, away), puck=puck)


def draw_play(
    canvas: Canvas, camera: Camera, state: State, past: Sequence[State] = (), stopped: float = 0.0
) -> None:
    """`past` holds up to PAST states, ending in the latest tick; `stopped` is the seconds since the whistle."""
    _tracks(canvas, camera, past)
    for old in past:
        for event in old.events:
            _flash(canvas, camera, event, (past[-1].tick - old.tick) * DT + stopped)
    _trail(canvas, camera, state.puck, past)
    # Several times life size, with a halo: a real puck would be two pixels wide.
    puck, size = camera.at(state.puck.x, state.puck.y), max(0.6 * camera.zoom, 3.2)
    canvas.disc(*puck, size * 2, fade(theme.GOLD, 0.9), blur=size * 0.6)
    for team in state.teams:
        for skater in team:
            draw_skater(canvas, camera, skater, state)
    for goalie in filter(None, state.goalies):
        draw_goalie(canvas, camera, goalie)
    canvas.disc(*puck, size + 0.9, theme.WHITE)
    canvas.disc(*puck, size, 0x080B12FF)


def draw_ghosts(canvas: Canvas, camera: Camera, state: State, team: int = 1) -> None:
    """Another version of the same moment: `team` as rings, and the puck."""
    zoom, color = camera.zoom, theme.GHOST
    for me in (*state.teams[team], *filter(None, [state.goalies[team]])):
        x, y = camera.at(me.x, me.y)
        radius = (2.3 + (0.5 * me.block if me.index >= 0 else -0.4)) * zoom
        canvas.disc(x, y, radius, fade(color, 0.22))
        canvas.disc(x, y, radius, color, 2)
        if me.index >= 0:
            fx, fy = _facing(me, state.puck)
            canvas.line(
                (x + fx * radius, y - fy * radius), (x + fx * 3.9 * zoom, y - fy * 3.9 * zoom), 1.6, color
            )
    puck = state.puck
    x, y = camera.at(puck.x, puck.y)
    if puck.carrier is None:
        canvas.line((x, y), camera.at(puck.x - puck.vx * 0.07, puck.y - puck.vy * 0.07), 3, fade(color, 0.4))
    canvas.disc(x, y, 1.2 * zoom, color, 2)
    canvas.disc(x, y, 0.4 * zoom, color)


def draw_goal_light(canvas: Canvas, camera: Camera, end: int, seconds: float | None) -> None:
    """The lamp behind a net; `seconds` since a goal there lights it."""
    (x, y), zoom = camera.at(end * (rink.HALF_LENGTH + 1.2), 0), camera.zoom
    if seconds is not None:
        glow = min(seconds * 8 + 0.4, 1.0) * (0.75 + 0.25 * cos(seconds * 9))
        canvas.disc(
            *camera.at(end * (GOAL_LINE + 4), 0), 13 * zoom, fade(0xFF2030FF, 0.5 * glow), blur=9 * zoom
        )
        for spark in range(26):
            angle, reach = spark * 2.4, (9 + spark * 7 % 17) * (1 - exp(-seconds * 3.5)) * zoom
            sx, sy = camera.at(end * GOAL_LINE, 0)
            color = (theme.GOLD, theme.JERSEYS[0], theme.ALARM)[spark % 3]
            canvas.disc(
                sx + reach * cos(angle), sy + reach * sin(angle), 0.45 * zoom, fade(color, 1.6 - seconds)
            )
    canvas.disc(x, y, zoom, 0x6A2630FF if seconds is None else 0xFF3040FF)
    canvas.disc(x, y, 0.4 * zoom, 0x8A4650FF if seconds is None else 0xFFE0D0FF)


def _facing(me: Skater, puck: Puck) -> Point:
    """Skaters watch the puck; those whose side has it also look where they are going."""
    dx, dy = puck.x - me.x, puck.y - me.y
    distance = hypot(dx, dy) or 1.0
    pull = (
        0.0 if (puck.team, puck.carrier) == (me.team, me.index) else 0.09 if puck.team == me.team else 0.015
    )
    angle = atan2(dy / distance + me.vy * pull, dx / distance + me.vx * pull)
    return cos(angle), sin(angle)


def draw_skater(canvas: Canvas, camera: Camera, me: Skater, state: State) -> None:
    puck, zoom, (x, y) = state.puck, camera.zoom, camera.at(me.x, me.y)
    fx, fy = _facing(me, puck)

    def spot(ahead: float, left: float) -> Point:
        return x + (fx * ahead - fy * left) * zoom, y - (fy * ahead + fx * left) * zoom

    jersey = theme.JERSEYS[me.team]
    dark = _DARK[me.team]
    canvas.disc(x + 0.35 * zoom, y + 0.5 * zoom, 1.9 * zoom, 0x1A305048, blur=0.7 * zoom)
    if me.block:  # down on one knee, as wide as the puck will find them
        wide = figures.BLOCK_RADIUS * me.block
        canvas.line(spot(0.5, -wide), spot(0.5, wide), 1.3 * zoom, dark)
    else:
        swing = sin(state.tick * 0.22 + me.index * 2) * min(hypot(me.vx, me.vy) / 18, 1.0)
        for side in (1, -1):
            push = max(swing * side, 0.0)
            canvas.line(
                spot(-0.3, 0.5 * side), spot(-1.2 - push, (0.6 + 0.8 * push) * side), 0.7 * zoom, theme.INK
            )
    carrying = (puck.team, puck.carrier) == (me.team, me.index)
    reach = hypot(puck.x - me.x, puck.y - me.y) if carrying else figures.REACH - 0.4
    reach += (figures.POKE_REACH - reach) * (me.recovery / figures.POKE_RECOVERY) ** 2
    turn = -2.1 * puck.windup if carrying else -1.2 * me.block
    ca, sa = cos(turn), sin(turn)
    reach += 1.3 * puck.windup * carrying
    heel, toe = (reach - 0.5, -1.2), (reach + 0.9, -1.05 + (0.0 if carrying else 0.8))
    heel, toe = (spot(a * ca - b * sa, a * sa + b * ca) for a, b in (heel, toe))
    grip = spot(0.7, 0.7)
    hand = (grip[0] + heel[0]) / 2, (grip[1] + heel[1]) / 2
    canvas.line(grip, heel, 0.3 * zoom, _STICK)
    canvas.line(heel, toe, 0.42 * zoom, theme.INK)
    canvas.line(spot(0, 1.2), grip, 0.8 * zoom, dark)
    canvas.line(spot(0, -1.2), hand, 0.8 * zoom, dark)
    canvas.line(spot(-0.15, -0.9), spot(-0.15, 0.9), 2.1 * zoom, dark)
    canvas.line(spot(-0.15, -0.9), spot(-0.15, 0.9), 1.75 * zoom, jersey)
    canvas.disc(*spot(0.2, 0), 0.72 * zoom, theme.HELMETS[me.team])


def draw_goalie(canvas: Canvas, camera: Camera, me: Skater) -> None:
    zoom, (x, y) = camera.zoom, camera.at(me.x, me.y)
    angle = atan2(me.y, me.x - copysign(GOAL_LINE + 1, me.x))
    fx, fy = cos(angle), sin(angle)

    def spot(ahead: float, left: float) -> Point:
        return x + (fx * ahead - fy * left) * zoom, y - (fy * ahead + fx * left) * zoom

    wide = figures.GOALIE_RADIUS + figures.PAD_REACH * me.block - 0.3
    canvas.disc(x + 0.3 * zoom, y + 0.4 * zoom, 1.7 * zoom, 0x1A305048, blur=0.7 * zoom)
    for width, color in ((1.25, theme.INK), (0.9, theme.WHITE)):
        for side in (1, -1):
            canvas.line(spot(0.75, 0.35 * side), spot(0.6, wide * side), width * zoom, color)
    canvas.line(spot(-0.3, -0.65), spot(-0.3, 0.65), 1.9 * zoom, _DARK[me.team])
    canvas.line(spot(-0.3, -0.65), spot(-0.3, 0.65), 1.55 * zoom, theme.JERSEYS[me.team])
    canvas.path([spot(0.2, -1.2), spot(1.7, -0.6), spot(1.7, 0.7)], 0.32 * zoom, _STICK)
    canvas.disc(*spot(-0.1, 0), 0.66 * zoom, theme.HELMETS[me.team])


def _tracks(canvas: Canvas, camera: Camera, past: Sequence[State]) -> None:
    """Where each skater has just been."""
    marks = [state for state in past[:-1] if not state.tick % 8] + list(past[-1:])
    for before, after in pairwise(marks):
        strength = 0.22 * (1 - (past[-1].tick - before.tick) / PAST)
        for team, (olds, news) in enumerate(zip(before.teams, after.teams, strict=True)):
            color = mix(theme.ICE, theme.JERSEYS[team], strength) & ~0xFF | 0xB0
            for a, b in zip(olds, news, strict=True):
                canvas.line(camera.at(a.x, a.y), camera.at(b.x, b.y), 0.45 * camera.zoom, color)


def _trail(canvas: Canvas, camera: Camera, puck: Puck, past: Sequence[State]) -> None:
    """Opaque, and the oldest part first, so that the joints do not show."""
    free = takewhile(lambda old: old.carrier is None, (state.puck for state in reversed(past[-13:-1])))
    points = [camera.at(each.x, each.y) for each in (puck, *free)]
    for age in reversed(range(len(points) - 1)):
        left = 1 - age / 12
        canvas.line(points[age], points[age + 1], (0.15 + 0.7 * left) * camera.zoom, _TRAIL[age])


def _flash(canvas: Canvas, camera: Camera, event: Event, age: float) -> None:
    if event.kind in _FLASHES and age < _FLASH:
        share = age / _FLASH
        size = 2.0 if event.kind in ("received", "shot") else 4.5
        color = fade(theme.JERSEYS[event.team], 0.8 * (1 - share))
        canvas.disc(*camera.at(event.x, event.y), (1.2 + size * share**0.5) * camera.zoom, color, 2.5)
