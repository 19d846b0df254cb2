"""The adaptive defense of King and Edwards (2015): a tree, an offset controller and zone memory."""

from collections.abc import Mapping, Sequence
from copy import copy
from math import hypot
from random import Random

from msgspec.structs import replace

from hockey import predict
from hockey.adapt import Branch
from hockey.defense import coverage, offsets, tactics
from hockey.defense.answers import GAPS, Answer, Threat
from hockey.defense.inputs import INPUTS, PAPERS_MEASURES, Measure, measured
from hockey.defense.memory import ZoneMemory
from hockey.defense.mind import Decision, Design, Knowledge, Mind
from hockey.defense.reading import Reading
from hockey.defense.settings import Settings
from hockey.sim import Controller, Event, Intent, Skater, Skill, View
from hockey.sim.control import TICKS_A_DECISION, Memory
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point
from hockey.sim.zones import scaled_distance, zone_at

_MISJUDGMENT = 60  # ticks for which one error in position lasts
LOOKS = (0.25, 0.6, 1.0)  # shares of the foresight at which the carrier's path is sampled
_EVIDENCE_AGE = 12  # ticks; evidence can depend on the situation, and costs too much to ask for in each


class Defense(Controller):
    defends = shares_memory = True
    tree = tactics.TREE
    _reading: type[Reading] = Reading  # what its tree is asked about
    inputs: Mapping[str, Measure] = INPUTS  # what its rules can ask about; a subclass's are added to these

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.forget()
        self.configure(self.settings)
        self.in_match = False
        self._us: list[Skater] = []
        self._mind: Mind | None = None  # the latest explanation, whose unchanged parts the next one shares
        self._explained: tuple[object, ...] = ()

    def configure(self, settings: Settings) -> None:
        """Change the settings in play; the memory stays."""
        known = {**INPUTS, **self.inputs}
        if not isinstance(settings.rules, dict) and settings.rules not in offsets.TABLES:
            settings = offsets.with_rules_read(settings, known, "settings")
        measures = tuple(known[name] for name in offsets.fed(offsets.rules_of(settings), known))
        self._measures = () if measures == PAPERS_MEASURES else measures  # those two are always at hand
        self._measured = (0.0,) * len(self._measures)
        self._offset = offsets.build(settings)
        self.memory.configure(settings.heat, settings.predictor)
        self.settings = settings

    def forget(self) -> None:
        self.memory = ZoneMemory(self.settings.heat, self.settings.predictor)

    def export_memory(self) -> Memory:
        return self.memory.state()

    def import_memory(self, memory: Memory, source: str = "memory") -> None:
        self.memory.restore(memory, source)

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self.play = self._reading()
        self.in_match, self._us = False, []
        self._errors: list[Point] = []
        self._intents: list[Intent] = []
        self.holds_until = self._misjudged_until = 0
        self.puck_taken = 0  # the tick at which the carrier got it
        self._new_possession()

    def _new_possession(self) -> None:
        self._given: dict[Threat, Answer] = {}

    def observe(self, event: Event) -> None:
        if event.team != self.team and event.kind in ("shot", "pass"):
            self.play.intended = event.receiver
            action = "S" if event.kind == "shot" else "P"
            if self.play.expected and event.x > BLUE_LINE:
                self.memory.judge(self.play.expected == action)
            self.learn(event, action)
        elif event.kind in ("received", "intercepted", "recovered"):
            self.puck_taken = event.tick
            if event.team == self.team and event.kind != "received":
                self._new_possession()
        elif event.kind == "goal" and event.team != self.team:
            for threat, answer in self._given.items():
                self.memory.answers.beaten(threat, answer)

    def learn(self, event: Event, action: str) -> None:
        zone = zone_at(event.x, event.y)
        self.memory.learn(zone, action, self.memory.expected[zone])

    def expect(self, view: View) -> str | None:
        """The carrier's next action, if there is a prediction to act on."""
        return self.memory.expected[self.play.zone]

    def answer(self) -> Answer | None:
        """What to do about the action that is expected."""
        expected = self.play.expected
        return self._answer_to("S" if expected == "S" else "P") if expected else None

    def _answer_to(self, threat: Threat) -> Answer | None:
        """None while a shot is on its way: an answer given then would be blamed for what it could not stop."""
        if threat not in self._given and self.play.puck.flight != "shot":
            self._given[threat] = self.memory.answers.give(threat)
        return self._given.get(threat)

    def gap(self, offset: float) -> float:
        """Feet between the challenger and the carrier."""
        return self.settings.gap.feet(offset)

    def evidence(self) -> predict.Explanation | None:
        """What lies behind the prediction for the current zone."""
        return self.memory.evidence(self.play.zone)

    def act(self, view: View) -> list[Intent]:
        if not view.us:
            return []
        if view.tick >= self.holds_until:
            self.holds_until = view.tick + TICKS_A_DECISION
            self._intents = self.decide(view)
        return self._intents

    def act_in_match(self, view: View) -> Sequence[Intent]:
        self.in_match = True
        return self.act(view)

    @property
    def _tree_in_use(self) -> Branch:
        return coverage.for_team(self.tree) if self.in_match else self.tree

    def decide(self, view: View) -> list[Intent]:
        play = self.play
        play.update(view)
        play.zone = zone = self._zone_to_go_by(play)
        play.heat = self.memory.zones[zone].heat
        play.distance = distance = scaled_distance(play.x, play.y)
        play.trust = self.memory.trust
        play.expected = self.expect(view)
        play.answer = self.answer()
        if self._measures:
            self._measured = measured(self._measures, self, view)
            play.offset = offset = self._offset(*self._measured)
        else:
            play.offset = offset = self._offset(distance, play.heat)
        play.gap = GAPS.get(play.answer) or self.gap(offset)
        if view.tick >= self._misjudged_until:
            self._misjudged_until = view.tick + _MISJUDGMENT
            bound, uniform = self.settings.position_error * self.skill.error, self.rng.uniform
            self._errors = [(uniform(-bound, bound), uniform(-bound, bound)) for _ in view.us]
        # Each defender misjudges their own spot a little, so every leaf is off by the same bounded error.
        self._us = us = [
            replace(me, x=me.x + dx, y=me.y + dy) for me, (dx, dy) in zip(view.us, self._errors, strict=False)
        ]
        choose = self._tree_in_use.choose
        return [choose(play, me)(play, me) for me in us]

    def _zone_to_go_by(self, play: Reading) -> int:
        """The carrier's zone or, if that is cold, a hot one that they will soon enter by going on, or to the net."""
        x, y, hot = play.x, play.y, self.memory.hot
        here = zone_at(x, y)
        if hot and here not in hot:
            vx, vy, foresight = play.carrier.vx, play.carrier.vy, self.settings.foresight
            closing = min(hypot(vx, vy) * foresight / (play.range or 1.0), 1.0)
            for dx, dy in ((vx * foresight, vy * foresight), ((GOAL_LINE - x) * closing, -y * closing)):
                for share in LOOKS:
                    if (ahead := zone_at(x + dx * share, y + dy * share)) in hot:
                        return ahead
        return here

    def explain(self) -> Mind:
        """Asking changes nothing of the play."""
        before, tree = self._mind, self._tree_in_use
        decision = self.decision() if self._us else None
        made_of = self.settings, tree
        design = before.design if before and made_of == self._explained[:2] else self._design(tree)
        moment = decision and (
            decision.zone,
            decision.expected,
            decision.plan,
            self.holds_until // _EVIDENCE_AGE,
        )
        explained = *made_of, self.memory.expected, moment
        knowledge = before.knowledge if before else None
        if not knowledge or explained != self._explained or tuple(self.memory.zones) != knowledge.zones:
            zones, evidence = tuple(map(copy, self.memory.zones)), self.evidence() if decision else None
            latest = Knowledge(zones, tuple(self.memory.expected), evidence)
            knowledge = knowledge if latest == knowledge else latest
        self._mind, self._explained = Mind(design, knowledge, decision), explained
        return self._mind

    def _design(self, tree: Branch) -> Design:
        return Design(type(self).__name__, self.settings, tuple(tree.outline()))

    def decision(self) -> Decision:
        """The reasons for the latest `act`."""
        play = self.play
        paths = []
        for me in self._us:
            path: list[bool] = []
            self._tree_in_use.choose(play, me, path)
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
            measured=self._measured,
            answer=play.answer,
        )
