"""The rink's nine hot zones, for shots and passes, in the form that profiles and recordings store."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field, to_builtins

from hockey import predict
from hockey.adapt.heat import HISTORY, Count, Heat, HotZones, Share, Tally
from hockey.defense.answers import Answers
from hockey.files import convert
from hockey.sim.zones import ZONES

_JUDGING = 0.15  # weight of the latest prediction in `trust`


class Zone(Struct, forbid_unknown_fields=True):
    heat: Share = 0.0
    shots: Count = 0
    passes: Count = 0
    history: Annotated[str, Meta(pattern=r"\A[SP]*\Z", max_length=HISTORY)] = ""
    guessed: Count = 0  # actions for which the defense had a prediction...
    right: Count = 0  # ...and how many of those came true

    @classmethod
    def of(cls, tally: Tally) -> "Zone":
        shots, passes = tally.totals.get("S", 0), tally.totals.get("P", 0)
        return cls(tally.heat, shots, passes, "".join(tally.history), tally.guessed, tally.right)

    def tally(self) -> Tally:
        totals = {"S": self.shots, "P": self.passes}
        return Tally(self.heat, totals, list(self.history), self.guessed, self.right)


class _Saved(Struct):
    zones: Annotated[list[Zone], Meta(min_length=len(ZONES), max_length=len(ZONES))]
    predictors: dict[str, dict[str, Any]]
    trust: Share = 1.0
    answers: Answers = field(default_factory=Answers)


class ZoneMemory:
    """`zones[0]` stands for all the ice outside the blue line, and never learns."""

    def __init__(self, heat: Heat, predictor: str) -> None:
        self._zones = HotZones(ZONES, "SP", heat, predictor)
        self.trust = 1.0  # the recent share of predictions that were acted on and came true
        self.answers = Answers()
        self._refresh()

    def configure(self, heat: Heat, predictor: str) -> None:
        self._zones.configure(heat, predictor)
        self._refresh()

    def learn(self, number: int, action: str, expected: str | None) -> None:
        """Take in a shot ("S") or pass ("P"), and score what was `expected` of it."""
        if number:
            self._zones.learn(number, action, expected)
            self._refresh()

    def judge(self, came_true: bool) -> None:
        self.trust += _JUDGING * (came_true - self.trust)

    def _refresh(self) -> None:
        self.zones = [Zone(), *map(Zone.of, self._zones.tallies.values())]
        self.expected = [None, *self._zones.expected.values()]
        self.hot = self._zones.hot

    def evidence(self, number: int) -> predict.Explanation | None:
        return self._zones.evidence(number)

    def state(self) -> dict[str, Any]:
        return self._zones.state() | {
            "zones": to_builtins(self.zones[1:]),
            "trust": self.trust,
            "answers": to_builtins(self.answers),
        }

    def restore(self, state: object, source: str) -> None:
        saved = convert(state, _Saved, source)
        tallies = {str(n): to_builtins(zone.tally()) for n, zone in zip(ZONES, saved.zones, strict=True)}
        self._zones.restore({"zones": tallies, "predictors": saved.predictors}, source)
        self.trust, self.answers = saved.trust, saved.answers
        self._refresh()
