"""A predictor as a table, filled in by asking it about every history that a zone can have.

A history is one number: 0 when empty, and each action doubles it and adds 1 for a shot or 2 for a pass.
"""

from functools import cache
from random import Random
from typing import NamedTuple

from hockey import predict
from hockey.adapt.heat import HISTORY
from hockey.errors import InputError, listing

NOTHING, SHOT, PASS = 0, 1, 2
BY_TOTALS = 3  # an answer: whichever the zone has seen more of, and a shot on a tie
CODES = {None: NOTHING, "S": SHOT, "P": PASS}
OLDEST_ACTION = 2**HISTORY  # what an action is worth once it is too old to keep
LAST_HISTORY = 2 * OLDEST_ACTION - 2

TRIALS, TRIAL_LENGTH = 40, 4 * HISTORY  # random runs of actions on which the table has to be right


class Answer(NamedTuple):
    action: int
    confidence: float  # the share of the evidence that agrees


def table(predictor: str, source: object) -> list[Answer]:
    """The answer for each history."""
    if not _fits(predictor):
        raise InputError(
            f'{source}: cannot export the predictor "{predictor}": it goes by more than a zone\'s totals and its '
            f"last {HISTORY} actions. Choose {listing([*filter(_fits, predict.NAMES), 'none'], 'or')} with --predictor"
        )
    histories = [""]
    for number in range(1, LAST_HISTORY + 1):
        before, last = divmod(number - 1, 2)
        histories.append(histories[before] + "SP"[last])
    return [_entry(predictor, each) for each in histories]


def _fits(predictor: str) -> bool:
    rng = Random(1)
    for _ in range(TRIALS):
        actions = "".join(rng.choices("SP", k=rng.randint(0, TRIAL_LENGTH)))
        entry = _entry(predictor, actions[-HISTORY:]).action
        if entry == BY_TOTALS:
            entry = SHOT if actions.count("S") >= actions.count("P") else PASS
        if entry != _ask(predictor, actions).action:
            return False
    return True


@cache
def _entry(predictor: str, history: str) -> Answer:
    if len(history) < HISTORY:  # nothing came before
        return _ask(predictor, history)
    after_shots, after_passes = (_ask(predictor, earlier * (HISTORY + 1) + history) for earlier in "SP")
    return after_shots if after_shots == after_passes else Answer(BY_TOTALS, 0.0)


def _ask(name: str, actions: str) -> Answer:
    predictor = predict.create(name, "SP")
    for action in actions:
        predictor.learn(action)
    why = predictor.explain()
    agreeing = why.counts.get(why.prediction or "", 0.0)
    return Answer(CODES[predictor.predict()], agreeing / (sum(why.counts.values()) or 1.0))
