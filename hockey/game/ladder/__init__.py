"""The ladder: rounds to be cleared in turn, against teams that pass on what they learn of the player."""

from typing import Literal

from hockey.game.defenders import Defenders, recipe_of
from hockey.game.difficulty.balancing import EASIEST
from hockey.game.ladder import aims, report
from hockey.game.ladder.attempt import DuelAttempt, IceAttempt
from hockey.game.ladder.progress import Progress, Result
from hockey.game.ladder.report import Favorite
from hockey.game.ladder.rounds import Round
from hockey.game.profile import Profile
from hockey.game.session import Outputs

EASE_AFTER = 3  # tries at a round that is not yet cleared, from which the second line is offered


class Climb:
    """One player on one ladder, whose rounds go by number from 0. `rounds` is as `rounds.load` gives them."""

    def __init__(
        self,
        rounds: dict[str, Round],
        player: str,
        seed: int = 0,
        outputs: Outputs | None = None,
        watched: bool = True,
    ) -> None:
        self._keys, self.rounds = list(rounds), list(rounds.values())
        self.progress = Progress(player)
        self._seed, self._outputs, self._watched = seed, outputs, watched

    def result(self, number: int) -> Result:
        return self.progress.result(self._keys[number])

    def _is_to_clear(self, number: int) -> bool:
        """An endless run never holds anyone up."""
        return not (self.result(number).stars or self.rounds[number].endless)

    def waits_for(self, number: int) -> Round | None:
        """The round that has to be cleared first, if any. An endless run waits only for the lessons."""
        if self.result(number).stars:
            return None
        endless = self.rounds[number].endless
        for earlier, each in enumerate(self.rounds[:number]):
            if self._is_to_clear(earlier) and (each.lesson or not endless):
                return each
        return None

    @property
    def next_up(self) -> int:
        """The first round that has not been cleared; after them all, the last."""
        return next(filter(self._is_to_clear, range(len(self.rounds))), len(self.rounds) - 1)

    @property
    def finished(self) -> bool:
        return not any(map(self._is_to_clear, range(len(self.rounds))))

    @property
    def stars(self) -> int:
        return sum(self.result(number).stars for number in range(len(self.rounds)))

    def second_line(self, number: int) -> Literal["offered", "withheld"] | None:
        """It is withheld from a player with one move: slower legs cannot stop that, however well they know it."""
        round, result = self.rounds[number], self.result(number)
        has_one = not (round.duel or round.endless) and round.opponent.level > EASIEST
        if not has_one or result.stars or result.tries < EASE_AFTER:
            return None
        is_free_to_vary = round.starts and not round.lesson and round.aim.counts == aims.ANY
        return "withheld" if is_free_to_vary and report.has_one_move(self.progress.book) else "offered"

    def attempt(self, number: int, eased: bool = False) -> IceAttempt | DuelAttempt:
        key, round = self._keys[number], self.rounds[number]
        if round.duel:
            return DuelAttempt(key, round, self.progress, self._seed)
        return IceAttempt(key, round, self.progress, self._seed, eased, self._outputs, self._watched)

    def report(self, number: int) -> list[Favorite]:
        """What the opponent in that round would know if it began now. A lesson and a duel go without."""
        if self.rounds[number].lesson or self.rounds[number].duel:
            return []
        profile, recipe = Profile(self.progress.name), recipe_of(self.rounds[number].opponent.defense)
        return report.report(self.progress.book, Defenders(recipe, profile.memory, f"{profile.path}: memory"))
