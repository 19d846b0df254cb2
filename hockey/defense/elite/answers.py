"""Which answer to give to an attack that has been recognized. Each has a counter, so `elite` keeps score."""

from collections import Counter
from collections.abc import Sequence
from math import hypot
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hockey.defense.elite.buildups import Lane, Release
from hockey.sim.rink import GOAL_LINE

Threat = Literal["pass", "rush", "shot", "point shot"]
Answer = Literal["step up", "block", "press", "sag"]
Amount = Annotated[float, Meta(ge=0, le=1e6)]

RUSH_WITHIN = 13.0  # feet from the net; a shot from any nearer is a rush...
POINT_BEYOND = 38.0  # ...and one from beyond this a point shot
# In the order in which they are tried
ANSWERS: dict[Threat, tuple[Answer, ...]] = {
    "pass": ("sag", "block", "step up"),
    "rush": ("sag", "block", "step up"),
    "shot": ("step up", "press", "block"),
    "point shot": ("block", "press", "sag"),
}
LATELY = 8  # shots and passes, of which...
USUAL_SHOTS = 5  # ...this many of a kind make a habit...
USUAL_PASSES = 4  # ...or this many passes, since each may add its shot
ASSUMED = (0.04, 0.085, 0.095)  # the share of attacks that the first, second and third should concede...
CONVICTION = 20.0  # ...as if from this many: one goal may be luck, but two in a few attacks are not
FADING = 0.98  # weight left to a score by each attack, so that a beaten answer is tried again some day


def threat_of(lane: Lane | Release) -> Threat:
    if lane.action == "P":
        return "pass"
    distance = hypot(GOAL_LINE - lane.start[0], lane.start[1])
    if distance < RUSH_WITHIN or lane.deked > 0.5:
        return "rush"
    return "point shot" if distance > POINT_BEYOND else "shot"


def usual_threat(newest_first: Sequence[Release]) -> Threat | None:
    """What this opponent keeps coming to, by whatever path."""
    counts = Counter(map(threat_of, newest_first[:LATELY]))
    if counts["pass"] >= USUAL_PASSES:
        return "pass"
    return next((threat for threat, count in counts.items() if count >= USUAL_SHOTS), None)


class Score(Struct, forbid_unknown_fields=True):
    attacks: Amount = 0.0
    goals: Amount = 0.0


class Answers(Struct, forbid_unknown_fields=True):
    scores: dict[Threat, dict[Answer, Score]] = {}

    def give(self, threat: Threat) -> Answer:
        """The one that concedes least to this opponent."""
        scores = {answer: self._score(threat, answer) for answer in ANSWERS[threat]}
        concedes = {
            answer: (score.goals + assumed * CONVICTION) / (score.attacks + CONVICTION)
            for (answer, score), assumed in zip(scores.items(), ASSUMED, strict=True)
        }
        best = min(concedes, key=concedes.__getitem__)
        for score in scores.values():
            score.attacks *= FADING
            score.goals *= FADING
        scores[best].attacks += 1
        return best

    def beaten(self, threat: Threat, answer: Answer) -> None:
        self._score(threat, answer).goals += 1

    def _score(self, threat: Threat, answer: Answer) -> Score:
        return self.scores.setdefault(threat, {}).setdefault(answer, Score())
