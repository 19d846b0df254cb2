"""A match: one loop for each face-off, through periods, overtime and a shootout."""

from collections import Counter
from random import Random

from msgspec import to_builtins
from msgspec.structs import replace

from hockey import defense
from hockey.game import log
from hockey.game.boards import Scoreboard, is_settled
from hockey.game.loop import Loop
from hockey.game.match.matchup import Matchup
from hockey.game.match.squad import Squad
from hockey.game.scorer import Scorer, box_score
from hockey.game.start import Skills, Start
from hockey.sim import Controller, Puck, Side, faceoff
from hockey.sim.figures import DT, TICK_RATE
from hockey.sim.perception import Standing
from hockey.sim.referees import CENTER
from hockey.sim.rink import Point

OVERTIME = 0.25  # of a period: five minutes after periods of twenty
ATTEMPT = 12.0  # seconds for one shooter in a shootout


def squads(
    matchup: Matchup, home: defense.Recipe | None = None, away: defense.Recipe | None = None
) -> tuple[Squad, Squad]:
    """Both teams with empty memories and the scenario's own defenses unless others are given."""
    first = home or defense.load(matchup.home.defense)
    second = away or defense.load(matchup.away.defense)
    return Squad(first.build(), matchup.home.habits), Squad(second.build(), matchup.away.habits)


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
        self.calls: Counter[str] = Counter()
        self.ticks = self.checksum = 0
        self.over = False
        self._length = self._left = max(round(matchup.minutes * 60 * TICK_RATE / matchup.periods), 1)
        self._whistles = 0  # in this period
        self.spot: Point = CENTER
        # As it stands at the next face-off. Its score counts a won shootout as one goal.
        self.board = Scoreboard((0, 0), 1, self._left * DT, (self.game.home, self.game.away))

    @property
    def score(self) -> list[int]:
        return list(self.board.score)

    @property
    def result(self) -> str:
        return f"{self.game.home} {self.score[0]}, {self.game.away} {self.score[1]}"

    @property
    def ending(self) -> str:
        """To follow the result."""
        endings = {"regulation": "", "overtime": " in overtime", "shootout": " after a shootout"}
        return endings[self.board.stage]

    @property
    def fresh(self) -> bool:
        """Whether this period, or the shootout, has had no whistle yet."""
        return not self._whistles

    def rows(self) -> list[list[str]]:
        """The box score as it is printed: a label, then each team's cell."""
        home, away = (line.cells() for line in box_score(self.game))
        rows = [[label, cell, away[label]] for label, cell in home.items()]
        if tries := self.board.shootout:
            rows.append(["Shootout", *(f"{sum(each)} of {len(each)}" for each in (tries[::2], tries[1::2]))])
        return rows

    def start(self) -> Start:
        """Of the next face-off or shootout attempt."""
        board, title = self.board, self.matchup.name
        seed = f"{self.seed}/{board.period}/{self._whistles}"
        if board.stage == "shootout":
            shooter = len(board.shootout) % 2
            sides = self._sides([(CENTER,) if team == shooter else () for team in (0, 1)])
            puck = Puck(*CENTER, flight="carried", team=shooter, carrier=0)
            ticks, standing = round(ATTEMPT * TICK_RATE), Standing(ATTEMPT, ATTEMPT, board.score)
            return Start(title, "shootout", sides, puck, seed, ticks, standing, self.checksum)
        flipped = board.period % 2 == 0
        teams = zip(self.matchup.teams, (-1, 1) if flipped else (1, -1), strict=True)
        sides = self._sides([faceoff.lineup(self.spot, team.skaters, end) for team, end in teams])
        puck = faceoff.held(self.spot, Random(f"{seed}/drop"))
        periods, period = self.matchup.periods, self._length * DT
        standing = Standing(
            board.clock + max(periods - board.period, 0) * period, periods * period, board.score
        )
        return Start(title, "match", sides, puck, seed, self._left, standing, self.checksum, flipped)

    def begin(self) -> Loop:
        return Loop(self.start(), self.teams)

    def _sides(self, starts: list[tuple[Point, ...]]) -> tuple[Side, Side]:
        skills = self.skills
        home, away = (
            Side(starts[n], skills.skaters[n], skills.goalies[n] if team.goalie else None)
            for n, team in enumerate(self.matchup.teams)
        )
        return home, away

    def finish(self, loop: Loop) -> None:
        """Play a stretch on to its whistle, if that has not come yet, and count it."""
        call, before = loop.run(), self.board
        self.ticks += loop.state.tick
        self.checksum = loop.checksum
        self._whistles += 1
        self.board = board = replace(before.at(loop.state, call), stretch=before.stretch + 1)
        if board.stage == "shootout":
            self.over = is_settled(board.shootout)
            return
        scorer = Scorer(self.game, loop.first_state, loop.start.flipped, before.period, before.clock)
        scorer.write(loop.events, loop.referee.entries, call)
        self.calls[call] += 1
        self._left -= loop.state.tick
        self.spot = loop.referee.spot
        self.over = call == "goal" and board.stage == "overtime"
        if self._left <= 0 and not self.over:
            self._end_period()
        self.board = replace(self.board, clock=max(self._left, 0) * DT)

    def _end_period(self) -> None:
        board = self.board
        last = board.period >= self.matchup.periods
        if last and (board.score[0] != board.score[1] or not self.matchup.overtime):
            self.over = True
            return
        self.spot, self._whistles = CENTER, 0
        if board.stage == "overtime":
            self.board = replace(board, period=board.period + 1, stage="shootout")
        else:
            self.board = replace(board, period=board.period + 1, stage="overtime" if last else "regulation")
            self._left = max(round(self._length * OVERTIME), 1) if last else self._length

    def play(self) -> "Match":
        while not self.over:
            self.finish(self.begin())
        return self

    def summary(self) -> dict[str, object]:
        tries = self.board.shootout
        return {
            "score": self.score,
            "ended": self.board.stage,
            "shootout": [sum(tries[::2]), sum(tries[1::2])] if tries else None,
            "ticks": self.ticks,
            "checksum": f"{self.checksum:08x}",
            "teams": to_builtins(box_score(self.game)),
            "whistles": dict(sorted(self.calls.items())),
        }
