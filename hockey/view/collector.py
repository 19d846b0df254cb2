"""Collect garbage at moments of our choosing. Left alone, Python stops play for up to 20 ms to look for it."""

import gc
import sys

_DUE = 15.0  # seconds from one full collection to the next; each takes 3-10 ms, and longer with a backlog...
_OVERDUE = 120.0  # ...and on a screen that has no lull


class Collector:
    def __init__(self) -> None:
        gc.disable()
        self._since_full = 0.0  # seconds
        self._set_libraries_aside()

    def _set_libraries_aside(self) -> None:
        """They last, and looking through them would take 50 ms each time."""
        gc.freeze()
        self._modules = len(sys.modules)

    def after_frame(self, seconds: float, lull: bool) -> None:
        """The frame's own objects are few. All the others wait for a `lull`, where a late frame does not show."""
        self._since_full += seconds
        if self._since_full < (_DUE if lull else _OVERDUE):
            gc.collect(1)
            return
        gc.collect()
        self._since_full = 0.0
        if len(sys.modules) > self._modules:
            self._set_libraries_aside()

    def close(self) -> None:
        gc.unfreeze()
        gc.enable()
