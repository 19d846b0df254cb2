"""A team's defense as the game holds it: it can be swapped in play, and hands its memory on."""

from collections.abc import Sequence
from functools import cache
from random import Random

from msgspec.structs import replace

from hockey.defense import NAMES, Defense, Recipe, load
from hockey.defense.mind import Design, Mind
from hockey.sim import Controller, Intent, Skill, View
from hockey.sim.control import TICKS_A_DECISION, Memory, Relay
from hockey.sim.guard import guarded

_LONGEST_REASON = 200  # letters
_built_in = cache(load)


def recipe_of(defense: str) -> Recipe:
    """A built-in one is read only once, since that takes half of a frame's budget. A user's file is read anew."""
    return _built_in(defense) if defense in NAMES else load(defense)


class Idle(Controller):
    """Stands in for a controller whose recorded inputs are being played instead."""

    def __init__(self, whole_team: bool = False) -> None:
        self.whole_team = whole_team

    def act(self, view: View) -> Sequence[Intent]:
        return [Intent()] * len(view.us)


class Defenders(Relay):
    """`memory` holds what every defense before this one learned too, so that none of it is lost in a switch."""

    def __init__(self, recipe: Recipe, memory: Memory | None = None, source: str = "memory") -> None:
        self._acted: int | None = None
        self._on_ice = self._in_match = False
        self._shares_team = False  # with a player, who then has the attack
        self.install(recipe, memory, source)

    def install(self, recipe: Recipe, memory: Memory | None, source: str = "memory") -> None:
        """A faulty recipe or memory changes nothing. A user's class from a recording is never built."""
        can_be_built = recipe.settings or recipe.controller is not None
        defense = recipe.build() if can_be_built else Idle(recipe.whole_team)
        inner = guarded(defense)
        if known := _part_for(defense, recipe, memory or {}):
            inner.import_memory(known, source)
        super().__init__(inner)
        self.defends, self.defense, self.recipe, self.memory = True, defense, recipe, memory
        self._designs = Design(""), Design(recipe.name)  # as the defense gave it, and under the recipe's name
        self._settle_role()

    def line_up(self, shares_team: bool, in_match: bool) -> None:
        """Before a stretch. It is not started in one where a player's own class plays the whole team."""
        self._acted, self._on_ice = None, False
        self._shares_team, self._in_match = shares_team, in_match
        self._settle_role()

    def _settle_role(self) -> None:
        self.whole_team = self.inner.whole_team and not self._shares_team

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        self._acted, self._on_ice, self.holds_until = None, True, 0
        super().start(team, rng, skill)
        if isinstance(self.defense, Defense):  # so that it shows the right tree before it first defends
            self.defense.in_match = self._in_match

    def take_over(self, tick: int) -> None:
        """Start in the middle of play, with a stream of its own: how much of the last one was used is not known."""
        if self._on_ice:
            self.start(self.team, Random(f"swap/{tick}"), self.skill)

    def export_memory(self) -> Memory | None:
        if learned := super().export_memory():
            self.memory = (self.memory or {}) | (
                learned if self.shares_memory else {self.recipe.name: learned}
            )
        return self.memory

    def _steer(self, method: str, view: View) -> Sequence[Intent]:
        self._acted = view.tick if view.us else None
        intents = super()._steer(method, view)
        self.holds_until = self.inner.holds_until
        return intents

    def mind(self, tick: int = 0) -> Mind:
        """It has a decision and reasons only if they led to the state at `tick`."""
        steering = self._acted is not None and 0 < tick - self._acted <= TICKS_A_DECISION
        told = self.explain() if steering or self.shares_memory else None  # words need an `act` to be about
        if not isinstance(told, Mind):
            return Mind(self._designs[1], None, None, _words(told) if steering else ())
        if told.design is not self._designs[0]:
            self._designs = told.design, replace(told.design, name=self.recipe.name)
        return Mind(self._designs[1], told.knowledge, told.decision if steering else None, told.reasons)


def _part_for(defense: Controller, recipe: Recipe, memory: Memory) -> Memory | None:
    """A user's own memory is kept under their `module:Class`."""
    if defense.shares_memory:
        return {key: value for key, value in memory.items() if ":" not in key}
    return memory.get(recipe.name)


def _words(told: object) -> tuple[str, ...]:
    reasons = () if told is None else told if isinstance(told, list | tuple) else (told,)
    return tuple(str(each)[:_LONGEST_REASON] for each in reasons)
