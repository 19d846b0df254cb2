"""Run a study by its name, which is that of its module here. `hockey.lab.study` says what one must offer."""

import pkgutil
import shutil
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from hockey import defense
from hockey.errors import InputError, listing
from hockey.lab.runs import opponent
from hockey.lab.study import Plan, Study
from hockey.lab.study_report import Report
from hockey.lab.workers import Progress, Runner, no_bar

NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__))


def find(name: str) -> Study:
    if name.lower() not in NAMES:
        raise InputError(f'--study: unknown name "{name}": choose {listing(NAMES, "or")}')
    study: Study = import_module(f"{__name__}.{name.lower()}").STUDY
    return study


def run(
    study: Study,
    defenses: Sequence[str] | None,
    attackers: Sequence[str] | None,
    runs: int | None,
    attacks: int | None,
    minutes: float | None,
    ablations: bool,
    seed: int,
    out: Path,
    progress: Progress = no_bar,
) -> tuple[Report, list[str]]:
    """The report, and the names of its files in `out`."""
    _check_taken(study, "--attacker", "attackers", attackers)
    _check_taken(study, "--attacks", "attacks", attacks)
    _check_taken(study, "--minutes", "minutes", minutes)
    plan = Plan(
        {name: defense.load(name) for name in defenses or study.defenses},
        {name: opponent(name) for name in attackers or study.attackers or ()},
        runs or study.runs,
        attacks or study.attacks or 0,
        (study.minutes or 0) if minutes is None else minutes,
        ablations,
        seed,
    )
    report = study.conduct(plan, Runner(progress, store(study, out)))
    written = report.write(out, study.stem)
    shutil.rmtree(store(study, out), ignore_errors=True)
    return report, written


def store(study: Study, out: Path) -> Path:
    """Keeps the finished runs until the report is written."""
    return out / ("unfinished-runs" if study.stem == "lab" else f"unfinished-{study.stem}")


def _check_taken(study: Study, option: str, field: str, given: object) -> None:
    if given is not None and getattr(study, field) is None:
        others = [f"--study {name}" for name in NAMES if getattr(find(name), field) is not None]
        raise InputError(f"{option}: this study takes none; it goes with {' or '.join(others)}")
