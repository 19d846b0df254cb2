"""Packing and saving that can wait a few frames, so that the window need not do it all in one."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class Errands:
    """They are done in order, and at once unless they are `put_off`."""

    def __init__(self) -> None:
        self._waiting: deque[Iterator[None]] = deque()
        self._put_off = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Work that is half done cannot be copied."""
        self.finish()
        return Errands, ()

    @contextmanager
    def put_off(self) -> Iterator[None]:
        """Whatever is added in this block waits for `do_a_step` or `finish`."""
        self._put_off = True
        try:
            yield
        finally:
            self._put_off = False

    def add(self, work: Callable[[], object]) -> None:
        def one_step() -> Iterator[None]:
            work()
            yield

        self.add_steps(one_step())

    def add_steps(self, steps: Iterator[None]) -> None:
        """A generator that yields after each step."""
        self._waiting.append(steps)
        if not self._put_off:
            self.finish()

    def free_later(self, *things: object) -> None:
        """Each in a step of its own, which is always put off. Freeing a stretch of play takes milliseconds."""

        def let_go(held: list[object]) -> Iterator[None]:
            while held:
                yield  # a key may have added this in the very frame that takes the first step
                held.pop()

        self._waiting.append(let_go(list(things)))

    @property
    def done(self) -> bool:
        return not self._waiting

    def do_a_step(self) -> None:
        while self._waiting:
            for _ in self._waiting[0]:
                return
            self._waiting.popleft()

    def finish(self) -> None:
        while self._waiting:
            self.do_a_step()
