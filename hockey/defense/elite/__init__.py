"""Our own defense. It learns where, when and toward what each shot and pass is released, and gets there first."""

from collections import deque
from math import dist, hypot, sqrt
from random import Random
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from hockey import predict
from hockey.defense.adaptive import Defense
from hockey.defense.elite import tactics
from hockey.defense.elite.answers import Answer, Answers, Threat, threat_of, usual_threat
from hockey.defense.elite.buildups import LENGTH, Finish, Glimpse, Lane, Release, Releases
from hockey.defense.elite.corners import Corners
from hockey.defense.elite.stepping import can_step_up
from hockey.defense.elite.tactics import LINGER, Foresight
from hockey.defense.mind import Decision
from hockey.defense.settings import Recall, Settings
from hockey.defense.situation import shot_or_pass, situation
from hockey.files import convert
from hockey.sim import Event, Intent, Skill, View
from hockey.sim.control import Memory
from hockey.sim.figures import CORNER_AIM, DT
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point
from hockey.sim.zones import zone_at

_GLIMPSE = 8  # ticks between looks into the memory
_STAGES = 3  # an attack's first action, its second, and any later one each have their own sequence
_TRUST = 0.5  # how quickly the situational predictor leaves its prior for this opponent's habits
_SHOT_LIKELY = 0.6  # with no lane to go by, the challenger goes down above this chance of a shot
_WHIM = 0.1  # `sure` moves by up to this from attack to attack, so that there is no set point to bait
_FINISH = 0.6  # of a pass's chance: how much its finish is worth covering
_NOTICE = 1.0  # seconds before a release at which the memory is put to the test...
_FORESEEN = 6.0  # ...and the feet within which it has to have placed it
_AFTER_DEKE = 45  # ticks within which a shot comes off a deke
_GAPS = {"press": 8.0, "sag": 27.0}  # feet, for the answers that leave the lanes alone
_STAY_UP = 0.0, 1.0
_DOING = {"step up": "steps up", "block": "takes the lane", "press": "presses", "sag": "sags"}
_WORDS = {"S": "shot", "P": "pass"}


class _Look(NamedTuple):
    tick: int
    seen: Glimpse
    lanes: dict[str, Lane]  # what the memory made of it


class Elite(Defense):
    tree = tactics.TREE
    play: Foresight

    def configure(self, settings: Settings) -> None:
        super().configure(settings)
        self._recall = settings.recall or Recall()

    def forget(self) -> None:
        super().forget()
        self._buildups = Releases()
        self._sequences = [predict.create("mixture", "SP") for _ in range(_STAGES)]
        self._situational = shot_or_pass(trust=_TRUST)
        self._corners = Corners()
        self._answers = Answers()

    def export_memory(self) -> Memory:
        return super().export_memory() | {
            "buildups": self._buildups.state(),
            "sequences": [each.state() for each in self._sequences],
            "situational": self._situational.state(),
            "corners": self._corners.predictor.state(),
            "answers": to_builtins(self._answers),
        }

    def import_memory(self, memory: Memory, source: str = "memory") -> None:
        """Takes the memory of any other defense too; what that lacks starts empty."""
        saved = convert(memory, dict[str, Any], source)
        fresh = Elite(self.settings)
        Defense.import_memory(fresh, saved, source)
        if "buildups" in saved:
            fresh._buildups.restore(saved["buildups"], f"{source}: buildups")
            fresh._situational.restore(saved.get("situational"), f"{source}: situational")
            sequences = convert(saved.get("sequences"), tuple[Any, Any, Any], f"{source}: sequences")
            for predictor, learned in zip(fresh._sequences, sequences, strict=True):
                predictor.restore(learned, f"{source}: sequences")
        if "corners" in saved:
            fresh._corners.predictor.restore(saved["corners"], f"{source}: corners")
        self._answers = convert(saved.get("answers", {}), Answers, f"{source}: answers")
        self.memory, self._buildups, self._corners = fresh.memory, fresh._buildups, fresh._corners
        self._sequences, self._situational = fresh._sequences, fresh._situational

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self.play = Foresight()
        self._new_possession()

    def _new_possession(self) -> None:
        self._glimpses: deque[_Look] = deque(maxlen=LENGTH)
        self._added: list[tuple[int, Release]] = []  # in this possession, with the tick of each release
        self._previous: Event | None = None
        self._entry = 0, (BLUE_LINE, 0.0)
        self._received: Point | None = None
        self._stick = 0.0, 0.0
        self._looked, self._deked = 0, -_AFTER_DEKE
        self._lean: Point | None = None
        self._whim = self.rng.uniform(-_WHIM, _WHIM)
        self._chance = 0.0  # of a shot
        self._guess: str | None = None
        self._given: dict[Threat, Answer] = {}  # in this possession
        self._open_stage(0)

    def _open_stage(self, stage: int) -> None:
        self._stage = min(stage, _STAGES - 1)
        self._habit = self._sequences[self._stage].probabilities()
        self._usual = usual_threat(self._buildups.kept)
        self._glimpses.clear()
        self._lanes: dict[str, Lane] = {}
        self._answer: Answer | None = None
        self.play.jobs = {}

    def observe(self, event: Event) -> None:
        super().observe(event)
        if event.kind == "received":
            self._received = event.x, event.y
        elif event.kind == "deke" and event.team != self.team:
            self._deked = event.tick
        elif event.kind == "goal" and event.team != self.team:
            for _, buildup in self._added:
                buildup.conceded = True
            for threat, answer in self._given.items():
                self._answers.beaten(threat, answer)
        elif event.kind in ("intercepted", "recovered") and event.team == self.team:
            self._new_possession()

    def learn(self, event: Event, action: str) -> None:
        zone = zone_at(event.x, event.y)
        self.memory.learn(zone, action, self._guess)
        if zone:
            self._situational.learn(action, self._situation(event.x, event.y, event.tick))
            self._sequences[self._stage].learn(action)
        if event.to and event.to[0] > BLUE_LINE:
            self._remember(event, action, (event.x + self._stick[0], event.y + self._stick[1]), event.to)
            if action == "S":
                self._corners.learn(event)
        self._previous, self._received, self._guess = event, None, None
        self._open_stage(self._stage + bool(zone))

    def _remember(self, event: Event, action: str, start: Point, end: Point) -> None:
        tick = event.tick
        recent = [each for each in self._glimpses if tick - each.tick <= (LENGTH + 3) * _GLIMPSE]
        if not recent:
            return
        if action == "S":  # one that went wide was meant for the near corner
            end = GOAL_LINE, min(max(end[1], -CORNER_AIM), CORNER_AIM)
        waits = [(tick - each.tick) * DT for each in recent]
        # Judge the memory by what it said while there was still time to act on it.
        if foreseen := min(recent, key=lambda each: abs((tick - each.tick) * DT - _NOTICE)).lanes:
            lane = foreseen.get(action) or foreseen.get("S") or foreseen["P"]
            self._buildups.judge(dist(lane.start, start) < _FORESEEN)
        glimpses = [list(each.seen) for each in recent]
        buildup = Release(
            action="S" if action == "S" else "P", start=start, end=end, glimpses=glimpses, waits=waits
        )
        buildup.lifted, buildup.deked = event.lifted, tick - self._deked < _AFTER_DEKE
        if action == "S":
            for then, earlier in self._added:
                if earlier.action == "P" or not earlier.finish:
                    earlier.finish = Finish(start, end, (tick - then) * DT, event.lifted)
        elif "P" in self._lanes and (finish := self._lanes.get("F")) and finish.evidence > self._recall.doubt:
            # Kept in mind although the pass may be cut out, and the finish never seen again.
            buildup.finish = Finish(
                finish.start, finish.end, finish.wait - self._lanes["P"].wait, finish.lifted > 0.5
            )
        self._added = [*self._added[-2:], (tick, buildup)]
        self._buildups.add(buildup)

    def _situation(self, x: float, y: float, tick: int) -> dict[str, float | str]:
        if last := self._previous:
            return situation(x, y, last.kind, (tick - last.tick) * DT, (last.x, last.y), self._received)
        return situation(x, y, "entry", (tick - self._entry[0]) * DT, self._entry[1])

    def expect(self, view: View) -> str | None:
        play = self.play
        play.age = view.tick - self._looked
        if play.age >= _GLIMPSE or not self._glimpses:
            self._look(view)
            if self._recall.lean and play.puck.flight != "shot":
                self._lean = self._corner_to_favor()
        play.stepper = -1
        play.trust = float(
            self._answer is not None
        )  # a guess from the situation is no reason to leave a receiver
        play.stung = 0.0  # it keeps its own score of what is beaten
        if not self._lanes:
            return self._guess or super().expect(view)
        play.head_for_release(self._lanes[self._guess or "S"])
        if self._answer == "step up" and can_step_up(play, view.us[play.challenger]):
            play.stepper = play.challenger
        return self._guess

    def gap(self, offset: float) -> float:
        return _GAPS.get(self._answer or "") or super().gap(offset)

    def _corner_to_favor(self) -> Point | None:
        if self._previous and self._previous.kind == "shot":
            return _STAY_UP  # a second try goes to either side, over pads that are down
        lean = self._corners.lean(self._lanes.get("S" if self._guess == "S" else "F"))
        if lean and (self._guess == "P" or self._stage):  # once down, the goalie is late across with a pass
            return lean[0], max(lean[1], 0.0)
        return lean

    def decide(self, view: View) -> list[Intent]:
        intents = super().decide(view)
        if self._lean:
            intents[0] = replace(intents[0], lean=self._lean)
        return intents

    def _look(self, view: View) -> None:
        """Note what is seen, and ask the memory what followed such a moment before."""
        play, recall = self.play, self._recall
        man, puck, tick = play.carrier, play.puck, view.tick - round(view.delay / DT)
        if man.x < BLUE_LINE:
            self._entry = tick, (BLUE_LINE, man.y)
        self._stick = (puck.x - man.x, puck.y - man.y) if puck.carrier is not None else (0.0, 0.0)
        mates = (each for each in play.them if each is not man)
        mate = min(mates, key=lambda each: hypot(GOAL_LINE - each.x, each.y), default=man)
        since = tick - max(self._entry[0], self._previous.tick if self._previous else 0)
        glimpse = Glimpse(
            man.x, man.y, man.vx, man.vy, mate.x, mate.y, mate.vx, mate.vy, min(since * DT, 8.0)
        )
        play.age, self._looked = 0, view.tick
        self._lanes = lanes = self._buildups.lanes(glimpse, recall)
        self._glimpses.append(_Look(tick, glimpse, lanes))
        # The path says what can come; the order of past actions says which of those is next.
        odds = {
            action: sqrt(lanes[action].evidence) * self._habit[action] for action in "SP" if action in lanes
        }
        if (
            sum(lanes[action].evidence for action in odds)
            <= recall.doubt + recall.wariness * self._buildups.misled**2
        ):
            self._lanes, self._answer, play.jobs = {}, None, {}
            context = self._situation(play.x, play.y, tick)
            self._chance = self._situational.probabilities(context)["S"] if play.zone else 0.0
            self._guess = "S" if self._chance > _SHOT_LIKELY else None
            if self._usual and play.x > 0:
                self._answer = self._answer_to(self._usual)
                if self._usual == "pass" and not self._stage:
                    self._guess = "P"
            return
        self._chance = shot = odds.get("S", 0.0) / sum(odds.values())
        self._guess = "S" if shot >= 0.5 else "P"
        # Lanes are worth a defender in the order of their chances; a sure shot is worth both.
        sure = recall.sure + self._whim
        chances = {"S": shot, "P": 1 - shot, "F": (1 - shot) * _FINISH}
        wanted = [action for action in lanes if chances[action] > 1 - sure]
        wanted = sorted(wanted, key=chances.__getitem__, reverse=True) + ["S"] * (
            shot > sure and "S" in lanes
        )
        # A finish is due with its pass: it lies deeper, and takes longer to get to.
        due = [
            a
            for a in wanted
            if play.time_to(lanes.get("P", lanes[a]) if a == "F" else lanes[a]) < recall.lead
        ]
        self._answer = self._answer_to(threat_of(lanes[self._guess]))
        if self._answer in _GAPS:
            play.jobs = {}
            return
        play.assign(view.us, [lanes[a] for a in due if play.time_to(lanes[a]) > -LINGER])

    def _answer_to(self, threat: Threat) -> Answer:
        if threat not in self._given:
            self._given[threat] = self._answers.give(threat)
        return self._given[threat]

    def _lane(self) -> Lane | None:
        lane = self._lanes.get(self._guess or "")
        return lane if lane and -LINGER < self.play.time_to(lane) < self._recall.lead else None

    def evidence(self) -> predict.Explanation | None:
        if not self.play.zone:
            return None
        chances = {"S": round(self._chance, 2), "P": round(1 - self._chance, 2)}
        lane = self._lane()
        if lane is None:
            sentence = f"No remembered lane is due. From here, a shot is {self._chance:.0%} likely."
            return predict.Explanation(self._guess, "situational", (), chances, sentence, fallback=True)
        led = f"Build-ups like this ({lane.count} remembered) led to a {_WORDS[lane.action]} along this lane"
        sentence = f"{led}, so it {_DOING[self._answer or 'block']}."
        return predict.Explanation(lane.action, "recall", (), chances, sentence)

    def decision(self) -> Decision:
        lane = self._lane()
        return replace(super().decision(), plan=lane and (lane.start, lane.end))
