"""The event log of a recording, for scouting and for `--events`."""

from collections.abc import Sequence

from hockey.game import log
from hockey.game.recording import Recording, Stretch
from hockey.game.scorer import Scorer
from hockey.sim.figures import DT

PERIOD = 1200.0  # seconds; a drill's attacks are laid end to end in periods of this length
DRILL_TEAMS = "Attackers", "Defenders"


def game(recording: Recording) -> log.Game:
    """The first of `games`: all there is, unless it was recorded in the window."""
    return games(recording)[0]


def games(recording: Recording) -> list[log.Game]:
    """One for all the attacks of drills, and one for each match. Team 0 is at home; a shootout is left out."""
    attacks = [stretch for stretch in recording.stretches if not stretch.scoreboards]
    matches: list[log.Game] = []
    for stretch in recording.stretches:
        if board := stretch.scoreboards and stretch.scoreboards[0]:
            if not board.stretch or not matches:
                matches.append(log.Game(*board.names, []))
            if board.stage != "shootout":
                _write(matches[-1], stretch, board.period, board.clock)
    return [_drill(attacks), *matches] if attacks or not matches else matches


def _drill(attacks: Sequence[Stretch]) -> log.Game:
    game, period, clock = log.Game(*DRILL_TEAMS, []), 1, PERIOD
    for stretch in attacks:
        if clock < stretch.ticks * DT:
            period, clock = period + 1, PERIOD
        _write(game, stretch, period, clock)
        clock -= stretch.ticks * DT
    return game


def _write(game: log.Game, stretch: Stretch, period: int, clock: float) -> None:
    if stretch.ticks:
        scorer = Scorer(game, stretch.start, stretch.flipped, period, clock)
        scorer.write(stretch.events, stretch.entries, stretch.call)
