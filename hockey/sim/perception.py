"""What one team gets to see of the play, and when."""

from collections import deque

from hockey.sim.control import View
from hockey.sim.figures import DT
from hockey.sim.state import Event, Record, State


class Standing(Record, frozen=True):
    """What everybody knows at the drop of the puck."""

    clock: float  # seconds left in the attack or the match...
    duration: float  # ...out of these
    score: tuple[int, int] = (0, 0)


class Perception:
    """Append each new state to `recent`. If `turned`, the team is shown the rink from the other end."""

    def __init__(self, team: int, start: State, reaction: float, turned: bool, standing: Standing) -> None:
        self.team, self.turned = team, turned
        self.recent = deque([start], maxlen=round(reaction / DT) + 1)  # the oldest is the one being seen
        self.last_touch = start  # the latest state before the other team took the puck
        self._clock, self._duration = standing.clock, standing.duration
        self._score = standing.score[team], standing.score[1 - team]

    def view(self) -> View:
        team, seen, now = self.team, self.recent[0], self.recent[-1]
        tick = now.tick
        # A team feels its own puck. Once that is lost, the last of it stays in sight until the delay has caught up.
        puck = now if now.puck.team == team else seen if seen.tick > self.last_touch.tick else self.last_touch
        view = View(
            tick,
            now.teams[team],
            seen.teams[1 - team],
            puck.puck,
            seen.goalies[1 - team],
            (tick - seen.tick) * DT,
            self._clock - tick * DT,
            self._duration,
            self._score,
            1,
            (tick - puck.tick) * DT,
        )
        return view.turned() if self.turned else view

    def shown(self, event: Event) -> Event:
        return event.turned() if self.turned else event
