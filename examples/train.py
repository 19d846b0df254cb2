"""Learn to score in the two-on-two drill, with the cross-entropy method: python examples/train.py [DEFENSE]

The carrier's policy is linear in a few features. The defense keeps its memory from one attack to the next, so a
policy is judged against an opponent that is learning it. At the end, it leaves the environment as a controller.
"""

import sys

import gymnasium
import numpy as np

import hockey.env  # registers the environment
from hockey.game import scenarios
from hockey.game.session import Session

ROUNDS, POPULATION, KEPT, ATTACKS = 15, 48, 8, 12
PATIENCE = 60  # steps, or eight seconds, after which an attack is given up
TRIAL = 300  # attacks in the final comparison, 30 to each fresh defense
OUTPUTS, FEATURES = 3, 7  # skate x, skate y and shoot left; a constant, the carrier and two defenders

defense = (sys.argv[1:] or ["fuzzy"])[0]
env = gymnasium.make("AdaptiveHockey-v0", opponent=defense, continuous=True, ticks_per_step=8)
names = env.unwrapped.observation_names
PLACES = [[names.index(f"{who} {axis}") for axis in "xy"] for who in ("us 0", "them 0", "them 1")]


def linear(weights):
    def policy(observation):
        me, *them = observation[PLACES]
        features = np.concatenate([[1.0], 4 * (me - (0.65, 0)), *(4 * (each - me) for each in them)])
        action = np.zeros(env.action_space.shape, np.float32)  # the teammate waits
        action[:OUTPUTS] = np.tanh(weights @ features)
        return action

    return policy


def play(policy, seed, attacks):
    """The share of attacks that score, and how near the net they shoot from: a hint while little scores yet."""
    goals = nearness = 0.0
    for number in range(attacks):
        observation, _ = env.reset(seed=None if number else seed)
        for _ in range(PATIENCE):
            observation, reward, ended, _, info = env.step(policy(observation))
            goals += reward
            shots = [np.hypot(89 - event.x, event.y) for event in info["events"] if event.kind == "shot"]
            nearness += sum(np.exp(-feet / 30) for feet in shots)
            if ended:
                break
    return goals / attacks, nearness / attacks


rng = np.random.default_rng(0)
mean, spread = np.zeros((OUTPUTS, FEATURES)), np.ones((OUTPUTS, FEATURES))
for number in range(ROUNDS):
    candidates = rng.normal(mean, spread, (POPULATION, *mean.shape))
    results = np.array([play(linear(weights), number, ATTACKS) for weights in candidates])
    best = candidates[np.argsort(results @ (1, 0.3))[-KEPT:]]
    mean, spread = best.mean(axis=0), best.std(axis=0) + 0.3 * (1 - number / ROUNDS)
    print(f"round {number + 1}: {results[:, 0].mean():.0%} of attacks score", file=sys.stderr)

env.action_space.seed(0)
for label, policy in (("random", lambda _: env.action_space.sample()), ("trained", linear(mean))):
    rate = np.mean([play(policy, 1000 + seed, 30)[0] for seed in range(TRIAL // 30)])
    print(f"{label}: scores on {rate:.1%} of {TRIAL} attacks")

# In a module of its own, this is what `hockey play drill --attacker module:Trained` takes.
Trained = hockey.env.controller(linear(mean), env)
for other in ("static", "fuzzy", "elite"):
    session = Session(other, watched=False)
    for _ in range(30):
        session.attack(scenarios.load("drill"), Trained)
    print(f"as a controller against {other}: {session.drill.goals} goals in 30 attacks")
