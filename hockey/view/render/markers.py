"""What the ice tells the people who are playing: whom they steer, their breath and aim, and when to take a draw."""

from math import cos, sin, sqrt, tau

from hockey.offense.human import Hand
from hockey.sim import Skater, figures
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH, HALF_WIDTH, NET_HALF_WIDTH, NET_HEIGHT, Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import bodies, theme, widgets
from hockey.view.render.kits import Kits
from hockey.view.render.moment import Moment
from hockey.view.render.theme import Color, fade
from hockey.view.rink import MARGIN, Camera

RED, GREEN = 0xE02838FF, 0x0E9F6EFF
_WAITING_RING, _TARGET_RING = 12.0, 2.2  # feet
_NET_SCALE = 10.5  # canvas units to a foot, in the view of the net


def draw_rings(canvas: Canvas, camera: Camera, moment: Moment) -> None:
    """Under the players."""
    puck, zoom = moment.picture.puck, camera.zoom
    for team, hand in moment.people:
        me, color = moment.picture.teams[team][hand.skater], moment.kits[team].jersey
        x, y = camera.at(me.x, me.y)
        canvas.disc(x, y, 3.3 * zoom, fade(color, 0.16))
        canvas.disc(x, y, 3.3 * zoom, color, 2)
        if puck.windup and bodies.carries(me, puck):
            angles = (tau * puck.windup * step / 20 for step in range(21))
            arc = [(x + 4 * zoom * sin(angle), y - 4 * zoom * cos(angle)) for angle in angles]
            canvas.path(arc, 4.5, RED if puck.windup == 1 else theme.INK)


def draw_tags(canvas: Canvas, camera: Camera, moment: Moment) -> list[Rect]:
    """Each person's name, with their breath below it. Returns the room that they take."""
    taken = []
    for number, (team, hand) in enumerate(moment.people):
        me, color = moment.picture.teams[team][hand.skater], moment.kits[team].jersey
        x, y = camera.at(me.x, me.y)
        y += (-1 if me.y < 32 else 1) * (3.9 * camera.zoom + 13) - 3
        label = "YOU" if len(moment.people) == 1 else f"P{number + 1}"
        widgets.pill(canvas, label, x, y, color, theme.WHITE, 10)
        gauge = Rect(x - 16, y + 9, 32, 6)
        canvas.box(gauge, fade(theme.INK, 0.8), 3)
        if me.breath:
            left = gauge.inset(1, 1)._replace(w=max(30 * me.breath, 4))
            canvas.box(left, theme.MINT if me.breath >= figures.LUNGE_BREATH else theme.ALARM, 2)
        taken.append(Rect(x - 16, y - 8, 32, 23))
    return taken


def _shooter(moment: Moment) -> Hand | None:
    """The person who has the puck, or can shoot the pass that is coming."""
    puck = moment.picture.puck
    hands = [hand for team, hand in moment.people if team == puck.team]
    if puck.flight == "pass":
        return max(hands, key=lambda hand: hand.order == "shoot", default=None)
    return next((hand for hand in hands if hand.skater == puck.carrier), None)


def draw_aim(canvas: Canvas, camera: Camera, moment: Moment) -> None:
    """Where a person's shot would go."""
    if not (hand := _shooter(moment)):
        return
    puck = moment.picture.puck
    end, color = moment.end(puck.team), moment.kits[puck.team].jersey
    spot = camera.at(end * GOAL_LINE, end * hand.aim)
    if puck.windup:
        canvas.line(camera.at(puck.x, puck.y), spot, 1 + 2 * puck.windup, fade(theme.INK, 0.55))
    _crosshair(canvas, spot, 1.25 * camera.zoom, color)
    if _aims_high(hand):
        widgets.pill(
            canvas, "HIGH", *camera.at(end * (GOAL_LINE + 7), end * hand.aim), color, theme.WHITE, 10
        )


def draw_net_view(canvas: Canvas, camera: Camera, moment: Moment) -> None:
    """In the corner of the rink, and under any player who goes there."""
    puck = moment.picture.puck
    end, goalie = moment.end(puck.team), moment.picture.goalies[1 - puck.team]
    if puck.x * end > BLUE_LINE and (hand := _shooter(moment)):
        x, y = camera.at(end * (HALF_LENGTH + MARGIN), HALF_WIDTH + MARGIN)
        off = bodies.off_angle(goalie, puck) if goalie else 0.0
        _net(
            canvas,
            Rect(x - 90 * (end > 0), y, 90, 80),
            goalie,
            off,
            hand,
            (moment.kits[puck.team], moment.kits[1 - puck.team]),
        )


def _aims_high(hand: Hand) -> bool:
    return hand.pad.holds("burst")


def _crosshair(canvas: Canvas, spot: Point, radius: float, color: Color) -> None:
    x, y = spot
    near, far = radius * 0.6, radius + 3.5
    for width, ink in ((4.4, theme.WHITE), (2.0, color)):
        canvas.disc(x, y, radius + width / 2, ink, width)
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            canvas.line((x + dx * near, y + dy * near), (x + dx * far, y + dy * far), width, ink)


def _net(canvas: Canvas, card: Rect, goalie: Skater | None, off: float, hand: Hand, kits: Kits) -> None:
    """As the shooter sees it, so that the holes show. The goalie is `off` feet to the shooter's left."""

    def at(left: float, up: float) -> Point:
        return card.center[0] - left * _NET_SCALE, card.bottom - 21 - up * _NET_SCALE

    canvas.box(card, theme.CARD, 9)
    mouth = Rect(*at(NET_HALF_WIDTH, NET_HEIGHT), 2 * NET_HALF_WIDTH * _NET_SCALE, NET_HEIGHT * _NET_SCALE)
    canvas.box(mouth, 0xDDE5EEFF)
    posts = [at(side * NET_HALF_WIDTH, up * NET_HEIGHT) for side, up in ((1, 0), (1, 1), (-1, 1), (-1, 0))]
    canvas.path(posts, 2.5, theme.RED_LINE)
    if goalie:
        off, jersey, dark = min(max(off, -1.3), 1.3), kits[1].jersey, kits[1].trim
        standing, kneeling = figures.GOALIE_HEIGHT
        top = standing + (kneeling - standing) * goalie.block * (1 - goalie.hands)
        pad = figures.GOALIE_RADIUS + figures.PAD_REACH * goalie.block - 0.5
        hand_out = figures.GOALIE_RADIUS + figures.HAND_REACH * goalie.hands - 0.35
        knee, hip = 0.45 + 1.2 * (1 - goalie.block), 1.0 + 1.1 * (1 - goalie.block)
        canvas.line(at(off, hip + 0.3), at(off, max(top - 1.7, hip + 0.3)), 2.0 * _NET_SCALE, jersey)
        for side in (1, -1):
            canvas.line(at(off + side * 0.45, knee), at(off + side * pad, 0.45), 0.95 * _NET_SCALE, dark)
            glove = at(off + side * hand_out, top - 2.0 + goalie.hands * 0.2)
            canvas.line(at(off + side * 0.7, top - 1.4), glove, 0.7 * _NET_SCALE, dark)
        canvas.disc(*at(off, top - 0.5), 0.5 * _NET_SCALE, dark)
    high = _aims_high(hand)
    _crosshair(canvas, at(hand.aim, figures.HIGH_AIM if high else figures.LOW_AIM), 3.5, kits[0].jersey)
    word, ink = ("HIGH", theme.GOLD) if high else ("LOW", theme.MUTED)
    canvas.text(word, card.center[0], card.bottom - 9, 10.5, ink, "Semibold", 0.5)


def draw_face_off(canvas: Canvas, camera: Camera, moment: Moment) -> None:
    """A ring that closes as the puck falls, and meets the inner one when a swipe can win it."""
    puck, zoom = moment.picture.puck, camera.zoom
    x, y = camera.at(puck.x, puck.y)
    share = sqrt(
        max(figures.DROP_HEIGHT - puck.z, 0.0) / (figures.DROP_HEIGHT - figures.SWIPE_BELOW)
    )  # of the time
    if share < 1:
        canvas.disc(x, y, _TARGET_RING * zoom, GREEN, 2)
        radius = _WAITING_RING + (_TARGET_RING - _WAITING_RING) * share
        canvas.disc(x, y, radius * zoom, GREEN if share else fade(theme.INK, 0.45), 3.5 if share else 2)
    else:
        canvas.disc(x, y, (_TARGET_RING + 0.6) * zoom, GREEN)
