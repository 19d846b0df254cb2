"""The score of a drill and of a match, and what a call does to it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hockey.adapt.heat import Count
from hockey.sim import State
from hockey.sim.figures import DT
from hockey.sim.referees import ABANDONED

YOU = "You"  # the player's team on the ladder
SHOOTERS = 3  # a side, before the shootout goes to sudden death
LAST_ROUND = 30  # teams that cannot score, or cannot miss, have to go home some time: it stays a tie


class Tally(Struct, frozen=True):
    """Of a drill. The last frame of an attack counts it."""

    attacks: Count = 0
    goals: Count = 0

    def at(self, state: State, call: str | None = None) -> "Tally":
        """The board at a later state of the attack that began with this one."""
        if call in (None, ABANDONED):
            return self
        return Tally(self.attacks + 1, self.goals + (call == "goal"))


class Scoreboard(Struct, frozen=True):
    """Of a match."""

    score: tuple[Count, Count]
    period: Count
    clock: float  # seconds left in the period
    names: tuple[str, str] = ("Home", "Away")
    stage: Literal["regulation", "overtime", "shootout"] = "regulation"
    shootout: tuple[bool, ...] = ()  # whether each attempt scored, the home team's first
    stretch: Count = 0  # face-offs and shootout attempts before this one

    def whom(self, team: int) -> str:
        """Its name within a sentence."""
        return "you" if self.names[team] == YOU else self.names[team]

    def whose(self, team: int, opening: bool = False) -> str:
        """Blue's, Wolves' or your, with a capital if that is the `opening` word."""
        name = self.names[team]
        if name == YOU:
            return "Your" if opening else "your"
        return f"{name}'" if name.endswith("s") else f"{name}'s"

    def at(self, state: State, call: str | None = None) -> "Scoreboard":
        """The board at a later state of the stretch that began with this one."""
        scorer, shootout = None, self.shootout
        if self.stage != "shootout":
            scorer = scoring_team(state) if call == "goal" else None
        elif call not in (None, ABANDONED):
            shootout += (call == "goal",)
            home, away = sum(shootout[::2]), sum(shootout[1::2])
            if is_settled(shootout) and home != away:  # as in the standings, it is worth one goal
                scorer = int(away > home)
        score = self.score[0] + (scorer == 0), self.score[1] + (scorer == 1)
        return replace(self, score=score, clock=max(self.clock - state.tick * DT, 0.0), shootout=shootout)


def scoring_team(state: State) -> int:
    return next(event.team for event in state.events if event.kind == "goal")


def is_settled(shootout: tuple[bool, ...]) -> bool:
    """Whether one team can no longer catch up."""
    home, away = shootout[::2], shootout[1::2]
    rounds = max(SHOOTERS, len(home))
    if sum(home) > sum(away) + rounds - len(away) or sum(away) > sum(home) + rounds - len(home):
        return True
    return len(away) >= LAST_ROUND
