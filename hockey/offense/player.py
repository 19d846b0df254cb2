"""Whoever has the attack, in a drill and in a match: people, simulated players, or a user's own controller."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol

from hockey.offense.scripted.play import Play
from hockey.sim import Controller, Event, Intent, Skill, View
from hockey.sim.control import Relay
from hockey.sim.guard import guarded

if TYPE_CHECKING:
    from hockey.offense.ai import Offense


class Bench(Protocol):
    """The AI of a whole team, which does whatever a player leaves to it."""

    offense: "Offense"

    @property
    def attacking(self) -> bool: ...
    @property
    def facing_off(self) -> bool: ...
    def start(self, team: int, rng: Random, skill: Skill) -> None: ...
    def observe(self, event: Event) -> None: ...
    def act(self, view: View) -> list[Intent]: ...


class Player:
    def next(self, play: Play) -> tuple[Play, Controller | None]:
        """The next attack of a drill that has asked for `play`, and who steers it. None leaves that to its script."""
        return play, None

    def join(self, bench: Bench) -> Controller:
        """The controller of a team in a match."""
        raise NotImplementedError

    def learn(self, scored: bool) -> None:
        """Told after each attack."""


class Own(Player):
    """Any controller as a player."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller

    def next(self, play: Play) -> tuple[Play, Controller | None]:
        return play, self.controller

    def join(self, bench: Bench) -> Controller:
        return self.controller if self.controller.whole_team else WithThePuck(self.controller, bench)


class WithThePuck(Relay):
    """A controller steers the team while it has the puck, and the bench at all other times."""

    def __init__(self, attacker: Controller, bench: Bench) -> None:
        super().__init__(guarded(attacker))
        self._bench = bench

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        self._bench.start(team, rng, skill)
        super().start(team, rng, skill)

    def observe(self, event: Event) -> None:
        self._bench.observe(event)
        super().observe(event)

    def act(self, view: View) -> Sequence[Intent]:
        advice = self._bench.act(view)
        return super().act(view) if view.us and self._bench.attacking else advice
