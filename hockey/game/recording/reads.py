"""Credit a defense with a read only if the play goes otherwise without its memory.

The rerun that tells keeps pace with the play, a few ticks in each, so that no frame waits for it, and a read can be
shown as it pays. In a match, each attack has a rerun of its own, which first has to catch up from the face-off.
"""

from typing import NamedTuple

from msgspec.structs import replace

from hockey.defense.mind import Mind
from hockey.game.boards import Scoreboard, Tally
from hockey.game.loop import Inputs, Loop
from hockey.game.recording.hunches import Hunches, Voice
from hockey.game.recording.releases import TAKEN, Release, releases
from hockey.game.recording.setup import Setup
from hockey.game.recording.stretch import Read
from hockey.game.recording.twin import Twin
from hockey.sim import Event

_PACE = 8  # ticks of rerun in one of play, at most: under a millisecond
_AT_THE_WHISTLE = 90  # ticks of rerun, at most
_STALE = 120  # ticks after which a stop is no longer worth pointing at
_SAME_MOVE = 15  # ticks by which a script or the AI may release sooner or later in the rerun
_KEPT = 45  # ticks for which a carrier has to keep the puck in the rerun
_STOPS = ("intercepted", "deflected", "blocked", "saved")


class _Trial(NamedTuple):
    read: Read
    move: Event | None  # the shot or pass; None for a carrier who was stripped
    twin: Twin


def can_read(setup: Setup) -> bool:
    """Whether the chosen defense has a memory to act on, and could be rerun without it."""
    roster = setup.rosters[setup.chosen]
    return roster.predicts and bool(roster.memory) and not roster.steered


class Reads:
    def __init__(self, setup: Setup, board: Tally | Scoreboard) -> None:
        self.paid: list[Read] = []
        self.keeps_pace = True  # if no window is waiting, a rerun is played only once there is a claim to try
        self._setup, self._attackers, voice = setup, 1 - setup.chosen, Voice()
        if isinstance(board, Scoreboard):
            defenders = f"{board.whose(setup.chosen, opening=True)} defenders"
            voice = Voice(defenders, board.whom(self._attackers), board.whose(self._attackers))
        self._hunches = Hunches(self._attackers, setup.start.flipped, voice)
        self._played: list[Inputs] = []
        self._since = None if isinstance(board, Scoreboard) else 0  # the tick at which the attack began
        self._twin: Twin | None = None
        self._trials: list[_Trial] = []

    def watch(self, loop: Loop, before: Mind) -> None:
        """After each tick, with the defense as it was before it."""
        self._played.append(loop.inputs)
        for event in loop.state.events:
            self._hunches.minds[event.tick] = before
            self._claim(event, loop.events)
            if event.kind in TAKEN and not loop.call:
                self._follow_possession(event)
        now = loop.state.tick
        if loop.call:
            self._finish(now)
        elif self.keeps_pace and not (self._trials or self._twin):
            self._rerun()  # setting one up is work enough for a frame
        elif self._trials or self.keeps_pace:
            twin = self._trials[0].twin if self._trials else self._rerun()
            twin.play_to(min(twin.tick + _PACE, now) if self.keeps_pace else now)
            self._try_claims(now)

    def _follow_possession(self, taken: Event) -> None:
        if taken.team == self._attackers:
            self._since = taken.tick if self._since is None else self._since
            return
        self._since = None
        if (twin := self._twin) and (twin.has_parted or any(each.twin is twin for each in self._trials)):
            self._twin = None

    def _rerun(self) -> Twin:
        """Of this attack, or of the next."""
        self._twin = self._twin or Twin(self._setup, self._played)
        self._twin.since = self._since
        return self._twin

    def _claim(self, event: Event, events: list[Event]) -> None:
        if self._since is None or event.kind not in (*_STOPS, "stripped", "goal"):
            return
        played = releases(events)
        by_defense, read, move = event.team != self._attackers, None, None
        if event.kind == "stripped":
            read = self._hunches.on_strip(event, played) if by_defense and event.skater >= 0 else None
        elif played and played[-1].ending is event and played[-1].event.tick > self._since:
            move = played[-1].event
            if event.kind == "goal":
                read = None if by_defense else self._hunches.on_goal(event, played)
            elif by_defense and (event.skater >= 0 or event.kind == "saved"):
                read = self._hunches.on_stop(event, played)
        elif event.kind == "goal" and played:  # it went in all the same
            self._trials = [each for each in self._trials if each.move is not played[-1].event]
        if read:
            self._trials.append(_Trial(replace(read, since=self._since), move, self._rerun()))

    def _finish(self, now: int) -> None:
        """The rerun plays on past the whistle. One that is too far behind is given up, and its claim with it."""
        left = _AT_THE_WHISTLE
        while self._trials and (left > 0 or not self.keeps_pace):
            twin = self._trials[0].twin
            twin.play_to(twin.tick + _PACE)
            self._try_claims(now)
            left -= _PACE

    def _try_claims(self, now: int) -> None:
        while self._trials:
            read, move, twin = self._trials[0]
            instead = _instead(read.event, move, twin)
            if instead is None and max(now, twin.tick) - read.event.tick < _STALE:
                return
            del self._trials[0]
            if instead:
                self.paid.append(replace(read, line=f"{read.line} {instead}", tick=now))


def _instead(real: Event, move: Event | None, twin: Twin) -> str | None:
    """How the play goes without the memory: "" if much the same, and None if it is too soon to say."""
    if move is None:
        return _kept(real, twin)
    same = _same_move(move, twin)
    if same is None:
        return "" if twin.loop.call or twin.tick > move.tick + _SAME_MOVE else None
    if (ending := same.ending) is None:
        return "" if twin.loop.call else None
    if real.kind == "goal":
        return "Without that guess, they stop it." if ending.kind in ("saved", "blocked") else ""
    if ending.kind == "goal" and ending.team == move.team:
        return "Without the read, it goes in."
    gets_through = ending.kind == "received" or (real.kind, ending.kind) == ("blocked", "saved")
    return f"Without the read, the {move.kind} gets through." if gets_through else ""


def _same_move(move: Event, twin: Twin) -> Release | None:
    for release in releases(twin.loop.events):
        event = release.event
        alike = (event.kind, event.team, event.skater) == (move.kind, move.team, move.skater)
        if alike and abs(event.tick - move.tick) <= _SAME_MOVE:
            return release
    return None


def _kept(strip: Event, twin: Twin) -> str | None:
    until = strip.tick + _KEPT
    if twin.tick < until and not twin.loop.call:
        return None
    then = twin.pucks[strip.tick - 1] if twin.tick >= strip.tick else None
    carried = then is not None and then.carrier is not None and then.team != strip.team
    lost = any(event.kind == "stripped" and strip.tick <= event.tick <= until for event in twin.loop.events)
    return "Without the read, the rush goes on." if carried and not lost else ""
