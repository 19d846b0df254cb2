"""Play many runs on all cores or on a Dask cluster."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pickle import PicklingError
from threading import Thread
from typing import Any, NamedTuple, TypeVar

import joblib

from hockey import streams
from hockey.errors import InputError
from hockey.lab.resume import RunStore, installation

K = TypeVar("K")
R = TypeVar("R")
Progress = Callable[[Iterable[Any], str, int], Iterable[Any]]  # a bar: takes the items, a label and a total


def no_bar(items: Iterable[R], label: str, total: int) -> Iterable[R]:
    return items


@contextmanager
def workers(count: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Within this block, runs are played on `count` new processes (default: one per core) or on a Dask cluster."""
    if count is not None and count < 1:
        raise InputError(f"--workers: give at least 1, not {count}")
    with ExitStack() as stack:
        if scheduler:
            _connect(scheduler, stack)
            config = joblib.parallel_config("dask", n_jobs=count or -1)
        else:
            # Our end of the pipe closes with this block or this process, even after `kill -9`.
            lifeline, _ = map(stack.enter_context, Pipe(duplex=False))
            config = joblib.parallel_config(
                "loky", n_jobs=count or -1, initializer=_hold, initargs=(lifeline,)
            )
        with config:
            yield


def _connect(scheduler: str, stack: ExitStack) -> None:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs the cluster extra: pip install '.[cluster]'") from error
    try:
        stack.enter_context(Client(scheduler, timeout=10))
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: no Dask scheduler answers at {scheduler}: {error}") from error


def _hold(lifeline: Connection) -> None:
    """In a new worker: end when the parent lets go of the pipe, and leave Ctrl-C to the parent."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    streams.install()  # users' own classes may print
    Thread(target=wait, daemon=True).start()


class Runner(NamedTuple):
    progress: Progress = no_bar
    store: RunStore | None = None

    def play(self, groups: Mapping[K, Sequence[partial[R]]], label: str = "Playing") -> dict[K, list[R]]:
        """The result of each task: a module's function, with arguments that hold all that decides it."""
        tasks = [task for group in groups.values() for task in group]
        done: dict[int, R] = self.store.load(tasks) if self.store else {}
        todo = [index for index in range(len(tasks)) if index not in done]
        parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1)
        results = parallel(joblib.delayed(_work)(index, tasks[index]) for index in todo)
        try:
            for index, result, played_with in self.progress(results, label, len(todo)):
                done[index] = result
                if self.store:
                    self.store.keep(tasks[index], result, played_with)
        except BrokenExecutor as error:
            advice = f" {self.store.advice()}" if self.store else ""
            raise InputError(f"A worker process died, perhaps for lack of memory.{advice}") from error
        except PicklingError as error:
            raise InputError("Your class cannot be pickled for a worker process: use one worker") from error
        except BaseException as error:
            results.throw(error)  # joblib stops its workers, and raises it again
        in_order = (done[index] for index in range(len(tasks)))
        return {key: list(islice(in_order, len(group))) for key, group in groups.items()}


def _work(index: int, task: partial[R]) -> tuple[int, R, bytes]:
    played_with = installation()
    return index, task(), played_with
