"""Measure the predictors: python bench/predict.py [CHOICES.csv]

Speed, simulated players and, given a file of real choices, the people that bench/predict_fit.py left out.
"""

import math
import random
import sys
from collections.abc import Callable, Sequence
from itertools import product
from statistics import fmean, stdev
from time import process_time

from predict_players import CUES, PLAIN_PLAYERS, coin, switcher

from hockey.cli.output import print_table, progress
from hockey.predict import NAMES, choices, create
from hockey.predict.scoring import Choice, score

SEED = 1  # the fit used 0
THESIS = {2: (21, 23), 20: (100, 100), 200: (1_100, 1_100)}  # window: µs to learn and to predict
OPPOSED = "mixture, random opponent"
ROUNDS = 20_000  # for each kind of plain player, number of symbols and length of history
CONTENDERS = [(name, name, {}) for name in NAMES] + [("ngram, all history", "ngram", {"history": None})]


def microseconds(run: Callable[[], object], calls: int) -> float:
    """CPU time per call, best of seven."""
    times = []
    for _ in range(7):
        start = process_time()
        run()
        times.append(process_time() - start)
    return min(times) / calls * 1e6


def ngram_speed(window: int, history: int | None, picks: list[str]) -> list[str]:
    def learn(ask: bool) -> None:
        predictor = create("ngram", "ABCDE", window=window, history=history)
        for pick in picks:
            if ask:
                predictor.predict()
            predictor.learn(pick)

    def predict() -> None:
        for _ in picks:
            trained.predict()

    trained = create("ngram", "ABCDE", window=window, history=history)
    for pick in picks * 2:  # twice, so that even the longest run has been seen and its row is read
        trained.learn(pick)
    runs = [lambda: learn(False), predict, lambda: learn(True)]
    return [f"{microseconds(run, len(picks)):.2f}" for run in runs]


def speed() -> None:
    rng = random.Random(SEED)
    picks = rng.choices("ABCDE", k=20_000)
    rows = [
        [window, history or "all", *ngram_speed(window, history, picks), "{}, {}".format(*THESIS[window])]
        for window, history in [(2, 10), (2, None), (20, None), (200, None)]
    ]
    print_table("N-gram, µs", ["Window", "History", "Learn", "Predict", "Both", "Thesis"], rows)
    player = coin("RPS", rng, 3_000)
    rows = [
        [
            name,
            f"{microseconds(lambda name=name: [create(name) for _ in range(500)], 500):.1f}",
            f"{microseconds(lambda name=name: score(create(name, 'RPS'), player), len(player)):.1f}",
        ]
        for name in NAMES
    ]
    print_table("µs; a round is predict, probabilities and learn", ["Predictor", "Create", "Round"], rows)


def compare(title: str, symbols: str | list[str], players: list[list[Choice]]) -> None:
    """Means over players. An unanswered choice earns what a random guess would, so all are comparable."""
    rows = []
    for label, name, options in progress(CONTENDERS, title, len(CONTENDERS)):
        scores = [score(create(name, symbols, seed=i, **options), one) for i, one in enumerate(players)]
        right = [each.accuracy + (1 - each.coverage) / len(symbols) for each in scores]
        interval = 1.96 * stdev(right) / len(right) ** 0.5
        means = [fmean(each.coverage for each in scores), fmean(each.log_loss for each in scores)]
        rows.append([label, f"{fmean(right):.4f} ±{interval:.3f}", *(f"{mean:.3f}" for mean in means)])
    rows.append(["(chance)", f"{1 / len(symbols):.4f}", "", f"{math.log(len(symbols)):.3f}"])
    print_table(title, ["Predictor", "Accuracy", "Coverage", "Log loss"], rows)


def calibration(symbols: list[str], players: list[list[Choice]]) -> None:
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    for player in players:
        predictor = create("mixture", symbols)
        for choice, context in player:
            for symbol, chance in predictor.probabilities(context).items():
                bins[int(chance * 10)].append((chance, symbol == choice))
            predictor.learn(choice, context)
    rows = [[len(one), *(f"{fmean(part):.3f}" for part in zip(*one, strict=True))] for one in bins if one]
    print_table("Calibration of mixture", ["Forecasts", "Said", "Happened"], rows)


def recovery() -> None:
    """After 20 rounds of one cycle comes another: how many choices pass until no more are missed?"""
    rows = []
    for label, name, options in [*CONTENDERS, (OPPOSED, "mixture", {})]:
        rng = random.Random(SEED)
        delays: dict[int, list[int]] = {1: [], 2: [], 3: []}
        for _ in range(300):
            symbols = "ABCDE"[: rng.randint(2, 5)]
            old, new = (rng.choices(symbols, k=rng.randint(1, 3)) for _ in range(2))
            if len(new) > 1 and len(set(new)) == 1:
                new = new[:1]
            predictor = create(name, symbols, **options)
            played = [
                (choice, {"opponent": rng.choice(symbols)}) for choice in (old * 20)[:20] + (new * 30)[:30]
            ]
            played = played if label == OPPOSED else [(choice, None) for choice, _ in played]
            right = [score(predictor, [choice]).right for choice in played][20:]
            delays[len(new)].append(max((i + 1 for i, hit in enumerate(right) if not hit), default=0))
        rows.append([label, *(f"{fmean(each):.1f}" for each in delays.values())])
    print_table(
        "Choices until the last miss after a switch, of 30",
        ["Predictor", "Repeat", "2-cycle", "3-cycle"],
        rows,
    )


def gain_over_frequency(symbols: str, players: list[list[Choice]]) -> float:
    """How much more accurate `mixture` is."""
    return fmean(
        score(create("mixture", symbols), player).accuracy
        - score(create("frequency", symbols), player).accuracy
        for player in players
    )


def plain_players(title: str, context: dict[str, Sequence[str]], opposed: bool = False) -> None:
    """Players with little or no order to find, who ignore their context: random cues, or a random opponent."""
    rng, alphabets, rows = random.Random(SEED), ["AB", "ABC", "ABCDE", "ABCDEFGHIJ"], []
    for kind, length in progress(list(product(PLAIN_PLAYERS, (20, 100, 1_000))), title):
        gains = []
        for symbols in alphabets:
            values = {"opponent": symbols} if opposed else context
            players = [
                [
                    (pick, {name: rng.choice(values[name]) for name in values})
                    for pick in kind(symbols, rng, length)
                ]
                for _ in range(ROUNDS // length)
            ]
            gains.append(f"{gain_over_frequency(symbols, players):+.3f}")
        rows.append([kind.__name__, length, *gains])
    columns = ["Player", "Choices", *(f"{len(symbols)} symbols" for symbols in alphabets)]
    print_table(f"Accuracy of mixture minus that of frequency, {title}", columns, rows)


def main(path: str = "") -> None:
    speed()
    recovery()
    plain_players("alone", {})
    plain_players("with cues", CUES)
    plain_players("with an opponent", {}, opposed=True)
    rng = random.Random(SEED)
    compare("Random choices", "ABC", [coin("ABC", rng) for _ in range(100)])
    for symbols in ("AB", "ABCDE"):
        compare(f"Simulated switchers, {symbols}", symbols, [switcher(symbols, rng) for _ in range(300)])
    if path:
        data = choices.from_file(path)
        compare("People not used for fitting", data.symbols, data.people[1::2])
        calibration(data.symbols, data.people[1::2])
        compare("People used for fitting", data.symbols, data.people[::2])


if __name__ == "__main__":
    main(*sys.argv[1:])
