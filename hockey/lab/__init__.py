"""Experiments, measurements and reports. The five functions here are the commands'; see docs/notebook.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hockey.lab.comparison import compare
    from hockey.lab.result import Result
    from hockey.lab.scout_summary import scout
    from hockey.lab.searching import search
    from hockey.lab.standings import tournament
    from hockey.lab.tuning import tune

__all__ = ["Result", "compare", "scout", "search", "tournament", "tune"]

# Each is loaded when it is first asked for: a worker process or a short command needs none of the others' libraries.
_MODULES = {
    "Result": "result",
    "compare": "comparison",
    "scout": "scout_summary",
    "search": "searching",
    "tournament": "standings",
    "tune": "tuning",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
