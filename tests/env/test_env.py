import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from hockey.env import parallel_env
from hockey.errors import InputError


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
        {"side": "defend", "difficulty": "auto", "random_starts": True},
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


def test_running_out_of_time_terminates_as_the_clock_is_observed():
    total, late, info = episode(make(opponent="static", ticks_per_step=30), lambda _: [5, 0, 0, 0], 0)
    assert (total, late, info["call"]) == (0, False, "timeout")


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
    assert env.seat.observe(env.arena.views[1], 1)[:2].tolist() == [0, max(total / 4, -1)]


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
        ({"side": "defend", "opponent": 0.5}, "is no attacker"),
        ({"opponent": lambda seen: [0, 0]}, "hockey.env.controller"),
        ({"scenario": "3v3", "opponent": "elite+static"}, "more than one defense"),
        ({"difficulty": "brutal"}, "unknown name"),
        ({"difficulty": 11}, "level from -10 to 10"),
        ({"record": __file__}, "exists"),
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


@pytest.mark.parametrize("side", ["attack", "defend"])
def test_a_button_is_masked_exactly_when_it_does_nothing(side):
    def after(env, button):
        twin = copy.deepcopy(env)
        twin.step([1, button, 1, 0])
        return twin.arena.loop.state

    env, masks = make(side=side, opponent="static" if side == "attack" else None), set()
    env.reset(seed=0)
    buttons = env.button_names
    for button in ["none", "poke", *["none"] * 40, "block", "none", "pass 1", "none"]:
        *_, info = env.step([1, buttons.index(button), 1, 0])
        assert env.action_space.sample(info["action_mask"]) in env.action_space
        assert env.action_masks().tolist() == np.concatenate(info["action_mask"]).tolist()
        if (mask := tuple(info["action_mask"][1])) not in masks:
            masks.add(mask)
            for name in ("shoot left", "shoot center", "shoot right", "wind up", "block", "poke", "pass 1"):
                assert mask[buttons.index(name)] == (after(env, buttons.index(name)) != after(env, 0)), name
    assert len(masks) >= 2


def test_each_agent_has_its_own_mask():
    env = parallel_env("drill")
    _, infos = env.reset(seed=0)
    assert infos["attacker_0"]["action_mask"][1][:8].tolist() == [1, 1, 1, 1, 1, 0, 0, 1]
    assert env.action_masks()["attacker_1"][9:17].tolist() == [1, 0, 0, 0, 0, 1, 1, 0]


def test_documented_entries_and_buttons_keep_their_places():
    env = make(scenario="3v3")
    names = env.observation_names
    assert [names[at] for at in (0, 11, 12, 53)] == ["time left", "goalie y", "us 0 x", "them 2 recovery"]
    assert env.button_names[4:9] == ["wind up", "block", "poke", "pass 1", "pass 2"]
