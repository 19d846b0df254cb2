"""The fitted settings of `mixture`, which bench/predict_fit.py writes to tuning.json.

People who face an opponent answer its moves and avoid repeating themselves; people on their own fall into
habits. So there are two tunings. Neither refers to any symbol, alphabet or context name.
"""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_suffix(".json")


@dataclass(frozen=True, slots=True, eq=False)
class Tuning:
    rate: float  # of gradient descent
    settling: float  # how fast that rate falls as evidence comes in
    form_rate: float  # how much of a vote's recent record is forgotten each round
    sharpness: float  # how strongly the bonus favors the best recent record
    bonus: float  # the weight shared out by recent record
    trust_rate: float  # how fast trust in the blend returns to where it began
    own: list[float]  # starting weights, by table and age: the player's own tables, then the joint one
    entry: list[float]  # the same for the tables of a context entry


class Tunings(NamedTuple):
    alone: Tuning
    opposed: Tuning  # while the context holds a symbol, such as an opponent's move


@lru_cache(maxsize=32)
def starting_weights(tuning: Tuning, entries: int) -> NDArray[np.float64]:
    """Of every vote, with this many context entries."""
    return np.array(tuning.own + tuning.entry * entries)


@cache
def fitted() -> Tunings:
    data = json.loads(FILE.read_bytes())
    return Tunings(Tuning(**data["alone"]), Tuning(**data["opposed"]))
