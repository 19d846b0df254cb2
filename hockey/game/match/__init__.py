"""A match: one loop for each face-off, through periods, overtime and a shootout."""

from collections import Counter
from random import Random
from typing import Literal

from msgspec import Struct, to_builtins

from hockey import defense
from hockey.game import drill, lineup, log
from hockey.game.loop import Loop
from hockey.game.match.matchup import Matchup
from hockey.game.match.squad import Squad
from hockey.game.recording.frame import Scoreboard
from hockey.game.scorer import Scorer, box_score
from hockey.sim import Controller, Puck, Side, Skill, faceoff
from hockey.sim.figures import DT, TICK_RATE
from hockey.sim.officials import CENTER, MatchReferee, ShootoutReferee
from hockey.sim.rink import Point
from hockey.sim.world import World

OVERTIME = 0.25  # of a period: five minutes after periods of twenty
SHOOTERS = 3  # a side, before the shootout goes to sudden death
LAST_ROUND = 30  # teams that cannot score, or cannot miss, have to go home some time: it stays a tie

Memories = tuple[lineup.Memory | None, lineup.Memory | None]  # what each defense knows at the start


class Skills(Struct, frozen=True):
    """Home first."""

    skaters: tuple[Skill, Skill] = (Skill(), Skill())
    goalies: tuple[Skill, Skill] = (Skill(), Skill())

    @staticmethod
    def against(rival: drill.Skills) -> "Skills":
        """The away team gets the bodies of a drill's defenders and goalie."""
        return Skills((Skill(), rival.defenders), (Skill(), rival.goalie))


def squads(
    matchup: Matchup,
    home: defense.Recipe | None = None,
    away: defense.Recipe | None = None,
    memories: Memories = (None, None),
) -> tuple[Squad, Squad]:
    """Both teams with empty memories and the scenario's own defenses unless others are given."""
    first = home or defense.load(matchup.home.defense)
    second = away or defense.load(matchup.away.defense)
    return (
        Squad(lineup.build(first, memories[0]), matchup.home.habits),
        Squad(lineup.build(second, memories[1]), matchup.away.habits),
    )


class Match:
    """Call `play`; or, until it is `over`, `begin`, step the loop yourself, and `finish`."""

    def __init__(
        self,
        matchup: Matchup,
        teams: tuple[Controller, Controller] | None = None,
        seed: int = 0,
        skills: Skills | None = None,
    ) -> None:
        self.matchup, self.seed, self.skills = matchup, seed, skills or Skills()
        self.teams: tuple[Controller, Controller] = teams or squads(matchup)
        self.game = log.Game(matchup.home.name, matchup.away.name, [])
        self.goals = [0, 0]
        self.shootout: list[bool] = []  # whether each attempt scored, the home team's first
        self.calls: Counter[str] = Counter()
        self.period, self.ticks, self.checksum = 1, 0, 0
        self.over = False
        self.referee: MatchReferee | None = None  # of the stretch under way; none in a shootout
        self._length = max(round(matchup.minutes * 60 * TICK_RATE / matchup.periods), 1)
        self._left, self._stretch = self._length, 0
        self._spot: Point = CENTER

    @property
    def stage(self) -> Literal["regulation", "overtime", "shootout"]:
        extra = self.period - self.matchup.periods
        return "regulation" if extra < 1 else "overtime" if extra == 1 else "shootout"

    @property
    def score(self) -> list[int]:
        """The goals and, as in the standings, one more for winning the shootout."""
        lead = sum(self.shootout[::2]) - sum(self.shootout[1::2]) if self.over else 0
        return [self.goals[0] + (lead > 0), self.goals[1] + (lead < 0)]

    @property
    def result(self) -> str:
        return f"{self.game.home} {self.score[0]}, {self.game.away} {self.score[1]}"

    @property
    def ending(self) -> str:
        """To follow the result."""
        return {"regulation": "", "overtime": " in overtime", "shootout": " after a shootout"}[self.stage]

    @property
    def fresh(self) -> bool:
        """Whether this period, or the shootout, has had no whistle yet."""
        return not self._stretch

    def rows(self) -> list[list[str]]:
        """The box score as it is printed: a label, then each team's cell."""
        home, away = (line.cells() for line in box_score(self.game))
        rows = [[label, cell, away[label]] for label, cell in home.items()]
        if tries := self.shootout:
            rows.append(["Shootout", *(f"{sum(each)} of {len(each)}" for each in (tries[::2], tries[1::2]))])
        return rows

    def scoreboard(self) -> Scoreboard:
        """As it stands at the next face-off."""
        (home, away), clock = self.score, 0.0 if self.stage == "shootout" else max(self._left, 0) * DT
        names, stretch = (self.game.home, self.game.away), self.calls.total() + len(self.shootout)
        return Scoreboard((home, away), self.period, clock, names, self.stage, tuple(self.shootout), stretch)

    def begin(self) -> Loop:
        """Line up for the next face-off or shootout attempt."""
        seed = f"{self.seed}/{self.period}/{self._stretch}"
        if self.stage == "shootout":
            shooter = len(self.shootout) % 2
            sides = self._sides([((0.0, 0.0),) if team == shooter else () for team in (0, 1)])
            world = World(sides, Puck(0.0, 0.0, flight="carried", team=shooter, carrier=0), seed)
            self.referee = None
            return Loop(world, self.teams, ShootoutReferee(), seed, self.checksum)
        flipped = self.period % 2 == 0
        ends = (-1, 1) if flipped else (1, -1)
        teams = zip(self.matchup.teams, ends, strict=True)
        sides = self._sides([faceoff.lineup(self._spot, team.skaters, end) for team, end in teams])
        world = World(sides, faceoff.drop(self._spot, Random(f"{seed}/drop")), seed, flipped)
        self.referee = MatchReferee(world.state, ends, self._left)
        self._scorer = Scorer(self.game, world.state, flipped, self.period, self._left * DT)
        return Loop(world, self.teams, self.referee, seed, self.checksum)

    def _sides(self, starts: list[tuple[Point, ...]]) -> tuple[Side, Side]:
        skills = self.skills
        home, away = (
            Side(starts[n], skills.skaters[n], skills.goalies[n] if team.goalie else None)
            for n, team in enumerate(self.matchup.teams)
        )
        return home, away

    def finish(self, loop: Loop) -> None:
        """Count a stretch of play once it has been whistled."""
        call = loop.run()
        self.ticks += loop.state.tick
        self.checksum = loop.checksum
        self._stretch += 1
        if self.referee is None:
            self.shootout.append(call == "goal")
            self.over = _settled(self.shootout)
            return
        self._scorer.write(loop.events, self.referee.entries, call)
        self.calls[call] += 1
        self._left -= loop.state.tick
        self._spot = self.referee.spot
        if call == "goal":
            self.goals[next(event.team for event in loop.state.events if event.kind == "goal")] += 1
            self.over = self.stage == "overtime"
        if self._left <= 0 and not self.over:
            self._end_period()

    def _end_period(self) -> None:
        last = self.period >= self.matchup.periods
        if last and (self.goals[0] != self.goals[1] or not self.matchup.overtime):
            self.over = True
            return
        self.period += 1
        self._spot, self._stretch = CENTER, 0
        if self.stage != "shootout":
            self._left = max(round(self._length * OVERTIME), 1) if last else self._length

    def play(self) -> "Match":
        while not self.over:
            self.finish(self.begin())
        return self

    def summary(self) -> dict[str, object]:
        return {
            "score": self.score,
            "ended": self.stage,
            "shootout": [sum(self.shootout[::2]), sum(self.shootout[1::2])] if self.shootout else None,
            "ticks": self.ticks,
            "checksum": f"{self.checksum:08x}",
            "teams": to_builtins(box_score(self.game)),
            "whistles": dict(sorted(self.calls.items())),
        }


def _settled(attempts: list[bool]) -> bool:
    """Whether one team can no longer catch up."""
    home, away = attempts[::2], attempts[1::2]
    rounds = max(SHOOTERS, len(home))
    if sum(home) > sum(away) + rounds - len(away) or sum(away) > sum(home) + rounds - len(home):
        return True
    return len(away) >= LAST_ROUND
