"""The camera, and the rink's ice, markings and boards."""

from collections.abc import Callable, Hashable
from functools import partial
from math import sqrt
from typing import NamedTuple

from hockey.sim import rink
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH, HALF_WIDTH, Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme
from hockey.view.render.theme import fade

MARGIN = 2.2  # feet of boards and glass around the ice
WHOLE = (-HALF_LENGTH - MARGIN, HALF_LENGTH + MARGIN)
ATTACKING_END = (-4.0, HALF_LENGTH + MARGIN)
_BOUNDLESS = Rect(-1e4, -1e4, 2e4, 2e4)
_SIDES = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class Camera(NamedTuple):
    view: Rect  # on the canvas; nothing of the scene is drawn outside it
    x: float  # center ice, on the canvas
    y: float
    zoom: float  # canvas units to a foot

    @staticmethod
    def fit(view: Rect, span: tuple[float, float] = WHOLE) -> "Camera":
        """Show the rink's full width and at least `span` of its length; spare room shows more ice to the left."""
        low, high = span
        zoom = min(view.w / (high - low), view.h / (2 * (HALF_WIDTH + MARGIN)))
        spare = max(view.w - (high - WHOLE[0]) * zoom, 0.0)
        return Camera(view, view.right - spare / 2 - high * zoom, view.center[1], zoom)

    def at(self, x: float, y: float) -> Point:
        return self.x + x * self.zoom, self.y - y * self.zoom

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> Rect:
        return Rect(*self.at(min(x0, x1), max(y0, y1)), abs(x1 - x0) * self.zoom, abs(y1 - y0) * self.zoom)

    def within(self, x0: float, y0: float, x1: float, y1: float) -> Rect:
        """The part of that ice which is in view."""
        rect, view = self.rect(x0, y0, x1, y1), self.view
        x, y = max(rect.x, view.x), max(rect.y, view.y)
        return Rect(x, y, min(rect.right, view.right) - x, min(rect.bottom, view.bottom) - y)

    def keep(self, canvas: Canvas, key: Hashable, draw: Callable[["Camera"], object]) -> None:
        """Scenery, which depends on nothing but `key`. It is drawn once for each zoom, and moved from then on."""

        def unclipped() -> None:
            canvas.clip()
            draw(Camera(_BOUNDLESS, 0.0, 0.0, self.zoom))

        canvas.keep_moved((key, self.zoom), unclipped, (self.x, self.y), self.view)

    def ice(
        self, canvas: Canvas, color: int, outset: float = 0.0, stroke: float = 0.0, blur: float = 0.0
    ) -> None:
        """The shape of the rink; clip first to paint a part of it."""
        x, y, zoom = HALF_LENGTH + outset, HALF_WIDTH + outset, self.zoom
        canvas.box(
            self.rect(-x, -y, x, y), color, (rink.CORNER_RADIUS + outset) * zoom, stroke * zoom, blur * zoom
        )


def draw_ice(canvas: Canvas, camera: Camera) -> None:
    canvas.clip(camera.view)
    camera.ice(canvas, theme.ICE, 0.3)


def draw_markings(canvas: Canvas, camera: Camera) -> None:
    """Lines, nets and boards. Whatever tints the ice goes between `draw_ice` and this."""
    camera.keep(canvas, "markings", partial(_markings, canvas))
    canvas.clip(camera.view)


def _markings(canvas: Canvas, camera: Camera) -> None:
    at, zoom, red = camera.at, camera.zoom, fade(theme.RED_LINE, 0.75)
    thin = max(0.2 * zoom, 1.0)
    canvas.clip(camera.view)
    canvas.box(camera.rect(-0.5, -HALF_WIDTH, 0.5, HALF_WIDTH), theme.RED_LINE)
    for dash in range(-40, 41, 4):
        canvas.box(camera.rect(-0.22, dash - 0.7, 0.22, dash + 0.7), theme.ICE)
    canvas.disc(*at(0, 0), rink.CIRCLE_RADIUS * zoom, fade(theme.BLUE_LINE, 0.75), thin)
    canvas.disc(*at(0, 0), 0.9 * zoom, theme.BLUE_LINE)
    for sx, sy in _SIDES:
        x, y = sx * rink.END_SPOT[0], sy * rink.END_SPOT[1]
        canvas.disc(*at(x, y), rink.CIRCLE_RADIUS * zoom, red, thin)
        canvas.disc(*at(x, y), zoom, red)
        canvas.disc(*at(sx * rink.NEUTRAL_SPOT[0], sy * rink.NEUTRAL_SPOT[1]), zoom, red)
        for dx, dy in _SIDES:
            corner = [(6, 0.9), (2, 0.9), (2, 3.9)]
            canvas.path([at(x + dx * a, y + dy * b) for a, b in corner], thin, 0xE39CA4FF)
            canvas.line(at(x + dx * 2.85, y + dy * 14.8), at(x + dx * 2.85, y + dy * 16.8), thin, red)
        canvas.line(at(sx * GOAL_LINE, sy * 11), at(sx * HALF_LENGTH, sy * 14), thin, red)
    cut = GOAL_LINE - HALF_LENGTH + rink.CORNER_RADIUS
    reach = HALF_WIDTH - rink.CORNER_RADIUS + sqrt(rink.CORNER_RADIUS**2 - cut**2)
    for end in (1, -1):
        canvas.box(
            camera.rect(end * (BLUE_LINE - 1), -HALF_WIDTH, end * BLUE_LINE, HALF_WIDTH), theme.BLUE_LINE
        )
        _crease(canvas, camera, end, thin)
        canvas.line(at(end * GOAL_LINE, -reach), at(end * GOAL_LINE, reach), thin, red)
        _net(canvas, camera, end)
    _boards(canvas, camera)


def _crease(canvas: Canvas, camera: Camera, end: int, thin: float) -> None:
    x, half, radius = end * GOAL_LINE, rink.CREASE_HALF_WIDTH, rink.CREASE_RADIUS
    canvas.clip(camera.within(x, -half, x - end * (radius + 1), half))
    canvas.disc(*camera.at(x, 0), radius * camera.zoom, theme.CREASE)
    canvas.disc(*camera.at(x, 0), radius * camera.zoom, theme.RED_LINE, thin)
    canvas.clip(camera.view)
    for y in (half, -half):
        canvas.line(camera.at(x, y), camera.at(x - end * sqrt(radius**2 - half**2), y), thin, theme.RED_LINE)


def _net(canvas: Canvas, camera: Camera, end: int) -> None:
    at, zoom, half = camera.at, camera.zoom, rink.NET_HALF_WIDTH
    x, back = end * GOAL_LINE, end * (GOAL_LINE + rink.NET_DEPTH)
    canvas.clip(camera.within(x, -half - 1, back + end, half + 1))
    frame = camera.rect(x - end * 2, -half - 0.15, back, half + 0.15)
    canvas.box(frame, 0xDDE5EEFF, 1.2 * zoom)
    for step in range(-3, 4):
        canvas.line(at(x, step * 0.75), at(back - end * 0.3, step * 0.75), 0.6, 0x8A99AEFF)
    for step in range(1, 4):
        canvas.line(
            at(x + end * step * 0.8, 0.2 - half), at(x + end * step * 0.8, half - 0.2), 0.6, 0x8A99AEFF
        )
    canvas.box(frame, 0xC42B3AFF, 1.2 * zoom, 0.3 * zoom)
    canvas.clip(camera.view)
    for y in (half, -half):
        canvas.disc(*at(x, y), 0.32 * zoom, 0xC42B3AFF)


def _boards(canvas: Canvas, camera: Camera) -> None:
    """In strips, so that a software rasterizer does not shade the open ice for every ring."""
    x, y, far = HALF_LENGTH - rink.CORNER_RADIUS, HALF_WIDTH - 2, 2 * HALF_LENGTH
    for strip in ((-x, y, x, far), (-x, -y, x, -far), (x, -far, far, far), (-x, -far, -far, far)):
        canvas.clip(camera.within(*strip))
        camera.ice(canvas, 0x30507830, 0.6, 1.3, 0.5)
        camera.ice(canvas, 0x2B4468FF, MARGIN - 0.3, MARGIN - 0.5)
        camera.ice(canvas, 0xFFFFFFFF, 1.1, 0.9)
        camera.ice(canvas, 0xF2C53DFF, 0.35, 0.35)
