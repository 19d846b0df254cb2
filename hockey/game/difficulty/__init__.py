"""How good the defenders' and the goalie's bodies are: fixed, or steered between attacks toward a scoring rate.

>>> difficulty = Difficulty("auto")
>>> difficulty.learn(Attack("Solo shot", "saved", ticks=200, shots=1, passes=0, events=[]))
>>> difficulty.level < 0 and difficulty.skills().goalies[1].reaction > Skill().reaction
True
"""

from random import Random

from msgspec import Struct

from hockey.errors import InputError, listing
from hockey.game.difficulty.balancing import EASIEST, HARDEST, METHODS
from hockey.game.drill import Attack
from hockey.game.start import Skills
from hockey.sim import Skill

FIXED = {"easy": -4.0, "normal": 0.0, "hard": 3.0}  # levels
NAMES = (*FIXED, "auto")
AUTO = "staircase"  # no other method of `hockey lab --study balance` has a smaller worst miss
TARGET = 0.2  # goals per attack
TARGETS = 0.05, 0.5  # beyond these, even the ends of the scale do little for most players

# The defenders and the goalie at the two ends of the scale.
_EASIEST = Skill(reaction=0.7, speed=0.15, error=3.0), Skill(reaction=1.5, speed=0.15, error=1.5)
_HARDEST = Skill(reaction=0.08, speed=1.3, error=0.3), Skill(reaction=0.07, speed=1.8, error=0.3)


def skills_at(level: float, attackers: Skill | None = None) -> Skills:
    ends, share = (_EASIEST, level / EASIEST) if level < 0 else (_HARDEST, level / HARDEST)
    defenders, goalie = (_toward(end, share) for end in ends)
    return Skills((attackers or Skill(), defenders), (Skill(), goalie))


def _toward(end: Skill, share: float) -> Skill:
    """So that all steps feel alike, each multiplies reaction and error, and adds to speed."""
    normal = Skill()
    return Skill(
        round(normal.reaction * (end.reaction / normal.reaction) ** share, 4),
        round(normal.speed + (end.speed - normal.speed) * share, 4),
        round(normal.error * (end.error / normal.error) ** share, 4),
    )


class Adjustment(Struct, frozen=True):
    """What was changed after an attack, and why."""

    before: float
    level: float
    reason: str

    @property
    def headline(self) -> str:
        way = "Harder" if self.level > self.before else "Easier" if self.level < self.before else "Unchanged"
        return f"{way}, level {self.level:+.1f}: {self.reason}"


def describe_change(before: float, level: float) -> str:
    old, new = skills_at(before), skills_at(level)
    return "; ".join(
        f"{whose} reaction {a.reaction:.2f} to {b.reaction:.2f} s, speed {a.speed:.0%} to {b.speed:.0%}, "
        f"error {a.error:.0%} to {b.error:.0%}"
        for whose, a, b in (
            ("defenders'", old.skaters[1], new.skaters[1]),
            ("goalie's", old.goalies[1], new.goalies[1]),
        )
    )


class Difficulty:
    """`name` is one of NAMES, or a method in `balancing.METHODS`. Only `random` uses the `seed`."""

    def __init__(self, name: str = "normal", target: float | None = None, seed: int = 0) -> None:
        self.name, self.target = name.strip().lower(), TARGET if target is None else target
        if self.name not in (*NAMES, *METHODS):
            raise InputError(
                f'--difficulty: unknown name "{name}": choose {listing(NAMES, "or")}, '
                f"or a way to steer: {listing(METHODS, 'or')}"
            )
        if not TARGETS[0] <= self.target <= TARGETS[1]:
            raise InputError(
                f"--target: {target:g} is not from {TARGETS[0]} to {TARGETS[1]} goals per attack"
            )
        method = METHODS.get(AUTO if self.name == "auto" else self.name)
        self._method = method(self.target, Random(f"{seed}/difficulty")) if method else None
        if target is not None and not method:
            raise InputError(f'--target: "{self.name}" is a fixed difficulty; add --difficulty auto')
        self.level = FIXED.get(self.name, 0.0)
        self.adjustments: list[Adjustment] = []  # one for each attack, if it `steers`

    @property
    def steers(self) -> bool:
        return self._method is not None

    def skills(self, attackers: Skill | None = None) -> Skills:
        """For the next attack. The attackers' bodies are never steered."""
        return skills_at(self.level, attackers)

    def learn(self, attack: Attack) -> None:
        if self._method:
            change, reason = self._method.step(attack, self.level)
            level = round(min(max(self.level + change, EASIEST), HARDEST), 2)
            if change and level in (EASIEST, HARDEST):
                reason += "; the scale ends here"
            self.adjustments.append(Adjustment(self.level, level, reason))
            self.level = level

    def summary(self) -> dict[str, object]:
        return {
            "name": self.name,
            "target": self.target if self.steers else None,
            "level": self.level,
            "adjustments": self.adjustments,
        }
