"""The scouting report as a picture: each favorite move on the ice, and what the opponents have ready for it."""

from collections.abc import Sequence
from math import atan2, cos, sin

from hockey.game.ladder.aims import plural
from hockey.game.ladder.moves import Gambit
from hockey.game.ladder.report import FAVORITES, Favorite
from hockey.sim import zones
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.kits import Kit
from hockey.view.render.theme import Color, fade
from hockey.view.rink import Camera, draw_ice, draw_markings
from hockey.view.screens.ladder import art

_ON_ICE = {"open": 0x0B8A6BFF, "expected": 0xC96A00FF, "taken away": 0xCF2233FF}
_OFF_ICE = {"open": theme.MINT, "expected": theme.AMBER, "taken away": theme.ALARM}
_LEGEND = {
    "goal": (True, False, False),
    "no goal": (False, False, False),
    "expected": (False, True, False),
    "stopped by a read": (False, False, True),
}
_LATEST = 12  # tries of each move that are shown
SUMMARY_ROW = 30
_BADGE = 11  # radius


def draw_report(canvas: Canvas, rect: Rect, favorites: Sequence[Favorite], kit: Kit) -> None:
    view = rect._replace(w=min(rect.h * 0.95, rect.w * 0.5))
    _ice(canvas, Camera.fit(view, (19.0, 102.2)), favorites, kit)
    words = Rect(view.right + 16, rect.y, rect.right - view.right - 16, rect.h - 24)
    if not favorites:
        canvas.text("A blank page", words.x, words.y + 40, 26, theme.TEXT, "BlackIt")
        text = "Nothing on you yet. Each shot and pass from inside the blue line is noted for later teams."
        canvas.paragraph(text, Rect(words.x, words.y + 66, words.w - 20, 120), 17)
        return
    step = min(words.h / FAVORITES, 100)
    for index, favorite in enumerate(favorites):
        _row(canvas, Rect(words.x, words.y + index * step, words.w, step - 6), index + 1, favorite)
    x, y = words.x + 10, rect.bottom - 10
    for label, mark in _LEGEND.items():
        _try(canvas, x, y, *mark)
        x += canvas.text(label, x + 12, y, 13, theme.FAINT) + 32


def draw_summary(canvas: Canvas, rect: Rect, favorites: Sequence[Favorite]) -> None:
    """In words alone, for beside the rink."""
    if not favorites:
        canvas.paragraph(
            "Nothing yet. The scout notes each shot and pass from inside the blue line.", rect.inset(4, 4), 15
        )
    for index, favorite in enumerate(favorites):
        y, color = rect.y + (index + 0.5) * SUMMARY_ROW, _OFF_ICE[favorite.status]
        used = widgets.pill(canvas, favorite.status.upper(), rect.right, y, color, size=11, align=1)
        width = canvas.text(favorite.name, rect.x + 4, y, 15, theme.TEXT, room=rect.w - used - 10)
        if favorite.status == "taken away":
            canvas.line((rect.x + 2, y + 1), (rect.x + 6 + width, y + 1), 1.5, color)


def _ice(canvas: Canvas, camera: Camera, favorites: Sequence[Favorite], kit: Kit) -> None:
    draw_ice(canvas, camera)
    for zone in {each.tries[-1].zone for each in favorites if each.status != "open"}:
        canvas.clip(camera.within(*zones.bounds(zone)))
        camera.ice(canvas, fade(kit.jersey, 0.16))
    draw_markings(canvas, camera)
    for favorite in reversed(favorites):
        color = _ON_ICE[favorite.status]
        for earlier in favorite.tries[-_LATEST:-1]:
            canvas.disc(*camera.at(*earlier.release), 3, fade(color, 0.4))
        _path(canvas, camera, favorite.tries[-1], color)
    badges: list[Rect] = []
    for number, favorite in enumerate(favorites, 1):
        latest, color = favorite.tries[-1], _ON_ICE[favorite.status]
        (x, y), (to_x, to_y) = camera.at(*latest.release), camera.at(*latest.target)
        if favorite.status == "taken away":
            art.cross(canvas, (x + to_x) / 2, (y + to_y) / 2, 9, color)
        # Two moves may start from one spot, so a badge backs up along its approach until it is clear.
        spots = (camera.at(*each) for each in (latest.release, *reversed(latest.approach)))
        places = (Rect(*spot, 0, 0).inset(-_BADGE, -_BADGE) for spot in spots)
        badge = min(places, key=lambda each: sum(map(each.overlaps, badges)))
        badges.append(badge)
        _badge(canvas, badge.center, number, color, theme.WHITE)
    canvas.clip()


def _path(canvas: Canvas, camera: Camera, gambit: Gambit, color: Color) -> None:
    """The puck as it was carried, and then an arrow: dashed for a pass."""
    start, (x, y) = camera.at(*gambit.release), camera.at(*gambit.target)
    canvas.path(
        [*(camera.at(*each) for each in gambit.approach), start], 2.5, theme.mix(color, theme.ICE, 0.5)
    )
    canvas.line(start, (x, y), 3.5, color, 10 if gambit.action == "P" else 0)
    angle = atan2(y - start[1], x - start[0])
    for barb in (angle - 0.5, angle + 0.5):
        canvas.line((x, y), (x - 11 * cos(barb), y - 11 * sin(barb)), 3.5, color)


def _badge(canvas: Canvas, spot: Point, number: int, color: Color, ink: Color) -> None:
    canvas.disc(*spot, _BADGE, color)
    canvas.text(str(number), *spot, 15, ink, "Semibold", 0.5)


def _row(canvas: Canvas, rect: Rect, number: int, favorite: Favorite) -> None:
    color, x = _OFF_ICE[favorite.status], rect.x + 40
    first, second, third = (rect.center[1] + 24 * line for line in (-1, 0, 1))
    canvas.box(rect, theme.WELL, 8)
    _badge(canvas, (rect.x + 20, first), number, color, theme.INK)
    canvas.text(favorite.name, x, first, 17, theme.TEXT, "Semibold", room=rect.w - 48)
    used = widgets.pill(canvas, favorite.status.upper(), x, second, color, size=11, align=0)
    canvas.text(favorite.why, x + used + 8, second, 13, theme.MUTED, room=rect.w - used - 52)
    for place, each in enumerate(favorite.tries[-_LATEST:]):
        _try(canvas, x + 7 + place * 18, third, each.goal is not None, each.called, each.denied)
    tally = f"{plural(favorite.goals, 'goal')} in {len(favorite.tries)}"
    canvas.text(tally, rect.right - 10, third, 13, theme.MUTED, align=1)


def _try(canvas: Canvas, x: float, y: float, goal: bool, called: bool, denied: bool) -> None:
    if denied:
        art.cross(canvas, x, y, 5, theme.ALARM)
        return
    canvas.disc(x, y, 5 if goal else 2.5, theme.GOLD if goal else theme.FAINT)
    if called:
        canvas.disc(x, y, 8, theme.AMBER, 1.5)
