"""The one interface of everything that steers skaters: keyboard, script, AI or a user's own class."""

from collections.abc import Sequence
from random import Random

from hockey.sim.state import Event, Intent, Puck, Record, Skater, Skill


class View(Record, frozen=True):
    """What a team can see. Opponents, and the puck unless it is ours, are `delay` seconds old."""

    tick: int
    us: tuple[Skater, ...]
    them: tuple[Skater, ...]
    puck: Puck
    goalie: Skater | None  # the opponents'
    delay: float

    def turned(self) -> "View":
        us, them = (tuple([skater.turned() for skater in team]) for team in (self.us, self.them))
        return View(self.tick, us, them, self.puck.turned(), self.goalie and self.goalie.turned(), self.delay)


class Controller:
    """Override `act`. The net that matters is always at +x: the one attacked or, if `defends`, the one defended."""

    defends = False

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        """Called before each attack, with the only random stream that keeps a run repeatable."""
        self.team, self.rng, self.skill = team, rng, skill

    def observe(self, event: Event) -> None:
        """Called for each event once it has been seen. The last of an attack is the whistle."""

    def act(self, view: View) -> Sequence[Intent]:
        """One intent for each skater in `view.us`."""
        raise NotImplementedError(f"{type(self).__name__} needs an act(view) method")
