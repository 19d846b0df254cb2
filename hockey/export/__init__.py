"""A defense's decision-making as C, C# or GDScript, with test vectors and a runner; see docs/export.md.

`blueprint` is that decision-making in Python plain enough to translate. `predictions` and `tree` read its tables and
its tree off the running defense, `vectors` records that defense in play, and `sources` writes the files.
"""

from pathlib import Path

from hockey import files
from hockey.defense.recipe import DefenseLike
from hockey.export.sources import sources

__all__ = ["save", "sources"]


def save(defense: DefenseLike, to: str, folder: files.PathLike) -> list[Path]:
    """Write what `sources` gives into a folder, and return the paths."""
    texts = {Path(folder, name): text for name, text in sources(defense, to).items()}
    for path, text in texts.items():
        files.write(path, text)
    return list(texts)
