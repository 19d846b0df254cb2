"""Everything that moves on the ice. It takes any states and camera, and keeps nothing between frames."""

from collections.abc import Sequence

from hockey.sim import Puck, State, figures
from hockey.sim.figures import DT
from hockey.view.canvas import Canvas
from hockey.view.render import bodies, effects, theme
from hockey.view.render.kits import PLAIN, Kits
from hockey.view.render.theme import fade
from hockey.view.rink import Camera

_ARMS_UP = 0.25  # seconds
_HIGH = 2.0  # feet
_GROWTH = 0.12  # share by which the puck is drawn larger, for each foot of its height


def draw_play(
    canvas: Canvas,
    camera: Camera,
    state: State,
    past: Sequence[State] = (),
    stopped: float = 0.0,
    kits: Kits = PLAIN,
    cheering: int | None = None,
) -> None:
    """`past` holds up to `effects.PAST` states, ending in the latest tick.

    `stopped` is the seconds since the whistle, after which a team may be `cheering`.
    """
    recent = [(event, (past[-1].tick - old.tick) * DT + stopped) for old in past for event in old.events]
    effects.draw_tracks(canvas, camera, past, kits)
    pokes = {}
    for event, age in recent:
        effects.draw_impact(canvas, camera, kits[event.team], event, age)
        if event.kind == "deke" and age < figures.DEKE_TIME:
            effects.draw_deke(
                canvas, camera, state.teams[event.team][event.skater], kits[event.team], event, age
            )
        elif event.kind == "poke" and age < figures.POKE_RECOVERY:
            pokes[event.team, event.skater] = event.to
    effects.draw_trail(canvas, camera, state.puck, past)
    # Several times life size, with a halo: a real puck would be two pixels wide.
    puck = effects.in_the_air(camera, state.puck)
    size = max(0.55 * camera.zoom, 3.2) * (1 + _GROWTH * state.puck.z)
    canvas.disc(*puck, size * (1.6 if state.puck.z else 2), fade(theme.GOLD, 0.9), blur=size * 0.6)
    if len(past) > 1 and not stopped:
        for teams in zip(state.teams, past[-2].teams, past[-1].teams, strict=True):
            for me, before, now in zip(*teams, strict=True):
                effects.draw_effort(canvas, camera, me, kits[me.team], before, now)
    for team in state.teams:
        for me in team:
            cheer = min(stopped / _ARMS_UP, 1.0) if me.team == cheering else 0.0
            bodies.draw_skater(
                canvas, camera, me, kits[me.team], state, pokes.get((me.team, me.index)), cheer
            )
    for goalie in filter(None, state.goalies):
        bodies.draw_goalie(canvas, camera, goalie, kits[goalie.team], state.puck)
    _shadow(canvas, camera, state.puck, theme.INK)
    canvas.disc(*puck, size + 0.9, theme.WHITE)
    canvas.disc(*puck, size, 0x080B12FF)


def _shadow(canvas: Canvas, camera: Camera, puck: Puck, color: theme.Color) -> None:
    """On the spot that the puck is over. The higher the puck, the wider and softer, with a thread up to it."""
    (x, y), zoom, high = camera.at(puck.x, puck.y), camera.zoom, min(puck.z / _HIGH, 1.0)
    spread, drop = (0.2 + 0.3 * high) * zoom, 0.3 * (1 - high) * zoom
    ends = (x + drop - spread, y + drop), (x + drop + spread, y + drop)
    canvas.line(*ends, zoom, fade(color, 0.55), blur=(0.12 + 0.15 * high) * zoom)
    if puck.z:
        canvas.line((x, y), effects.in_the_air(camera, puck), 1, fade(color, 0.3))


def draw_ghosts(canvas: Canvas, camera: Camera, state: State, team: int = 1) -> None:
    """Another version of the same moment: `team` as rings, and the puck. A bar is a body or pads on the ice."""
    zoom, color, puck = camera.zoom, theme.GHOST, state.puck
    for me in (*state.teams[team], *filter(None, [state.goalies[team]])):
        skates = me.index >= 0
        spot = bodies.axes(camera, me, bodies.heading(me, puck) if skates else bodies.goalie_heading(me))
        radius = 2.3 if skates else 1.6
        canvas.disc(*spot(0, 0), radius * zoom, fade(color, 0.6 if me.lunge else 0.22))
        canvas.disc(*spot(0, 0), radius * zoom, fade(color, 0.4 if me.recovery else 1.0), 2)
        if skates:
            canvas.line(spot(radius, 0), spot(3.9, 0), 1.6, color)
        if me.block:
            wide = me.block * (figures.BLOCK_RADIUS if skates else figures.GOALIE_RADIUS + figures.PAD_REACH)
            canvas.line(spot(0.6, -wide), spot(0.6, wide), 3, color)
    x, y = effects.in_the_air(camera, puck)
    if puck.carrier is None:
        canvas.line((x, y), (x - puck.vx * 0.07 * zoom, y + puck.vy * 0.07 * zoom), 3, fade(color, 0.4))
    _shadow(canvas, camera, puck, color)
    canvas.disc(x, y, 1.2 * zoom, color, 2)
    canvas.disc(x, y, 0.4 * zoom, color)
