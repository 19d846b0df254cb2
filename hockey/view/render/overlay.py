"""What the ice shows besides the play: the defense's zones, lines and thoughts."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from textwrap import shorten

from hockey.defense.mind import Knowledge, Mind
from hockey.sim import zones
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH, HALF_WIDTH, Point
from hockey.view import scene
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import effects, markers, theme
from hockey.view.render.callouts import draw_callouts, draw_words, of_read
from hockey.view.render.labels import Labels
from hockey.view.render.moment import Moment
from hockey.view.render.theme import Color, fade
from hockey.view.rink import Camera, draw_ice, draw_markings

Cue = tuple[str, Color]  # a few words to show at the puck
WORDS = {"S": "shot", "P": "pass"}
_SHOT_LINE, _PASS_LINE = 0xB85400FF, theme.JERSEYS[0]
# Where each zone's label is clear of the lines, the crease and the corner.
_LABELS = {
    **{1: (37.5, 28.0), 2: (37.5, 0.0), 3: (37.5, -28.0)},
    **{4: (69.0, 29.5), 5: (62.5, 0.0), 6: (69.0, -29.5)},
    **{7: (94.4, 17.5), 8: (82.0, 7.0), 9: (94.4, -17.5)},
}
_GIVES_WAY = 2.5  # feet from a skater, within which a zone's label fades
_CUE_OFF = 7.0  # feet from the puck
_GUARDED = 4.0  # feet: the radius of a guarded spot's ring
_BESIDE = 2.6  # feet from a defender to their thought
_SHADES = 3  # of that fading; each one costs a film some time


def draw_rink(
    canvas: Canvas,
    camera: Camera,
    moment: Moment,
    roles: bool = False,
    annotated: bool = True,
    covered: Sequence[Rect] = (),
    cue: Cue | None = None,
) -> Labels:
    """The whole picture on the ice. Returns its labels, so that more can be added.

    `roles` labels each defender with their leaf of the tree. Unless it is `annotated`, only the zones and lanes
    of a read are marked. Labels keep out of what is going to be `covered`.
    """
    frame, picture, scorers = moment.frame, moment.picture, moment.scorers
    minds = [(mind, -moment.end(team)) for team, mind in enumerate(frame.minds) if mind]
    labels = Labels(camera, picture, moment.past)
    labels.taken += covered
    draw_ice(canvas, camera)
    for mind, end in minds:
        if mind.knowledge:
            _heat(canvas, camera, mind.knowledge, end, annotated)
    draw_markings(canvas, camera)
    canvas.end_backdrop()
    guarded = _guarded_spot(camera, moment)
    if guarded:
        canvas.disc(*guarded, _GUARDED * camera.zoom, fade(theme.INK, 0.55), 2)
    if not frame.call:
        _lanes(canvas, camera, moment, annotated)
        markers.draw_net_view(canvas, labels, moment)
        markers.draw_rings(canvas, camera, moment)
        if moment.people and moment.facing_off:
            markers.draw_face_off(canvas, camera, moment)
    for team, kit in enumerate(moment.kits):
        effects.draw_goal_light(
            canvas, camera, moment.end(team), kit, moment.stopped if team == scorers else None
        )
    scene.draw_play(canvas, camera, picture, moment.past, moment.stopped, moment.kits, scorers)
    if moment.ghost:
        scene.draw_ghosts(canvas, camera, moment.ghost.picture, moment.ghost.defenders)
        labels.avoid(moment.ghost.picture)
    if not frame.call:
        markers.draw_out_of_view(canvas, labels, moment)
        markers.draw_tags(canvas, labels, moment)
        markers.draw_aim(canvas, labels, moment)
    if cue:
        puck, colors = camera.at(picture.puck.x, picture.puck.y), (fade(theme.NIGHT, 0.93), cue[1])
        labels.pill(canvas, cue[0], puck, _CUE_OFF, colors, 17)
    draw_callouts(canvas, labels, of_read(frame.read), moment.seconds)
    draw_words(canvas, labels, moment.past, moment.seconds)
    if roles or not frame.call:
        _thoughts(canvas, labels, moment, roles)
    for mind, end in minds:
        _zone_labels(canvas, labels, mind, end, annotated)
    if guarded and camera.view.holds(*guarded):
        labels.pill(canvas, "guarded", guarded, _GUARDED, (fade(theme.INK, 0.8), theme.GOLD))
    canvas.clip()
    return labels


def _guarded_spot(camera: Camera, moment: Moment) -> Point | None:
    if moment.frame.call or not moment.decision or not moment.decision.guarded:
        return None
    (x, y), end = moment.decision.guarded, -moment.end(moment.defenders)
    return camera.at(end * x, end * y)


def _heat(canvas: Canvas, camera: Camera, knowledge: Knowledge, end: int, ruled: bool) -> None:
    for number in zones.ZONES:
        if heat := knowledge.zones[number].heat:
            canvas.clip(camera.within(*(end * edge for edge in zones.bounds(number))))
            camera.ice(canvas, fade(theme.HEAT, 0.42 * heat))
    canvas.clip(camera.view)
    for step in (1, 2) if ruled else ():
        x, y = end * (BLUE_LINE + step * zones.DEPTH), HALF_WIDTH - step * zones.WIDTH
        canvas.line(camera.at(x, -HALF_WIDTH), camera.at(x, HALF_WIDTH), 1, 0x30507038, 6)
        canvas.line(camera.at(end * BLUE_LINE, y), camera.at(end * HALF_LENGTH, y), 1, 0x30507038, 6)


def _zone_labels(canvas: Canvas, labels: Labels, mind: Mind, end: int, annotated: bool) -> None:
    """For a skater who comes by, a read steps aside and a plain name fades away."""
    camera = labels.camera
    if not mind.knowledge or camera.zoom < 3.4:
        return
    size = 13 if camera.zoom > 8 else 11 if camera.zoom > 6 else 9.5
    for number, (x, y) in _LABELS.items():
        if not ((expected := mind.knowledge.expected[number]) or annotated):
            continue
        text = f"expects {WORDS[expected]}" if expected else zones.NAMES[number]
        half = measure(text, size, "Semibold") / 2 + (0.6 * size if expected else 2)
        spot = camera.at(end * min(x, HALF_LENGTH - half / camera.zoom), end * y)  # clear of the end boards
        if not camera.view.inset(0 if expected else half, size / 2).holds(
            *spot
        ):  # a name shows whole or not at all
            continue
        if expected:
            colors = fade(theme.INK, 0.8), theme.ACTIONS[expected]
            labels.pill(canvas, text, spot, 0, colors, size, stays=True)
        elif (room := labels.clearance(Rect(spot[0] - half, spot[1] - size / 2, 2 * half, size))) > 0:
            opacity = ceil(_SHADES * room / (_GIVES_WAY * camera.zoom)) / _SHADES
            here = mind.decision and mind.decision.zone == number
            canvas.text(text, *spot, size, fade(0x203858E0 if here else 0x30507090, opacity), "Semibold", 0.5)


def _lanes(canvas: Canvas, camera: Camera, moment: Moment, every: bool) -> None:
    """From the carrier to the goal and to each teammate: those that the defense expects or, fainter, `every` one."""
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
        if every or action == expected:
            canvas.line(camera.at(*target), camera.at(puck.x, puck.y), width, fade(color, strength), 11)


@lru_cache(maxsize=256)
def _short(job: str) -> str:
    return shorten(job, 30, placeholder="…")


def _thoughts(canvas: Canvas, labels: Labels, moment: Moment, roles: bool) -> None:
    """Beside a defender: the call they are acting on, or their role."""
    mind, decision, camera = moment.mind, moment.decision, labels.camera
    if not mind:
        return
    leaves = dict(mind.design.tree) if roles else {}
    jobs = mind.reasons or [leaves.get(path, "") for path in (decision.paths if decision else ())]
    calling = decision and moment.picture.puck.flight != "loose"  # nobody is about to play a loose puck
    for me, job in zip(moment.picture.teams[moment.defenders], jobs, strict=False):
        if roles:
            text, color = f"{me.index + 1}  {_short(job)}", theme.TEXT
        elif calling and decision and decision.expected in WORDS and me.index == decision.challenger:
            text, color = f"{WORDS[decision.expected].upper()}!", theme.ACTIONS[decision.expected]
        else:
            continue
        if camera.view.holds(*(spot := camera.at(me.x, me.y))):
            labels.pill(canvas, text, spot, _BESIDE, (fade(theme.INK, 0.85), color), 11)
