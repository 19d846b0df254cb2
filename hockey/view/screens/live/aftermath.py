"""What is shown from a whistle to the next line-up: the call, a goal's replay, and the ending if that was the end."""

from collections.abc import Callable
from math import ceil, floor
from typing import Literal

from msgspec.structs import replace

from hockey.game.recording import Frame
from hockey.sim import Event
from hockey.sim.figures import DT, TICK_RATE
from hockey.view.render import ceremony
from hockey.view.render.ceremony import Result
from hockey.view.render.moment import Moment

Part = Literal["call", "replay", "ceremony"]

SKIP_AFTER = 0.5  # seconds; a key pressed sooner was meant for what came before
_LEAD_UP = 2.0  # seconds of play that a replay shows...
_FINISH = 0.5  # ...of which these are slowed...
_SLOW = 0.35  # ...to this speed
_HOLD = 0.6  # seconds with the puck in the net


class Aftermath:
    def __init__(
        self, whistle: Frame, earlier: Callable[[int], Frame], linger: float, result: Result | None
    ) -> None:
        """`earlier` gives the frames that led up to the `whistle`, by tick. The call is shown for `linger` seconds."""
        self.result, self._whistle, self._earlier = result, whistle, earlier
        self._lead_up = min(_LEAD_UP, whistle.state.tick * DT)
        self._finish = min(_FINISH, self._lead_up)
        self._parts: list[tuple[Part, float]] = [("call", linger)]
        if whistle.call == "goal":
            self._parts.append(("replay", self._lead_up - self._finish + self._finish / _SLOW + _HOLD))
        if result:
            self._parts.append(("ceremony", ceremony.SECONDS))
        self.seconds = 0.0  # into this part

    @property
    def part(self) -> Part | None:
        """None once it is over."""
        return self._parts[0][0] if self._parts else None

    def advance(self, seconds: float) -> list[Event]:
        """Returns what the replay has just shown."""
        before = self._tick()
        self.seconds += seconds
        ticks = range(floor(before) + 1, floor(min(self._tick(), self._whistle.state.tick)) + 1)
        events = (
            [event for tick in ticks for event in self._earlier(tick).state.events]
            if self.part == "replay"
            else []
        )
        if self.seconds > self._parts[0][1]:
            self._parts, self.seconds = self._parts[1:], 0.0
        return events

    def skip(self) -> None:
        """The call and the replay go together. A ceremony takes a key of its own."""
        if self.seconds > SKIP_AFTER or self.part == "replay":
            self._parts, self.seconds = [each for each in self._parts[1:] if each[0] == "ceremony"], 0.0

    def _tick(self) -> float:
        """That the replay has come to."""
        slowed = min(max(self.seconds - self._lead_up + self._finish, 0.0), self._finish / _SLOW)
        played = self.seconds - slowed * (1 - _SLOW)
        return self._whistle.state.tick + (played - self._lead_up) * TICK_RATE

    def replayed(self) -> Moment:
        """On clean ice, with the score and the read as they are known now."""
        tick, whistle = max(self._tick(), 0.0), self._whistle
        whole = min(ceil(tick), whistle.state.tick)
        frame = replace(
            self._earlier(whole),
            tally=whistle.tally,
            scoreboard=whistle.scoreboard,
            minds=(None, None),
            read=whistle.read,
        )
        return Moment(frame, self._earlier, 1 - (whole - tick), max(tick - whistle.state.tick, 0.0) * DT)
