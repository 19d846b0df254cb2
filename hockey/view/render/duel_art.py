"""The duels' pictures: a goalie in the net, Blocky's five colors, and a side's picks in a row."""

from math import cos, hypot, pi, sin

from hockey.game.duel import Duel, Round
from hockey.game.duel_rules import Rules
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.kits import PLAIN, Kit
from hockey.view.render.theme import fade, mix

FLIGHT = 0.22  # seconds from the pick to the result
REVEAL = 1.3  # seconds until the picture is back at rest
BLOCKS = {
    "red": 0xE5484DFF,
    "blue": 0x3B82F6FF,
    "green": 0x2FB574FF,
    "black": 0x05070CFF,
    "white": 0xF4F6FAFF,
}
# From the middle of the goal line, with y down.
_TARGETS = {
    "high left": (-178, -236),
    "high right": (178, -236),
    "low left": (-178, -52),
    "low right": (178, -52),
    "five-hole": (0, -26),
    "left": (-172, -140),
    "right": (172, -140),
}


def net(
    canvas: Canvas, rect: Rect, rules: Rules, played: Round | None, age: float, kit: Kit = PLAIN[1]
) -> dict[str, Point]:
    """The shooter's view of a goalie in `kit`, `age` seconds after a round. Returns where each target is."""
    x, y = rect.center[0], max(rect.center[1] + 120, rect.y + 312)  # the crossbar stays in a low picture
    spots = {choice: (x + _TARGETS[choice][0], y + _TARGETS[choice][1]) for choice in rules.choices}
    live = played if age < REVEAL else None
    canvas.keep(("net", rect), lambda: _backdrop(canvas, rect, x, y))
    lit = bool(live and live.winner == 0 and age > FLIGHT)
    canvas.clip(rect)
    if lit:
        canvas.disc(x, y - 345, 70, fade(0xFF2030FF, 0.7 * (REVEAL - age)), blur=50)
    canvas.box(Rect(x - 17, y - 362, 34, 36), 0xFF3040FF if lit else 0x5A222CFF, 12)
    canvas.box(Rect(x - 22, y - 334, 44, 10), theme.EDGE, 3)
    flown = min(age / FLIGHT, 1.0)
    stretch = min(flown, (REVEAL - age) / 0.3) if live else 0.0
    start = x, rect.bottom - 36
    if live:
        dx, dy = spots[live.picks[0]]
        start = start[0] + (dx - start[0]) * flown, start[1] + (dy - start[1]) * flown
    _goalie(canvas, x, y, kit.jersey, live.picks[1] if live else "", stretch * (2 - stretch))
    size = 20 - 9 * flown if live else 20
    canvas.disc(*start, size * 1.3, fade(theme.GOLD, 0.9 if live else 0.0), blur=8)
    canvas.box(Rect(start[0] - size, start[1] - size * 0.45, 2 * size, size * 0.9), 0x05070CFF, size * 0.35)
    canvas.box(Rect(start[0] - size, start[1] - size * 0.45, 2 * size, size * 0.45), 0x343C4CFF, size * 0.22)
    for choice, spot in spots.items():
        canvas.disc(*spot, 33, fade(theme.SKY, 1.0 if live and choice == live.picks[0] else 0.75), 3)
    canvas.clip()
    return spots


def _backdrop(canvas: Canvas, rect: Rect, x: float, y: float) -> None:
    canvas.box(rect, theme.CARD, 14)
    canvas.clip(Rect(rect.x, y - 60, rect.w, rect.h))
    canvas.box(rect, theme.ICE, 14)
    canvas.box(Rect(rect.x, y - 60, rect.w, 9), 0xF2C53DFF)
    canvas.clip(Rect(rect.x, y, rect.w, rect.bottom - y))
    for color, stroke in ((theme.CREASE, 0), (theme.RED_LINE, 4)):
        canvas.box(Rect(x - 300, y - 90, 600, 180), color, 90, stroke)
    canvas.box(Rect(rect.x, y, rect.w, 5), theme.RED_LINE)
    canvas.clip(Rect(x - 250, y - 310, 500, 314))
    canvas.box(Rect(x - 230, y - 290, 460, 270), 0x0E172960, 20)
    for step in range(-11, 12):
        canvas.line((x + step * 20, y - 290), (x + step * 19, y - 22), 1, 0xB8C6DA70)
    for step in range(14):
        canvas.line((x - 230, y - 282 + step * 20), (x + 230, y - 282 + step * 20), 1, 0xB8C6DA70)
    canvas.path([(x - 232, y - 4), (x - 205, y - 22), (x + 205, y - 22), (x + 232, y - 4)], 9, 0xC9D3E0FF)
    canvas.box(Rect(x - 242, y - 302, 484, 400), 0xE0323FFF, 28, 13)
    canvas.clip()


def _goalie(canvas: Canvas, x: float, y: float, jersey: theme.Color, target: str, stretch: float) -> None:
    """Standing at 0; at 1, with a glove or a pad on the target."""
    tx, ty = _TARGETS.get(target, (0, 0))
    way, low = (tx > 0) - (tx < 0), ty > -100
    dark = mix(jersey, theme.INK, 0.35)

    def joint(rest: Point, reach: Point | None = None) -> Point:
        reach = reach or (rest[0] + way * 62, min(rest[1] + (48 if low else 4), -8))
        return x + rest[0] + (reach[0] - rest[0]) * stretch, y + rest[1] + (reach[1] - rest[1]) * stretch

    canvas.line(
        joint((-70, 8), (way * 62 - 80, 8)), joint((70, 8), (way * 62 + 80, 8)), 16, 0x1A305040, blur=8
    )
    canvas.line(joint((-20, -108)), joint((20, -108)), 56, 0x1B2233FF)
    for side in (-1, 1):
        knee = joint((side * 30, -92), (way * 70 + side * 22, -20) if low else None)
        foot = joint(
            (side * 62, -14), ((tx, ty + 8) if side == way else (way * 70 + side * 100, -14)) if low else None
        )
        for width, color in ((48, theme.INK), (43, theme.WHITE), (8, jersey)):
            canvas.line(knee, foot, width, color)
    canvas.line(joint((0, -178)), joint((0, -152)), 100, jersey)
    canvas.line(joint((-42, -128)), joint((42, -128)), 9, theme.WHITE)
    canvas.disc(*joint((0, -166)), 17, theme.INK, 5)
    for side in (-1, 1):
        hand = joint((side * 92, -132), (tx, ty) if side == way and not low else None)
        canvas.line(joint((side * 46, -192)), hand, 34, dark)
        if side < 0:
            heel = hand[0] + 26, hand[1] + (132 - 44 * stretch * low)
            canvas.path([hand, heel, (heel[0] + 48, heel[1] + 4)], 10, 0xB58A56FF)
        canvas.disc(*hand, 27, theme.INK)
        canvas.disc(*hand, 24.5, theme.WHITE)
    hx, hy = joint((0, -236))
    canvas.disc(hx, hy, 31, theme.WHITE)
    canvas.box(Rect(hx - 20, hy - 11, 40, 30), theme.INK, 11)
    for step in (-9, 0, 9):
        canvas.line((hx + step, hy - 10), (hx + step, hy + 18), 1.6, theme.MUTED)
    canvas.line((hx - 19, hy + 4), (hx + 19, hy + 4), 1.6, theme.MUTED)


def blocks(
    canvas: Canvas, rect: Rect, rules: Rules, played: Round | None, side: int, labels: list[str]
) -> dict[str, Point]:
    """The colors on a ring, with an arrow to each that one beats, and `side`'s combos. Returns where each is."""
    canvas.box(rect, theme.CARD, 14)
    (x, y), radius = rect.center, min(rect.h / 2 - 66, 240)
    turn = 2 * pi / len(rules.choices)
    spots = {
        choice: (x + 1.25 * radius * sin(index * turn), y + 16 - radius * cos(index * turn))
        for index, choice in enumerate(rules.choices)
    }
    for (winner, loser), (points, _) in rules.points.items():
        if points:
            lit = bool(played and {winner, loser} == set(played.picks))
            _arrow(canvas, spots[winner], spots[loser], theme.GOLD if lit else 0x46587AFF, 3.5 if lit else 2)
    for choice, (x, y) in spots.items():
        block = Rect(x - 42, y - 42, 84, 84)
        canvas.box(block, BLOCKS[choice], 14)
        canvas.box(block, 0xFFFFFF50, 14, 1.5)
        canvas.text(choice, x, y - 16, 19, theme.INK if choice == "white" else theme.WHITE, "Semibold", 0.5)
        if played:
            if bonus := rules.combos.get((played.picks[side], choice)):
                widgets.pill(canvas, f"combo +{bonus}", x, y - 46, theme.MINT, size=13)
            for each, color in enumerate((theme.SKY, theme.AMBER)):
                if played.picks[each] == choice:
                    align = 1 - each if played.picks[0] == played.picks[1] else 0.5
                    widgets.pill(canvas, labels[each], x, y + 46, color, size=13, align=align)
    return spots


def _arrow(canvas: Canvas, start: Point, end: Point, color: int, width: float) -> None:
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = end[0] - 66 * dx, end[1] - 66 * dy
    canvas.line((start[0] + 60 * dx, start[1] + 60 * dy), (x, y), width, color)
    canvas.path(
        [(x - 11 * dx - 6 * dy, y - 11 * dy + 6 * dx), (x, y), (x - 11 * dx + 6 * dy, y - 11 * dy - 6 * dx)],
        width,
        color,
    )


def picks(canvas: Canvas, rect: Rect, duel: Duel, side: int) -> None:
    """A side's last picks as a line, in which a habit shows at a glance."""
    choices, rounds = duel.rules.choices, duel.rounds[-int((rect.w - 90) / 14) :]
    canvas.text(
        f"The last {len(rounds)} picks. Solid ones were guessed.", rect.x, rect.y + 6, 13, theme.FAINT
    )
    rows = {
        choice: rect.y + 18 + (row + 0.5) * (rect.h - 18) / len(choices) for row, choice in enumerate(choices)
    }
    for choice, y in rows.items():
        canvas.text(choice, rect.x, y, 13, theme.MUTED)
        canvas.line((rect.x + 80, y), (rect.right, y), 1, theme.EDGE)
    step = min((rect.w - 90) / len(rounds), 40)
    points = [(rect.x + 90 + index * step, rows[each.picks[side]]) for index, each in enumerate(rounds)]
    canvas.path(points, 1.3, theme.FAINT)
    for point, played in zip(points, rounds, strict=True):
        guessed = played.moves[1 - side].guess == played.picks[side]
        canvas.disc(*point, 5, theme.CARD)
        canvas.disc(*point, 5, theme.GOLD if guessed else theme.MUTED, 0 if guessed else 1.5)
