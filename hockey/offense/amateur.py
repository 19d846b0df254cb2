"""A simulated person of a given ability, to measure difficulty with."""

from random import Random

from msgspec.structs import astuple

from hockey.offense.people import Repeater, Varied
from hockey.offense.people.fingers import LEVELS, Level
from hockey.offense.scripted import designs
from hockey.offense.scripted.play import Attacker, Play
from hockey.sim import Controller, Skill

_WORST, _BEST = Skill(reaction=0.3, speed=0.85, error=2.0), Skill(reaction=0.1, speed=1.25, error=0.2)
_RUSH = Play(
    (Attacker("left", (11, 14), puck=True), Attacker("right", (8, -16))), "Two on two", time_limit=20
)


def body(ability: float) -> Skill:
    """From 0 to 1, a player gets quicker, faster and more accurate."""
    return Skill(
        _WORST.reaction + ability * (_BEST.reaction - _WORST.reaction),
        _WORST.speed + ability * (_BEST.speed - _WORST.speed),
        _WORST.error + ability * (_BEST.error - _WORST.error),
    )


def fingers(ability: float) -> Level:
    """From a beginner's at 0 to a skilled person's at 1."""
    ends = zip(astuple(LEVELS["beginner"]), astuple(LEVELS["skilled"]), strict=True)
    mistiming, steering, fumbles, misreading = (worst + ability * (best - worst) for worst, best in ends)
    return Level(mistiming, round(steering), fumbles, misreading)


def attack(ability: float, rng: Random) -> tuple[Play, Controller | None]:
    """A new habit. `ability` is also the chance of reading the defenders, rather than running it blindly."""
    kind = Varied if rng.random() < ability else Repeater
    return kind(fingers(ability), Random(rng.random())).next(designs.varied(_RUSH, rng))
