"""Means with 95% intervals. Each value is a whole run, since the attacks within one are not independent."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.special import stdtrit

_ROUNDING = 1e-9  # differences that are all equal may still spread this far in floating point


class Estimate(Struct, frozen=True):
    mean: float
    low: float
    high: float

    @property
    def beyond_chance(self) -> bool:
        """Of a difference. An interval of no width shows only that a few runs happened to agree."""
        return self.high - self.low > _ROUNDING and not self.low <= 0 <= self.high

    def percent(self, sign: str = "") -> str:
        return f"{self.mean:{sign}.1%} ({self.low * 100:{sign}.1f} to {self.high * 100:{sign}.1f})"

    def number(self, sign: str = "") -> str:
        return f"{self.mean:{sign}.1f} ({self.low:{sign}.1f} to {self.high:{sign}.1f})"


def estimate(values: Sequence[float]) -> Estimate:
    """Student's t interval; needs two values or more."""
    mean = float(np.mean(values))
    margin = float(stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1) / len(values) ** 0.5)
    return Estimate(mean, mean - margin, mean + margin)


def rate(values: Sequence[float], trials: int) -> Estimate:
    """For shares of `trials` attacks each. If all runs came out alike, the exact binomial interval stands in."""
    found = estimate(values)
    if len(set(values)) > 1:
        return Estimate(found.mean, max(found.low, 0.0), min(found.high, 1.0))
    from scipy.stats import binomtest

    count = trials * len(values)
    return Estimate(found.mean, *map(float, binomtest(round(found.mean * count), count).proportion_ci()))


def paired(values: Sequence[float], baseline: Sequence[float], limit: float = 1.0) -> Estimate:
    """The mean difference between runs that had the same seed. Shares cannot differ by more than 1."""
    found = estimate([value - base for value, base in zip(values, baseline, strict=True)])
    return Estimate(found.mean, max(found.low, -limit), min(found.high, limit))
