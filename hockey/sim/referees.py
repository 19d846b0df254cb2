"""The referees of a drill, a match and a shootout, and the blue line that they watch."""

from collections.abc import Sequence

from hockey.sim.figures import PUCK_RADIUS, SKATER_RADIUS, TICK_RATE
from hockey.sim.rink import BLUE_LINE, END_SPOT, GOAL_LINE, NEUTRAL_SPOT, Point
from hockey.sim.state import Puck, Skater, State

OUTCOMES = (
    "goal",
    "saved",
    "blocked",
    "intercepted",
    "stripped",
    "missed",
    "cleared",
    "offside",
    "timeout",
    "own goal",
)
ABANDONED = "abandoned"  # the call of play that was broken off; it is recorded but not counted
CENTER = (0.0, 0.0)
SECOND_CHANCE = round(2.0 * TICK_RATE)  # in a drill, to put a rebound back on net
ENTRY = BLUE_LINE + PUCK_RADIUS
_EXIT = BLUE_LINE - PUCK_RADIUS
_TOUCHES = frozenset(("received", "intercepted", "recovered", "deflected", "tipped", "blocked", "saved"))


def is_offside(attackers: Sequence[Skater], carrier: int | None, end: float = 1.0) -> bool:
    """Whether, as the puck enters, someone other than its carrier is wholly over the blue line."""
    return any(skater.x * end > BLUE_LINE + SKATER_RADIUS and skater.index != carrier for skater in attackers)


class BlueLine:
    """Offside for the team that attacks `end`. The linesman keeps one, and so does a team that knows the rule."""

    def __init__(self, team: int, end: int, puck: Puck) -> None:
        self._team, self._end = team, float(end)
        self.inside = puck.x * end > ENTRY
        self.delayed = False  # the puck went in behind an attacker: none may touch it until all have left

    def watch(self, attackers: Sequence[Skater], puck: Puck) -> bool:
        """Returns whether the puck has just crossed the line, either way."""
        x = puck.x * self._end
        if not self.inside:
            if x > ENTRY:
                self.inside = True
                # Defenders who take the puck back into their own zone put nobody offside.
                self.delayed = puck.team == self._team and is_offside(attackers, puck.carrier, self._end)
            return self.inside
        if x < _EXIT:
            self.inside = self.delayed = False
        elif self.delayed and (puck.carrier is None or puck.team != self._team):
            self.delayed = is_offside(attackers, None, self._end)
        return not self.inside


class Referee:
    """Of one stretch of play that may last `ticks`. `ends` are those that the teams attack."""

    def __init__(self, start: State, ends: tuple[int, int], ticks: int) -> None:
        self._ends, self._ticks = ends, ticks
        self.lines = [BlueLine(team, ends[team], start.puck) for team in (0, 1)]
        self.entries: list[tuple[int, Puck]] = []  # each tick at which the puck came into an end
        self.spot: Point = CENTER  # of the next face-off

    def call(self, state: State) -> str | None:
        """The reason to stop play after this tick, if any."""
        raise NotImplementedError


class DrillReferee(Referee):
    """Team 0 attacks until there is one of the OUTCOMES."""

    def __init__(self, start: State, ends: tuple[int, int], ticks: int) -> None:
        super().__init__(start, ends, ticks)
        self._stopped: str | None = None  # how the last shot was stopped, while the rebound is live...
        self._rebound_until = 0  # ...which it is up to this tick

    def call(self, state: State) -> str | None:
        for event in state.events:
            kind = event.kind
            if kind == "goal":
                return "own goal" if event.team else "goal"
            if kind == "missed":
                return kind
            if kind in ("intercepted", "stripped"):
                return self._stopped or kind
            if kind in ("saved", "blocked"):
                self._stopped, self._rebound_until = kind, state.tick + SECOND_CHANCE
            elif kind == "frozen" or (kind == "recovered" and event.team == 1):
                return self._stopped or "intercepted"
            elif kind in ("shot", "pass"):
                self._stopped = None
        line = self.lines[0]
        if line.watch(state.teams[0], state.puck):
            if not line.inside:
                return self._stopped or "cleared"
            self.entries.append((state.tick, state.puck))
            if line.delayed:
                return "offside"
        if self._stopped and state.tick >= self._rebound_until:
            return self._stopped
        return self._stopped or "timeout" if state.tick >= self._ticks else None


class MatchReferee(Referee):
    """Calls "goal", "frozen", "offside", "icing" or "period", and names the `spot` of the next face-off."""

    _icing: int | None = None  # the team whose puck has gone untouched from its own half

    def call(self, state: State) -> str | None:
        puck = state.puck
        for team, line in enumerate(self.lines):
            if line.watch(state.teams[team], puck) and line.inside:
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


class ShootoutReferee(Referee):
    """One shot and no rebound. Calls "goal", "saved", "missed" or "timeout"."""

    def call(self, state: State) -> str | None:
        for event in state.events:
            if event.kind == "goal" and not state.teams[event.team]:  # the shooter's own net
                return "missed"
            if event.kind in ("goal", "saved", "missed"):
                return event.kind
            if event.kind in ("frozen", "deflected"):
                return "saved"
        return "timeout" if state.tick >= self._ticks else None


REFEREES: dict[str, type[Referee]] = {
    "drill": DrillReferee,
    "match": MatchReferee,
    "shootout": ShootoutReferee,
}
