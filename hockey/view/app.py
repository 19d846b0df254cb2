"""Ways into the window."""

from typing import Any


def watch(recording: Any, against: Any = None) -> None:
    """Open a recording on a timeline. `against` is the recipe of a defense to show as ghosts."""
    raise NotImplementedError
