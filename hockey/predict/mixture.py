"""`mixture`: the blend of count tables, held in check by four simple forecasts.

Among dozens of tables, some always seem to have found a pattern, even in a player who only has a favorite.
So the blend has to earn its say. Each forecast is trusted by the chances that it gave to what then happened
(Bayes' rule), and all trust drifts slowly toward fixed shares, since players change.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hockey.predict.base import Context, Explanation, require
from hockey.predict.blend import FAINTEST_SUPPORT, SLOW, Blend, Floats, Poll, even_chances

# The blend; the totals as they are, and drawn far toward even; counts that fade; the last choice again.
BLEND, FAVORITE, FAINT_FAVORITE, RECENT, REPEAT = FORECASTS = range(5)
OVERALL = 0  # the blend's table that counts every choice
MOST_CHOICES = 2**53  # a float counts no further
WORST_RECORD, BEST_RECORD = 1e-12, 1e6  # far beyond any that can be earned
FIRST_RECORD = np.ones(len(FORECASTS))


@dataclass(frozen=True)
class Caution:
    """How the forecasts are weighed. bench/predict.py shows what a change costs each kind of player."""

    first_trust: Floats  # in each forecast
    resting_trust: Floats  # where it drifts to
    drift: float  # the share of all trust that goes there each round
    smoothing: Floats  # a column: the choices that each forecast adds to every symbol's count
    lead: float  # choices added to the largest total, so that near ties go as they do in `frequency`
    stickiness: float  # what REPEAT adds to the last choice, as a share of all its counts

    @cached_property
    def inflow(self) -> Floats:
        """What the drift adds to each forecast's record in a round."""
        return self.drift * (self.resting_trust / self.first_trust)


# As much trust in the blend as keeps simulated players with only a favorite within .01 of `frequency`.
ALONE = Caution(
    first_trust=np.array([0.2, 0.06, 0.7, 0.02, 0.02]),
    resting_trust=np.array([0.2, 0.06, 0.7, 0.02, 0.02]),
    drift=0.005,
    smoothing=np.array([[0], [1.5], [16], [1.5], [16]]),
    lead=1.5,
    stickiness=0.3,
)
# An opponent's moves fill 19 more tables, whose noise drowns a favorite in a short game, so the blend starts
# lower still. But most people come to answer those moves, so trust keeps flowing its way.
OPPOSED = Caution(
    first_trust=np.array([0.14, 0.14, 0.67, 0.04, 0.01]),
    resting_trust=np.array([0.83, 0.04, 0.09, 0.01, 0.03]),
    drift=0.006,
    smoothing=np.array([[0], [2], [14], [2], [5]]),
    lead=0.5,
    stickiness=1.0,
)


class Outlook(NamedTuple):
    """What all forecasts say about the next choice."""

    poll: Poll
    caution: Caution
    odds: Floats  # forecast, symbol
    means: Floats  # of each forecast's odds
    trust: Floats  # in each forecast
    scores: Floats  # in proportion to each symbol's chance


@dataclass
class SavedRecord:
    """The first release saved neither. It trusted the blend alone, and its states go on from there."""

    totals: list[float] | None = None
    record: list[float] = field(default_factory=lambda: [1 / ALONE.first_trust[BLEND], *[WORST_RECORD] * 4])


class Mixture(Blend):
    """Our best predictor, and the only one that reads the context."""

    def __init__(self, symbols: Iterable[str]) -> None:
        super().__init__(symbols)
        self._totals = np.zeros(len(self.symbols))
        self._record = FIRST_RECORD  # the trust in each forecast, as a multiple of the first
        self._outlook: Outlook | None = None

    def _look_ahead(self, context: Context) -> Outlook:
        poll = self._poll(context)
        if self._outlook and self._outlook.poll is poll:
            return self._outlook
        caution = OPPOSED if poll.tuning is self._tunings.opposed else ALONE
        odds, size = self._odds(poll, caution), len(self.symbols)
        means = odds.dot(even_chances(size))
        trust = caution.first_trust * self._record
        self._outlook = Outlook(poll, caution, odds, means, trust, (trust / means).dot(odds))
        return self._outlook

    def _odds(self, poll: Poll, caution: Caution) -> Floats:
        """A row for each forecast, in proportion to the chances that it gives the symbols."""
        totals, recent = self._totals, poll.rows[OVERALL, SLOW]
        odds: Floats = np.array([self._chances(poll), totals, totals, recent, totals]) + caution.smoothing
        favorite, last = totals.argmax(), self._recent[0]
        if totals[favorite]:
            for forecast in (FAVORITE, FAINT_FAVORITE, REPEAT):
                odds[forecast, favorite] += caution.lead
        if last is not None:
            odds[REPEAT, last] += caution.stickiness * sum(odds[REPEAT].tolist())
        return odds

    def predict(self, context: Context = None) -> str | None:
        return self.symbols[self._look_ahead(context).scores.argmax()]

    def probabilities(self, context: Context = None) -> dict[str, float]:
        scores = self._look_ahead(context).scores.tolist()
        total = sum(scores)
        return {symbol: score / total for symbol, score in zip(self.symbols, scores, strict=True)}

    def _update(self, choice: int, context: Context) -> None:
        outlook = self._look_ahead(context)
        caution = outlook.caution
        earned = self._record * outlook.odds[:, choice] / outlook.means
        self._record = earned * ((1 - caution.drift) / outlook.scores[choice]) + caution.inflow
        self._totals[choice] += 1
        self._learn_from(outlook.poll, choice)

    def explain(self, context: Context = None) -> Explanation:
        """Gives the reason of the forecast that did most for the prediction."""
        outlook = self._look_ahead(context)
        best = int(outlook.scores.argmax())
        guess = self.symbols[best]
        above_even = outlook.odds[:, best] / outlook.means - 1
        support = outlook.trust * above_even
        support[FAVORITE] += support[FAINT_FAVORITE]  # they give the same reason
        forecast, chance = support.argmax(), self.probabilities(context)[guess]
        if forecast == BLEND or support[forecast] < FAINTEST_SUPPORT:
            return self._explain(best, chance, context)
        counts = outlook.poll.rows[OVERALL, SLOW].round(2) if forecast == RECENT else self._totals
        matched: tuple[str, ...] = ()
        if forecast == REPEAT and best == self._recent[0]:
            matched, reason = (guess,), f"{guess} keeps coming again"
        else:
            reason = f"{'Lately' if forecast == RECENT else 'Overall'}, the habit is {guess}"
        by_symbol = dict(zip(self.symbols, counts.tolist(), strict=True))
        return Explanation(guess, self.name, matched, by_symbol, f"{reason} ({chance:.0%}).")

    def _dump(self) -> dict[str, Any]:
        return super()._dump() | {"totals": self._totals.tolist(), "record": self._record.tolist()}

    def _load(self, learned: object, source: str) -> None:
        from hockey.files import convert

        saved = convert(learned, SavedRecord, source)
        if saved.totals is not None:
            require(len(saved.totals) == len(self.symbols), source, "needs a total for each symbol")
            require(
                all(0 <= total <= MOST_CHOICES for total in saved.totals), source, "holds an impossible total"
            )
        require(len(saved.record) == len(FORECASTS), source, "needs a record for each forecast")
        require(
            all(WORST_RECORD <= record <= BEST_RECORD for record in saved.record),
            source,
            "holds an impossible record",
        )
        super()._load(learned, source)
        self._record = np.array(saved.record)
        self._totals = np.array(
            self._poll(None).rows[OVERALL, SLOW] if saved.totals is None else saved.totals
        )
