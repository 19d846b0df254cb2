"""Play many runs on all cores or on a Dask cluster, keeping the finished ones in case of an interruption."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Protocol, TypeVar

import joblib
import msgspec

import hockey
from hockey import files
from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.lab import runs
from hockey.lab.runs import Job, Run

Progress = Callable[[Iterable[tuple[int, Any]], int], Iterable[tuple[int, Any]]]
_RUN_LIMIT = 10_000_000  # bytes; the longest run takes under one


class AnyJob(Protocol):
    """A `Struct` that holds all that decides its result."""

    @property
    def defense(self) -> Recipe: ...


J = TypeVar("J", bound=AnyJob)
R = TypeVar("R")


@contextmanager
def workers(count: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Within this block, `play_all` uses `count` local processes (default: one per core) or a Dask cluster."""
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


def play_all(jobs: Sequence[Job], store: Path | None = None, progress: Progress | None = None) -> list[Run]:
    """The runs, in the order of the jobs. With a `store` folder, an interrupted call is resumed by the next."""
    return work_all(runs.play, Run, jobs, store, progress)


def work_all(
    task: Callable[[J], R],
    kind: type[R],
    jobs: Sequence[J],
    store: Path | None = None,
    progress: Progress | None = None,
) -> list[R]:
    """`play_all` for any study: `task` is a module's function, and `kind` the type of its result."""
    paths = [store / f"{_key(job)}.json" for job in jobs] if store else []
    done: dict[int, R] = {}
    for index, path in enumerate(paths):
        with suppress(InputError, msgspec.DecodeError):  # missing or damaged: play it again
            done[index] = msgspec.json.decode(files.read_bytes(path, _RUN_LIMIT), type=kind)
    todo = [index for index in range(len(jobs)) if index not in done]
    parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1)
    try:
        results = parallel(joblib.delayed(_numbered)(task, index, jobs[index]) for index in todo)
        for index, run in progress(results, len(todo)) if progress else results:
            done[index] = run
            if store:
                files.write(paths[index], msgspec.json.encode(run))
    except BrokenExecutor as error:
        kept = f" The {len(done)} finished runs are kept: start again to resume." if store else ""
        raise InputError(f"A worker process died, perhaps for lack of memory.{kept}") from error
    return [done[index] for index in range(len(jobs))]


def _numbered(task: Callable[[J], R], index: int, job: J) -> tuple[int, R]:
    return index, task(job)


def _key(job: AnyJob) -> str:
    """Names a run by all that decides it, the code included, so that a stale one is never resumed."""
    users = sys.modules.get(job.defense.name.partition(":")[0]) if job.defense.settings is None else None
    return sha256(msgspec.json.encode(job) + _code(getattr(users, "__file__", None))).hexdigest()[:32]


@cache
def _code(users_file: str | None) -> bytes:
    paths = [*sorted(Path(hockey.__file__).parent.rglob("*.py")), *([Path(users_file)] if users_file else [])]
    return sha256(b"".join(path.read_bytes() for path in paths)).digest()
