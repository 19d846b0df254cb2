"""Fast, exact fuzzy inference that can explain itself. It knows nothing of hockey; see docs/fuzzy.md."""

from hockey.fuzzy.engine import Engine, Explanation
from hockey.fuzzy.gaps import Gap, GapWarning
from hockey.fuzzy.model import FuzzySet, Variable
from hockey.fuzzy.rules import Rule
from hockey.fuzzy.scikit import from_skfuzzy, skfuzzy_engine
from hockey.fuzzy.system import System, crisp, from_dict, load, save

__all__ = [
    "Engine",
    "Explanation",
    "FuzzySet",
    "Gap",
    "GapWarning",
    "Rule",
    "System",
    "Variable",
    "crisp",
    "from_dict",
    "from_skfuzzy",
    "load",
    "save",
    "skfuzzy_engine",
]
