"""The referees of a match and of a shootout."""

from collections.abc import Sequence

from hockey.sim.figures import PUCK_RADIUS, TICK_RATE
from hockey.sim.referee import ENTRY, is_offside
from hockey.sim.rink import BLUE_LINE, END_SPOT, GOAL_LINE, NEUTRAL_SPOT, Point
from hockey.sim.state import Puck, Skater, State

CENTER = (0.0, 0.0)
ATTEMPT = 12 * TICK_RATE  # for one shooter in a shootout
_EXIT = BLUE_LINE - PUCK_RADIUS
_TOUCHES = frozenset(("received", "intercepted", "recovered", "deflected", "blocked", "saved"))


class BlueLine:
    """Offside for the team that attacks `end`. The linesman keeps one, and so does a team that knows the rule."""

    def __init__(self, team: int, end: int, puck: Puck) -> None:
        self._team, self._end = team, end
        self.inside = puck.x * end > ENTRY
        self.delayed = False  # the puck went in behind an attacker: none may touch it until all have left

    def watch(self, attackers: Sequence[Skater], puck: Puck) -> None:
        x = puck.x * self._end
        if not self.inside:
            if x > ENTRY:
                self.inside = True
                # Defenders who take the puck back into their own zone put nobody offside.
                self.delayed = puck.team == self._team and is_offside(attackers, puck.carrier, self._end)
        elif x < _EXIT:
            self.inside = self.delayed = False
        elif self.delayed and (puck.carrier is None or puck.team != self._team):
            self.delayed = is_offside(attackers, None, self._end)


class MatchReferee:
    """Calls "goal", "frozen", "offside", "icing" or "period", and names the `spot` of the next face-off."""

    def __init__(self, start: State, ends: tuple[int, int], ticks: int) -> None:
        self._ends, self._ticks = ends, ticks
        self.lines = [BlueLine(team, ends[team], start.puck) for team in (0, 1)]
        self._icing: int | None = None  # the team whose puck has gone untouched from its own half
        self.spot: Point = CENTER
        self.entries: list[tuple[int, Puck]] = []  # each tick at which the puck came into an end

    def call(self, state: State) -> str | None:
        puck = state.puck
        for team, line in enumerate(self.lines):
            inside = line.inside
            line.watch(state.teams[team], puck)
            if line.inside > inside:
                self.entries.append((state.tick, puck))
            if line.delayed and self._played(state, team):
                return self._stop("offside", NEUTRAL_SPOT, self._ends[team], puck)
        for event in state.events:
            kind, team = event.kind, event.team
            if kind == "goal":
                return "goal"
            if kind == "frozen":
                return self._stop("frozen", END_SPOT, -self._ends[team], puck)
            if kind in _TOUCHES:
                self._icing = None
            elif kind in ("pass", "shot"):
                short_handed = len(state.teams[team]) < len(state.teams[1 - team])
                self._icing = team if event.x * self._ends[team] < 0 and not short_handed else None
        if self._icing is not None and puck.x * self._ends[self._icing] > GOAL_LINE + 1:
            return self._stop("icing", END_SPOT, -self._ends[self._icing], puck)
        return "period" if state.tick >= self._ticks else None

    @staticmethod
    def _played(state: State, team: int) -> bool:
        """Whether a team that is offside has the puck, or has put it on net."""
        puck = state.puck
        if puck.team == team and (puck.carrier is not None or puck.flight == "shot"):
            return True
        return any(event.kind == "goal" and event.team == team for event in state.events)

    def _stop(self, call: str, spot: Point, end: int, puck: Puck) -> str:
        self.spot = spot[0] * end, spot[1] if puck.y > 0 else -spot[1]
        return call


class ShootoutReferee:
    """One shot and no rebound. Calls "goal", "saved", "missed" or "timeout"."""

    def call(self, state: State) -> str | None:
        for event in state.events:
            if event.kind in ("goal", "saved", "missed"):
                return event.kind
            if event.kind in ("frozen", "deflected"):
                return "saved"
        return "timeout" if state.tick >= ATTEMPT else None
