import warnings

import numpy as np
import pytest

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env  # noqa: E402
from pettingzoo.test import parallel_api_test, parallel_seed_test  # noqa: E402

from hockey.env import parallel_env  # noqa: E402
from hockey.errors import InputError  # noqa: E402


def make(**options):
    return gymnasium.make("AdaptiveHockey-v0", **options).unwrapped


def episode(env, policy, seed=None):
    observation, _ = env.reset(seed=seed)
    total = 0.0
    while True:
        named = dict(zip(env.observation_names, observation, strict=True))
        observation, reward, ended, late, info = env.step(policy(named))
        assert observation in env.observation_space
        total += reward
        if ended or late:
            return total, late, info


def rush(seen):
    return [1, 2 if seen["puck x"] > 0.4 else 0, 0, 0]


@pytest.mark.parametrize(
    "options",
    [
        {"render_mode": "rgb_array"},
        {"opponent": "elite", "continuous": True},
        {"side": "defend"},
        {"side": "defend", "opponent": "bandit"},
        {"scenario": "give-and-go", "side": "defend"},
        {"scenario": "5v4", "side": "away", "opponent": "static+pass-first"},
    ],
)
def test_gymnasium_checker_passes_without_a_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(**options))


@pytest.mark.parametrize(
    ("scenario", "options"),
    [("3v3", {"minutes": 0.1}), ("5v4", {"side": "both", "minutes": 0.1}), ("drill", {"side": "both"})],
)
def test_pettingzoo_api_and_seed_tests_pass(scenario, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        parallel_api_test(parallel_env(scenario, **options), num_cycles=400)
        parallel_seed_test(lambda: parallel_env(scenario, **options), num_cycles=100)


def test_the_opponent_learns_across_episodes_until_a_seed_is_given():
    def shots(env):
        return sum(zone.shots for zone in env.arena.opponent.memory.zones)

    env, forgetful = make(ticks_per_step=4), make(ticks_per_step=4, remember=False)
    for each in (env, forgetful):
        for number in range(4):
            episode(each, rush, None if number else 1)
    assert shots(env) >= 4 > shots(forgetful) > 0
    env.reset(seed=1)
    assert shots(env) == 0


def test_a_goal_is_worth_one_to_the_attack_and_minus_one_to_the_defense(tmp_path):
    play = tmp_path / "tap-in.toml"
    play.write_text(
        'goalie = false\n[[defenders]]\nstart = [30, 30]\n[[attackers]]\nname = "a"\nstart = [80, 0]\n'
        'puck = true\nsteps = [{ shoot = "center" }]'
    )
    assert episode(make(scenario=play), lambda _: [0, 2], 0)[0] == 1
    assert episode(make(scenario=play, side="defend"), lambda _: [0, 0], 0)[0] == -1


def test_running_out_of_time_truncates():
    total, late, info = episode(make(opponent="static", ticks_per_step=30), lambda _: [5, 0, 0, 0], 0)
    assert (total, late, info["call"]) == (0, True, "timeout")


def test_match_rewards_add_up_to_the_lead_and_each_period_attacks_plus_x(tmp_path):
    (path := tmp_path / "empty-net.toml").write_text(
        "minutes = 2\n[home]\nskaters = 3\n[away]\ngoalie = false"
    )
    env, goalies = make(scenario=path, side="away", ticks_per_step=10), []

    def idle(seen):
        goalies.append(seen["goalie x"])
        return [0, 0] * 5

    total, late, _ = episode(env, idle, 0)
    assert total < 0 and not late and min(goalies) > 0.8
    assert env.arena.observe(1)[:2].tolist() == [0, max(total / 4, -1)]


def test_each_agent_sees_itself_first_and_passes_to_the_next():
    env = parallel_env("drill", ticks_per_step=60)
    seen, _ = env.reset(seed=0)
    at = env.observation_names["attacker_0"].index("us 0 y")
    assert [seen[agent][at] * 100 for agent in env.agents] == pytest.approx([14, -16])
    seen, *_ = env.step({"attacker_0": [0, 7], "attacker_1": [0, 0]})
    assert seen["attacker_1"][env.observation_names["attacker_1"].index("us 0 has puck")] == 1


def test_the_picture_shows_the_play():
    env = make(render_mode="rgb_array", ticks_per_step=60)
    env.reset(seed=0)
    before = env.render()
    env.step([1, 0, 1, 0])
    assert before.shape == (352, 800, 3) and 100 < (env.render() != before).any(axis=2).sum() < 5000


@pytest.mark.parametrize("action", [[9, 0, 0, 0], [-1, 0, 0, 0], [0, 0], [0.5, 0, 0, 0], None, "abcd"])
def test_a_bad_action_is_named(action):
    env = make()
    env.reset(seed=0)
    with pytest.raises(InputError, match="is not in MultiDiscrete"):
        env.step(action)


def test_nan_never_reaches_the_physics():
    env = make(continuous=True)
    env.reset(seed=0)
    with pytest.raises(InputError, match="is not in Box"):
        env.step(np.full(env.action_space.shape, np.nan))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"side": "left"}, "unknown side"),
        ({"opponent": "elit"}, "unknown defense"),
        ({"side": "defend", "opponent": "elite"}, "no attack called"),
        ({"minutes": 3}, "goes with a match"),
        ({"scenario": "3v3", "minutes": float("nan")}, "not between"),
        ({"ticks_per_step": 0}, "whole number"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        make(**options)


def test_stepping_before_a_reset_says_so():
    with pytest.raises(InputError, match="call reset"):
        parallel_env("3v3").step({})
