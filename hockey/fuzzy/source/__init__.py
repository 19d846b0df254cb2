"""Write plain numeric Python out as C, C# or GDScript, so that no logic is written again for each language.

`program` gathers Python functions and the constants that they read, `language` prints them, and `system` makes a
program of a fuzzy system, from the description that also generates its Python.
"""

from hockey.fuzzy.source.c import C
from hockey.fuzzy.source.csharp import CSharp
from hockey.fuzzy.source.gdscript import GDScript
from hockey.fuzzy.source.language import Language

__all__ = ["LANGUAGES", "C", "CSharp", "GDScript", "Language"]

LANGUAGES: tuple[type[Language], ...] = (C, CSharp, GDScript)
