"""Time the methods of live objects, leaving no trace on them between ticks."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, MutableSequence
from contextlib import contextmanager
from functools import partial
from statistics import median
from time import perf_counter_ns
from typing import Any

_WINDOW = 120  # calls


class Stopwatch:
    def __init__(self) -> None:
        self._times: defaultdict[str, deque[int]] = defaultdict(partial(deque, maxlen=_WINDOW))

    def medians(self) -> dict[str, float]:
        """Microseconds per call."""
        return {name: median(times) / 1000 for name, times in self._times.items() if times}

    @contextmanager
    def timing(self, methods: dict[str, tuple[object, str]]) -> Iterator[None]:
        """`methods` maps each label to an object and the name of a method; one that it lacks is left out."""
        found = [(label, owner, name) for label, (owner, name) in methods.items() if hasattr(owner, name)]
        own = [vars(owner).get(name) for _, owner, name in found]
        for label, owner, name in found:
            setattr(owner, name, clocked(getattr(owner, name), self._times[label]))
        try:
            yield
        finally:
            for (_, owner, name), original in zip(found, own, strict=True):
                if original is None:
                    delattr(owner, name)
                else:
                    setattr(owner, name, original)


def clocked(method: Callable[..., Any], times: MutableSequence[int]) -> Callable[..., Any]:
    """The same method, which adds the nanoseconds of each call to `times`."""

    def timed(*args: Any) -> Any:
        start = perf_counter_ns()
        result = method(*args)
        times.append(perf_counter_ns() - start)
        return result

    timed.__name__ = getattr(method, "__name__", "call")
    return timed
