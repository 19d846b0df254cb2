"""An ice hockey game and AI workbench whose defense learns the attacker's habits."""

from importlib import import_module
from types import ModuleType

_PARTS = ("adapt", "defense", "env", "fuzzy", "game", "lab", "mining", "offense", "predict", "sim")


def __getattr__(name: str) -> ModuleType:
    # Loaded on first use, so that `hockey.fuzzy` does not pay for pymunk.
    if name in _PARTS:
        return import_module(f"hockey.{name}")
    raise AttributeError(f"module 'hockey' has no attribute {name!r}")
