"""What each zone remembers: heat, totals, its last ten actions, and a predictor of the next."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic

from msgspec import Meta, Struct, to_builtins

from hockey import predict
from hockey.adapt.shapes import Name
from hockey.errors import InputError, listing
from hockey.files import Section, convert

HISTORY = 10  # actions, as in the paper
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0)]


class Heat(Section, frozen=True):
    gain: Share = 0.25  # three actions in one zone pass the threshold
    cooling: Share = 0.05  # slower than gain, so that old habits are remembered
    threshold: Annotated[float, Meta(ge=-1, le=1)] = 0.5  # the paper's: predict only above this


class Tally(Struct, forbid_unknown_fields=True):
    """One zone's record."""

    heat: Share = 0.0
    totals: dict[str, Count] = {}  # by action
    history: Annotated[list[str], Meta(max_length=HISTORY)] = []  # oldest first
    guessed: Count = 0  # actions for which the defense had a prediction...
    right: Count = 0  # ...and how many of those came true


class _Saved(Struct):
    zones: dict[str, Tally]
    predictors: dict[str, dict[str, Any]]


class HotZones(Generic[Name]):
    """An action heats its zone and cools the others. A hot zone predicts its next action."""

    hot: set[Name]
    expected: dict[Name, str | None]  # both are worked out when something changes, so reading them is free

    def __init__(
        self,
        zones: Iterable[Name],
        actions: Iterable[str],
        heat: Heat | None = None,
        predictor: str = "combined",
    ) -> None:
        self.actions = tuple(actions)
        self.tallies: dict[Name, Tally] = {name: Tally() for name in zones}
        self._method: str | None = None
        self._predictors: dict[Name, predict.Predictor] = {}
        self.configure(heat or Heat(), predictor)

    def configure(self, heat: Heat, predictor: str) -> None:
        """Change the settings but keep the tallies. A new kind of predictor, or "none", starts from their histories."""
        if predictor != self._method:
            self._predictors, self._method = self._new_predictors(predictor, self.tallies), predictor
        self._heat = heat
        self._refresh()

    def _new_predictors(self, method: str, tallies: dict[Name, Tally]) -> dict[Name, predict.Predictor]:
        predictors: dict[Name, predict.Predictor] = {}
        if method != "none":
            for seed, name in enumerate(tallies, start=1):
                predictors[name] = predict.create(method, self.actions, seed=seed)
                for action in tallies[name].history:
                    predictors[name].learn(action)
        return predictors

    def learn(self, zone: Name | None, action: str, expected: str | None = None) -> None:
        """Take in an action, and score what was `expected` of it. Outside every zone, nothing is learned."""
        if action not in self.actions:
            raise InputError(f"cannot learn {action!r}: the actions are {listing(self.actions)}")
        if zone is None:
            return
        if zone not in self.tallies:
            raise InputError(f"cannot learn in {zone!r}: the zones are {listing(self.tallies)}")
        tally: Tally = self.tallies[zone]
        for other in self.tallies.values():
            if other is tally or other.heat:
                change = self._heat.gain if other is tally else -self._heat.cooling
                # Rounded, so that sums of steps land on the threshold and not a hair over it.
                other.heat = round(min(max(other.heat + change, 0.0), 1.0), 9)
        tally.totals[action] = tally.totals.get(action, 0) + 1
        tally.history = [*tally.history, action][-HISTORY:]
        tally.guessed += expected is not None
        tally.right += expected == action
        if self._predictors:
            self._predictors[zone].learn(action)
        self._refresh()

    def _refresh(self) -> None:
        self.hot = {name for name, tally in self.tallies.items() if tally.heat > self._heat.threshold}
        self.expected = dict.fromkeys(self.tallies)
        for name in self.hot & self._predictors.keys():
            self.expected[name] = self._predictors[name].predict()

    def evidence(self, zone: Name | None) -> predict.Explanation | None:
        """What the zone's predictor says and why, whether or not the zone is hot enough to act on it."""
        return self._predictors[zone].explain() if zone in self._predictors else None

    def state(self) -> dict[str, Any]:
        """All that was learned, as data that JSON can hold."""
        return {
            "zones": {str(name): to_builtins(tally) for name, tally in self.tallies.items()},
            "predictors": {str(name): each.state() for name, each in self._predictors.items()},
        }

    def restore(self, state: object, source: str = "memory") -> None:
        """Take over a `state()`, also one made with another predictor. A faulty one changes nothing."""
        saved = _checked(state, [str(name) for name in self.tallies], self.actions, source)
        tallies = {name: saved.zones[str(name)] for name in self.tallies}
        predictors = self._new_predictors(self._method or "none", tallies)
        for name, predictor in predictors.items():
            learned = saved.predictors.get(str(name), {})
            if learned.get("predictor") == self._method:
                predictor.restore(learned, f"{source}: predictors.{name}")
        self.tallies, self._predictors = tallies, predictors
        self._refresh()


def _checked(state: object, zones: list[str], actions: tuple[str, ...], source: str) -> _Saved:
    saved = convert(state, _Saved, source)
    if saved.zones.keys() != set(zones):
        raise InputError(f"{source}: zones: expected {listing(zones)}, found {list(saved.zones)!r:.200}")
    for zone, tally in saved.zones.items():
        if unknown := {*tally.totals, *tally.history} - {*actions}:
            raise InputError(
                f"{source}: zones.{zone}: found {min(unknown)!r:.40}; the actions are {listing(actions)}"
            )
    return saved
