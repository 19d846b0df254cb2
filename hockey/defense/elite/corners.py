"""Which corner of the net the next shot will go to, and so how the goalie should lean."""

from hockey import predict
from hockey.defense.elite.buildups import Lane
from hockey.sim import Event
from hockey.sim.figures import CORNER_AIM

_LEANS = {"high left": (1, 1), "high right": (-1, 1), "low left": (1, -1), "low right": (-1, -1)}
_WORTH_IT = 0.1  # a weaker expectation, on either axis, is not worth the price of the other side
_BOLDNESS = 1.5  # a stronger one is acted on this much more than in proportion


class Corners:
    """A predictor of the order of corners catches what no build-up shows: a favorite, or turns taken."""

    def __init__(self) -> None:
        self.predictor = predict.create("mixture", list(_LEANS))
        self._expected: tuple[float, float] | None = None

    def learn(self, shot: Event) -> None:
        assert shot.to
        self.predictor.learn(f"{'high' if shot.lifted else 'low'} {'left' if shot.to[1] > 0 else 'right'}")
        self._expected = None

    def lean(self, lane: Lane | None) -> tuple[float, float] | None:
        """For `Intent.lean`. The more build-ups speak for the `lane` of a shot, the more it counts."""
        if self._expected is None:
            chances = self.predictor.probabilities()
            side, height = (
                sum(chance * _LEANS[corner][n] for corner, chance in chances.items()) for n in (0, 1)
            )
            self._expected = side, height
        side, height = self._expected
        if lane:
            trust = min(lane.evidence, 1.0)
            side += trust * (lane.end[1] / CORNER_AIM - side)
            height += trust * (2 * lane.lifted - 1 - height)
        side, height = _acted_on(side), _acted_on(height)
        return (side, height) if side or height else None


def _acted_on(expectation: float) -> float:
    return min(max(expectation * _BOLDNESS, -1.0), 1.0) if abs(expectation) > _WORTH_IT else 0.0
