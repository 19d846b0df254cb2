"""Fisher's exact test and false discovery control, for many 2 x 2 tables at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hockey.errors import InputError


def surprise(both: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike) -> NDArray[np.float64]:
    """The chance that unrelated sets of `first` and `second` of `total` cases share `both` or more."""
    from scipy.stats import hypergeom  # half a second to import, which a game may never need

    return np.asarray(hypergeom.sf(np.subtract(both, 1), total, first, second)).clip(0, 1)


def adjusted(p: ArrayLike) -> NDArray[np.float64]:
    """Benjamini and Hochberg's q: of all with q up to some rate, about that share at most are false."""
    from scipy.stats import false_discovery_control

    return np.atleast_1d(false_discovery_control(p))


def check_rate(rate: float) -> None:
    if not 0 < rate <= 1:
        raise InputError(f"the false discovery rate must be above 0 and at most 1, not {rate}")
