"""Play many runs on all cores or on a Dask cluster, keeping the finished ones in case of an interruption."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_type_hints

import joblib
import msgspec

import hockey
from hockey import files
from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.lab import runs
from hockey.lab.runs import Job, Run

K = TypeVar("K")
R = TypeVar("R")
Progress = Callable[
    [Iterable[Any], str, int], Iterable[Any]
]  # shows a bar; takes the items, a label and a total
_RUN_LIMIT = 10_000_000  # bytes; the longest run takes under one


def no_bar(items: Iterable[R], label: str, total: int) -> Iterable[R]:
    return items


@contextmanager
def workers(count: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Within this block, runs are played on `count` local processes (default: one per core) or a Dask cluster."""
    with ExitStack() as stack:
        if scheduler:
            try:
                from distributed import Client
            except ImportError as error:
                raise InputError("--scheduler needs the cluster extra: pip install '.[cluster]'") from error
            try:
                stack.enter_context(Client(scheduler, timeout=10))
            except (OSError, ValueError) as error:
                raise InputError(f"--scheduler: no Dask scheduler answers at {scheduler}: {error}") from error
        stack.enter_context(joblib.parallel_config("dask" if scheduler else "loky", n_jobs=count or -1))
        yield


class Runner(NamedTuple):
    progress: Progress = no_bar
    store: Path | None = None  # a folder, with which an interrupted call is resumed by the next

    def play(self, groups: Mapping[K, Sequence[partial[R]]]) -> dict[K, list[R]]:
        """The result of each task: a module's function, with arguments that hold all that decides it."""
        tasks = [task for group in groups.values() for task in group]
        paths = [self.store / f"{_key(task)}.json" for task in tasks] if self.store else []
        done: dict[int, R] = {}
        for index, path in enumerate(paths):
            with suppress(InputError, msgspec.DecodeError):  # missing or damaged: play it again
                kind = get_type_hints(tasks[index].func)["return"]
                done[index] = msgspec.json.decode(files.read_bytes(path, _RUN_LIMIT), type=kind)
        todo = [index for index in range(len(tasks)) if index not in done]
        parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1)
        try:
            results = parallel(joblib.delayed(_numbered)(index, tasks[index]) for index in todo)
            for index, run in self.progress(results, "Playing", len(todo)):
                done[index] = run
                if self.store:
                    files.write(paths[index], msgspec.json.encode(run))
        except BrokenExecutor as error:
            kept = f" The {len(done)} finished runs are kept: start again to resume." if self.store else ""
            raise InputError(f"A worker process died, perhaps for lack of memory.{kept}") from error
        in_order = (done[index] for index in range(len(tasks)))
        return {key: list(islice(in_order, len(group))) for key, group in groups.items()}


def play_all(jobs: Sequence[Job]) -> list[Run]:
    """The runs, in the order of the jobs."""
    return Runner().play({"all": [partial(runs.play, job) for job in jobs]})["all"]


def _numbered(index: int, task: partial[R]) -> tuple[int, R]:
    return index, task()


def _key(task: partial[R]) -> str:
    """Names a run by all that decides it, the code included, so that a stale one is never resumed."""
    first = task.args[0]
    defense: Recipe = first.defense if isinstance(first, Job) else first
    users = sys.modules.get(defense.name.partition(":")[0]) if defense.settings is None else None
    return sha256(msgspec.json.encode(task.args) + _code(getattr(users, "__file__", None))).hexdigest()[:32]


@cache
def _code(users_file: str | None) -> bytes:
    paths = [*sorted(Path(hockey.__file__).parent.rglob("*.py")), *([Path(users_file)] if users_file else [])]
    return sha256(b"".join(path.read_bytes() for path in paths)).digest()
