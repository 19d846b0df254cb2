"""What a defense expected of the move that it has just stopped, or been beaten by, in a player's words."""

from typing import NamedTuple

from hockey.defense.mind import Mind
from hockey.game.recording.releases import Release, facing, place
from hockey.game.recording.stretch import Read
from hockey.sim import Event
from hockey.sim.zones import NAMES

_RECENT = 5  # shots and passes from a zone that the line counts
_UNSEEN = 30  # ticks for which a defense may not have seen a release yet
_KINDS = {"S": "shot", "P": "pass"}


class Voice(NamedTuple):
    """A drill speaks to the attacker, and a match of teams."""

    they: str = "They"
    you: str = "you"
    your: str = "your"


class Hunches:
    """Each `Read` from here is only a claim, until a rerun bears it out."""

    def __init__(self, attackers: int, flipped: bool, voice: Voice) -> None:
        self._attackers, self._flipped, self._voice = attackers, flipped, voice
        self.minds: dict[int, Mind] = {}  # the defense just before each tick that has events

    def on_strip(self, strip: Event, played: list[Release]) -> Read | None:
        """With no move to hold it against, an expectation counts only if a habit lay behind it."""
        expected, voice = self._expected(strip), self._voice
        if not expected or not (habit := self._habit(strip, played)):
            return None
        line = f"{voice.they} expected a {expected}, and got to {voice.you} first: {habit[1]}."
        return _read(strip, strip, f"Saw a {expected} coming", line)

    def on_stop(self, stop: Event, played: list[Release]) -> Read | None:
        """The last of `played` has been stopped."""
        for move, before in _finish(played):
            if self._expected(move) == move.kind:
                phrase = f"Read the {move.kind}"
                line = f"{self._voice.they} read {self._voice.your} {move.kind}"
                if habit := self._habit(move, before):
                    return _read(stop, stop, f"{phrase}: {habit[0]}", f"{line}: {habit[1]}.")
                return _read(
                    stop, stop, phrase, f"{line} from {place(facing(move, self._attackers, self._flipped))}."
                )
        return None

    def on_goal(self, goal: Event, played: list[Release]) -> Read | None:
        for move, before in _finish(played):
            expected = self._expected(move)
            if expected and expected != move.kind and _has_seen(before, move):
                line = f"{self._voice.they} expected a {expected}, and the {move.kind} fooled them."
                return _read(goal, move, f"Fooled: expected a {expected}", line)
        return None

    def _expected(self, event: Event) -> str | None:
        decision = self.minds[event.tick].decision
        return _KINDS.get(decision.expected or "") if decision else None

    def _habit(self, event: Event, before: list[Release]) -> tuple[str, str] | None:
        """What the defense went by at an event: in short for the ice, and in full for the verdict."""
        decision, knowledge = self.minds[event.tick].decision, self.minds[event.tick].knowledge
        assert decision and decision.expected and knowledge
        if decision.plan:
            return "seen it before", "they have seen that play before"
        recent = knowledge.zones[decision.zone].history[-_RECENT:]
        count, total = recent.count(decision.expected), len(recent)
        if count < 2 or 2 * count <= total or not _has_seen(before, event):
            return None
        plays = f"{self._voice.your} last {total} plays from the {NAMES[decision.zone]}"
        kinds = "shots" if decision.expected == "S" else "passes"
        if count == total:
            return f"{count} in a row", f"{plays} were all {kinds}"
        return f"{count} of the last {total}", f"{count} of {plays} were {kinds}"


def _finish(played: list[Release]) -> list[tuple[Event, list[Release]]]:
    """The last move and, of a one-timer, the pass too: each with the releases before it."""
    return [(played[-back].event, played[:-back]) for back in range(1, 2 + played[-1].one_timer)]


def _has_seen(before: list[Release], event: Event) -> bool:
    """Whether, at an event, the defense had caught up with the releases before it."""
    return not before or event.tick - before[-1].event.tick > _UNSEEN


def _read(event: Event, at: Event, phrase: str, line: str) -> Read:
    return Read(event, (at.x, at.y), phrase, line)
