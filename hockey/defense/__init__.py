"""The adaptive defense; docs/defense.md describes it."""

from hockey.defense.adaptive import Defense
from hockey.defense.inputs import INPUTS
from hockey.defense.mind import Decision
from hockey.defense.recipe import NAMES, Recipe, load
from hockey.defense.settings import Settings

__all__ = ["INPUTS", "NAMES", "Decision", "Defense", "Recipe", "Settings", "load"]
