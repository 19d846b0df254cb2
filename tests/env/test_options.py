from itertools import combinations
from math import dist
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey import defense, fuzzy
from hockey.env import HockeyEnv, parallel_env, starts
from hockey.errors import InputError
from hockey.game import recording, replay, scenarios
from hockey.game.difficulty import Difficulty, skills_at
from hockey.game.recording import file
from hockey.sim import Controller, Intent, Skill, rink
from hockey.sim.figures import SKATER_RADIUS

DATA = Path(defense.__file__).parent / "data"


class Drift(Controller):
    def act(self, view):
        return [Intent((0.0, 0.5))] * len(view.us)


class Wary(defense.Defense):
    pass


class Charge(Controller):
    whole_team = True

    def act(self, view):
        return [Intent((1.0, 0.0))] * len(view.us)


def finish(env, move=1):
    """Skate on to the end of the episode, and return the last info."""
    while True:
        *_, ended, _, info = env.step(np.resize([move, 0], env.action_space.shape))
        if ended:
            return info


def opponents_after(seconds, **options):
    env = HockeyEnv(ticks_per_step=60, **options)
    env.reset(seed=0)
    for _ in range(seconds):
        env.step(np.zeros(env.action_space.shape))
    return env.arena.views[env.arena.teams[0]].them


@pytest.mark.parametrize("scenario", ["drill", "3v3"])
@pytest.mark.parametrize(
    ("opponent", "offset"),
    [
        (0, 0),
        (0.25, 0.25),
        ("0.25", 0.25),
        (DATA / "crisp.toml", "crisp"),
        (fuzzy.load(DATA / "initial.toml"), "fuzzy"),
    ],
)
def test_a_defense_is_a_number_a_path_or_a_fuzzy_system(scenario, opponent, offset):
    env = HockeyEnv(scenario, opponent=opponent)
    env.reset(seed=0)
    assert env.arena.opponent.settings.offset == offset


@pytest.mark.parametrize("side", ["attack", "defend"])
@pytest.mark.parametrize("opponent", [Drift, Drift()])
def test_a_class_or_an_instance_defends_or_attacks(side, opponent):
    assert all(each.vy > 5 for each in opponents_after(1, side=side, opponent=opponent))


@pytest.mark.parametrize("side", ["home", "away"])
def test_a_whole_team_plays_by_itself_toward_our_net(side):
    _, *wings = opponents_after(3, scenario="3v3", side=side, opponent=Charge)
    assert all(each.vx < -5 for each in wings)


def test_a_match_takes_a_defense_and_a_style_as_a_pair():
    def played(opponent):
        env = HockeyEnv("3v3", opponent=opponent, minutes=0.3, ticks_per_step=60)
        env.reset(seed=0)
        finish(env, move=0)
        return env.arena.loop.checksum

    assert played((0.5, "left-side")) == played("left-side+0.5") != played((0.5, "right-side"))


@pytest.mark.parametrize(("scenario", "side"), [("drill", "defend"), ("3v3", "home"), ("3v3", "away")])
def test_each_simulated_player_is_another_opponent(scenario, side):
    def played(opponent):
        env = HockeyEnv(
            scenario, side, opponent, minutes=None if scenario == "drill" else 0.3, ticks_per_step=60
        )
        env.reset(seed=0)
        finish(env, move=0)
        return env.arena.loop.checksum

    assert played("Skilled-Varied") == played("skilled-varied")
    assert len({played(each) for each in (None, "skilled-varied", "beginner-masher", "bandit")}) == 4


def test_in_a_match_a_seed_wipes_the_defense_behind_a_simulated_person():
    env = HockeyEnv("3v3", opponent=("elite", "skilled-varied"), ticks_per_step=60)
    env.reset(seed=0)
    before = env.arena.opponent
    env.reset()
    assert env.arena.opponent is before
    env.reset(seed=0)
    assert env.arena.opponent is not before


def test_a_kept_plays_seed_leaves_the_luck_to_reset(tmp_path):
    (play := tmp_path / "kept.toml").write_text(
        'seed = 4\n[[attackers]]\nname = "a"\nstart = [10, 0]\npuck = true'
    )
    env = HockeyEnv(play)
    assert len({env.reset(seed=seed) and env.arena.loop.start.seed for seed in range(3)}) == 3


def test_an_attacker_that_brings_other_teams_is_refused(tmp_path):
    (play := tmp_path / "alone.toml").write_text('[[attackers]]\nname = "a"\nstart = [10, 0]\npuck = true')
    with pytest.raises(InputError, match='"bandit" brings plays of 2 on 2, and this one is 1 on 2'):
        HockeyEnv(play, "defend", "bandit")


@pytest.mark.parametrize(("scenario", "side"), [("drill", "attack"), ("drill", "defend"), ("3v3", "away")])
@pytest.mark.parametrize(("difficulty", "level"), [("easy", -4), (6.5, 6.5), (Difficulty("hard"), 3)])
def test_difficulty_changes_only_the_opponents_bodies(scenario, side, difficulty, level):
    env = HockeyEnv(scenario, side, difficulty=difficulty)
    env.reset(seed=0)
    sides, team = env.arena.loop.start.sides, env.arena.teams[0]
    assert (sides[team].skill, sides[1 - team].skill) == (Skill(), skills_at(level).skaters[1])
    assert sides[team].goalie in (None, Skill())


def test_auto_eases_off_for_an_attack_that_fails_until_a_seed_is_given():
    env = HockeyEnv(difficulty="auto", remember=False, ticks_per_step=60)
    levels = []
    for seed in (0, None, None, 0):
        env.reset(seed=seed)
        levels.append(finish(env, move=0)["level"])
    assert levels == [-0.4, -0.8, -1.2, -0.4]


def test_auto_strengthens_attackers_who_do_not_score():
    env = HockeyEnv(side="defend", opponent=Drift, difficulty="auto", ticks_per_step=60)
    env.reset(seed=0)
    assert finish(env, move=0)["level"] == 0.4
    env.reset()
    assert env.arena.loop.start.sides[0].skill.speed > 1


@given(st.sampled_from(list(scenarios.scripted().values())), st.integers())
def test_random_starts_are_on_open_ice_and_keep_everyone_onside(play, seed):
    def spots(play):
        return [*(each.start for each in play.attackers), *play.defender_starts()]

    moved = spots(starts.scattered(play, Random(seed)))
    assert all(rink.clearance(*spot) > 0 and not rink.in_net(*spot) for spot in moved)
    assert all(dist(*pair) > 2 * SKATER_RADIUS for pair in combinations(moved, 2))
    assert [x > rink.BLUE_LINE for x, _ in moved] == [x > rink.BLUE_LINE for x, _ in spots(play)]


@pytest.mark.parametrize("scenario", ["drill", "3v3"])
def test_random_starts_vary_with_the_seed(scenario):
    def places(**options):
        env = HockeyEnv(scenario, **options)
        return [tuple(env.reset(seed=seed)[0][2:4]) for seed in range(12)]

    assert len(set(places())) == 1 and len(set(places(random_starts=True))) > 4
    assert places(random_starts=True) == places(random_starts=True)


@pytest.mark.parametrize(
    "options",
    [
        {"scenario": "drill", "opponent": "elite", "difficulty": "auto", "random_starts": True},
        {"scenario": "drill", "remember": False, "continuous": True},
        {"scenario": "drill", "side": "away", "opponent": "bandit", "difficulty": "hard"},
        {"scenario": "drill", "side": "away", "opponent": "skilled-varied"},
        {"scenario": "3v3", "opponent": "regular-varied", "minutes": 0.1},
        {"scenario": "drill", "side": "both"},
        {"scenario": "3v3", "side": "away", "minutes": 0.1, "random_starts": True},
        {"scenario": "3v3", "opponent": Charge, "minutes": 0.1},
        {"scenario": "5v4", "side": "both", "minutes": 0.1},
    ],
    ids=str,
)
def test_a_recording_verifies_and_does_not_change_the_play(options, tmp_path):
    def checksums(env):
        found = []
        for agent in env.possible_agents:
            env.action_space(agent).seed(0)
        for seed, steps in ((0, 99), (None, 0), (None, 3), (None, 99), (1, 99), (None, 2)):
            env.reset(seed=seed)
            for _ in range(steps):
                if env.agents:
                    env.step({agent: env.action_space(agent).sample() for agent in env.agents})
            found.append(env.arena.loop.checksum)
        env.close()
        return found

    path = tmp_path / "run.rec"
    played = checksums(parallel_env(ticks_per_step=20, record=path, **options))
    assert played == checksums(parallel_env(ticks_per_step=20, **options))
    recorded = recording.load(path)
    assert len(recorded.stretches) >= 5 and replay.verify(recorded) is None


def test_a_recording_is_written_as_play_goes_on(hockey):
    env = HockeyEnv(record="run.rec", ticks_per_step=30)
    env.reset(seed=0)
    finish(env)
    with pytest.warns(UserWarning, match="cut short"):
        assert len(recording.load("run.rec").stretches) == 1
    env.close()
    assert hockey("replay", "run.rec", "--verify").status == 0


def test_training_goes_on_when_the_recording_is_full(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "LAYOUT", file.LAYOUT._replace(limit=100))
    env = HockeyEnv(record=tmp_path / "run.rec", ticks_per_step=30)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="goes on unrecorded"):
        finish(env)
    env.reset()
    assert finish(env)["call"]


@pytest.mark.parametrize("style", ["", "+pass-first"])
def test_a_class_with_its_settings_is_one_defense_in_a_match(tmp_path, style):
    (settings := tmp_path / "tuned.toml").write_text("offset = 0.25")
    opponent = HockeyEnv("3v3", opponent=f"{__name__}:Wary+{settings}{style}").arena.opponent
    assert isinstance(opponent, Wary) and opponent.settings.offset == 0.25
