"""Four ways to choose the level of the next attack, so that a player scores at a target rate."""

from collections import deque
from math import exp, log
from random import Random

from hockey.game.drill import Attack

EASIEST, HARDEST = -10.0, 10.0  # levels; 0 is normal
MEMORY = 100  # attacks that the learning methods look back on, which bounds their time


class Method:
    """Told of each attack and the level that it was played at, `step` answers with a change and its reason."""

    def __init__(self, target: float, rng: Random) -> None:
        self.target, self.rng = target, rng

    def step(self, attack: Attack, level: float) -> tuple[float, str]:
        raise NotImplementedError


class Staircase(Method):
    """Up after a goal and down after a miss, by two steps that cancel at the target rate and at no other."""

    GAIN = 2.0  # levels in the two steps together; any less, and it falls behind a player who improves
    # Levels counted past an end of the scale, so that one lucky goal does not end a beginner's help.
    SLACK = 3.0
    _position = 0.0

    def step(self, attack: Attack, level: float) -> tuple[float, str]:
        scored = attack.outcome == "goal"
        position = self._position + self.GAIN * (scored - self.target)
        self._position = min(max(position, EASIEST - self.SLACK), HARDEST + self.SLACK)
        return (
            self._position - level,
            f"{'a goal' if scored else 'no goal'}, with a target of {self.target:.0%}",
        )


class LaggedRules(Method):
    """Chiu (2007): after ten fixed attacks, lagged rules weigh the odds that the next one scores."""

    FIXED = 10
    RECENT = 10  # attacks that give the odds before any rule
    GAIN = 2.0  # levels for each goal expected above the target

    def __init__(self, target: float, rng: Random) -> None:
        super().__init__(target, rng)
        import scipy.stats  # noqa: F401  (now, rather than in the middle of a game)

        self._rows: deque[dict[str, str]] = deque(maxlen=MEMORY)

    def step(self, attack: Attack, level: float) -> tuple[float, str]:
        from hockey.mining import evidence, lagged_rules

        self._rows.append(
            {
                "level": f"about {3 * round(level / 3)}",
                "result": "goal" if attack.outcome == "goal" else "no goal",
                "shots": "some" if attack.shots else "none",
                "passes": "some" if attack.passes else "none",
            }
        )
        rows = list(self._rows)
        if len(rows) < self.FIXED:
            return 0.0, f"the first {self.FIXED} attacks are fixed"
        goals = sum(row["result"] == "goal" for row in rows[-self.RECENT :])
        rules = [rule for rule in lagged_rules([rows], effects=["result"]) if rule.outcome == "goal"]
        weight = evidence(rules, rows).get("result", {}).get("goal", 0.0)
        share = (goals + self.target) / (self.RECENT + 1)
        chance = 1 / (1 + exp(-log(share / (1 - share)) - weight))
        reason = f"{goals} of the last {self.RECENT} scored"
        if applying := [rule for rule in rules if rows[-rule.lag][rule.cause] == rule.value]:
            rule = applying[0]
            reason += (
                f', and "{rule.cause}: {rule.value}" {rule.lag} back weighs {rule.weight:+.1f} for a goal'
            )
        return self.GAIN * (chance - self.target), f"{reason}, which gives the next a chance of {chance:.0%}"


class EntropyTree(Method):
    """Chiu's baseline: a decision tree says "easy" or "hard". It is scikit-learn's entropy tree, not C4.5."""

    STEP = 0.5  # levels
    LEAF = 6  # attacks at least

    def __init__(self, target: float, rng: Random) -> None:
        super().__init__(target, rng)
        from sklearn.tree import DecisionTreeClassifier

        self._tree = DecisionTreeClassifier(
            criterion="entropy", max_depth=2, min_samples_leaf=self.LEAF, random_state=0
        )
        self._known: deque[list[float]] = deque(maxlen=MEMORY)  # an attack's level, and the attack before it
        self._scored: deque[bool] = deque(maxlen=MEMORY)
        self._last = [0.0, 0.0, 0.0]

    def step(self, attack: Attack, level: float) -> tuple[float, str]:
        self._known.append([level, *self._last])
        self._scored.append(attack.outcome == "goal")
        self._last = [attack.outcome == "goal", attack.shots, attack.passes]
        leaves = self._tree.fit(self._known, self._scored).apply([[level, *self._last], *self._known])
        alike = [scored for scored, leaf in zip(self._scored, leaves[1:], strict=True) if leaf == leaves[0]]
        hard = sum(alike) > self.target * len(alike)
        reason = (
            f'the tree says "{"hard" if hard else "easy"}": {sum(alike)} of {len(alike)} such attacks scored'
        )
        return self.STEP if hard else -self.STEP, reason


class Lottery(Method):
    """Chiu's other baseline: random parameters, whoever is playing."""

    def step(self, attack: Attack, level: float) -> tuple[float, str]:
        return self.rng.uniform(EASIEST, HARDEST) - level, "drawn at random"


METHODS: dict[str, type[Method]] = {
    "staircase": Staircase,
    "rules": LaggedRules,
    "tree": EntropyTree,
    "random": Lottery,
}
