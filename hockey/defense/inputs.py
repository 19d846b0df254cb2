"""What the offset's rules can ask about, by name. Each is measured from 0 to 1, and only if the rules have it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import atan2, hypot, pi
from typing import TYPE_CHECKING

from hockey.errors import InputError, listing
from hockey.sim import View
from hockey.sim.figures import DT, TOP_SPEED
from hockey.sim.geometry import forecast, room
from hockey.sim.rink import BLUE_LINE, GOAL_LINE

if TYPE_CHECKING:
    from hockey.defense.adaptive import Defense

Measure = Callable[["Defense", View], float]

LONG_CARRY = 5.0  # seconds: enough to skate from center ice to the net
WIDE_OPEN = 20.0  # feet from every defender: time to receive and shoot before one arrives
SAFE_LEAD = 3  # goals; a larger lead is seldom lost


def distance(defense: "Defense", view: View) -> float:
    """Of the carrier from the net: 1 is 77 ft or more."""
    return defense.play.distance


def heat(defense: "Defense", view: View) -> float:
    """Of the carrier's zone: 0 is cold."""
    return defense.play.heat


def speed(defense: "Defense", view: View) -> float:
    """The carrier's, as a share of the top speed."""
    carrier = defense.play.carrier
    return hypot(carrier.vx, carrier.vy) / TOP_SPEED


def angle(defense: "Defense", view: View) -> float:
    """Of the carrier, seen from the net: 0 is straight in front, and 1 on the goal line or behind it."""
    return atan2(abs(defense.play.y), GOAL_LINE - defense.play.x) / (pi / 2)


def puck_time(defense: "Defense", view: View) -> float:
    """How long the carrier has had the puck: 1 is 5 s or more, and 0 while nobody has it."""
    if view.puck.carrier is None:
        return 0.0
    return ((view.tick - defense.puck_taken) * DT - view.delay) / LONG_CARRY


def openness(defense: "Defense", view: View) -> float:
    """Of the most open receiver in the zone: 1 is 20 ft or more from every defender, and 0 if there is none."""
    mates = forecast([each for each in view.them if each.index != defense.play.carrier.index], view.delay)
    defenders = forecast(view.us, 0.0)
    return max((room(x, y, defenders, 0.0) for x, y, _, _ in mates if x > BLUE_LINE), default=0.0) / WIDE_OPEN


def confidence(defense: "Defense", view: View) -> float:
    """The share of the evidence that agrees with the prediction; 0 while there is none to act on."""
    expected = defense.play.expected
    if expected is None or (evidence := defense.evidence()) is None:
        return 0.0
    return evidence.counts.get(expected, 0.0) / (sum(evidence.counts.values()) or 1.0)


def score(defense: "Defense", view: View) -> float:
    """The defenders' lead in a match: 0 is three goals down, 0.5 a tie or a drill, and 1 three up."""
    ours, theirs = view.score
    return 0.5 + (ours - theirs) / (2 * SAFE_LEAD)


INPUTS: Mapping[str, Measure] = {
    "distance": distance,
    "heat": heat,
    "speed": speed,
    "angle": angle,
    "puck_time": puck_time,
    "openness": openness,
    "confidence": confidence,
    "score": score,
}
PAPERS = ("distance", "heat")  # the paper's two, in its order
PAPERS_MEASURES = (distance, heat)


def known_to(defense: "Defense") -> Mapping[str, Measure]:
    """Ours, and those that its class adds."""
    return {**INPUTS, **defense.inputs}


def measured(measures: Iterable[Measure], defense: "Defense", view: View) -> tuple[float, ...]:
    """What lies outside 0 to 1 counts as the nearer end."""
    return tuple(min(max(float(measure(defense, view)), 0.0), 1.0) for measure in measures)


def bind(names: Sequence[str], known: Iterable[str] = INPUTS, source: object = "rules") -> tuple[str, ...]:
    """The known input that each of a system's names stands for."""
    by_key = {_key(name): name for name in known}
    if goes_by_position(names, by_key):
        return PAPERS
    if unknown := [name for name in names if _key(name) not in by_key]:
        raise InputError(
            f"{source}: inputs: nothing measures {listing(unknown[:8], 'or'):.400}: "
            f"the known inputs are {listing(by_key.values())}"
        )
    bound = tuple(by_key[_key(name)] for name in names)
    for each in bound:
        if len(alike := [name for name in names if by_key[_key(name)] == each]) > 1:
            raise InputError(
                f'{source}: inputs: {listing(alike):.400} are the same input, "{each}": keep one'
            )
    return bound


def goes_by_position(names: Sequence[str], known: Iterable[str] = INPUTS) -> bool:
    """Whether these are distance and then heat under names of the file's own.

    They are if neither name is known, or if one is and the other plainly means the same, as "dist" or "zone heat" does.
    """
    keys = {_key(name) for name in known}
    unknown = [name for name in names if _key(name) not in keys]
    if len(names) != len(PAPERS) or not unknown:
        return False
    return len(unknown) == len(PAPERS) or all(map(_spells, names, PAPERS))


def _spells(name: str, meant: str) -> bool:
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)]
    return meant in words or (len(words) == 1 and meant.startswith(words[0]))


def _key(name: str) -> str:
    """The same for "puck_time", "Puck time" and "PuckTime"."""
    return re.sub(r"[\s_-]", "", name).casefold()
