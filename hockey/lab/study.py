"""What a study is: a function from a `Plan` to a `Report`. Each module in `studies/` holds one, as `STUDY`."""

from collections.abc import Callable
from typing import NamedTuple

from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.game.players import Entrant
from hockey.lab.study_report import Report
from hockey.lab.workers import Runner

MOST_ATTACKS = 5_000_000  # in all: half a day on one core


class Plan(NamedTuple):
    """What the user asked for, with the study's defaults filled in."""

    defenses: dict[str, Recipe]  # the first is the baseline
    attackers: dict[str, Entrant]
    runs: int
    attacks: int
    minutes: float
    ablations: bool
    seed: int

    def only_defense(self) -> Recipe:
        first, *others = self.defenses.values()
        if others:
            raise InputError("--defense: this study takes at most one")
        return first

    def check_size(self, pairings: int) -> None:
        if self.runs * self.attacks * pairings > MOST_ATTACKS:
            raise InputError(f"--runs and --attacks: more than the limit of {MOST_ATTACKS:,} attacks in all")


class Study(NamedTuple):
    """The fields from `runs` on are defaults. Where one is None, the study refuses that option."""

    conduct: Callable[[Plan, Runner], Report]
    stem: str  # of its files' names
    runs: int
    attacks: int | None = None
    minutes: float | None = None
    defenses: tuple[str, ...] = ("fuzzy",)
    attackers: tuple[str, ...] | None = None
