"""The one interface of everything that steers skaters: keyboard, script, AI or a user's own class."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from hockey.sim.rink import Point
from hockey.sim.state import Event, Intent, Puck, Record, Skater, Skill

Memory = dict[str, Any]  # plain data, as JSON holds it
# Of the built-in players: plenty beside a reaction time of twelve, and a third of the cost.
TICKS_A_DECISION = 3


class View(Record, frozen=True):
    """What a team can see. Opponents, and the puck unless it is ours, are `delay` seconds old."""

    tick: int
    us: tuple[Skater, ...]
    them: tuple[Skater, ...]
    puck: Puck
    goalie: Skater | None  # the opponents'
    delay: float
    clock: float = 0.0  # seconds left in the attack or the match...
    duration: float = 1.0  # ...out of these
    score: tuple[int, int] = (0, 0)  # of a match: our goals, then theirs
    end: int = 1  # -1 if this view is turned: what is +x here is on the left of the screen
    puck_delay: float = 0.0  # 0 while we had it last; after a turnover it grows to `delay`

    def puck_in(self, seconds: float = 0.0) -> Point:
        """Where the puck is now, or will be, if it has kept going since it was seen."""
        puck, ahead = self.puck, self.puck_delay + seconds
        return puck.x + puck.vx * ahead, puck.y + puck.vy * ahead

    def turned(self) -> "View":
        us, them = tuple(map(Skater.turned, self.us)), tuple(map(Skater.turned, self.them))
        goalie = self.goalie and self.goalie.turned()
        return replace(self, us=us, them=them, puck=self.puck.turned(), goalie=goalie, end=-self.end)


class Controller:
    """Override `act`. The net that matters is always at +x: the one attacked or, if `defends`, the one defended."""

    defends = False
    whole_team = False  # in a match it plays with the puck and without, and the built-in AI does neither
    shares_memory = False  # its memory is of the built-in defenses' kind, and goes from one to the other
    holds_until = 0  # a tick before which its latest intents stand, so that it need not be asked

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        """Called before each attack, with the only random stream that keeps a run repeatable."""
        self.team, self.rng, self.skill = team, rng, skill

    def observe(self, event: Event) -> None:
        """Called for each event once it has been seen. The last of an attack is the whistle."""

    def act(self, view: View) -> Sequence[Intent]:
        """One intent for each skater in `view.us`."""
        raise NotImplementedError(f"{type(self).__name__} needs an act(view) method")

    # What a defense can offer besides.

    def act_in_match(self, view: View) -> Sequence[Intent]:
        """`act`, for a whole team on the whole rink."""
        return self.act(view)

    def explain(self) -> object:
        """Why the latest intents: a few words for each skater, or what a `Defense` explains."""
        return None

    def export_memory(self) -> Memory | None:
        """All that has been learned, to be kept in a profile or handed to the next defense."""
        return None

    def import_memory(self, memory: Memory, source: str = "memory") -> None:
        """Take back what `export_memory` gave. `source` says where it was kept, for an error."""


class Relay(Controller):
    """Hands every call on to `inner`. A subclass changes what it has to."""

    def __init__(self, inner: Controller) -> None:
        self.inner, self.defends = inner, inner.defends
        self.whole_team, self.shares_memory = inner.whole_team, inner.shares_memory

    def _call(self, method: str, *args: object) -> Any:
        return getattr(self.inner, method)(*args)

    def _steer(self, method: str, view: View) -> Sequence[Intent]:
        intents: Sequence[Intent] = self._call(method, view)
        return intents

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self._call("start", team, rng, skill)

    def observe(self, event: Event) -> None:
        self._call("observe", event)

    def act(self, view: View) -> Sequence[Intent]:
        return self._steer("act", view)

    def act_in_match(self, view: View) -> Sequence[Intent]:
        return self._steer("act_in_match", view)

    def explain(self) -> object:
        return self._call("explain")

    def export_memory(self) -> Memory | None:
        memory: Memory | None = self._call("export_memory")
        return memory

    def import_memory(self, memory: Memory, source: str = "memory") -> None:
        self._call("import_memory", memory, source)
