"""Mine logs of any game: the moves that winners make, the patterns that win, and what follows what."""

from hockey.mining.findings import Finding, winning_patterns
from hockey.mining.lagged import Dependence, Rule, dependences, evidence, lagged_rules, predict_row
from hockey.mining.moves import Pattern, Playbook, desirable_moves, ngrams

__all__ = [
    "Dependence",
    "Finding",
    "Pattern",
    "Playbook",
    "Rule",
    "dependences",
    "desirable_moves",
    "evidence",
    "lagged_rules",
    "ngrams",
    "predict_row",
    "winning_patterns",
]
