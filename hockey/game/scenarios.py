"""Find a scenario by its built-in name or its path."""

from importlib import resources
from pathlib import Path

from hockey import files
from hockey.errors import InputError, listing
from hockey.offense import play
from hockey.offense.play import Play

_FOLDER = Path(str(resources.files("hockey.scenarios")))


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def load(scenario: files.PathLike) -> Play:
    name = str(scenario).lower().replace("_", "-").replace(" ", "-")
    path = _FOLDER / f"{name}.toml" if name in names() else Path(scenario)
    if not path.suffix and not path.exists():
        raise InputError(
            f'unknown scenario "{scenario}": give a TOML file, or one of {listing(names(), "or")}'
        )
    return play.parse(files.read_toml(path), path, path.stem)


def scripted() -> dict[str, Play]:
    """The built-in plays that run by themselves."""
    return {name: each for name in names() if (each := load(name)).scripted}
