"""The adaptive defense of King and Edwards (2015): a tree, an offset controller and zone memory."""

from random import Random
from typing import Any

from hockey import predict
from hockey.defense import offsets, tactics
from hockey.defense.memory import ZoneMemory
from hockey.defense.reading import Reading
from hockey.defense.settings import Settings
from hockey.sim import Controller, Event, Intent, Skater, Skill, View
from hockey.sim.rink import Point
from hockey.sim.state import Record
from hockey.sim.zones import scaled_distance, zone_at

_MISJUDGMENT = 60  # ticks for which one error in position lasts


class Decision(Record, frozen=True):
    """Why the defenders did what they did in one tick."""

    zone: int
    distance: float  # 0..1, as the offset controller got it
    heat: float
    offset: float
    gap: float  # feet
    expected: str | None  # "S" or "P", if the defense is acting on a prediction
    challenger: int
    paths: tuple[tuple[bool, ...], ...]  # each defender's answers, as in `Branch.outline`
    plan: tuple[Point, Point] | None = None  # the lane that `elite` expects the puck to take


class Defense(Controller):
    defends = True
    tree = tactics.TREE

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.forget()
        self.configure(self.settings)

    def configure(self, settings: Settings) -> None:
        """Change the settings in play; the memory stays."""
        self._offset = offsets.build(settings)
        self.memory.configure(settings.heat, settings.predictor)
        self.settings = settings

    def forget(self) -> None:
        self.memory = ZoneMemory(self.settings.heat, self.settings.predictor)

    def state(self) -> dict[str, Any]:
        """All that has been learned, as plain data."""
        return self.memory.state()

    def restore(self, state: object, source: str = "memory") -> None:
        self.memory.restore(state, source)

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self.play = Reading()
        self._us: list[Skater] = []
        self._errors: list[Point] = []
        self._intents: list[Intent] = []
        self._held = self._misjudged_until = -1

    def observe(self, event: Event) -> None:
        if event.team != self.team and event.kind in ("shot", "pass"):
            self.play.intended = event.receiver
            self.learn(event, "S" if event.kind == "shot" else "P")

    def learn(self, event: Event, action: str) -> None:
        zone = zone_at(event.x, event.y)
        self.memory.learn(zone, action, self.memory.expected[zone])

    def expect(self, view: View) -> str | None:
        """The carrier's next action, if there is a prediction to act on."""
        return self.memory.expected[self.play.zone]

    def evidence(self) -> predict.Explanation | None:
        """What lies behind the prediction for the current zone."""
        return self.memory.evidence(self.play.zone)

    def act(self, view: View) -> list[Intent]:
        if not view.us:
            return []
        # Thirty decisions a second are plenty beside a reaction time of twelve ticks, and halve the cost.
        if view.tick != self._held:
            self._held = view.tick + 1
            self._intents = self.decide(view)
        return self._intents

    def decide(self, view: View) -> list[Intent]:
        play, gap = self.play, self.settings.gap
        play.update(view)
        play.zone = zone = zone_at(play.x, play.y)
        play.heat = heat = self.memory.zones[zone].heat
        play.distance = distance = scaled_distance(play.x, play.y)
        play.offset = offset = self._offset(distance, heat)
        play.gap = gap.least + offset * gap.range
        play.expected = self.expect(view)
        if view.tick >= self._misjudged_until:
            self._misjudged_until = view.tick + _MISJUDGMENT
            bound, uniform = self.settings.position_error * self.skill.error, self.rng.uniform
            self._errors = [(uniform(-bound, bound), uniform(-bound, bound)) for _ in view.us]
        # Each defender misjudges their own spot a little, so every leaf is off by the same bounded error.
        self._us = us = [
            Skater(me.team, me.index, me.x + dx, me.y + dy, me.vx, me.vy, me.block, me.recovery)
            for me, (dx, dy) in zip(view.us, self._errors, strict=False)
        ]
        choose = self.tree.choose
        return [choose(play, me)(play, me) for me in us]

    def explain(self) -> Decision:
        """The reasons for the latest `act`. Asking changes nothing."""
        play = self.play
        paths = []
        for me in self._us:
            path: list[bool] = []
            self.tree.choose(play, me, path)
            paths.append(tuple(path))
        return Decision(
            play.zone,
            play.distance,
            play.heat,
            play.offset,
            play.gap,
            play.expected,
            play.challenger,
            tuple(paths),
        )
