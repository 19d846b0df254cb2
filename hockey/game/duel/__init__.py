"""The engine of every duel. It does no input or output, so a terminal and a window drive it alike.

>>> from hockey.game.duel_rules import MINDREADER
>>> duel = Duel(MINDREADER, ("human", "ngram"), target=10)
>>> while not duel.over:
...     last = duel.play("left")
>>> duel.winner, last.moves[1].guess
(1, 'left')
"""

from dataclasses import dataclass
from random import Random
from typing import Any

from hockey.errors import InputError, listing
from hockey.game import duel_players
from hockey.game.duel import tells
from hockey.game.duel.tells import Tell
from hockey.game.duel_players import HUMAN, Pick, Player
from hockey.game.duel_rules import Pair, Rules

MAX_TARGET = 1_000
ROUNDS_PER_POINT = 20  # ends a game between players who draw forever


@dataclass(frozen=True, slots=True)
class Round:
    number: int  # from 1
    moves: tuple[Pick, Pick]  # each side's pick and, from an AI, its guess and the reason
    points: tuple[int, int]  # with the bonus
    bonus: int  # the winner's points for a combo
    winner: int | None  # the side that scored

    @property
    def picks(self) -> Pair:
        return self.moves[0].pick, self.moves[1].pick


class Duel:
    """One game between sides 0 and 1, each a name from `duel_players.PLAYERS` or a `Player`."""

    def __init__(
        self,
        rules: Rules,
        players: tuple[str | Player, str | Player] | None = None,
        seed: int = 0,
        target: int | None = None,
    ) -> None:
        self.rules = rules
        self.target = rules.target if target is None else target
        if not 1 <= self.target <= MAX_TARGET:
            raise InputError(f"the points to win must be from 1 to {MAX_TARGET:,}, not {target}")
        self._players = [
            duel_players.create(player, rules, side, Random(f"{seed} {side}"))
            if isinstance(player, str)
            else player
            for side, player in enumerate(players or (HUMAN, rules.opponent))
        ]
        self.names = tuple(player.name if player else HUMAN for player in self._players)
        self.score = (0, 0)
        self.rounds: list[Round] = []
        self._commit()

    def _commit(self) -> None:
        """The AI settles its move here, before any key of the round can be read."""
        self._moves = [player.move() if player else None for player in self._players]

    def called(self, side: int) -> str:
        """What to call a side. A lone person plays "the AI"; its kind matters where two are compared."""
        if self.names.count(HUMAN) == 1:
            return "you" if self.names[side] == HUMAN else "the AI"
        return self.names[side]

    @property
    def over(self) -> bool:
        return max(self.score) >= self.target or len(self.rounds) >= ROUNDS_PER_POINT * self.target

    @property
    def winner(self) -> int | None:
        first, second = self.score
        return int(second > first) if self.over and first != second else None

    @property
    def turn(self) -> int | None:
        """The side whose human must pick now; None if only AIs play, or the game is over."""
        return self._moves.index(None) if None in self._moves and not self.over else None

    def play(self, choice: str | None = None) -> Round | None:
        """Take the pick of the human whose turn it is, if any, and reveal the round.

        Returns None while a second human has yet to pick.
        """
        if self.over:
            raise InputError("the duel is over")
        if (side := self.turn) is not None:
            self._moves[side] = Pick(choice or "")
        first, second = self._moves
        for move in filter(None, self._moves):
            if move.pick not in self.rules.keys:
                if side is not None:
                    self._moves[side] = None
                raise InputError(f'cannot pick "{move.pick}": choose {listing(self.rules.choices, "or")}')
        if first is None or second is None:
            return None
        picks = first.pick, second.pick
        points = self.rules.score(picks, self.rounds[-1].picks if self.rounds else None)
        bonus = sum(points) - sum(self.rules.score(picks, None))
        winner = 0 if points[0] else 1 if points[1] else None
        self.rounds.append(Round(len(self.rounds) + 1, (first, second), points, bonus, winner))
        self.score = self.score[0] + points[0], self.score[1] + points[1]
        for player in filter(None, self._players):
            player.observe(picks)
        self._commit()
        return self.rounds[-1]

    def guessed(self, side: int) -> tuple[int, int]:
        """How many of this side's guesses were right, and how many it made."""
        made = [played for played in self.rounds if played.moves[side].guess is not None]
        return sum(played.moves[side].guess == played.moves[1 - side].pick for played in made), len(made)

    def tells(self, side: int) -> list[Tell]:
        """The patterns that gave this side away, strongest first."""
        own, other = ([played.moves[each].pick for played in self.rounds] for each in (side, 1 - side))
        results = [played.points[side] - played.points[1 - side] for played in self.rounds]
        return tells.find(self.rules.choices, own, other, results)

    def summary(self) -> dict[str, Any]:
        """The game so far as plain data; each list has one entry for each side."""
        won = [[played for played in self.rounds if played.winner == side] for side in (0, 1)]
        right, made = zip(self.guessed(0), self.guessed(1), strict=True)
        return {
            "finished": self.over,
            "winner": self.winner,
            "score": list(self.score),
            "rounds": len(self.rounds),
            "rounds_won": [len(rounds) for rounds in won],
            "bonus": [sum(played.bonus for played in rounds) for rounds in won],
            "guesses": list(made),
            "right_guesses": list(right),
        }
