"""A wide space of two-player plays, each described by a few numbers: to draw from at random, or to search."""

from collections.abc import Mapping
from math import dist
from random import Random

from msgspec.structs import replace

from hockey.offense.scripted.play import Attacker, Play, Step
from hockey.sim import geometry, rink
from hockey.sim.rink import Point

# What can vary, with its bounds. Positions are in feet, speeds a share of top speed, waits in seconds.
SPACE = {
    "start": (-10.0, 15.0),
    "lane": (-34.0, 34.0),
    "speed": (0.5, 1.0),
    "bend_y": (-36.0, 36.0),  # halfway to the release point
    "release_x": (32.0, 94.0),
    "release_y": (-34.0, 34.0),
    "wait": (-2.0, 1.0),  # before the first release; below zero is none
    "passes": (0.0, 2.999),
    "mate_start": (-15.0, 15.0),
    "mate_lane": (-34.0, 34.0),
    "mate_speed": (0.5, 1.0),
    "mate_x": (45.0, 85.0),
    "mate_y": (-26.0, 26.0),
    "carry": (-14.0, 14.0),  # feet toward the goal line after the first catch; below zero is none
    "carry_y": (-12.0, 12.0),
    "return_x": (60.0, 85.0),  # where the first passer goes to get it back
    "return_y": (-16.0, 16.0),
    "aim": (-2.6, 2.6),
    "slap": (0.0, 1.0),
}
_SLAP_ABOVE = 0.8
# What a play may have besides. Each is left out unless its number is above zero.
MOVES = {
    "high": (-0.5, 1.0),  # the shot
    "saucer": (-1.0, 1.0),  # the first pass
    "return_saucer": (-1.0, 1.0),
    "entry_burst": (-1.0, 1.0),  # up to the bend
    "burst": (-1.0, 1.0),  # from there to the release point
    "mate_burst": (-1.0, 1.0),
    "bend_deke": (-1.0, 1.0),  # toward the release point
    "deke": (-1.0, 1.0),  # before the first release: feet ahead of it, as a share of _DEKE_ROOM
    "deke_left": (-1.0, 1.0),
}
_DEKE_ROOM = 15.0


def design(values: Mapping[str, float], name: str = "Designed play") -> Play:
    v, uses = values, {move: values.get(move, 0.0) > 0 for move in MOVES}
    passes = int(v["passes"])
    start = _spot(v["start"], v["lane"])
    mate_start = _spot(v["mate_start"], v["mate_lane"])
    if abs(start[0] - mate_start[0]) < 4 and abs(start[1] - mate_start[1]) < 4:
        mate_start = _spot(start[0] - 5, mate_start[1])
    release = _spot(v["release_x"] if passes else min(v["release_x"], 84), v["release_y"])
    bend = _spot(max((start[0] + release[0]) / 2, 27), v["bend_y"])
    speed = round(v["speed"], 2)
    shot = Step(shoot=round(v["aim"], 1), slap=v["slap"] > _SLAP_ABOVE, high=uses["high"])

    first = [Step(skate=bend, speed=speed, burst=uses["entry_burst"])]
    if uses["bend_deke"]:
        first.append(Step(deke="left" if release[1] > bend[1] else "right"))
    if uses["deke"]:
        feet = min(v["deke"] * _DEKE_ROOM, dist(release, bend))
        first.append(
            Step(skate=_spot(*geometry.toward(release, bend, feet)), speed=speed, burst=uses["burst"])
        )
        first.append(Step(deke="left" if uses["deke_left"] else "right"))
    first.append(Step(skate=release, speed=speed, burst=uses["burst"]))
    mate_spot = _spot(v["mate_x"], v["mate_y"])
    second = [Step(skate=mate_spot, speed=round(v["mate_speed"], 2), burst=uses["mate_burst"])]
    if v["wait"] > 0:
        first.append(Step(wait=round(v["wait"], 2)))
    if not passes:
        first.append(shot)
    else:
        first.append(Step(pass_to="second", saucer=uses["saucer"]))
        second.append(Step(wait="puck"))
        if v["carry"] > 0:
            second.append(Step(skate=_spot(min(v["mate_x"] + v["carry"], 85), v["mate_y"] + v["carry_y"])))
        second.append(shot if passes == 1 else Step(pass_to="first", saucer=uses["return_saucer"]))
        if passes == 2:
            first += [Step(skate=_spot(v["return_x"], v["return_y"])), Step(wait="puck"), shot]
    attackers = (
        Attacker("first", start, True, tuple(first)),
        Attacker("second", mate_start, False, tuple(second)),
    )
    return Play(attackers, name)


def draw(rng: Random) -> dict[str, float]:
    """Values for `design`, favoring the lines that a skater would take."""
    v = {name: rng.uniform(*bounds) for name, bounds in SPACE.items()}
    side = 1 if v["lane"] > 0 else -1
    v["passes"] = rng.choice((0, 0, 1, 1, 1, 2))
    v["release_y"] = rng.gauss(v["lane"] * (0.8 if v["passes"] else 0.45), 6)
    v["bend_y"] = rng.gauss((v["lane"] + v["release_y"]) / 2, 6)
    v["aim"] = rng.choice((-1, 1)) * rng.uniform(1.4, 2.5)
    v["mate_lane"] = -side * rng.uniform(8, 30)
    v["mate_y"] = rng.gauss(-side * 9, 7)
    return {name: min(max(v[name], low), high) for name, (low, high) in SPACE.items()}


def varied(play: Play, rng: Random, feet: float = 1.5) -> Play:
    """The play as a person repeats it: every spot is off by about `feet`."""

    def near(point: Point) -> Point:
        return _spot(rng.gauss(point[0], feet), rng.gauss(point[1], feet))

    def vary(attacker: Attacker) -> Attacker:
        steps = tuple(
            replace(step, skate=near(step.skate)) if step.skate else step for step in attacker.steps
        )
        x, y = near(attacker.start)
        if attacker.start[0] < rink.BLUE_LINE:  # never nudged offside
            x = min(x, max(attacker.start[0], rink.BLUE_LINE - 3))
        return replace(attacker, start=(x, y), steps=steps)

    return replace(play, attackers=tuple(map(vary, play.attackers)))


def _spot(x: float, y: float) -> Point:
    """A place that a skater can stand, to a tenth of a foot."""
    x, y = rink.keep_inside(x, y, 2.0)
    if rink.in_net(x, y, 2.0):
        y = 5.5 if y > 0 else -5.5
    return round(x, 1), round(y, 1)
