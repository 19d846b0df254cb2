import random

import pytest

from hockey.game import coach
from hockey.game.attacks import VARIANTS, Move, attacks
from hockey.game.log import Event, Game

SPOTS = [(35, 30), (35, 0), (35, -30), (62, 28), (65, 0), (62, -28)]
LEFT_POINT, SLOT = SPOTS[0], SPOTS[4]


def game(seed, count=1500, lift=0.0, again=0.0):
    """Attacks of a pass and a shot. The one-timer from left point to slot scores `lift` more often, and
    after a goal the next attack starts at the right point with chance `again`."""
    rng, events, scored = random.Random(seed), [], False
    for number in range(count):
        start = SPOTS[2] if scored and rng.random() < again else rng.choice(SPOTS[:3])
        end, wait, clock = rng.choice(SPOTS[3:]), rng.choice([1, 4]), 10 * (count - number)
        scored = rng.random() < 0.08 + lift * ((start, end, wait) == (LEFT_POINT, SLOT, 1))
        events += [
            Event("entry", "A", 1, clock, 25, start[1]),
            Event("pass", "A", 1, clock - 3, *start, True, *end),
            Event("shot", "A", 1, clock - 3 - wait, *end, scored),
        ]
    return attacks(Game("A", "B", events))


def test_planted_play_is_the_only_tip():
    played = game(0, lift=0.4)
    planted = [Move("pass", "left point", "slot"), Move("shoot", "slot", at_once=True)]
    goals = [attack.scored for attack in played if attack.moves == planted]
    overall = sum(attack.scored for attack in played) / len(played)
    [tip] = coach.tips(played)
    assert tip.text == (
        f"left point, pass to the slot, shoot at once: {sum(goals) / len(goals):.0%} of {len(goals)}, "
        f"against {overall:.0%} overall"
    )
    assert tip.arrows == [("pass", LEFT_POINT, SLOT), ("shoot", SLOT, (89, 0))]
    assert tip.passes == (sum(attack.moves[0] == planted[0] for attack in played),) * 2


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_ranks_the_planted_pass_or_shot_first(name):
    variant = VARIANTS[name]
    planted = variant.encode([Move("pass", "left point", "slot"), Move("shoot", "slot", at_once=True)])
    assert set(variant.mine(game(1, 600, lift=0.6))[0].moves) <= set(planted)


def test_planted_rule_is_told_in_words():
    texts = [coach.describe_rule(rule) for rule in coach.rules([game(2, again=0.7)])]
    assert texts[0].startswith("When an attack scores, the next one comes down the right: ")


def test_logs_without_a_pattern_are_quiet():
    logs = [game(seed, 300) for seed in range(40)]
    assert sum(bool(coach.tips(played)) for played in logs) <= 2
    assert sum(bool(coach.rules([played])) for played in logs) <= 2
