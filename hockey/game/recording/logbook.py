"""The event log of a recording, for scouting and for `--events`."""

from msgspec import msgpack

from hockey.game import log
from hockey.game.log import dates
from hockey.game.recording import Recording, Stretch
from hockey.game.scorer import Scorer
from hockey.sim.figures import DT

PERIOD = 1200.0  # seconds; a drill's attacks are laid end to end in periods of this length
DRILL_TEAMS = "Attackers", "Defenders"


class Logbook:
    """One game for all the attacks of drills, and one for each match. Team 0 is at home; a shootout is left out."""

    def __init__(self) -> None:
        self.drill = log.Game(*DRILL_TEAMS, [])
        self.matches: list[log.Game] = []
        self._period, self._clock = 1, PERIOD
        self._dates: set[str] = set()

    def add(self, stretch: Stretch) -> log.Game:
        """Returns the game that the stretch's events went to."""
        if stretch.scoreboards:
            board = stretch.scoreboards[0]
            if not board.stretch or not self.matches:
                self.matches.append(log.Game(*board.names, []))
            game, period, clock = self.matches[-1], board.period, board.clock
            if board.stage == "shootout":
                return game
        else:
            if self._clock < stretch.ticks * DT:
                self._period, self._clock = self._period + 1, PERIOD
            game, period, clock = self.drill, self._period, self._clock
            self._clock -= stretch.ticks * DT
        if stretch.ticks:
            game.date = game.date or self._date(stretch)
            scorer = Scorer(game, stretch.start, stretch.flipped, period, clock)
            scorer.write(stretch.events, stretch.entries, stretch.call)
        return game

    def _date(self, first: Stretch) -> str:
        """A game's rows are written from its first whistle on, so that much play has to tell it from others."""
        play = [(event.tick, event.kind, event.x, event.y, event.to) for event in first.events]
        date = dates.made_up(msgpack.encode([first.matchup, play]), self._dates)
        self._dates.add(date)
        return date


def games(recording: Recording) -> list[log.Game]:
    book = Logbook()
    for stretch in recording.stretches:
        book.add(stretch)
    return [book.drill, *book.matches] if book.drill.events or not book.matches else book.matches
