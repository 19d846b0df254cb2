"""What each zone remembers: heat, totals, its last ten events, and a predictor of the next."""

from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from hockey import predict
from hockey.defense.settings import Heat, Share
from hockey.files import convert
from hockey.sim.zones import ZONES

HISTORY = 10
Count = Annotated[int, Meta(ge=0)]


class Zone(Struct, forbid_unknown_fields=True):
    heat: Share = 0.0
    shots: Count = 0
    passes: Count = 0
    history: Annotated[str, Meta(pattern=r"\A[SP]*\Z", max_length=HISTORY)] = ""
    guessed: Count = 0  # actions for which the defense had a prediction...
    right: Count = 0  # ...and how many of those came true


class _Saved(Struct):
    zones: Annotated[list[Zone], Meta(min_length=len(ZONES), max_length=len(ZONES))]
    predictors: dict[str, dict[str, Any]]


class ZoneMemory:
    """`zones[0]` stands for all the ice outside the blue line, and never learns."""

    def __init__(self, heat: Heat, predictor: str) -> None:
        self.zones = [Zone() for _ in range(len(ZONES) + 1)]
        self.expected: list[str | None] = [None] * len(self.zones)  # worked out when something changes
        self._name = ""
        self.configure(heat, predictor)

    def configure(self, heat: Heat, predictor: str) -> None:
        """Change the settings but keep the zones. A new kind of predictor starts from their histories."""
        self._heat = heat
        if predictor != self._name:
            self._name = predictor
            self._predictors = {
                n: self._new_predictor(n, self.zones[n]) for n in ZONES if predictor != "none"
            }
        self._refresh()

    def _new_predictor(self, number: int, zone: Zone) -> predict.Predictor:
        predictor = predict.create(self._name, "SP", seed=number)
        for action in zone.history:
            predictor.learn(action)
        return predictor

    def learn(self, number: int, action: str, expected: str | None) -> None:
        """Take in a shot ("S") or pass ("P"), and score what was `expected` of it."""
        if not number:
            return
        zone = self.zones[number]
        for other in self.zones:
            change = self._heat.gain if other is zone else -self._heat.cooling
            # Rounded, so that sums of steps land on the threshold and not a hair over it.
            other.heat = round(min(max(other.heat + change, 0.0), 1.0), 9)
        zone.shots += action == "S"
        zone.passes += action == "P"
        zone.history = (zone.history + action)[-HISTORY:]
        zone.guessed += expected is not None
        zone.right += expected == action
        if self._predictors:
            self._predictors[number].learn(action)
        self._refresh()

    def _refresh(self) -> None:
        self.hot = {number for number in ZONES if self.zones[number].heat > self._heat.threshold}
        self.expected = [
            self._predictors[number].predict() if number in self._predictors and number in self.hot else None
            for number in range(len(self.zones))
        ]

    def evidence(self, number: int) -> predict.Explanation | None:
        """What the zone's predictor says and why, whether or not the zone is hot enough to act on it."""
        return self._predictors[number].explain() if number in self._predictors else None

    def state(self) -> dict[str, Any]:
        predictors = {str(number): each.state() for number, each in self._predictors.items()}
        return {"zones": to_builtins(self.zones[1:]), "predictors": predictors}

    def restore(self, state: object, source: str) -> None:
        """Take over a `state()`, also from a defense with another predictor. A faulty one changes nothing."""
        saved = convert(state, _Saved, source)
        predictors = {
            number: self._new_predictor(number, saved.zones[number - 1]) for number in self._predictors
        }
        for number, predictor in predictors.items():
            learned = saved.predictors.get(str(number), {})
            if learned.get("predictor") == self._name:
                predictor.restore(learned, f"{source}: predictors.{number}")
        self.zones, self._predictors = [Zone(), *saved.zones], predictors
        self._refresh()
