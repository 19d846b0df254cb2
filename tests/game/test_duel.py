import math
import random
import re
from itertools import product
from statistics import fmean

import pytest
from scipy.stats import binom

from hockey.errors import InputError
from hockey.game.duel import Duel, tells
from hockey.game.duel_players import PLAYERS, Pick, Player
from hockey.game.duel_rules import BLOCKY, GAMES, MINDREADER, SHOOTOUT
from hockey.mining.significance import log_binomial_tail

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def finished(rules, players, seed=0, target=None):
    duel = Duel(rules, players, seed, target)
    while not duel.over:
        duel.play()
    return duel


@every_game
def test_random_play_is_fair(rules):
    scores = [rules.score(picks, None) for picks in product(rules.choices, repeat=2)]
    assert sum(first for first, _ in scores) == sum(second for _, second in scores) > 0


@pytest.mark.parametrize(
    ("previous", "picks", "points"),
    [
        (None, ("red", "blue"), (1, 0)),
        (("blue", "red"), ("red", "blue"), (3, 0)),  # one step back; the loser's step earns nothing
        (("white", "white"), ("red", "white"), (2, 0)),  # one step on, around the end of the cycle
        (("blue", "white"), ("red", "black"), (0, 3)),
        (("blue", "blue"), ("red", "red"), (0, 0)),
    ],
)
def test_blocky_scoring(previous, picks, points):
    assert BLOCKY.score(picks, previous) == points


@pytest.mark.parametrize("ai", PLAYERS[1:])
def test_the_guess_does_not_depend_on_the_key(ai):
    def last_move(key):
        duel = Duel(SHOOTOUT, ("human", ai), seed=3)
        for choice in SHOOTOUT.choices[:3] * 2:
            duel.play(choice)
        return duel.play(key).moves[1]

    assert len({last_move(key) for key in SHOOTOUT.choices}) == 1


@pytest.mark.parametrize("side", [0, 1])
@every_game
def test_mixture_beats_a_pattern_from_either_side(rules, side):
    duel = finished(rules, ("pattern", "mixture") if side else ("mixture", "pattern"), target=40)
    assert duel.winner == side


def test_ngram_against_pattern_scores_as_without_the_thesis_quirks():
    games = [finished(BLOCKY, ("ngram", "pattern"), seed).summary() for seed in range(20)]
    assert fmean(game["rounds_won"][0] for game in games) == pytest.approx(166.8, abs=3.5)
    assert fmean(game["bonus"][0] for game in games) == pytest.approx(83.6, abs=3.5)


def test_mixture_beats_the_ngram_player_at_blocky():
    assert sum(finished(BLOCKY, ("mixture", "ngram"), seed).winner == 0 for seed in range(10)) >= 9


def test_players_who_always_draw_are_stopped():
    class Red(Player):
        def move(self):
            return Pick("red")

    duel = finished(BLOCKY, (Red(BLOCKY, 0, None), Red(BLOCKY, 1, None)), target=5)
    assert (len(duel.rounds), duel.winner) == (100, None)


def test_two_humans_and_a_wrong_pick():
    duel = Duel(MINDREADER, ("human", "human"), target=1)
    assert duel.play("left") is None and duel.turn == 1
    with pytest.raises(InputError, match='cannot pick "up"'):
        duel.play("up")
    assert duel.play("left").winner == duel.winner == 1
    with pytest.raises(InputError, match="over"):
        duel.play("left")


@pytest.mark.parametrize("keys", ["s", "qe", "qes", "qesd", "qqes", "qeads", "qesdae"])
def test_a_cycle_that_loses_quickly_is_still_told(keys):
    duel = Duel(SHOOTOUT)
    while not duel.over:
        duel.play(SHOOTOUT.choice_for(keys[len(duel.rounds) % len(keys)]))
    tell = duel.tells(0)[0]
    assert duel.winner == 1 and tell.times == tell.out_of


def test_a_planted_habit_is_the_first_tell():
    rng, duel = random.Random(0), Duel(SHOOTOUT, ("human", "random"), target=100)
    last = duel.play("low left")
    while not duel.over:
        last = duel.play(
            last.picks[0] if last.winner == 0 and rng.random() < 0.6 else rng.choice(SHOOTOUT.choices)
        )
    tell = duel.tells(0)[0]
    assert tell.habit == "After a win, repeated the last pick"
    assert tell.out_of == sum(played.winner == 0 for played in duel.rounds[:-1])


@pytest.mark.parametrize("rules", [SHOOTOUT, MINDREADER], ids=["five", "two"])
def test_random_players_are_seldom_shown_a_pattern(rules):
    shown = [bool(finished(rules, ("random", "random"), seed).tells(0)) for seed in range(200)]
    assert fmean(shown) <= tells.FALSE_ALARMS


@pytest.mark.parametrize(("hits", "rounds", "chance"), [(5, 5, 0.2), (30, 65, 0.2), (900, 1_000, 0.8)])
def test_the_tail_is_binomial(hits, rounds, chance):
    assert math.isclose(log_binomial_tail(hits, rounds, chance), binom.logsf(hits - 1, rounds, chance))


@pytest.mark.parametrize("rules", [SHOOTOUT, BLOCKY])
def test_the_habit_line_gives_the_players_real_share(rules):
    duel, rng, told = Duel(rules, ("human", "mixture"), target=200), random.Random(1), 0
    for number in range(80):
        mine, its = ([played.picks[side] for played in duel.rounds] for side in (0, 1))
        why = duel.play(rules.choices[number % 2 if rng.random() < 0.7 else rng.randrange(5)]).moves[1].why
        if claim := re.fullmatch(r"(?:(.*), t|T)he pick had been (.*) (\d+) of (\d+) times \((.*)\)\.", why):
            when, pick, times, total, share = claim.groups()
            if when is None or when == "Lately":
                picks = mine[-10:] if when else mine
            elif when.startswith("After the AI's "):
                picks = [then for answer, then in zip(its, mine[1:], strict=False) if answer == when[15:]]
            else:
                run = when[6:].split(" then ")
                picks = [mine[n] for n in range(len(run), len(mine)) if mine[n - len(run) : n] == run]
            assert (picks.count(pick), len(picks)) == (int(times), int(total))
            assert share == f"{picks.count(pick) / len(picks):.0%}"
            told += 1
    assert told > 50
