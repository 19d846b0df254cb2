"""Skaters and goalies, seen from above. Every length is in feet, ahead of the body's center and to its left."""

from collections.abc import Callable
from math import atan2, copysign, cos, hypot, sin, tau

from hockey.sim import Puck, Skater, State, figures
from hockey.sim.rink import GOAL_LINE, Point
from hockey.view.canvas import Canvas
from hockey.view.render import theme
from hockey.view.render.kits import Kit
from hockey.view.render.theme import fade
from hockey.view.rink import Camera

Spot = Callable[[float, float], Point]  # from feet ahead and to the left, to the canvas

_STICK, _SHADOW = 0x3A3028FF, 0x1A305048
_NUMBER = 1.9  # feet, as a font size; it is drawn upright, to be read
_BACKWARD = 3.0  # ft/s against the facing, from which a stride is drawn as a backward one
_STRIDE = 0.22  # rad of the legs' cycle in a tick
_FULL_STRIDE = 18.0  # ft/s at which the legs swing all the way
_SHOULDER_FIRST = 1.15  # rad by which a checker turns side on
_WOBBLE = 0.6  # rad by which a skater off balance rocks...
_STEADY = 0.4  # ...until the last seconds of it


def heading(me: Skater, puck: Puck) -> float:
    """The way that a skater faces. Where a state does not say, they watch the puck and where they are going."""
    if me.facing_x or me.facing_y:
        return atan2(me.facing_y, me.facing_x)
    dx, dy = puck.x - me.x, puck.y - me.y
    distance = hypot(dx, dy) or 1.0
    pull = 0.0 if carries(me, puck) else 0.09 if puck.team == me.team else 0.015
    return atan2(dy / distance + me.vy * pull, dx / distance + me.vx * pull)


def number(index: int) -> str:
    """On a skater's back. The panels and the play-by-play log count the same way."""
    return str(index + 1)


def carries(me: Skater, puck: Puck) -> bool:
    return puck.carrier == me.index and puck.team == me.team


def skates_backward(me: Skater) -> bool:
    return me.vx * me.facing_x + me.vy * me.facing_y < -_BACKWARD


def axes(camera: Camera, me: Skater, angle: float) -> Spot:
    x, y = camera.at(me.x, me.y)
    fx, fy = cos(angle) * camera.zoom, sin(angle) * camera.zoom
    return lambda ahead, left: (x + fx * ahead - fy * left, y - fy * ahead - fx * left)


def _turn(angle: float, start: float) -> float:
    """The short way round from `start`."""
    return (angle - start + tau / 2) % tau - tau / 2


def draw_skater(
    canvas: Canvas, camera: Camera, me: Skater, kit: Kit, state: State, poke: Point | None, cheer: float = 0.0
) -> None:
    """`poke` is where the stick went, while they recover from that. `cheer` raises the arms, from 0 to 1."""
    zoom, angle = camera.zoom, heading(me, state.puck)
    turn, reach = _stick(me, state.puck, angle, poke)
    reeling = 0.0 if poke else min(me.recovery / _STEADY, 1.0)
    twist = turn * 0.35 + reeling * _WOBBLE * sin(me.recovery * 20) + _SHOULDER_FIRST * bool(me.lunge)
    hips, trunk, stick = (axes(camera, me, angle + each) for each in (0.0, twist, turn + reeling * 1.3))
    x, y = hips(0, 0)
    canvas.disc(x + 0.35 * zoom, y + 0.5 * zoom, 1.9 * zoom, _SHADOW, blur=0.7 * zoom)
    _legs(canvas, zoom, hips, me, kit, state.tick)
    heel, toe = stick(reach - 0.5, -1.2), stick(reach + 0.9, -1.05 if carries(me, state.puck) else -0.25)
    grip = trunk(1.5, 0.9)
    hand = trunk(-0.6, -2.6) if reeling else ((grip[0] + heel[0]) / 2, (grip[1] + heel[1]) / 2)
    if cheer:
        raised = trunk(1.3, 2.5), trunk(1.3, -2.5), trunk(4.6, 3.6), trunk(5.3, 2.7)
        grip, hand, heel, toe = (
            (low[0] + (high[0] - low[0]) * cheer, low[1] + (high[1] - low[1]) * cheer)
            for low, high in zip((grip, hand, heel, toe), raised, strict=True)
        )
    canvas.line(grip, heel, 0.3 * zoom, _STICK)
    canvas.line(heel, toe, 0.42 * zoom, theme.INK)
    for arm in ((trunk(0.25, 1.5), grip), (trunk(0.25, -1.5), hand)):
        canvas.line(*arm, 0.85 * zoom, kit.edge)
        if kit.trim != kit.edge:
            canvas.line(*arm, 0.6 * zoom, kit.trim)
    # A skater leans forward, so from above the head is ahead and the number shows.
    shoulders = trunk(-0.25, -0.6), trunk(-0.25, 0.6)
    canvas.line(*shoulders, 2.5 * zoom, kit.edge)
    canvas.line(*shoulders, 2.2 * zoom, kit.jersey)
    canvas.disc(*trunk(1.0, 0), 0.74 * zoom, kit.edge)
    canvas.disc(*trunk(1.0, 0), 0.62 * zoom, kit.helmet)
    canvas.text(number(me.index), *trunk(-0.45, 0), round(_NUMBER * zoom), kit.ink, "Bold", 0.5)
    if (dazed := 0.0 if poke else (me.recovery - figures.BUMP_RECOVERY) * 6) > 0:
        for star in range(3):
            around = me.recovery * 9 + star * tau / 3
            at = x + 2.3 * zoom * cos(around), y - (1.6 + 0.9 * sin(around)) * zoom
            canvas.disc(*at, 0.5 * zoom, fade(theme.INK, dazed))
            canvas.disc(*at, 0.36 * zoom, fade(theme.GOLD, dazed))


def _stick(me: Skater, puck: Puck, angle: float, poke: Point | None) -> tuple[float, float]:
    """How far it is turned from straight ahead, and how far it reaches."""
    if carries(me, puck):
        dx, dy = puck.x - me.x, puck.y - me.y
        return _turn(atan2(dy, dx), angle) - 2.1 * puck.windup, hypot(dx, dy) + 1.3 * puck.windup
    rest = figures.REACH - 0.4
    if poke:
        dx, dy, out = poke[0] - me.x, poke[1] - me.y, min(me.recovery / figures.POKE_RECOVERY, 1.0) ** 2
        return _turn(atan2(dy, dx), angle) * out, rest + (min(hypot(dx, dy), figures.POKE_REACH) - rest) * out
    return (-1.9 if me.lunge else -1.2 * me.block), rest


def _legs(canvas: Canvas, zoom: float, hips: Spot, me: Skater, kit: Kit, tick: int) -> None:
    if me.block:  # down on one knee, as wide as the puck will find them
        wide = figures.BLOCK_RADIUS * me.block
        canvas.line(hips(0.5, -wide), hips(0.5, wide), 1.3 * zoom, kit.edge)
        return
    swing = sin(tick * _STRIDE + me.index * 2) * min(hypot(me.vx, me.vy) / _FULL_STRIDE, 1.0)
    for side in (1, -1):
        push = max(swing * side, 0.0)
        if skates_backward(me):  # sitting low, with the skates out in front
            skate = hips(0.9 + 0.7 * push, (1.6 + 0.5 * push) * side)
        else:
            skate = hips(-1.6 - push, (0.6 + 0.8 * push) * side)
        canvas.line(hips(-0.3, 0.5 * side), skate, 0.7 * zoom, theme.INK)


def goalie_heading(me: Skater) -> float:
    """Out of the net."""
    return atan2(me.y, me.x - copysign(GOAL_LINE + 1, me.x))


def off_angle(me: Skater, puck: Puck) -> float:
    """Feet by which a goalie stands to the shooter's left of the line from the puck to the middle of the net."""
    dx, dy = copysign(GOAL_LINE, me.x) - puck.x, -puck.y
    if dx * me.x <= 0:
        return 0.0
    return (dx * (me.y - puck.y) - dy * (me.x - puck.x)) / hypot(dx, dy)


def draw_goalie(canvas: Canvas, camera: Camera, me: Skater, kit: Kit, puck: Puck) -> None:
    """Pads and hands are as wide as the puck will find them. The trunk tilts to the side that is favored."""
    zoom, spot, jersey = camera.zoom, axes(camera, me, goalie_heading(me)), kit.jersey
    off = off_angle(me, puck) if puck.carrier is not None else 0.0
    lean = -min(max(off, -figures.LEAN), figures.LEAN) * 0.7
    pad = figures.GOALIE_RADIUS + figures.PAD_REACH * me.block - 0.3
    hand = figures.GOALIE_RADIUS + figures.HAND_REACH * me.hands - 0.1
    x, y = spot(0, 0)
    canvas.disc(x + 0.3 * zoom, y + 0.4 * zoom, 1.7 * zoom, _SHADOW, blur=0.7 * zoom)
    for width, color in ((1.25, theme.INK), (0.9, theme.WHITE)):
        for side in (1, -1):  # upright, they are two posts with a gap; down, they lie flat and close it
            inner = spot(0.85, (0.7 - 0.45 * me.block) * side)
            canvas.line(inner, spot(0.85 - 0.2 * me.block, pad * side), width * zoom, color)
    canvas.path([spot(0.2, -1.2), spot(1.8, -0.6), spot(1.8, 0.7)], 0.32 * zoom, _STICK)
    canvas.line(spot(-0.25, -hand), spot(-0.25, hand), 0.7 * zoom, kit.edge)
    shoulders = spot(-0.3, lean / 2 - 0.6), spot(-0.3, lean / 2 + 0.6)
    canvas.line(*shoulders, 2.1 * zoom, kit.edge)
    canvas.line(*shoulders, 1.75 * zoom, jersey)
    for side in (1, -1):
        canvas.disc(*spot(-0.2, hand * side), 0.55 * zoom, theme.INK)
        canvas.disc(*spot(-0.2, hand * side), 0.4 * zoom, jersey)
    canvas.disc(*spot(-0.1, lean), 0.66 * zoom, kit.helmet)
