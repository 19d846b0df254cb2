"""A fuzzy system, and the ways to make and store one."""

import json
import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

from hockey import files
from hockey.errors import InputError
from hockey.fuzzy import fis, layout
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
    data = fis.read(files.read_text(path), path) if _is_fis(path) else files.read_toml(path)
    return reporting_gaps(from_dict(data, path), path)


def save(system: System, path: files.PathLike) -> None:
    """Write a .toml or MATLAB .fis file."""
    text = fis.write(system.definition, path) if _is_fis(path) else _toml(system.to_dict())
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


def _toml(data: dict[str, Any]) -> str:
    """One rule or set to a line, for editing. TOML libraries put each number on a line of its own."""

    def inline(value: object) -> str:
        if isinstance(value, dict):
            return "{ " + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + " }"
        return json.dumps(value, ensure_ascii=False)

    lines = []
    for key, value in data.items():
        if key in ("inputs", "outputs"):
            lines += [f"\n[[{key}]]\n{_toml(variable).rstrip()}" for variable in value]
        elif key in ("rules", "sets"):
            lines += [f"{key} = [", *(f"    {inline(item)}," for item in value), "]"]
        else:
            lines.append(f"{key} = {inline(value)}")
    return "\n".join(lines) + "\n"
