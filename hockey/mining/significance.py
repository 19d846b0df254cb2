"""Whether counts are more than chance: Fisher's exact test, the binomial test, and false discovery control."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hockey.errors import InputError


def surprise(both: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike) -> NDArray[np.float64]:
    """The chance that unrelated sets of `first` and `second` of `total` cases share `both` or more."""
    from scipy.stats import hypergeom  # half a second to import, which a game may never need

    return np.asarray(hypergeom.sf(np.subtract(both, 1), total, first, second)).clip(0, 1)


def log_binomial_tail(hits: int, trials: int, chance: float) -> float:
    """The log of the probability of at least so many hits; 0 if chance gives as many.

    Not SciPy's, which would stall a game while it loads, and rounds the strongest results to one and the same zero.
    """
    if hits <= trials * chance:
        return 0.0
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    term = total = 1.0  # relative to the probability of exactly so many
    for more in range(hits, trials):
        term *= (trials - more) / (more + 1) * chance / (1 - chance)
        total += term
    return ways + hits * math.log(chance) + (trials - hits) * math.log(1 - chance) + math.log(total)


def adjusted(p: ArrayLike) -> NDArray[np.float64]:
    """Benjamini and Hochberg's q: of all with q up to some rate, about that share at most are false."""
    from scipy.stats import false_discovery_control

    return np.atleast_1d(false_discovery_control(p))


def check_rate(rate: float) -> None:
    if not 0 < rate <= 1:
        raise InputError(f"the false discovery rate must be above 0 and at most 1, not {rate}")
