"""Which answer to give to an attack that is expected. Each has a counter, so the defense keeps score."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

# The paper's system knows only which action is coming. The other four are what `elite` can tell apart.
Threat = Literal["S", "P", "pass", "rush", "shot", "point shot"]
Answer = Literal["step up", "block", "press", "sag", "jump", "collapse"]
Amount = Annotated[float, Meta(ge=0, le=1e6)]

# In the order in which they are tried
ANSWERS: dict[Threat, tuple[Answer, ...]] = {
    "S": ("block", "step up", "collapse"),
    "P": ("jump", "collapse", "press"),
    "pass": ("sag", "block", "step up"),
    "rush": ("sag", "block", "step up"),
    "shot": ("step up", "press", "block"),
    "point shot": ("block", "press", "sag"),
}
GAPS: dict[Answer | None, float] = {"press": 6.0, "sag": 27.0, "collapse": 27.0}  # feet, whatever the offset
ASSUMED = (0.04, 0.085, 0.095)  # the share of attacks that the first, second and third should concede...
CONVICTION = 20.0  # ...as if from this many: one goal may be luck, but two in a few attacks are not
FADING = 0.98  # weight left to a score by each attack, so that a beaten answer is tried again some day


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
