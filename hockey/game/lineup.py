"""Stand-ins for a team's controller: one whose defense can be swapped in play, and one that repeats inputs."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from hockey.defense import Defense, Recipe
from hockey.game.guard import guarded
from hockey.sim import Controller, Event, Intent, Skill, View

Memory = dict[str, Any]  # a `Defense.state`


class Change(Struct, frozen=True):
    """After `tick`, a new defense took over: a switch, a reload and a wipe are all this."""

    tick: int
    recipe: Recipe
    memory: Memory | None


def build(recipe: Recipe, memory: Memory | None, source: str = "memory") -> Controller:
    defense = recipe.build()
    if memory and isinstance(defense, Defense):
        defense.restore(memory, source)
    return defense


def learned(defense: Controller, before: Memory | None) -> Memory | None:
    """The memory to hand on. What only another kind of defense uses is handed on untouched."""
    return {**(before or {}), **defense.state()} if isinstance(defense, Defense) else before


class Lineup(Controller):
    defends = True

    def __init__(self, defense: Controller) -> None:
        self.swap(defense)

    def swap(self, defense: Controller, tick: int | None = None) -> None:
        """Give the `tick` if play is under way."""
        inner = guarded(defense)
        if tick is not None:  # a stream of its own: how much of the last one was used may not be known
            inner.start(self.team, Random(f"swap/{tick}"), self.skill)
        self.defense, self._inner = defense, inner

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self._inner.start(team, rng, skill)

    def observe(self, event: Event) -> None:
        self._inner.observe(event)

    def act(self, view: View) -> Sequence[Intent]:
        return self._inner.act(view)


class Playback(Controller):
    """Gives the intents in `next`, or glides. Set `turned` for a team that sees the rink turned around."""

    def __init__(self) -> None:
        self.next: list[Intent] | None = None
        self.turned = False

    def act(self, view: View) -> Sequence[Intent]:
        if self.next is None:
            return [Intent()] * len(view.us)
        return [intent.turned() for intent in self.next] if self.turned else self.next
