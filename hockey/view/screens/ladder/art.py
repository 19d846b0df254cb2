"""Small pictures that the ladder's screens share: stars, sweaters, the cup, prompts and the score card."""

from collections.abc import Sequence
from math import cos, pi, sin

from hockey.game.boards import YOU
from hockey.game.ladder import aims
from hockey.game.ladder.aims import Aim, Mark
from hockey.game.ladder.rounds import KEY, Opponent, Prompt
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.keys import Keys
from hockey.view.render import theme, widgets
from hockey.view.render.kits import Kit, Kits
from hockey.view.render.theme import Color

STEP = 52  # height of a lesson's prompt
_SILVER = 0xD5DEEBFF


def kits(opponent: Opponent) -> Kits:
    jersey, trim = (int(color[1:] + "FF", 16) for color in opponent.colors)
    return Kit.of(0, YOU), Kit.of(1, opponent.name, jersey, trim)


def star(canvas: Canvas, x: float, y: float, radius: float, color: Color) -> None:
    """The canvas has no polygons, so each point is a fan of lines. Overlaps would show in a faded color."""

    def at(turn: float, share: float) -> tuple[float, float]:
        return x + share * radius * sin(2 * pi * turn / 5), y - share * radius * cos(2 * pi * turn / 5)

    def draw() -> None:
        canvas.disc(x, y, 0.5 * radius, color)
        for point in range(5):
            for side in (-0.5, -0.25, 0, 0.25, 0.5):
                canvas.line(at(point, 0.9), at(point + side, 0.42), 0.2 * radius, color)

    canvas.keep(("star", x, y, radius, color), draw)


def stars(
    canvas: Canvas, earned: int, right: float, y: float, radius: float, unlit: Color = theme.EDGE
) -> None:
    for number in range(3):
        star(
            canvas, right - (5.4 - 2.2 * number) * radius, y, radius, theme.GOLD if number < earned else unlit
        )


def sweater(canvas: Canvas, kit: Kit, x: float, y: float, size: float) -> None:
    """`size` tall, centered on the point, with the team's initial."""
    unit = size / 10

    def draw() -> None:
        for side in (-1, 1):
            shoulder, cuff = (x + side * 2.9 * unit, y - 3.4 * unit), (x + side * 5.1 * unit, y + 1.2 * unit)
            canvas.line(shoulder, cuff, 2.5 * unit, theme.mix(kit.jersey, theme.INK, 0.25))
        canvas.box(Rect(x - 3.4 * unit, y - 4.7 * unit, 6.8 * unit, 9.7 * unit), kit.jersey, unit)
        canvas.box(Rect(x - 3 * unit, y + 2.7 * unit, 6 * unit, 0.9 * unit), kit.trim)
        canvas.box(Rect(x - 1.4 * unit, y - 4.8 * unit, 2.8 * unit, 1.3 * unit), kit.trim, 0.65 * unit)

    canvas.keep(("sweater", kit, x, y, size), draw)
    if size > 40:
        canvas.text(kit.name[:1].upper(), x, y - 0.4 * unit, 4.8 * unit, kit.ink, "BlackIt", 0.5)


def cup(canvas: Canvas, x: float, y: float, size: float) -> None:
    unit = size / 10
    for side in (-1, 1):
        canvas.disc(x + side * 3.1 * unit, y - 2.6 * unit, 1.7 * unit, _SILVER, 0.5 * unit)
    canvas.box(Rect(x - 3 * unit, y - 5 * unit, 6 * unit, 6 * unit), _SILVER, 3 * unit)
    canvas.box(Rect(x - 3 * unit, y - 5 * unit, 6 * unit, 3 * unit), _SILVER, 0.3 * unit)
    canvas.box(Rect(x - 0.55 * unit, y, 1.1 * unit, 3.5 * unit), _SILVER)
    canvas.box(Rect(x - 2.4 * unit, y + 3.2 * unit, 4.8 * unit, 1.8 * unit), theme.GOLD, 0.4 * unit)


def padlock(canvas: Canvas, x: float, y: float, color: Color) -> None:
    canvas.box(Rect(x - 4.5, y - 8, 9, 12), color, 4.5, 1.8)
    canvas.box(Rect(x - 6.5, y - 2, 13, 10), color, 2)


def spelled(prompt: Prompt, keys: Keys) -> str:
    """With the player's own keys."""
    return KEY.sub(lambda key: keys.shown(key[1]), prompt.text)


def prompts(canvas: Canvas, rect: Rect, steps: Sequence[Prompt], now: int, keys: Keys) -> None:
    """A lesson's steps with the player's own keys as caps. The one that is due `now` is lit."""
    for number, prompt in enumerate(steps):
        row = Rect(rect.x, rect.y + number * STEP, rect.w, STEP - 6)
        y, color = row.center[1], theme.TEXT if number == now else theme.MUTED
        canvas.box(row, theme.WELL, 8)
        if number == now:
            canvas.box(row, theme.GOLD, 8, 2)
        canvas.text(
            str(number + 1), row.x + 18, y, 18, theme.GOLD if number == now else theme.FAINT, "BlackIt", 0.5
        )
        # Split at the keys, words and keys take turns.
        parts = [keys.shown(part) if n % 2 else part for n, part in enumerate(KEY.split(prompt.text))]
        wide = sum(widgets.cap_width(p, 17) if n % 2 else measure(p, 17) for n, p in enumerate(parts))
        x, size = row.x + 36, min(17, int(17 * (row.w - 44) / wide))
        for index, part in enumerate(parts):
            x += (widgets.keycap if index % 2 else Canvas.text)(canvas, part, x, y, size, color)


def score_card(canvas: Canvas, rect: Rect, aim: Aim, marks: Sequence[Mark], over: bool) -> float:
    """A place for each attack or, in an endless run, for each stop that is left. Returns the height used."""
    if aim.attacks is None:
        marks = marks[len(marks) - aims.drought(marks) :]
    places = aim.attacks or aim.stops or 0
    across = min(places, 8 if places <= 16 else 14)
    step = min(rect.w / across, 40)
    for place in range(places):
        row, column = divmod(place, across)
        x, y = rect.x + (column + 0.5) * step, rect.y + (row + 0.5) * step
        if place >= len(marks):
            canvas.disc(x, y, 0.36 * step, theme.FAINT if place == len(marks) and not over else theme.EDGE, 2)
        elif marks[place].goal:
            canvas.disc(x, y, 0.36 * step, theme.GOLD, 0 if marks[place].counted else 2.5)
        else:
            cross(canvas, x, y, 0.2 * step, theme.FAINT)
    return -(-places // across) * step


def cross(canvas: Canvas, x: float, y: float, half: float, color: Color) -> None:
    for way in (half, -half):
        canvas.line((x - half, y - way), (x + half, y + way), half * 0.45, color)
