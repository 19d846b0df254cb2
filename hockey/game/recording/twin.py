"""A stretch played again while it is under way, against the same defense without its memory."""

from hockey.game.defenders import Defenders
from hockey.game.loop import Inputs, Loop
from hockey.game.recording.setup import Setup
from hockey.sim import Puck


class Twin:
    """It repeats the real play up to the tick `since`, and from there plays as `replay.what_if` does."""

    def __init__(self, setup: Setup, played: list[Inputs]) -> None:
        """`played` is the real play's list of inputs, which grows."""
        self.since: int | None = None
        self.pucks: list[Puck] = []  # after each tick
        self._played, self._attackers = played, 1 - setup.chosen
        self._repeats_attackers = setup.rosters[self._attackers].keeps_inputs
        teams = []
        for team, roster in enumerate(setup.rosters):
            memory = None if team == setup.chosen else roster.memory
            defenders = Defenders(roster.recipe, memory) if roster.recipe else None
            if defenders:
                defenders.line_up(shares_team=roster.steered, in_match=setup.start.referee == "match")
            teams.append(setup.built_in(team, defenders))
        self.loop = Loop(setup.start, (teams[0], teams[1]))

    @property
    def tick(self) -> int:
        return self.loop.state.tick

    @property
    def has_parted(self) -> bool:
        return self.since is not None and self.tick > self.since

    def play_to(self, tick: int) -> None:
        while self.tick < tick and not self.loop.call:
            self.pucks.append(self.loop.step(self._inputs()).puck)

    def _inputs(self) -> Inputs | None:
        if self.tick >= len(self._played):
            return None
        home, away = real = self._played[self.tick]
        if self.since is None or self.tick < self.since:
            return real
        if not self._repeats_attackers:
            return None
        return (None, away) if self._attackers else (home, None)
