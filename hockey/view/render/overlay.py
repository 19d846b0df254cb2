"""What the ice shows besides the play: the defense's zones, lines and thoughts."""

from textwrap import shorten

from hockey.defense.mind import Knowledge, Mind
from hockey.sim import zones
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH, HALF_WIDTH
from hockey.view import scene
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import effects, markers, theme, widgets
from hockey.view.render.callouts import draw_callouts
from hockey.view.render.labels import Labels
from hockey.view.render.moment import Moment
from hockey.view.render.theme import fade
from hockey.view.rink import Camera, draw_ice, draw_markings

WORDS = {"S": "shot", "P": "pass"}
_SHOT_LINE, _PASS_LINE = 0xB85400FF, theme.JERSEYS[0]
# Where each zone's label is clear of the circles, the crease and the corner.
_LABELS = {
    **{1: (37.5, 39.6), 2: (37.5, 0.0), 3: (37.5, -39.6)},
    **{4: (58.0, 39.6), 5: (62.5, 0.0), 6: (58.0, -39.6)},
    **{7: (94.4, 17.5), 8: (82.0, 7.0), 9: (94.4, -17.5)},
}


def draw_rink(canvas: Canvas, camera: Camera, moment: Moment, roles: bool = False) -> None:
    """The whole picture on the ice. `roles` labels each defender with their leaf of the tree."""
    frame, picture = moment.frame, moment.picture
    minds = [(mind, -moment.end(team)) for team, mind in enumerate(frame.minds) if mind]
    draw_ice(canvas, camera)
    for mind, end in minds:
        if mind.knowledge:
            _heat(canvas, camera, mind.knowledge, end)
    draw_markings(canvas, camera)
    canvas.end_backdrop()
    for mind, end in minds:
        _zone_labels(canvas, camera, mind, end)
    if not frame.call:
        _lanes(canvas, camera, moment)
        markers.draw_net_view(canvas, camera, moment)
        markers.draw_rings(canvas, camera, moment)
        if moment.people and moment.facing_off:
            markers.draw_face_off(canvas, camera, moment)
    for end in (1, -1):
        lit = frame.call == "goal" and end * frame.state.puck.x > 0
        effects.draw_goal_light(canvas, camera, end, moment.stopped if lit else None)
    scene.draw_play(canvas, camera, picture, moment.past, moment.stopped, moment.kits)
    if moment.ghost:
        scene.draw_ghosts(canvas, camera, moment.ghost.picture, moment.ghost.defenders)
    tags = []
    if not frame.call:
        tags = markers.draw_tags(canvas, camera, moment)
        markers.draw_aim(canvas, camera, moment)
    if roles or not frame.call:
        _thoughts(canvas, camera, moment, roles, tags)
    draw_callouts(canvas, Labels(camera, picture), moment.callouts, moment.seconds)
    canvas.clip()


def _heat(canvas: Canvas, camera: Camera, knowledge: Knowledge, end: int) -> None:
    for number in zones.ZONES:
        if heat := knowledge.zones[number].heat:
            canvas.clip(camera.within(*(end * edge for edge in zones.bounds(number))))
            camera.ice(canvas, fade(theme.HEAT, 0.42 * heat))
    canvas.clip(camera.view)
    for step in (1, 2):
        x, y = end * (BLUE_LINE + step * zones.DEPTH), HALF_WIDTH - step * zones.WIDTH
        canvas.line(camera.at(x, -HALF_WIDTH), camera.at(x, HALF_WIDTH), 1, 0x30507038, 6)
        canvas.line(camera.at(end * BLUE_LINE, y), camera.at(end * HALF_LENGTH, y), 1, 0x30507038, 6)


def _zone_labels(canvas: Canvas, camera: Camera, mind: Mind, end: int) -> None:
    if not mind.knowledge or camera.zoom < 3.4:
        return
    size = 11 if camera.zoom > 6 else 9.5
    for number, (x, y) in _LABELS.items():
        expected = mind.knowledge.expected[number]
        text = f"expects {WORDS[expected]}" if expected else zones.NAMES[number]
        half = (measure(text, size, "Semibold") / 2 + (6 if expected else 2)) / camera.zoom
        spot = camera.at(end * min(x, HALF_LENGTH - half), end * y)  # clear of the end boards
        if expected:
            widgets.pill(canvas, text, *spot, fade(theme.INK, 0.8), theme.ACTIONS[expected], size)
        else:
            here = mind.decision and mind.decision.zone == number
            canvas.text(text, *spot, size, 0x203858E0 if here else 0x30507090, "Semibold", 0.5)


def _lanes(canvas: Canvas, camera: Camera, moment: Moment) -> None:
    """From the carrier to the goal and to each teammate; what the defense expects is drawn heavier."""
    puck, decision = moment.picture.puck, moment.decision
    expected, end = decision and decision.expected, -moment.end(moment.defenders)
    if decision and decision.plan:
        start, stop = (camera.at(end * x, end * y) for x, y in decision.plan)
        canvas.line(start, stop, 2.6 * camera.zoom, fade(moment.kits[moment.defenders].jersey, 0.22))
        canvas.disc(*start, 1.3 * camera.zoom, fade(_SHOT_LINE, 0.7), 1.5)
    if puck.carrier is None:
        return
    lanes = [("S", _SHOT_LINE, (moment.end(puck.team) * GOAL_LINE, 0.0))]
    lanes += [
        ("P", _PASS_LINE, (me.x, me.y)) for me in moment.picture.teams[puck.team] if me.index != puck.carrier
    ]
    for action, color, target in lanes:
        width, strength = (2.4, 0.8) if action == expected else (1.4, 0.4)
        canvas.line(camera.at(*target), camera.at(puck.x, puck.y), width, fade(color, strength), 11)


def _thoughts(canvas: Canvas, camera: Camera, moment: Moment, roles: bool, tags: list[Rect]) -> None:
    """Beside a defender, where it hides nobody: the call they are acting on, or their role."""
    mind, decision, puck = moment.mind, moment.decision, moment.picture.puck
    if not mind:
        return
    bodies = [camera.at(each.x, each.y) for team in (*moment.picture.teams, [puck]) for each in team]
    taken = tags + [Rect(x, y, 0, 0).inset(-2 * camera.zoom, -2 * camera.zoom) for x, y in bodies]
    labels = dict(mind.design.tree) if roles else {}
    jobs = mind.reasons or [labels.get(path, "") for path in (decision.paths if decision else ())]
    for me, job in zip(moment.picture.teams[moment.defenders], jobs, strict=False):
        if roles:
            text, color = f"{me.index + 1}  {shorten(job, 30, placeholder='…')}", theme.TEXT
        elif decision and decision.expected in WORDS and me.index == decision.challenger:
            text, color = f"{WORDS[decision.expected].upper()}!", theme.ACTIONS[decision.expected]
        else:
            continue
        (x, y), half, off = camera.at(me.x, me.y), measure(text, 11, "Semibold") / 2 + 7, 2.6 * camera.zoom
        away = -off - 10 if me.y > puck.y else off + 10
        shifts = [(0.0, away), (half + off, 0.0), (0.0, -away), (-half - off, 0.0)]
        shifts += [(dx, dy + way) for way in (away, -away) for dx, dy in shifts]  # further out, in a crowd
        spots = (Rect(x + dx - half, y + dy - 9, 2 * half, 18) for dx, dy in shifts)
        taken.append(spot := min(spots, key=lambda rect: sum(map(rect.overlaps, taken))))
        widgets.pill(canvas, text, *spot.center, fade(theme.INK, 0.85), color, 11)
