"""Predict a player's next choice. Seven methods share one interface and know nothing of hockey.

>>> predictor = create("combined", symbols="SP")
>>> for symbol in "SSPSSPSS":
...     predictor.learn(symbol)
>>> predictor.predict()
'P'
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any

from hockey.errors import InputError, listing
from hockey.predict.base import Context, Explanation, Predictor

__all__ = ["NAMES", "Context", "Explanation", "Predictor", "create", "load"]

# Modules load on first use, so that only `mixture` costs the import of numpy.
_CLASSES = {
    "frequency": "counting.Frequency",
    "ngram": "counting.NGram",
    "combined": "counting.Combined",
    "hierarchical": "counting.Hierarchical",
    "shannon": "machines.Shannon",
    "mindreader": "machines.MindReader",
    "mixture": "mixture.Mixture",
}
NAMES = tuple(_CLASSES)
STATE_LIMIT = 200_000_000  # bytes; a full table at the longest window is about half of that


@cache
def _find(name: str) -> tuple[type[Predictor], tuple[str, ...]]:
    """A predictor's class and the names of its options."""
    if name not in _CLASSES:
        raise InputError(f'unknown predictor "{name}": choose {listing(NAMES, "or")}')
    module, _, attribute = _CLASSES[name].partition(".")
    kind = getattr(import_module(f"{__name__}.{module}"), attribute)
    return kind, tuple(signature(kind).parameters)[1:]


def create(name: str, symbols: Iterable[str] = "SP", **options: Any) -> Predictor:
    """A new predictor. Any of them may be given a `seed`; those that flip no coins ignore it."""
    kind, known = _find(name)
    if "seed" not in known:
        options.pop("seed", None)
    for option in options:
        if option not in known:
            raise InputError(f'{name}: unknown option "{option}": its options are {listing(known)}')
    return kind(symbols, **options)


def load(path: Any) -> Predictor:
    """The predictor that `Predictor.save` wrote to a file."""
    from hockey.files import convert, read_json

    state = read_json(path, STATE_LIMIT, "a saved predictor")
    name = convert(state.get("predictor"), str, f"{path}: predictor")
    symbols: list[Any] = convert(state.get("symbols"), list[str | int], f"{path}: symbols")
    options = convert(state.get("options"), dict[str, Any], f"{path}: options")
    try:
        predictor = create(name, symbols, **options)
    except (InputError, TypeError) as error:
        raise InputError(f"{path}: {error}") from error
    predictor.restore(state, str(path))
    return predictor
