"""Our own defense. It learns where, when and toward what each shot and pass is released, and gets there first."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

from msgspec.structs import replace

from hockey import predict
from hockey.adapt import Branch
from hockey.defense.adaptive import Defense
from hockey.defense.answers import GAPS, Answer
from hockey.defense.elite import shape, tactics
from hockey.defense.elite.buildups import Lane, Releases
from hockey.defense.elite.corners import Corners, tip_likely
from hockey.defense.elite.favorite import favorite_spot
from hockey.defense.elite.notes import BETWEEN_LOOKS, Look, Notes
from hockey.defense.elite.tactics import LINGER, Foresight
from hockey.defense.elite.threats import threat_of, usual_threat
from hockey.defense.mind import Decision
from hockey.defense.settings import Recall, Settings
from hockey.defense.situation import shot_or_pass
from hockey.defense.stepping import can_step_up
from hockey.files import convert
from hockey.sim import Event, Intent, Skater, View
from hockey.sim.control import Memory
from hockey.sim.figures import DT
from hockey.sim.rink import BLUE_LINE, Point
from hockey.sim.zones import zone_at

_STAGES = 3  # an attack's first action, its second, and any later one each have their own sequence
_TRUST = 0.5  # how quickly the situational predictor leaves its prior for this opponent's habits
_SHOT_LIKELY = 0.6  # with no lane to go by, a shot is expected above this chance
_WHIM = 0.1  # `sure` moves by up to this from attack to attack, so that there is no set point to bait
_FINISH = 0.6  # of a pass's chance: how much its finish is worth covering
_STAY_UP = 0.0, 1.0
_DOING = {"step up": "steps up", "block": "takes the lane", "press": "presses", "sag": "sags"}
_WORDS = {"S": "shot", "P": "pass"}


class Elite(Defense):
    tree = tactics.TREE
    _reading = Foresight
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

    def export_memory(self) -> Memory:
        return super().export_memory() | {
            "buildups": self._buildups.state(),
            "sequences": [each.state() for each in self._sequences],
            "situational": self._situational.state(),
            "leans": self._corners.state(),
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
        if "leans" in saved:
            fresh._corners.restore(saved["leans"], f"{source}: leans")
        self.memory, self._buildups, self._corners = fresh.memory, fresh._buildups, fresh._corners
        self._sequences, self._situational = fresh._sequences, fresh._situational

    def _new_possession(self) -> None:
        super()._new_possession()
        self._notes = Notes()
        self._looked = 0
        self._lean: Point | None = None
        self._tip_due = False  # a shot is on its way that someone is placed to tip
        self._whim = self.rng.uniform(-_WHIM, _WHIM)
        self._chance = 0.0  # of a shot
        self._open_stage(0)

    def _open_stage(self, stage: int) -> None:
        self._stage = min(stage, _STAGES - 1)
        self._habit = self._sequences[self._stage].probabilities()
        self._usual = usual_threat(self._buildups.kept)
        self._favorite = favorite_spot(self._buildups.kept, self._recall.doubt)
        self._lanes: dict[str, Lane] = {}
        self._guess: str | None = None
        self._answer: Answer | None = None
        self.play.jobs = {}

    def observe(self, event: Event) -> None:
        super().observe(event)
        self._notes.observe(event, event.team != self.team)
        if self._tip_due and event.kind in ("tipped", "saved", "goal"):
            self._corners.tips.add(event.kind == "tipped")
            self._tip_due = False

    def learn(self, event: Event, action: str) -> None:
        zone = zone_at(event.x, event.y)
        self.memory.learn(zone, action, self._guess)
        if zone:
            self._situational.learn(action, self._notes.situation(event.x, event.y, event.tick))
            self._sequences[self._stage].learn(action)
        if action == "S" and event.to and event.to[0] > BLUE_LINE:
            self._corners.learn(event, self._notes.shot_kind(event.tick), self._lanes.get("S"))
        # With no look taken, the play has not been read yet.
        self._tip_due = action == "S" and bool(self._notes.looks) and tip_likely(self.play)
        self._notes.released(event, self._buildups, self._recall.doubt)
        self._open_stage(self._stage + bool(zone))

    def expect(self, view: View) -> str | None:
        play = self.play
        play.age = view.tick - self._looked
        if play.age >= BETWEEN_LOOKS or not self._notes.looks:
            seen = view.tick - round(view.delay / DT)
            play.age, self._looked = 0, view.tick
            self._look(view.us, seen)
            if self._recall.lean and play.puck.flight != "shot":
                self._lean = self._corner_to_favor(seen)
        # It goes by its answers: a guess from the situation alone is no reason to leave a receiver open.
        play.trust, play.stepper = 1.0 if self._answer else 0.0, -1
        if not self._lanes:
            return None if self._keeps_shape else self._guess or super().expect(view)
        play.head_for_release(self._lanes[self._guess or "S"])
        if self._answer == "step up" and can_step_up(play, view.us[play.challenger]):
            play.stepper = play.challenger
        return self._guess

    def answer(self) -> Answer | None:
        return self._answer

    def gap(self, offset: float) -> float:
        return shape.TIGHT_GAP if self._keeps_shape and self.play.x > BLUE_LINE else super().gap(offset)

    @property
    def _keeps_shape(self) -> bool:
        """In a match, unless a subclass has brought a tree of its own."""
        return self.in_match and self.tree is tactics.TREE

    @property
    def _tree_in_use(self) -> Branch:
        return shape.TREE if self._keeps_shape else super()._tree_in_use

    def _corner_to_favor(self, tick: int) -> Point | None:
        kind = self._notes.shot_kind(tick)
        lean = self._corners.lean(kind, self._lanes.get("S"), tip_likely(self.play))
        return lean or (_STAY_UP if kind == "second try" else None)  # most go over pads that are down

    def decide(self, view: View) -> list[Intent]:
        self.play.favorite = self._favorite if self._keeps_shape else None
        intents = super().decide(view)
        if self._lean:
            intents[0] = replace(intents[0], lean=self._lean)
        return intents

    def _look(self, us: Sequence[Skater], tick: int) -> None:
        """Note what is seen, and ask the memory what followed such a moment before."""
        play, recall = self.play, self._recall
        glimpse = self._notes.glimpse(play, tick)
        self._lanes = lanes = self._buildups.lanes(glimpse, recall)
        self._notes.looks.append(Look(tick, glimpse, lanes))
        evidence = {action: lanes[action].evidence for action in "SP" if action in lanes}
        if sum(evidence.values()) <= recall.doubt + recall.wariness * self._buildups.misled**2:
            return self._go_by_the_situation(tick)
        # The path says what can come; the order of past actions says which of those is next.
        odds = {action: sqrt(weight) * self._habit[action] for action, weight in evidence.items()}
        self._chance = odds.get("S", 0.0) / sum(odds.values())
        self._guess = "S" if self._chance >= 0.5 else "P"
        self._answer = "block" if self._keeps_shape else self._answer_to(threat_of(lanes[self._guess]))
        if self._answer in GAPS:  # those leave the lanes alone
            play.jobs = {}
        else:
            play.assign(us, self._lanes_to_take())

    def _go_by_the_situation(self, tick: int) -> None:
        """The path is new, but what it leads to may be this opponent's usual."""
        play = self.play
        context = self._notes.situation(play.x, play.y, tick)
        self._chance = self._situational.probabilities(context)["S"] if play.zone else 0.0
        self._lanes, self._guess, self._answer, play.jobs = {}, None, None, {}
        if self._keeps_shape:  # the team's shape is the same whatever is expected
            return
        if self._chance > _SHOT_LIKELY:
            self._guess = "S"
        if self._usual and play.x > 0:
            self._answer = self._answer_to(self._usual)
            if self._usual == "pass" and not self._stage:
                self._guess = "P"

    def _lanes_to_take(self) -> list[Lane]:
        """Those that are due, in the order of their chances. A sure shot is worth two defenders."""
        lanes, shot, sure = self._lanes, self._chance, self._recall.sure + self._whim
        chances = {"S": shot, "P": 1 - shot, "F": (1 - shot) * _FINISH}
        likely = (action for action in lanes if chances[action] > 1 - sure)
        wanted = [lanes[action] for action in sorted(likely, key=chances.__getitem__, reverse=True)]
        if shot > sure and "S" in lanes:
            wanted.append(lanes["S"])

        def is_due(lane: Lane) -> bool:
            # A finish is due with its pass: it lies deeper, and takes longer to get to.
            first = lanes.get("P", lane) if lane.action == "F" else lane
            return self.play.time_to(first) < self._recall.lead and self.play.time_to(lane) > -LINGER

        return [lane for lane in wanted if is_due(lane)]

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
        return replace(super().decision(), plan=lane and (lane.start, lane.end), guarded=self.play.guarded)
