"""One line on how an attack ended and what the defense had made of it. Each claim is read from the record."""

from msgspec import Struct

from hockey.game.recording.frame import Mind, Scoreboard
from hockey.predict import Explanation
from hockey.sim import Event
from hockey.sim.zones import NAMES, zone_at

RECENT = 5  # actions that the line counts
_WORDS = {"S": "shot", "P": "pass"}
_CALLS = {
    "goal": "Goal!",
    "saved": "Saved.",
    "blocked": "Blocked.",
    "intercepted": "Intercepted.",
    "stripped": "Stripped.",
    "missed": "Missed.",
    "cleared": "Cleared. The puck left the zone.",
    "offside": "Offside. A teammate crossed the blue line before the puck.",
    "timeout": "Out of time.",
}


class Action(Struct, frozen=True):
    """A shot or pass, and the defense as it was when the puck left the stick."""

    event: Event
    mind: Mind

    @property
    def symbol(self) -> str:
        return "S" if self.event.kind == "shot" else "P"

    @property
    def zone(self) -> int:
        return zone_at(self.event.x, self.event.y)

    @property
    def expected(self) -> str | None:
        """What the defense was acting on: a prediction, or the action of the lane that it planned for."""
        decision, evidence = self.mind.decision, self.evidence
        if decision and decision.plan and evidence:
            return evidence.prediction
        return decision.expected if decision else None

    @property
    def evidence(self) -> Explanation | None:
        return self.mind.knowledge.evidence if self.mind.knowledge else None


def verdict(call: str, events: list[Event], actions: list[Action], mind: Mind) -> str:
    """`mind` is the defense after the whistle, when it has learned all of `actions`."""
    what = _CALLS.get(call, f"{call.capitalize()}.")
    if call == "stripped":
        by = next((event for event in reversed(events) if event.kind == "stripped"), None)
        how = "The goalie smothered the puck" if by and by.skater < 0 else "A defender knocked the puck away"
        return f"{what} {how} while you carried it."
    if call not in ("goal", "saved", "blocked", "missed", "intercepted") or not actions:
        return what
    # The last action and the pass that set it up; of those, the one that best fits the outcome is told.
    chain = [len(actions) - 1]
    if len(actions) > 1 and actions[-1].symbol == "S" and actions[-2].symbol == "P":
        chain.append(len(actions) - 2)
    guessed = [index for index in chain if actions[index].expected]
    if not guessed:
        return f"{what} {_no_read(actions[-1])}".strip()
    fitting = [i for i in guessed if (actions[i].expected == actions[i].symbol) != (call == "goal")]
    index = (fitting or guessed)[0]
    action = actions[index]
    word, expected = _WORDS[action.symbol], action.expected or ""
    reason = _reason(action, _before(actions, index, mind))
    if expected == action.symbol:
        read = "Goal, though they read" if call == "goal" else f"{what} Read"
        return f"{read} your {word}: {reason}." if reason else f"{read} your {word}."
    fooled = f"{what} {'Your' if call == 'goal' else 'Yet your'} {word} fooled them"
    return f"{fooled}: they expected a {_WORDS.get(expected, expected)}" + (
        f" ({reason})." if reason else "."
    )


def match_verdict(call: str, events: list[Event], board: Scoreboard, shot: Action | None) -> str:
    """`shot` is the stretch's last, turned so that it goes toward +x."""
    names = board.names
    if board.stage == "shootout":
        tally = f"{names[0]} {sum(board.shootout[::2])}, {names[1]} {sum(board.shootout[1::2])}"
        return f"{_CALLS.get(call, f'{call.capitalize()}.')} Shootout: {tally}."
    last = {event.kind: event for event in events}
    if call == "goal":
        team = last["goal"].team
        if not shot or shot.event.team != team or last["goal"].skater != shot.event.skater:
            return f"Goal! {names[team]} scores on a deflection."
        place = f"the {NAMES[shot.zone]}" if shot.zone else "outside the zone"
        read = f"expected a {_WORDS.get(shot.expected, shot.expected)}" if shot.expected else "had no read"
        told = f" {names[1 - team]} {read}." if shot.mind.decision else ""
        return f"Goal! {names[team]} {shot.event.skater + 1} scores from {place}.{told}"
    if call == "frozen":
        return f"Frozen. {names[last['frozen'].team]}'s goalie holds on for a face-off."
    if call == "period":
        return "End of overtime." if board.stage == "overtime" else f"End of period {board.period}."
    if call == "icing":
        return f"Icing. {names[last['whistle'].team]} shot it from their own half past the goal line."
    return _CALLS.get(call, f"{call.capitalize()}.")


def _before(actions: list[Action], index: int, mind: Mind) -> str:
    """The history of an action's zone up to it. Taken from the end, as the defense learns with a delay."""
    if mind.knowledge is None:
        return ""
    zone = actions[index].zone
    since = "".join(action.symbol for action in actions[index:] if action.zone == zone)
    history = mind.knowledge.zones[zone].history
    return history.removesuffix(since) if history.endswith(since) else ""


def _reason(action: Action, history: str) -> str:
    decision, evidence = action.mind.decision, action.evidence
    if not decision or not action.expected:
        return ""
    if decision.plan:
        return "they had seen that build-up before"
    if evidence and evidence.method == "situational":
        return "it was the likely move from there"
    if decision.zone != action.zone:  # they had placed the carrier just across a line
        return f"they went by your habit at the {NAMES[decision.zone]}" if decision.zone and history else ""
    recent = history[-RECENT:]
    count = recent.count(action.expected)
    if len(recent) > 1 and 2 * count > len(recent):
        return f"{count} of your last {len(recent)} from here"
    if evidence and evidence.prediction == action.expected and evidence.method == "ngram":
        pattern = "".join(evidence.matched)
        if pattern and history.endswith(pattern) and pattern + action.expected in history:
            return f"it has followed {', '.join(_WORDS[each] for each in pattern)} from here"
    count = history.count(action.expected)
    return f"{count} of your last {len(history)} from here" if 2 * count > len(history) else ""


def _no_read(action: Action) -> str:
    settings = action.mind.design.settings
    if settings is None or action.mind.decision is None:
        return ""
    if settings.predictor == "none" and settings.recall is None:
        return "This defense does not predict."
    if action.zone and action.mind.decision.zone != action.zone:
        return (
            f"They saw your step into the {NAMES[action.zone]} too late to read your {_WORDS[action.symbol]}."
        )
    place = f"from the {NAMES[action.zone]}" if action.zone else "from outside the zone"
    return f"They had no read on your {_WORDS[action.symbol]} {place}."
