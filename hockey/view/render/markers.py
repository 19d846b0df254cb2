"""What the ice tells the people who are playing: whom they steer, their breath and aim, and when to take a draw."""

from math import atan2, cos, sin, sqrt, tau

from hockey.offense.human import Hand
from hockey.sim import Skater, figures
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH, HALF_WIDTH, NET_HALF_WIDTH, NET_HEIGHT, Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import bodies, theme
from hockey.view.render.kits import Kit
from hockey.view.render.labels import Labels
from hockey.view.render.moment import Moment
from hockey.view.render.theme import Color, fade
from hockey.view.rink import Camera

RED, GREEN = 0xE02838FF, 0x0E9F6EFF
_WAITING_RING, _TARGET_RING = 12.0, 2.2  # feet
_RING = 3.3  # feet, around a person's skater
_TAGGED = 1.0  # seconds
_POINTER = 27  # canvas units from the edge of the view
_BEYOND = 8.0  # feet past the boards, as far as a camera looks
_NET_SCALE = 10.5  # canvas units to a foot, in the view of the net


def draw_rings(canvas: Canvas, camera: Camera, moment: Moment) -> None:
    """Under each person's skater. The rim is their breath, and the arc outside it a slap shot's charge."""
    puck, zoom = moment.picture.puck, camera.zoom
    for team, hand in moment.people:
        me, radius = moment.picture.teams[team][hand.skater], _RING * zoom
        spot = camera.at(me.x, me.y)
        canvas.disc(*spot, radius, fade(theme.GOLD, 0.6))
        canvas.disc(*spot, radius + 2, fade(theme.INK, 0.25), 4)
        color = moment.kits[team].jersey if me.breath >= figures.LUNGE_BREATH else RED
        _arc(canvas, spot, radius, me.breath, 4, color)
        if puck.windup and bodies.carries(me, puck):
            _arc(canvas, spot, radius + 7, puck.windup, 5, RED if puck.windup == 1 else theme.INK)


def _arc(canvas: Canvas, middle: Point, radius: float, share: float, width: float, color: Color) -> None:
    """Clockwise from the top."""
    if share >= 1:
        canvas.disc(*middle, radius + width / 2, color, width)
    elif share > 0:
        angles = (tau * share * step / 28 for step in range(29))
        canvas.path(
            [(middle[0] + radius * sin(a), middle[1] - radius * cos(a)) for a in angles], width, color
        )


def _name(moment: Moment, person: int) -> str:
    return "YOU" if len(moment.people) == 1 else f"P{person + 1}"


def draw_tags(canvas: Canvas, labels: Labels, moment: Moment) -> None:
    """Each person's name: at the line-up, and all the time where two share a jersey."""
    if moment.seconds > _TAGGED and not moment.facing_off and len(moment.hands) < 2:
        return
    for person, (team, hand) in enumerate(moment.people):
        me, kit = moment.picture.teams[team][hand.skater], moment.kits[team]
        labels.pill(
            canvas, _name(moment, person), labels.camera.at(me.x, me.y), _RING + 0.3, (kit.jersey, kit.ink)
        )


def draw_out_of_view(canvas: Canvas, labels: Labels, moment: Moment) -> None:
    """At the edge of the view, a pointer to each skater of the people's teams who is beyond it."""
    camera, names = labels.camera, {(t, h.skater): _name(moment, n) for n, (t, h) in enumerate(moment.people)}
    edge, seen = camera.view.inset(_POINTER, _POINTER), camera.view.inset(-camera.zoom, -camera.zoom)
    for team in {team for team, _ in moment.people}:
        for me in moment.picture.teams[team]:
            far_x, far_y = camera.at(me.x, me.y)
            if seen.holds(far_x, far_y):
                continue
            x, y = min(max(far_x, edge.x), edge.right), min(max(far_y, edge.y), edge.bottom)
            kit, name = moment.kits[team], names.get((team, me.index))
            radius, way = 17 if name else 12, atan2(far_y - y, far_x - x)
            arrow = [(radius + 2, -0.4), (radius + 8, 0.0), (radius + 2, 0.4)]
            points = [(x + out * cos(way + turn), y + out * sin(way + turn)) for out, turn in arrow]
            canvas.path(points, 6, theme.WHITE)
            canvas.path(points, 3.5, kit.jersey)
            canvas.disc(x, y, radius + 1.5, kit.jersey if name else theme.WHITE)
            canvas.disc(x, y, radius - bool(name), theme.GOLD if name else kit.jersey)
            text, ink = (name, theme.INK) if name else (bodies.number(me.index), kit.ink)
            canvas.text(text, x, y, 13 if name else 16, ink, "Bold", 0.5)
            labels.taken.append(Rect(x - radius, y - radius, 2 * radius, 2 * radius))


def _shooter(moment: Moment) -> Hand | None:
    """The person who has the puck, or can shoot the pass that is coming."""
    puck = moment.picture.puck
    hands = [hand for team, hand in moment.people if team == puck.team]
    if puck.flight == "pass":
        return max(hands, key=lambda hand: hand.order == "shoot", default=None)
    return next((hand for hand in hands if hand.skater == puck.carrier), None)


def draw_aim(canvas: Canvas, labels: Labels, moment: Moment) -> None:
    """Where a person's shot would go."""
    if not (hand := _shooter(moment)):
        return
    puck, camera = moment.picture.puck, labels.camera
    end, kit = moment.end(puck.team), moment.kits[puck.team]
    spot = camera.at(end * GOAL_LINE, end * hand.aim)
    if puck.windup:
        canvas.line(camera.at(puck.x, puck.y), spot, 1 + 2 * puck.windup, fade(theme.INK, 0.55))
    _crosshair(canvas, spot, 1.1 * camera.zoom, kit.jersey)
    if _aims_high(hand):
        labels.pill(
            canvas, "HIGH", camera.at(end * (GOAL_LINE + 7), end * hand.aim), 0, (kit.jersey, kit.ink), 10
        )


def draw_net_view(canvas: Canvas, labels: Labels, moment: Moment) -> None:
    """In the upper corner at the net's end of the view, or in the lower while a player is there."""
    puck, camera = moment.picture.puck, labels.camera
    end, goalie = moment.end(puck.team), moment.picture.goalies[1 - puck.team]
    if puck.x * end > BLUE_LINE and (hand := _shooter(moment)):
        room = camera.within(
            -HALF_LENGTH - _BEYOND, -HALF_WIDTH - _BEYOND, HALF_LENGTH + _BEYOND, HALF_WIDTH + _BEYOND
        ).inset(4, 4)
        card = Rect(room.right - 90 if end > 0 else room.x, room.y, 90, 80)
        if labels.clearance(card) < 0:
            card = card._replace(y=room.bottom - card.h)
        labels.taken.append(card)
        off = bodies.off_angle(goalie, puck) if goalie else 0.0
        _net(canvas, card, goalie, off, hand, moment.kits[puck.team], moment.kits[1 - puck.team])


def _aims_high(hand: Hand) -> bool:
    return hand.pad.holds("burst")


def _crosshair(canvas: Canvas, spot: Point, radius: float, color: Color) -> None:
    x, y = spot
    near, far = radius * 0.6, radius + 3.5
    for width, ink in ((4.4, theme.WHITE), (2.0, color)):
        canvas.disc(x, y, radius + width / 2, ink, width)
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            canvas.line((x + dx * near, y + dy * near), (x + dx * far, y + dy * far), width, ink)


def _net(
    canvas: Canvas, card: Rect, goalie: Skater | None, off: float, hand: Hand, ours: Kit, theirs: Kit
) -> None:
    """As the shooter sees it, so that the holes show. The goalie is `off` feet to the shooter's left."""

    def at(left: float, up: float) -> Point:
        return card.center[0] - left * _NET_SCALE, card.bottom - 21 - up * _NET_SCALE

    canvas.box(card, theme.CARD, 9)
    mouth = Rect(*at(NET_HALF_WIDTH, NET_HEIGHT), 2 * NET_HALF_WIDTH * _NET_SCALE, NET_HEIGHT * _NET_SCALE)
    canvas.box(mouth, 0xDDE5EEFF)
    posts = [at(side * NET_HALF_WIDTH, up * NET_HEIGHT) for side, up in ((1, 0), (1, 1), (-1, 1), (-1, 0))]
    canvas.path(posts, 2.5, theme.RED_LINE)
    if goalie:
        off, jersey, dark = min(max(off, -1.3), 1.3), theirs.jersey, theirs.edge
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
    _crosshair(canvas, at(hand.aim, figures.HIGH_AIM if high else figures.LOW_AIM), 3.5, ours.jersey)
    word, ink = ("HIGH", theme.GOLD) if high else ("LOW", theme.MUTED)
    canvas.text(word, card.center[0], card.bottom - 9, 10.5, ink, "Semibold", 0.5)


def draw_face_off(canvas: Canvas, camera: Camera, moment: Moment) -> None:
    """A ring that closes as the puck falls, and meets the inner one when a swipe can win it."""
    puck, zoom = moment.picture.puck, camera.zoom
    x, y = camera.at(puck.x, puck.y)
    fallen = max(figures.DROP_HEIGHT - puck.z, 0.0)
    share = sqrt(fallen / (figures.DROP_HEIGHT - figures.SWIPE_BELOW))  # of the time
    if share < 1:
        canvas.disc(x, y, _TARGET_RING * zoom, GREEN, 2)
        radius = _WAITING_RING + (_TARGET_RING - _WAITING_RING) * share
        canvas.disc(x, y, radius * zoom, GREEN if share else fade(theme.INK, 0.45), 3.5 if share else 2)
    else:
        canvas.disc(x, y, (_TARGET_RING + 0.6) * zoom, GREEN)
