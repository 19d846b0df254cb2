"""The decision-making of `Defense`, in Python plain enough to translate. Docstrings and comments go along.

Settings, zones, the gap's formula and the predictor's answers come from the running code. What is said again here
is checked against the real defense in every export, which is refused if they differ.
"""

from math import floor, hypot

from hockey.adapt.heat import HISTORY
from hockey.defense import Defense, inputs, offsets
from hockey.defense.adaptive import LOOKS
from hockey.export import predictions
from hockey.export.predictions import BY_TOTALS, LAST_HISTORY, NOTHING, OLDEST_ACTION, PASS, SHOT
from hockey.sim.rink import GOAL_LINE
from hockey.sim.zones import ZONES, scaled_distance, zone_at

ZONE_COUNT = len(ZONES) + 1  # with 0, the ice outside the blue line
LOOK_COUNT = len(LOOKS)
HEAT_STEPS = 1e9  # between cold and hottest

FIELDS = {
    "gap": "Feet that the challenger should stand off the carrier, on the line to the net.",
    "offset": "The same as a share, from 0 (tightest) to 1 (loosest).",
    "shot_expected": "Whether to play for a shot. While the zone is cold, neither a shot nor a pass is expected.",
    "pass_expected": "Whether to play for a pass.",
    "confidence": "The share of the evidence that agrees with what is expected; 0 if nothing is.",
    "zone": "The carrier's zone, or a hot one that they are about to enter.",
    "heat": "Of that zone, from 0 to 1.",
    "distance": "Of the carrier from the net, from 0 to 1.",
    "zone_heat": "By zone. This and the next three are all that is learned: save them to remember a player.",
    "zone_shots": "By zone.",
    "zone_passes": "By zone.",
    "zone_history": f"By zone, its last {HISTORY} actions as one number.",
}
# The inputs that are fields
KEPT = {inputs.distance: "distance", inputs.heat: "heat", inputs.confidence: "confidence"}


class Blueprint:
    def __init__(self, defense: Defense, source: object) -> None:
        self.settings = settings = defense.settings
        self.rules = offsets.explainer(settings)
        known = {**inputs.INPUTS, **defense.inputs}
        self.measures = {name: known[name] for name in offsets.fed(self.rules, known)} if self.rules else {}
        self.given = [name for name, measure in self.measures.items() if measure not in KEPT]  # by the game
        self.uses_confidence = inputs.confidence in self.measures.values()
        self.fixed_offset = 0.0 if self.rules else float(settings.offset)
        self.predicts = settings.predictor != "none"
        table = predictions.table(settings.predictor, source) if self.predicts else []
        self.answers = [each.action for each in table]
        self.confidences = [each.confidence for each in table]
        self._offset = offsets.build(settings)

        self.gap = self.offset = self.confidence = self.heat = self.distance = 0.0
        self.shot_expected = self.pass_expected = False
        self.zone = 0
        self.zone_heat = [0.0] * ZONE_COUNT
        self.zone_shots, self.zone_passes, self.zone_history = ([0] * ZONE_COUNT for _ in range(3))

    def learn_shot(self, x: float, y: float) -> None:
        """Call when an attacker shoots from (x, y)."""
        self._learn(zone_at(x, y), SHOT)

    def learn_pass(self, x: float, y: float) -> None:
        """Call when an attacker passes from (x, y)."""
        self._learn(zone_at(x, y), PASS)

    def decide(self, x: float, y: float, vx: float, vy: float, *shares: float) -> None:
        """Works out the gap and what to expect, from the puck carrier's position and velocity."""
        self.zone = self._zone_to_go_by(x, y, vx, vy)
        self.heat = self.zone_heat[self.zone]
        self.distance = scaled_distance(x, y)
        if self.predicts:
            self._expect()
            if self.uses_confidence:
                self.confidence = self._weigh_evidence()
        self.offset = self.apply_rules(*shares) if self.rules else self.fixed_offset
        self.gap = self.settings.gap.feet(self.offset)

    def forget(self) -> None:
        """Wipes all that was learned."""
        for each in range(ZONE_COUNT):
            self.zone_heat[each] = 0.0
            self.zone_shots[each] = self.zone_passes[each] = self.zone_history[each] = 0

    def apply_rules(self, *shares: float) -> float:
        """In an export, the rules' own source takes the place of this."""
        given = iter(shares)
        return self._offset(
            *(getattr(self, KEPT[m]) if m in KEPT else next(given) for m in self.measures.values())
        )

    def _learn(self, where: int, action: int) -> None:
        """An action heats its zone and cools the others."""
        if where == 0:
            return
        for each in range(ZONE_COUNT):
            change = self.settings.heat.gain if each == where else -self.settings.heat.cooling
            warmth = min(max(self.zone_heat[each] + change, 0.0), 1.0)
            # Rounded, so that sums of steps land on the threshold and not a hair over it.
            self.zone_heat[each] = floor(warmth * HEAT_STEPS + 0.5) / HEAT_STEPS
        if action == SHOT:
            self.zone_shots[where] += 1
        else:
            self.zone_passes[where] += 1
        history = 2 * self.zone_history[where] + action
        while history > LAST_HISTORY:
            history -= OLDEST_ACTION
        self.zone_history[where] = history

    def _is_hot(self, where: int) -> bool:
        return where != 0 and self.zone_heat[where] > self.settings.heat.threshold

    def _zone_to_go_by(self, x: float, y: float, vx: float, vy: float) -> int:
        """The carrier's zone or, if that is cold, a hot one that they will soon enter by going on, or to the net."""
        here = zone_at(x, y)
        if self._is_hot(here):
            return here
        ahead = self._hot_zone_along(x, y, vx * self.settings.foresight, vy * self.settings.foresight)
        if ahead == 0:
            to_net = hypot(GOAL_LINE - x, y)
            closing = min(hypot(vx, vy) * self.settings.foresight / to_net, 1.0) if to_net > 0.0 else 0.0
            ahead = self._hot_zone_along(x, y, (GOAL_LINE - x) * closing, -y * closing)
        return ahead if ahead != 0 else here

    def _hot_zone_along(self, x: float, y: float, dx: float, dy: float) -> int:
        """The first on a path, or 0."""
        for look in range(LOOK_COUNT):
            ahead = zone_at(x + dx * LOOKS[look], y + dy * LOOKS[look])
            if self._is_hot(ahead):
                return ahead
        return 0

    def _expect(self) -> None:
        answer = NOTHING
        if self._is_hot(self.zone):
            answer = self.answers[self.zone_history[self.zone]]
        if answer == BY_TOTALS:
            answer = SHOT if self.zone_shots[self.zone] >= self.zone_passes[self.zone] else PASS
        self.shot_expected = answer == SHOT
        self.pass_expected = answer == PASS

    def _weigh_evidence(self) -> float:
        if not (self.shot_expected or self.pass_expected):
            return 0.0
        if self.answers[self.zone_history[self.zone]] != BY_TOTALS:
            return self.confidences[self.zone_history[self.zone]]
        shots, passes = self.zone_shots[self.zone], self.zone_passes[self.zone]
        return (shots if self.shot_expected else passes) / (shots + passes)
