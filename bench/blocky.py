"""Reproduce the Blocky results of Webersdorfer (2012), and play `mixture` against its n-gram player.

python bench/blocky.py [GAMES]
"""

import sys
from random import Random
from statistics import fmean, stdev

from hockey.cli.output import print_table, progress
from hockey.game.duel import Duel
from hockey.game.duel_players import Guesser, Pick
from hockey.game.duel_rules import BLOCKY

THESIS = {"pattern": "100%, 156.6, 93.8", "random": "29%, 154.6, 72.3", "ngram": "44%, 171.2, 61.7"}
COUNTER = {"red": "black", "blue": "red", "green": "blue", "black": "blue", "white": "green"}


class Quirky(Guesser):
    """The thesis's player as it behaved: always the same counter, and tied counts go to the first color."""

    def move(self) -> Pick:
        counts = self.predictor.explain().counts
        if not any(counts.values()):
            return Pick(self.rng.choice(self.rules.choices))
        guess = max(counts, key=counts.__getitem__)
        return Pick(COUNTER[guess], guess)


def series(first: str, second: str, games: int, quirks: bool) -> str:
    """The first player's share of games, rounds won and bonus, each with its 95% interval."""
    rows = []
    for seed in progress(range(games), f"{first} against {second}", games):
        players = [
            Quirky(BLOCKY, side, Random(f"{seed} {side}"), name) if quirks and name == "ngram" else name
            for side, name in enumerate((first, second))
        ]
        duel = Duel(BLOCKY, (players[0], players[1]), seed)
        while not duel.over:
            duel.play()
        result = duel.summary()
        rows.append((100 * (duel.winner == 0), result["rounds_won"][0], result["bonus"][0]))
    return ", ".join(
        f"{fmean(values):.1f}{unit} ±{1.96 * stdev(values) / games**0.5:.1f}"
        for values, unit in zip(zip(*rows, strict=True), ("%", "", ""), strict=True)
    )


def main(games: int = 1_000) -> None:
    rows = [
        [f"{first} against {second}", THESIS[second] if first == "ngram" else ""]
        + [series(first, second, games, quirks) for quirks in (True, False)]
        for first, second in [*(("ngram", name) for name in THESIS), ("mixture", "ngram")]
    ]
    columns = ["Games won, rounds won, bonus", "Thesis", "N-gram with its quirks", "Without them"]
    print_table(f"Blocky, {games:,} games each", columns, rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
