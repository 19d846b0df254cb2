"""A recording as moments to show, with another defense's ghosts if wanted."""

from functools import lru_cache
from math import ceil

from hockey.defense import Recipe
from hockey.game import replay
from hockey.game.recording import Recording
from hockey.game.recording.setup import setup_of
from hockey.sim.figures import DT
from hockey.view.render.kits import PLAIN, Kits
from hockey.view.render.moment import Moment

HOLD = 1.5  # seconds that the last frame of a stretch stays
_LONGEST_WAIT = 4.0  # seconds more, for ghosts who are still playing


class Reel:
    def __init__(
        self, recording: Recording, against: Recipe | None = None, team: int | None = None, kits: Kits = PLAIN
    ) -> None:
        """With a `team`, that one's defense is shown, whoever has the puck."""
        self.recording, self._team, self._kits = recording, team, kits
        self.against: str | Recipe | None = against
        self._ghosts: tuple[int, str | Recipe, Reel] | None = None
        self.frame = lru_cache(maxsize=600)(recording.frame)

    def ghosts(self, number: int) -> "Reel | None":
        against = self.against
        if against is None:
            return None
        if not self._ghosts or self._ghosts[:2] != (number, against):
            again = replay.what_if(self.recording, number, against)
            self._ghosts = number, against, Reel(again, team=setup_of(again, 0).chosen)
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
            shown=ghosts._team if ghosts else self._team,  # the defense that the ghosts stand in for
            ghost=ghosts.moment(0, tick) if ghosts else None,
            kits=self._kits,
        )
