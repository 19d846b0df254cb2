"""A recording as moments to show, with another defense's ghosts if wanted."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from hockey import defense as defenses
from hockey.defense import Recipe
from hockey.game import replay
from hockey.game.recording import Recording
from hockey.sim.figures import DT
from hockey.view.render.moment import Moment

HOLD = 1.5  # seconds that the last frame of a stretch stays
_LONGEST_WAIT = 4.0  # seconds more, for ghosts who are still playing


class Reel:
    """`rerun` gives a stretch, by its number, against a built-in defense; by default it is worked out here."""

    def __init__(
        self,
        recording: Recording,
        rerun: Callable[[int, str], Recording] | None = None,
        against: Recipe | None = None,
    ) -> None:
        self.recording = recording
        self.against: str | Recipe | None = against
        self._rerun = rerun
        self._ghosts: tuple[int, str | Recipe, Reel] | None = None
        self.frame = lru_cache(maxsize=600)(recording.frame)

    def ghosts(self, number: int) -> "Reel | None":
        against = self.against
        if against is None or self.recording.stretches[number].scoreboards:  # a match has no what-if
            return None
        if not self._ghosts or self._ghosts[:2] != (number, against):
            if isinstance(against, str) and self._rerun:
                again = self._rerun(number, against)
            else:
                recipe = defenses.load(against) if isinstance(against, str) else against
                again = replay.what_if(self.recording, number, recipe)
            self._ghosts = number, against, Reel(again)
        return self._ghosts[2]

    def hold(self, number: int) -> float:
        """Seconds to stay after a stretch's whistle."""
        ticks, ghosts = self.recording.stretches[number].ticks, self.ghosts(number)
        longer = (len(ghosts.recording) - 1 - ticks) * DT if ghosts else 0.0
        return HOLD + min(max(longer, 0.0), _LONGEST_WAIT) if ticks else 0.0

    def moment(self, number: int, tick: float) -> Moment:
        """A tick of a stretch, which may lie between two frames or after the whistle."""
        start, last = self.recording.starts[number], self.recording.stretches[number].ticks
        whole, ghosts = min(ceil(tick), last), self.ghosts(number)
        return Moment(
            self.frame(start + whole),
            lambda earlier: self.frame(start + earlier),
            share=1 - (whole - tick),
            stopped=max(tick - last, 0.0) * DT,
            ghost=ghosts.moment(0, tick) if ghosts else None,
        )
