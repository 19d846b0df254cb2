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
    def has_width(self) -> bool:
        return self.high - self.low > _ROUNDING

    @property
    def beyond_chance(self) -> bool:
        """Of a difference. An interval of no width shows only that a few runs happened to agree."""
        return self.has_width and not self.low <= 0 <= self.high

    def percent(self, sign: str = "") -> str:
        return f"{self.mean:{sign}.1%} ({self.low * 100:{sign}.1f} to {self.high * 100:{sign}.1f})"

    def number(self, sign: str = "", digits: int = 1) -> str:
        form = f"{sign}.{digits}f"
        return f"{self.mean:{form}} ({self.low:{form}} to {self.high:{form}})"


def estimate(values: Sequence[float]) -> Estimate:
    """Student's t interval; needs two values or more."""
    return around(float(np.mean(values)), float(np.std(values, ddof=1)) / len(values) ** 0.5, len(values) - 1)


def around(mean: float, error: float, freedom: int) -> Estimate:
    """Student's t interval, from a standard error and its degrees of freedom."""
    margin = float(stdtrit(freedom, 0.975)) * error
    return Estimate(mean, mean - margin, mean + margin)


def amount(values: Sequence[float]) -> Estimate:
    """For what cannot be below zero, such as goals in a game. If all are zero, Poisson's interval stands in."""
    if not any(values):
        return Estimate(0.0, 0.0, float(-np.log(0.025)) / len(values))
    found = estimate(values)
    return Estimate(found.mean, max(found.low, 0.0), found.high)


def share(happened: Sequence[float]) -> Estimate:
    """The exact binomial interval, for independent trials that each gave 0 or 1."""
    return _binomial(float(np.mean(happened)), len(happened))


def _binomial(mean: float, count: int) -> Estimate:
    from scipy.stats import binomtest

    return Estimate(mean, *map(float, binomtest(round(mean * count), count).proportion_ci()))


def rate(values: Sequence[float], trials: int) -> Estimate:
    """For shares of `trials` attacks each. If all runs came out alike, the exact binomial interval stands in."""
    found = estimate(values)
    if len(set(values)) > 1:
        return Estimate(found.mean, max(found.low, 0.0), min(found.high, 1.0))
    return _binomial(found.mean, trials * len(values))


def paired(values: Sequence[float], baseline: Sequence[float], limit: float = 1.0) -> Estimate:
    """The mean difference between runs that had the same seed. Shares cannot differ by more than 1."""
    found = estimate([value - base for value, base in zip(values, baseline, strict=True)])
    return Estimate(found.mean, max(found.low, -limit), min(found.high, limit))


def ratio(values: Sequence[float], baseline: Sequence[float]) -> Estimate | None:
    """Fieller's interval for the ratio of two paired means. There is none unless the baseline's is clearly above 0."""
    top, bottom, count = float(np.mean(values)), float(np.mean(baseline)), len(values)
    (top_spread, shared), (_, bottom_spread) = (
        np.cov(values, baseline) * stdtrit(count - 1, 0.975) ** 2 / count
    )
    # The ends are the ratios r at which `values - r * baseline` just differs from zero: a r² - 2 b r + c = 0.
    a, b, c = bottom**2 - bottom_spread, top * bottom - shared, top**2 - top_spread
    if bottom <= 0 or a <= 0:
        return None
    margin = max(b * b - a * c, 0.0) ** 0.5
    low, high = float((b - margin) / a), float((b + margin) / a)
    if margin <= _ROUNDING**0.5 * abs(b):  # the root of a rounding error
        low = high = top / bottom
    return Estimate(top / bottom, max(low, 0.0) if min(values) >= 0 else low, high)
