"""Fit the `situational` predictor's prior to event logs, and score it on games it was not fitted to.

    python bench/scout_prior.py FILE... [--test FILE...] [--write hockey/predict/data/shot_or_pass.json]

Needs scikit-learn. Each game is held out in turn and met by a fresh predictor for each team, which
predicts every action before learning it. Files after --test are never fitted to.
"""

import argparse
import json
import time
import warnings
from collections import defaultdict

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from hockey import files
from hockey.defense.situation import shot_or_pass
from hockey.game.log.actions import actions, context, symbol
from hockey.game.log_csv import read_log
from hockey.predict.situational import Prior

UNITS = 32
PENALTY = 15.0
CREDIT = (
    "Weights fitted to hockey events tracked by Stathletes and published for the Big Data Cup "
    "(https://github.com/bigdatacup), whose terms allow non-profit research. No event is stored here."
)


def load(paths):
    """For each game, its actions as (team, context, symbol)."""
    games = [game for path in paths for game in read_log(path)]
    return [
        [(event.team, context(event, before), symbol(event)) for event, before in actions(g)] for g in games
    ]


def fit(games):
    rows = [row for game in games for row in game]
    names = [name for name, value in rows[0][1].items() if not isinstance(value, str)]
    inputs = np.array([[known[name] for name in names] for _, known, _ in rows])
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-9
    network = MLPClassifier([UNITS], alpha=PENALTY, solver="lbfgs", max_iter=300, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit((inputs - mean) / spread, [choice == "S" for _, _, choice in rows])
    # The scaling goes into the weights, and the output's bias becomes a unit that is always on.
    weights = network.coefs_[0] / spread[:, None]
    hidden = np.column_stack(
        [np.vstack([weights, network.intercepts_[0] - mean @ weights]), [0] * len(names) + [1]]
    )
    shot = np.append(network.coefs_[1], network.intercepts_[1])
    used = np.abs(shot) > 1e-3
    return {
        "version": 1,
        "source": f"{CREDIT} {len(games)} games, {len(rows)} offensive-zone shots and passes.",
        "symbols": ["S", "P"],
        "inputs": dict(zip(names, mean.round(3).tolist(), strict=True)),
        "hidden": hidden[:, used].round(6).tolist(),
        "output": [[weight, 0] for weight in shot[used].round(5).tolist()],
    }


def chances(prior, game, learn):
    """The chance given to what happened, for each action."""
    predictors = defaultdict(lambda: shot_or_pass(prior))
    for team, known, choice in game:
        yield predictors[team].probabilities(known)[choice]
        if learn:
            predictors[team].learn(choice, known)


def report(label, pairs):
    for learn in (False, True):
        given = np.array([chance for prior, game in pairs for chance in chances(prior, game, learn)])
        scores = f"accuracy {np.mean(given > 0.5):.4f}, log loss {-np.log(given).mean():.4f}"
        print(f"{label}, {'learning' if learn else 'prior alone'}: {len(given)} actions, {scores}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--test", nargs="+", default=[])
    parser.add_argument("--write")
    args = parser.parse_args()
    games = load(args.files)
    report("each game held out", [(Prior(fit(games[:i] + games[i + 1 :])), g) for i, g in enumerate(games)])
    fitted = fit(games)
    if args.test:
        report("test files", [(Prior(fitted), game) for game in load(args.test)])
    if args.write:
        files.write(args.write, json.dumps(fitted, separators=(",", ":")) + "\n")
    predictor, contexts = shot_or_pass(Prior(fitted)), [known for game in games for _, known, _ in game]
    for _, known, choice in games[0]:
        predictor.learn(choice, known)
    start = time.process_time()
    for known in contexts:
        predictor.probabilities(known)
    print(f"one prediction: {(time.process_time() - start) / len(contexts) * 1e6:.1f} µs")


if __name__ == "__main__":
    main()
