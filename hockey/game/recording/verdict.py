"""One line on why play stopped and what the defense had made of it. Each claim is read from the record."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from hockey.defense.mind import Mind
from hockey.game.boards import Scoreboard, Tally
from hockey.game.recording.recorder import Minds
from hockey.predict import Explanation
from hockey.sim import Event
from hockey.sim.state import EventKind
from hockey.sim.zones import NAMES, zone_at

RECENT = 5  # actions that the line counts
_WORDS = {"S": "shot", "P": "pass"}
_AFTER_A_RELEASE = ("goal", "saved", "blocked", "missed", "intercepted")
_CALLS = {
    "goal": "Goal!",
    "saved": "Saved.",
    "blocked": "Blocked.",
    "intercepted": "Intercepted.",
    "stripped": "Stripped.",
    "missed": "Missed.",
    "cleared": "Cleared. The puck left the zone.",
    "offside": "Offside. A teammate crossed the blue line before the puck.",
    "own goal": "Own goal. The puck went into your own net.",
    "timeout": "Out of time.",
}


class Action(Struct, frozen=True):
    """A shot or pass, turned toward +x, and the defense as it was when the puck left the stick."""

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


class _Voice(NamedTuple):
    """How a verdict names the two sides: a drill speaks to the attacker, and a match of teams."""

    your: str = "your"
    they: str = "they"
    whose: str = "your"  # once `your` has been said


def verdict(
    call: str, events: list[Event], actions: list[Action], minds: Minds, board: Tally | Scoreboard
) -> str:
    """`minds` are the defenses after the whistle, when they have learned all of `actions`."""
    what = _CALLS.get(call, f"{call.capitalize()}.")
    last, team, voice = {event.kind: event for event in events}, 0, _Voice()
    if isinstance(board, Scoreboard):
        what = _match_call(call, last, actions, board) or what
        if call != "goal" or board.stage == "shootout":
            return what
        team = last["goal"].team
        voice = _Voice(f"{board.names[team]}'s", board.names[1 - team], "their")
    if call == "stripped":
        how = (
            "The goalie smothered the puck"
            if last["stripped"].skater < 0
            else "A defender knocked the puck away"
        )
        return f"{what} {how} while you carried it."
    mind, ours = minds[1 - team], [action for action in actions if action.event.team == team]
    if call in _AFTER_A_RELEASE and mind and ours and ours[-1] is actions[-1]:
        return f"{what} {_read(ours, mind, call == 'goal', voice)}".strip()
    return what


def _match_call(
    call: str, last: Mapping[EventKind, Event], actions: list[Action], board: Scoreboard
) -> str | None:
    names = board.names
    if board.stage == "shootout":
        tally = f"{names[0]} {sum(board.shootout[::2])}, {names[1]} {sum(board.shootout[1::2])}"
        return f"{_CALLS.get(call, f'{call.capitalize()}.')} Shootout: {tally}."
    if call == "goal":
        goal, shot = last["goal"], actions[-1] if actions else None
        if not shot or (shot.symbol, shot.event.team, shot.event.skater) != ("S", goal.team, goal.skater):
            return f"Goal! {names[goal.team]} scores on a deflection."
        return f"Goal! {names[goal.team]} {goal.skater + 1} scores {_place(shot)}."
    if call == "frozen":
        return f"Frozen. {names[last['frozen'].team]}'s goalie holds on for a face-off."
    if call == "period":
        return "End of overtime." if board.stage == "overtime" else f"End of period {board.period}."
    if call == "icing":
        return f"Icing. {names[last['whistle'].team]} shot it from their own half past the goal line."
    return None


def _read(actions: list[Action], mind: Mind, scored: bool, voice: _Voice) -> str:
    """Of the last action and the pass that set it up, the one that best fits the outcome is told."""
    chain = [len(actions) - 1]
    if len(actions) > 1 and actions[-1].symbol == "S" and actions[-2].symbol == "P":
        chain.append(len(actions) - 2)
    guessed = [index for index in chain if actions[index].expected]
    if not guessed:
        return _no_read(actions[-1], voice)
    fitting = [index for index in guessed if (actions[index].expected == actions[index].symbol) != scored]
    index = (fitting or guessed)[0]
    action = actions[index]
    move, expected = f"{voice.your} {_WORDS[action.symbol]}", action.expected or ""
    reason = _reason(action, _before(actions, index, mind), voice.whose)
    if expected == action.symbol:
        line = f"{'yet ' * scored}{voice.they} read {move}" + (f": {reason}." if reason else ".")
    else:
        line = f"{'yet ' * (not scored)}{move} fooled them: they expected a {_WORDS.get(expected, expected)}"
        line += f" ({reason})." if reason else "."
    return _sentence(line)


def _sentence(line: str) -> str:
    return line[0].upper() + line[1:]


def _place(action: Action) -> str:
    return f"from the {NAMES[action.zone]}" if action.zone else "from outside the zone"


def _before(actions: list[Action], index: int, mind: Mind) -> str:
    """The history of an action's zone up to it. Taken from the end, as the defense learns with a delay."""
    if mind.knowledge is None:
        return ""
    zone = actions[index].zone
    since = "".join(action.symbol for action in actions[index:] if action.zone == zone)
    history = mind.knowledge.zones[zone].history
    return history.removesuffix(since) if history.endswith(since) else ""


def _reason(action: Action, history: str, whose: str) -> str:
    decision, evidence = action.mind.decision, action.evidence
    if not decision or not action.expected:
        return ""
    if decision.plan:
        return "they had seen that build-up before"
    if evidence and evidence.method == "situational":
        return "it was the likely move from there"
    if decision.zone != action.zone:  # they had placed the carrier just across a line
        return (
            f"they went by {whose} habit at the {NAMES[decision.zone]}" if decision.zone and history else ""
        )
    recent = history[-RECENT:]
    count = recent.count(action.expected)
    if len(recent) > 1 and 2 * count > len(recent):
        return f"{count} of {whose} last {len(recent)} from here"
    if evidence and evidence.prediction == action.expected and evidence.method == "ngram":
        pattern = "".join(evidence.matched)
        if pattern and history.endswith(pattern) and pattern + action.expected in history:
            return f"it has followed {', '.join(_WORDS[each] for each in pattern)} from here"
    count = history.count(action.expected)
    return f"{count} of {whose} last {len(history)} from here" if 2 * count > len(history) else ""


def _no_read(action: Action, voice: _Voice) -> str:
    settings = action.mind.design.settings
    if settings is None or action.mind.decision is None:
        return ""
    if settings.predictor == "none" and settings.recall is None:
        return "This defense does not predict."
    word = _WORDS[action.symbol]
    if action.zone and action.mind.decision.zone != action.zone:
        step = f"{voice.whose} step into the {NAMES[action.zone]}"
        return _sentence(f"{voice.they} saw {step} too late to read {voice.whose} {word}.")
    return _sentence(f"{voice.they} had no read on {voice.your} {word} {_place(action)}.")
