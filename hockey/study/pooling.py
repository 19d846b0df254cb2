"""Gather the sittings in a folder from many machines, and say of every other file why it does not count."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from hockey.errors import InputError
from hockey.study import sitting as sittings
from hockey.study.sitting import SUFFIX, Sitting


class LeftOut(Struct, frozen=True):
    file: str  # from the folder
    reason: str


class Pool(NamedTuple):
    # Finished, each once, of one protocol and physics; all by people or all simulated.
    sittings: list[Sitting]
    left_out: list[LeftOut]
    unfinished: list[Sitting]  # of the same study, and among the files left out


def gather(folder: Path, like: Path | None = None) -> Pool:
    """The study is that of the sitting `like`; else the one that most people finished, or most simulated players."""
    found, left_out = _read_all(folder)
    found = _without_copies(found, left_out)
    if not found:
        why = f"; {left_out[0].file}: {left_out[0].reason}" if left_out else ""
        raise InputError(f"{folder}: holds no sittings that can be read{why}")
    model = sittings.read(like) if like else _most_common(found, folder)
    kept, unfinished = [], []
    for name, sitting in found.items():
        if difference := _difference(sitting, model):
            left_out.append(LeftOut(name, difference))
        elif sitting.finished:
            kept.append(sitting)
        else:
            unfinished.append(sitting)
            left_out.append(LeftOut(name, _where_it_stopped(sitting)))
    if not kept:
        raise InputError(
            f"{folder}: nobody has finished this study yet; files left out: {len(left_out):,}, "
            f"such as {left_out[-1].file} ({left_out[-1].reason})"
        )
    kept.sort(key=lambda each: (each.participant, each.token))
    return Pool(kept, sorted(left_out, key=lambda each: each.file), unfinished)


def _read_all(folder: Path) -> tuple[dict[str, Sitting], list[LeftOut]]:
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder; give the one that holds the {SUFFIX} files")
    found, left_out = {}, []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if any(map(_is_hidden, name.split("/"))) or not path.is_file():
            continue
        if SUFFIX in path.name.lower():  # mail and browsers add to a name's end
            try:
                found[name] = sittings.read(path)
            except InputError as error:
                left_out.append(LeftOut(name, str(error).removeprefix(f"{path}: ")))
        elif path.suffix.lower() == ".zip":
            left_out.append(LeftOut(name, "an archive: unpack it, if it holds sittings"))
    return found, left_out


def _is_hidden(name: str) -> bool:
    """A lock, a write that was cut short, or on a memory stick a Mac's notes and the bin of deleted files."""
    return name.startswith(".") or name.upper() == "$RECYCLE.BIN"


def _without_copies(found: dict[str, Sitting], left_out: list[LeftOut]) -> dict[str, Sitting]:
    """Of the copies of one sitting, that which got furthest; among equals, the one with the plainest name."""
    originals: dict[tuple[int, str, bytes], str] = {}
    for name in sorted(found, key=lambda name: (-found[name].progress, len(name))):
        sitting = found[name]
        original = originals.setdefault((sitting.participant, sitting.token, _kind(sitting)), name)
        if original != name:
            kind = "a copy" if sitting == found[original] else "another state"
            left_out.append(LeftOut(name, f"{kind} of {original}"))
    return {name: found[name] for name in originals.values()}


def _kind(sitting: Sitting) -> bytes:
    """Equal for sittings that may be pooled."""
    return msgspec.json.encode([sitting.protocol, sitting.physics, bool(sitting.simulated)], order="sorted")


def _most_common(found: dict[str, Sitting], folder: Path) -> Sitting:
    people = {name: each for name, each in found.items() if not each.simulated}
    finished: Counter[bytes] = Counter()
    examples: dict[bytes, str] = {}
    for name, sitting in (people or found).items():
        finished[kind := _kind(sitting)] += sitting.finished
        examples.setdefault(kind, name)
    (first, most), *others = finished.most_common(2)
    if others and others[0][1] == most > 0:
        one, other = examples[first], examples[others[0][0]]
        raise InputError(
            f"{folder}: holds as many sittings like {one} as like {other} "
            f"({_difference(found[other], found[one])}); choose with --like FILE"
        )
    return found[examples[first]]


def _difference(sitting: Sitting, model: Sitting) -> str | None:
    """Why the two cannot be pooled."""
    if bool(sitting.simulated) != bool(model.simulated):
        return (
            "simulated, and never pooled with people" if sitting.simulated else "by a person, not simulated"
        )
    if differences := sitting.protocol.differences(model.protocol):
        return f"of another study: differs in {', '.join(differences)}"
    if sitting.physics != model.physics:
        return f"played on other physics: version {sitting.physics}, not {model.physics}"
    return None


def _where_it_stopped(sitting: Sitting) -> str:
    """People may give up on one defense more than on another."""
    defense = sitting.blocks[sitting.place].defense
    where = f"at {defense}, in place {sitting.place}" if defense else "in the warm-up"
    return f"unfinished: participant {sitting.participant} stopped {where}"
