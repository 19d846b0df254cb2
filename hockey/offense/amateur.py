"""A simulated player of a given ability, to measure difficulty with."""

from random import Random

from hockey.offense.scripted.play import Play
from hockey.offense.scripted.simulated import Mix, Read
from hockey.sim import Controller, Skill

_WORST, _BEST = Skill(reaction=0.3, speed=0.85, error=2.0), Skill(reaction=0.1, speed=1.25, error=0.2)


def body(ability: float) -> Skill:
    """From 0 to 1, a player gets quicker, faster and more accurate."""
    return Skill(
        _WORST.reaction + ability * (_BEST.reaction - _WORST.reaction),
        _WORST.speed + ability * (_BEST.speed - _WORST.speed),
        _WORST.error + ability * (_BEST.error - _WORST.error),
    )


def attack(ability: float, rng: Random) -> tuple[Play, Controller | None]:
    """A new play. `ability` is the chance of reading the defenders, rather than running it blindly."""
    return (Read if rng.random() < ability else Mix)(rng).next()
