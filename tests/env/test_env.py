import copy
import warnings
from math import inf

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from hockey.env import parallel_env
from hockey.errors import InputError
from hockey.sim import Controller, Intent
from hockey.sim.figures import GRAVITY, REACTION


class Still(Controller):
    whole_team = True

    def act(self, view):
        return [Intent()] * len(view.us)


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
        ({"scenario": "3v3", "opponent": "bandit+skilled-varied"}, "one simulated player"),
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
    for button in ["none", "poke", *["none"] * 40, *["burst"] * 50, "block", "none", "pass 1", "none"]:
        *_, info = env.step([1, buttons.index(button), 1, 0])
        assert env.action_space.sample(info["action_mask"]) in env.action_space
        assert env.action_masks().tolist() == np.concatenate(info["action_mask"]).tolist()
        if (mask := tuple(info["action_mask"][1])) not in masks:
            masks.add(mask)
            for name in (
                set(buttons) - {"none", "tip", "face puck"} - {each for each in buttons if "lean" in each}
            ):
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
    assert (names[54], env.button_names[9]) == ("puck z", "shoot high left")


def test_continuous_numbers_keep_their_places_and_the_later_buttons_may_be_left_out():
    env = make(continuous=True)
    env.reset(seed=0)
    first, second = [1, 0, 0, 0, 0, 0, 0, 0, 1], [0, -1, 0, 0, 0, 0, 1, 0, 0]
    view, later = env.arena.views[0], len(env.button_names) - 8
    assert env.action_space.shape == (18 + 2 * later,)
    expected = [Intent((1, 0), pass_to=1), Intent((0, -1), block=True)]
    assert (
        env.seat.intents(first + second, view)
        == env.seat.intents(first + second + [0] * 2 * later, view)
        == expected
    )
    action = np.zeros(env.action_space.shape)
    action[18 + later + env.button_names.index("burst") - 8] = 1
    assert [intent.burst for intent in env.seat.intents(action, view)] == [False, True]


def press(env, *buttons, move=0):
    """One step, with a button for each of the first skaters. Returns the observation by name, and the events."""
    buttons += ("none",) * (len(env.action_space.nvec) // 2 - len(buttons))
    observation, *_, info = env.step([n for name in buttons for n in (move, env.button_names.index(name))])
    return dict(zip(env.observation_names, observation, strict=True)), info["events"]


def started(**options):
    env = make(**options)
    env.reset(seed=0)
    return env


@pytest.mark.parametrize(
    ("buttons", "kind", "entry", "low", "high"),
    [
        (["shoot high left"], "shot", "puck z", 0.1, 1),
        (["saucer 1"], "pass", "puck z", 0.05, 0.25),
        (["deke right"], "deke", "puck y", 0.145, 0.17),  # shown on the left first
        (["burst"], "burst", "us 0 breath", 0.5, 0.95),
        (["none", "check"], "check", "us 1 lunge", 0.1, 1),
    ],
)
def test_each_move_has_a_button_and_can_be_seen(buttons, kind, entry, low, high):
    seen, events = press(started(ticks_per_step=7), *buttons)
    assert events[0].kind == kind and low < seen[entry] < high


def test_a_defender_faces_the_puck_while_skating_away_from_it():
    for button, sign in (("face puck", -1), ("none", 1)):
        seen, _ = press(started(side="defend", ticks_per_step=45), button, move=1)
        assert seen["us 0 vx"] > 0 and seen["us 0 facing x"] * sign > 0.8


def test_a_learner_tips_a_shot_and_sees_the_goalie_drop(tmp_path):
    (play := tmp_path / "tip.toml").write_text(
        'defenders = []\n[[attackers]]\nname = "a"\nstart = [30, 0]\npuck = true\n[[attackers]]\nname = "b"\nstart = [50, 2]'
    )
    _, events = press(started(scenario=play, ticks_per_step=20), "shoot center", "tip")
    assert [event.kind for event in events] == ["shot", "tipped"]
    env = started(scenario=play, ticks_per_step=5)
    assert max(press(env, "shoot center")[0]["goalie down"] for _ in range(9)) > 0.5


def test_the_first_skater_of_a_team_with_a_goalie_has_it_lean():
    def goalie(button):
        env = started(side="defend", ticks_per_step=40)
        press(env, button)
        return env.arena.loop.state.goalies[1]

    assert goalie("lean left").y > goalie("none").y > goalie("lean right").y
    assert goalie("lean high").hands > goalie("none").hands
    for side, allowed in (("defend", [1, 0]), ("attack", [0, 0])):
        env = make(side=side)
        masks = env.reset(seed=0)[1]["action_mask"][1::2]
        assert [mask[env.button_names.index("lean low")] for mask in masks] == allowed


@pytest.mark.parametrize("side", ["home", "away"])
def test_a_learner_who_watches_the_puck_fall_wins_face_offs(side):
    def ticks_to_win(seed, height):
        env = make(scenario="3v3", side=side, opponent=Still)
        env.reset(seed=seed)
        seen, _ = press(env)
        assert (
            seen["face-off"] and env.action_masks()[9 : 9 + len(env.button_names)].sum() == 2
        )  # none and poke
        while seen["face-off"]:
            late = 0 if seen["puck ours"] else REACTION
            z = seen["puck z"] * 8 + (seen["puck vz"] * 32 - GRAVITY * late / 2) * late
            seen, _ = press(env, "poke" if seen["puck vz"] < 0 and z < height else "none")
        return env.arena.loop.state.tick if seen["us 0 has puck"] else inf

    assert all(ticks_to_win(seed, height=0.5) < ticks_to_win(seed, height=2.5) for seed in range(4))
