from hypothesis import given
from hypothesis import strategies as st

from hockey.predict import create

games = given(st.lists(st.integers(0, 1), min_size=10, max_size=60), st.integers(0, 99))


def play(name, choices, seed):
    """Each round's explanation, and whether the player won it."""
    machine, whys = create(name, [0, 1], seed=seed), []
    for choice in choices:
        whys.append(machine.explain())
        machine.learn(choice)
    return whys, [why.prediction != choice for why, choice in zip(whys, choices, strict=True)]


def bet(why):
    return None if why.method == "coin" else why.prediction


@games
def test_shannon_bets_on_a_response_seen_the_last_two_times(choices, seed):
    whys, won = play("shannon", choices, seed)
    situations = {
        t: (won[t - 2], choices[t - 2] == choices[t - 1], won[t - 1]) for t in range(2, len(choices))
    }
    for now, situation in situations.items():
        changed = [choices[t] != choices[t - 1] for t in range(2, now) if situations[t] == situation][-2:]
        repeated = len(changed) == 2 and changed[0] == changed[1]
        assert bet(whys[now]) == (choices[now - 1] ^ changed[0] if repeated else None)


@games
def test_mindreader_bets_on_what_followed_the_last_pair_unless_it_lost_twice(choices, seed):
    whys, won = play("mindreader", choices, seed)
    padded = [0, 0, *choices]
    for now in range(len(choices)):
        followed = [0, *(choices[t] for t in range(now) if padded[t : t + 2] == padded[now : now + 2])][-2:]
        confident = followed in ([0, 0], [1, 1]) and won[:now][-2:] != [True, True]
        assert bet(whys[now]) == (followed[0] if confident else None)


def test_the_coin_is_fair_and_follows_the_seed():
    def flips():
        return [create("shannon", seed=seed).predict() for seed in range(400)]

    assert flips() == flips()
    assert 160 < flips().count("S") < 240
