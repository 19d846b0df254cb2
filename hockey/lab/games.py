"""The unit of every experiment on matches: one game, with a fresh defense at home."""

from msgspec import Struct

from hockey.defense import Recipe
from hockey.game.match.matchup import Matchup
from hockey.game.players import Entrant
from hockey.game.recording.possessions import possessions
from hockey.game.scorer import Line, box_score
from hockey.game.session import Session
from hockey.lab.runs import Shot, shots_in


class Played(Struct):
    home: Line  # neither line counts a shootout
    away: Line
    score: list[int]  # home and away; a won shootout counts as a goal
    shots: list[Shot]  # of both teams, each as if it attacked +x

    @property
    def away_won(self) -> bool:
        return self.score[1] > self.score[0]

    @property
    def home_won(self) -> bool:
        return self.score[0] > self.score[1]


def play(defense: Recipe, attacker: Entrant | None, matchup: Matchup, seed: int) -> Played:
    """The `attacker`, or else the AI, has the away team."""
    session, shots = Session(defense, seed=seed, watched=False), []
    match = session.open_match(matchup, (None, attacker.build(seed) if attacker else None), team=0)
    while not match.over:
        session.attack()
        assert session.live and session.live.stretch
        for _, attack in possessions(session.live.stretch, 0) + possessions(session.live.stretch, 1):
            shots += shots_in(attack.events)
    home, away = box_score(match.game)
    return Played(home, away, match.score, shots)
