import copy
import pickle
import sys
from pathlib import Path
from types import SimpleNamespace
from zlib import crc32

import gymnasium
import numpy as np
import pytest

from hockey import defense
from hockey.env import HockeyEnv, controller, parallel_env
from hockey.errors import InputError
from hockey.game import players, scenarios
from hockey.game.session import Session
from hockey.offense.player import Own


class Model:
    """Recurrent and masked, as in sb3-contrib. Its action depends on every bit of all that it is given."""

    def __init__(self, space):
        self.space, self.given = space, []

    def predict(self, observation, state=None, episode_start=None, deterministic=False, action_masks=None):
        assert deterministic and episode_start[0] == (state is None)
        self.given.append(
            (observation.tolist(), state, None if action_masks is None else action_masks.tolist())
        )
        state = crc32(observation.tobytes(), state or 0)
        self.space.seed(state)
        return self.space.sample(), state


def episode(env, models):
    """Returns the session's seed. A Gymnasium learner is the agent None."""
    single, states = isinstance(env, HockeyEnv), dict.fromkeys(models)
    seen, _ = env.reset(seed=5)
    while not env.arena.done:
        actions = {}
        for agent, model in models.items():
            seat = env.seat if single else env.seats[agent]
            masks = None if seat.continuous else env.action_masks() if single else env.action_masks()[agent]
            observation, state = seen if single else seen[agent], states[agent]
            actions[agent], states[agent] = model.predict(observation, state, [state is None], True, masks)
        seen, *_ = env.step(actions[None] if single else actions)
    return int(np.random.default_rng(5).integers(2**62))


@pytest.mark.parametrize("make", [HockeyEnv, parallel_env])
@pytest.mark.parametrize("continuous", [False, True])
@pytest.mark.parametrize(
    ("scenario", "side"), [("drill", "attack"), ("give-and-go", "defend"), ("3v3", "home"), ("5v4", "away")]
)
def test_a_controller_sees_and_plays_exactly_as_its_policy_did(make, continuous, scenario, side):
    found, minutes = scenarios.load(scenario), 0.15 if side in ("home", "away") else None
    env = make(scenario, side, ticks_per_step=7, continuous=continuous, minutes=minutes)
    spaces = {None: env.action_space} if make is HockeyEnv else env.action_spaces
    inside, outside = ({agent: Model(space) for agent, space in spaces.items()} for _ in range(2))
    seed = episode(env, inside)
    trained = controller(outside.get(None, outside), env)

    # As --defense and --attacker bring it on.
    session = Session(trained if side in ("defend", "home") else "fuzzy", seed=seed, watched=False)
    attacker = players.load(trained).build() if side in ("attack", "away") else None
    if minutes:
        match = session.open_match(found.lasting(minutes), (None, attacker), team=0)
        while match.board.stage == "regulation" and not match.over:
            session.attack()
    else:
        session.attack(found, attacker)
    assert session.live.loop.checksum == env.arena.loop.checksum
    assert all(outside[agent].given == inside[agent].given != [] for agent in spaces)


def forward(observation):
    return [1, 0]


def test_a_shared_policy_is_a_frozen_opponent_that_pickles():
    both = parallel_env("3v3", side="both", ticks_per_step=5)
    env = parallel_env("3v3", opponent=controller(forward, both), ticks_per_step=5)
    for each in (both, env):
        each.reset(seed=0)
    for _ in range(10):
        env = pickle.loads(pickle.dumps(env))
        for each in (both, env):
            each.step(dict.fromkeys(each.agents, (1, 0)))
    assert env.arena.loop.state == both.arena.loop.state


class Network:
    move = 3

    def predict(self, observation, deterministic):
        return [self.move, 0] * 2, None


def test_a_model_that_learns_on_stays_frozen_as_an_opponent():
    model = SimpleNamespace(policy=Network(), get_vec_normalize_env=lambda: None)
    env = HockeyEnv(opponent=controller(model, HockeyEnv(side="defend")), ticks_per_step=60)
    model.policy.move = 7
    env.reset(seed=0)
    env.step([0, 0, 0, 0])
    assert all(each.vy > 5 for each in env.arena.views[0].them)
    model.get_vec_normalize_env = lambda: SimpleNamespace(norm_obs=True)
    with pytest.raises(InputError, match="VecNormalize"):
        controller(model, env)


def test_a_copy_has_its_own_state_of_a_policy():
    class Wander:
        def __init__(self):
            self.rng = np.random.default_rng(0)

        def __call__(self, observation):
            return [self.rng.integers(9), 0] * 2

    trained_in = HockeyEnv(side="defend")
    for policy in (Wander(), Model(trained_in.action_space)):
        env = HockeyEnv(opponent=controller(policy, trained_in), ticks_per_step=30)
        env.reset(seed=0)
        env.step([1, 0, 0, 0])
        twin = copy.deepcopy(env)
        assert np.array_equal(env.step([1, 0, 0, 0])[0], twin.step([1, 0, 0, 0])[0])


def test_a_whole_team_policy_takes_its_turn_in_a_shootout():
    def rests(observation):
        return [0, 7] * 3

    env, session = HockeyEnv("3v3", ticks_per_step=6), Session(watched=False)
    teams = Own(controller(rests, env)), Own(controller(lambda seen: [1, 7] * 3, env))
    match = session.open_match(scenarios.load("3v3").lasting(0.05), teams)
    while len(match.board.shootout) < 2:
        session.attack()
    assert abs(session.live.loop.state.puck.x) > 60
    assert "pass" not in [event.kind for event in session.live.loop.events]


def test_the_command_line_takes_a_controller_by_its_name(hockey, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("rushing_policy.py").write_text(
        "import gymnasium, hockey.env\n"
        "env = gymnasium.make('AdaptiveHockey-v0', ticks_per_step=6)\n"
        "Rush = hockey.env.controller(lambda seen: [1, 2 * (seen[2] > 0.2), 0, 0], env)\n"
        "Broken = hockey.env.controller(lambda seen: 1 / 0, env)\n"
    )
    run = ("run", "drill", "--attacks", 2, "--attacker")
    assert hockey(*run, "rushing_policy:Rush", "--record", "rush.rec").status == 0
    assert hockey("replay", "rush.rec", "--verify").status == 0
    broken = hockey(*run, "rushing_policy:Broken")
    assert broken.status and "ZeroDivisionError" in broken.err and "rushing_policy.py, line 4" in broken.err


@pytest.mark.parametrize(
    ("policy", "trained", "cause"),
    [
        (lambda seen: sys.exit(0), {"side": "defend"}, "<lambda>: raised SystemExit"),
        (lambda: None, {"side": "defend"}, "<lambda>: raised TypeError"),
        (forward, {"side": "defend"}, r"policy forward: at tick 0: action: \[1, 0\] is not in MultiDiscrete"),
        (forward, {"side": "attack"}, 'policy forward: has the side "attack" of a play, so it cannot defend'),
        (forward, {"scenario": "3v3"}, "policy forward: is for 3 skaters against 3, not 2 against 2"),
    ],
)
def test_a_policys_fault_is_reported_under_its_name(policy, trained, cause):
    frozen = defense.load(controller(policy, HockeyEnv(**trained)))
    with pytest.raises(InputError, match=cause):
        Session(frozen).attack(scenarios.load("give-and-go"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (lambda: ("model.zip", HockeyEnv()), "neither a function nor"),
        (lambda: (Model, HockeyEnv()), "neither a function nor"),
        (lambda: (forward, "drill"), "not one environment"),
        (lambda: (forward, HockeyEnv(), "defend"), "no learner on the side"),
        (lambda: ({"home_0": forward}, parallel_env()), "needs one for each"),
        (lambda: (forward, gymnasium.wrappers.NormalizeObservation(HockeyEnv())), "a wrapper changes"),
    ],
)
def test_what_cannot_be_a_controller_is_refused_at_once(arguments, cause):
    with pytest.raises(InputError, match=cause):
        controller(*arguments())
