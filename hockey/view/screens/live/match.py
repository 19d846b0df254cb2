"""A match on the live screen: played by one person or two, together or against each other, or watched."""

from hockey.game.match.matchup import Matchup
from hockey.game.session import Session
from hockey.sim import figures
from hockey.view.controls import Controls
from hockey.view.render import theme
from hockey.view.render.board import period_name
from hockey.view.render.ceremony import Result
from hockey.view.render.moment import Moment
from hockey.view.render.overlay import Cue
from hockey.view.screen import Screen, Stage
from hockey.view.screens.boxscore import BoxScoreScreen
from hockey.view.screens.live import guide
from hockey.view.screens.live.program import Fixture, Program

LINGER = {"goal": 2.0, "period": 2.5}  # seconds from a whistle to the next line-up...
WHISTLE = 1.3  # ...and from any other


class MatchProgram(Program):
    # A match takes minutes, so one stray key does not end it.
    line_up_time, waits_each_time, pauses_before_leaving = 1.0, False, True
    rematches = True

    def __init__(self, session: Session, fixture: Fixture, controls: Controls, matchup: Matchup) -> None:
        super().__init__(session, fixture, controls)
        self.hints = {"habits": "box score"}
        self.buttons = guide.IN_A_DRILL | {
            "shoot": "shoot, poke",
            "pass": "pass, block",
            "deke": "deke, check",
        }
        self._open(matchup, fixture.seed)
        if not self.watching:
            self.panels = ()  # players get the whole width

    def _open(self, matchup: Matchup, seed: int | None) -> None:
        home, away = self.people
        self.match = self.session.open_match(
            matchup, (home, away or self.fixture.attacker), self.fixture.team, seed
        )

    def begin(self) -> None:
        if self.match.over:
            self._open(self.match.matchup, self.match.seed + 1)
        self.session.begin()

    def linger(self, call: str) -> float:
        return LINGER.get(call, WHISTLE)

    @property
    def followed(self) -> bool:
        return True

    def result(self) -> Result | None:
        match = self.match
        if not match.over:
            return None
        home, away = match.score
        names = [kit.name or name for kit, name in zip(self.fixture.kits, match.board.names, strict=True)]
        detail, winner = f"{names[0]} {home}, {names[1]} {away}{match.ending}", int(away > home)
        if home == away:
            return Result(None, "A TIE", detail)
        if self.watching or all(self.people):
            return Result(True, f"{names[winner].upper()} WINS", detail, winner)
        ours = int(self.people[1] is not None)
        return Result(winner == ours, "YOU WIN" if winner == ours else "YOU LOSE", detail, ours)

    def ending(self, stage: Stage) -> Screen | None:
        def leave() -> None:
            stage.pop()
            stage.pop()

        if not self.match.over:
            return None
        return BoxScoreScreen(
            self.session, self.match, rematch=stage.pop, leave=leave, kits=self.fixture.kits
        )

    @property
    def defense(self) -> str:
        return f"{self.match.board.whose(self.fixture.team, opening=True)} defense"

    def statistics(self) -> Screen:
        return BoxScoreScreen(self.session, self.match, kits=self.fixture.kits)

    def banner(self) -> str:
        return period_name(self.match.board).upper() if self.match.fresh else ""

    def advice(self, moment: Moment, started: bool) -> str:
        assert self.session.live
        for name, line in zip(self.match.board.names, self.session.live.loop.referee.lines, strict=True):
            if line.delayed:
                return f"Delayed offside: {name} has to leave the zone before touching the puck."
        if self.watching:
            return self.match.matchup.description
        teams = moment.frame.state.teams
        if not any(people and teams[team] for team, people in enumerate(self.people)):
            return "Their turn in the shootout. Your goalie plays without you."
        who = "Player 1 scores" if self.people[1] else "You score"
        goal = f"{who} on the {'right →' if moment.end(0) > 0 else 'left ←'}"
        return (
            f"Face-off: press {self._swipe_keys()} as the ring closes. {goal}" if moment.facing_off else goal
        )

    def _swipe_keys(self) -> str:
        cap = self.controls.keys.shown
        return " or ".join(dict.fromkeys([cap("shoot"), cap("shoot2")])) if self.people[1] else cap("shoot")

    def cue(self, moment: Moment) -> Cue | None:
        if self.watching or not moment.facing_off:
            return None
        centers = [moment.picture.teams[team][0] for team, hand in moment.people if hand.skater == 0]
        if centers and all(me.recovery for me in centers):
            return "Too early", theme.ALARM
        if moment.picture.puck.z < figures.SWIPE_BELOW:
            return f"Now: {self._swipe_keys()}", theme.MINT
        return f"{self._swipe_keys()} as the ring closes", theme.GOLD
