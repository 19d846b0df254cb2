import copy
import pickle

import cloudpickle
import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hockey import defense, predict
from hockey.env import parallel_env
from hockey.game import recording

CLONES = [
    copy.deepcopy,
    lambda env: pickle.loads(pickle.dumps(env)),
    lambda env: pickle.loads(cloudpickle.dumps(env)),
]


def make(**options):
    return gymnasium.make("AdaptiveHockey-v0", ticks_per_step=10, **options)


def play(env, steps):
    """All that a learner is told, over as many episodes as that takes."""
    told = []
    env.action_space.seed(steps)
    for step in range(steps):
        action = env.action_space.sample() if step % 12 > 9 else np.resize([1, 0], env.action_space.shape)
        observation, reward, ended, _, info = env.step(action)
        told.append((observation.tolist(), reward, info["events"], info["level"]))
        if ended:
            env.reset()
    return told


@pytest.mark.parametrize(
    "options",
    [
        {"opponent": "elite", "difficulty": "auto", "random_starts": True},
        {"opponent": 0.3, "continuous": True, "remember": False},
        {"side": "defend", "opponent": "bandit", "difficulty": "random"},
        {"side": "defend", "opponent": "switch"},
        {"side": "defend", "opponent": "reader"},
        {"side": "defend", "opponent": "skilled-varied"},
        {"side": "defend", "opponent": "regular-opportunist", "random_starts": True},
        {"scenario": "3v3", "opponent": "skilled-baiter+elite", "minutes": 0.15},
        {"scenario": "3v3", "side": "away", "opponent": "cycle", "minutes": 0.15},
        {"side": "defend"},
        {"scenario": "give-and-go", "side": "defend"},
        {"scenario": "3v3", "side": "away", "opponent": "elite+pass-first", "minutes": 0.15},
    ],
    ids=str,
)
@settings(max_examples=3)
@given(moment=st.integers(0, 80))
def test_a_copy_made_at_any_moment_goes_on_as_the_original_does(options, moment):
    env = make(**options)
    env.reset(seed=moment)
    play(env, moment)
    twins = [clone(env) for clone in CLONES]
    expected = play(env, 60)
    assert all(play(twin, 60) == expected for twin in twins)


def test_a_copy_of_a_copy_keeps_up_with_a_simulated_person_and_leaves_the_original_alone():
    env, untouched = (make(side="defend", opponent="skilled-varied") for _ in range(2))
    for each in (env, untouched):
        each.reset(seed=0)
        play(each, 5)
    twin = copy.deepcopy(env)
    assert play(twin, 4) == play(env, 4) == play(untouched, 4)
    assert play(copy.deepcopy(twin), 50) == play(env, 50) == play(untouched, 50)


@pytest.mark.parametrize("predictor", predict.NAMES)
def test_every_predictor_is_copied_with_what_it_has_learned(predictor):
    env = make(opponent=defense.load("fuzzy", predictor=predictor))
    env.reset(seed=0)
    play(env, 80)
    twins = [clone(env) for clone in CLONES[:2]]
    for each in (env, *twins):
        play(each, 40)
    memory = env.unwrapped.arena.opponent.export_memory()
    assert all(twin.unwrapped.arena.opponent.export_memory() == memory for twin in twins)


@pytest.mark.parametrize("clone", CLONES)
def test_a_parallel_environment_is_copied_after_it_has_been_drawn(clone):
    env = parallel_env("3v3", side="both", ticks_per_step=10, render_mode="rgb_array")
    env.reset(seed=0)
    crowd = {agent: [1, 0] for agent in env.agents}
    for _ in range(6):
        env.step(crowd)
    env.render()
    twin = clone(env)
    for _ in range(20):
        assert np.array_equal(env.step(crowd)[0]["away_1"], twin.step(crowd)[0]["away_1"])
    assert np.array_equal(env.render(), twin.render())


@pytest.mark.parametrize("used", [False, True])
@pytest.mark.parametrize(
    "options", [{}, {"scenario": "3v3"}, {"side": "defend", "opponent": "random"}], ids=str
)
def test_unseeded_copies_finish_the_episode_alike_and_then_part(options, used):
    env = make(**options)
    if used:
        env.reset()
    first, second = copy.deepcopy(env), copy.deepcopy(env)
    if used:
        assert play(first, 2) == play(second, 2)
    starts = first.reset()[0], second.reset()[0]
    assert play(first, 20) != play(second, 20)
    if options.get("opponent") == "random":  # whose plays are luck too
        assert not np.array_equal(*starts)


def test_unseeded_parallel_copies_differ():
    env = parallel_env("3v3")
    first, second = copy.deepcopy(env), copy.deepcopy(env)
    first.reset()
    second.reset()
    assert first.arena.loop.start.seed != second.arena.loop.start.seed


def test_an_assigned_generator_counts_as_a_seed():
    first, second = make(), make()
    for env in (first, second):
        env.np_random = np.random.default_rng(3)
        env.reset()
    assert play(first, 30) == play(second, 30)


@pytest.mark.parametrize("clone", CLONES)
@pytest.mark.parametrize("moment", [0, 70])
def test_a_copy_writes_no_file(clone, moment, tmp_path):
    env = make(record=tmp_path / "run.rec")
    env.reset(seed=0)
    play(env, moment)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    twin = clone(env)
    played = play(twin, 70)
    twin.close()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert play(env, 70) == played
    env.close()
    assert not recording.load(tmp_path / "run.rec").cut_short
