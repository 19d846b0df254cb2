"""A fuzzy system, and the ways to make and store one."""

import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

from hockey import files
from hockey.errors import InputError
from hockey.fuzzy import fis_reader, fis_writer, layout
from hockey.fuzzy.engine import Engine
from hockey.fuzzy.gaps import Gap, GapWarning, find_gaps


class System(Engine):
    """Inputs, outputs and rules. Call it for a float, or a tuple if it has several outputs."""

    @cached_property
    def gaps(self) -> tuple[Gap, ...]:
        """For each output that is not covered everywhere, a region in which it takes its default."""
        return find_gaps(self.definition)

    def to_dict(self) -> dict[str, Any]:
        """A fresh copy as plain data, in the layout of the TOML file."""
        return layout.write(self.definition)


def from_dict(data: object, source: object = "fuzzy system") -> System:
    """Build a system from plain data. Errors begin with `source`."""
    return System(layout.read(data, source))


def crisp(system: System) -> Engine:
    """The same rules without the fuzziness: each input belongs wholly to its strongest set."""
    return Engine(system.definition, crisp=True)


def load(path: files.PathLike) -> System:
    """Read a .toml or MATLAB .fis file. Warns with `GapWarning` if somewhere no rule fires."""
    if _is_fis(path):
        return reporting_gaps(System(fis_reader.read(files.read_text(path), path)), path)
    return reporting_gaps(from_dict(files.read_toml(path), path), path)


def save(system: System, path: files.PathLike) -> None:
    """Write a .toml or MATLAB .fis file, or source to compile into a game: .c, .cs or .gd."""
    from hockey.fuzzy.source import LANGUAGES
    from hockey.fuzzy.source.system import source_of

    languages, suffix = {each.suffix: each for each in LANGUAGES}, Path(path).suffix.lower()
    if suffix in languages:
        return files.write(path, source_of(system, languages[suffix], Path(path)))
    if suffix not in (".toml", ".fis"):
        raise InputError(
            f"{path}: the name must end in .toml or .fis or, for source, in {', '.join(languages)}"
        )
    text = fis_writer.write(system.definition, path) if _is_fis(path) else files.toml_text(system.to_dict())
    if len(text.encode()) > files.TEXT_LIMIT:
        raise InputError(f"{path}: would be larger than the {files.TEXT_LIMIT / 1e6:g} MB that can be loaded")
    files.write(path, text)


def reporting_gaps(system: System, source: object) -> System:
    for gap in system.gaps:
        warnings.warn(f"{source}: {gap}", GapWarning, stacklevel=3)
    return system


def _is_fis(path: files.PathLike) -> bool:
    suffix = Path(path).suffix.lower()
    if suffix not in (".fis", ".toml"):
        raise InputError(f"{path}: the name of a fuzzy system's file must end in .toml or .fis")
    return suffix == ".fis"
