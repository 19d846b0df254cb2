"""The official scorer: turns a stretch of play into rows of an event log, and a log into a box score."""

from collections.abc import Sequence

from msgspec import Struct

from hockey.game import log
from hockey.game.recording.releases import TAKEN, releases
from hockey.sim import Event, Puck, State, rink
from hockey.sim.figures import DT

_RESULTS = {"saved": "On Net", "blocked": "Blocked", "missed": "Missed"}
CENTER = 0  # the skater who takes the draw


class Line(Struct):
    """One team's line in the box score."""

    name: str
    goals: int = 0
    attempts: int = 0
    on_net: int = 0
    blocked: int = 0  # its own attempts that were blocked
    missed: int = 0
    passes: int = 0
    completed: int = 0
    takeaways: int = 0
    faceoffs: int = 0  # won

    def cells(self) -> dict[str, str]:
        """As a box score prints it."""
        share = f" ({self.completed / self.passes:.0%})" if self.passes else ""
        return {
            "Goals": str(self.goals),
            "Shot attempts": str(self.attempts),
            "On net": str(self.on_net),
            "Blocked": str(self.blocked),
            "Missed": str(self.missed),
            "Passes": str(self.passes),
            "Completed": f"{self.completed}{share}",
            "Takeaways": str(self.takeaways),
            "Face-offs won": str(self.faceoffs),
        }


def box_score(game: log.Game) -> list[Line]:
    lines = {name: Line(name) for name in (game.home, game.away)}
    for event in game.events:
        line = lines[event.team]
        if event.kind == "shot":
            line.attempts += 1
            line.goals += event.success
            line.on_net += event.result == "On Net"
            line.blocked += event.result == "Blocked"
            line.missed += event.result == "Missed"
        elif event.kind == "pass":
            line.passes += 1
            line.completed += event.success
        line.takeaways += event.kind == "takeaway"
        line.faceoffs += event.kind == "faceoff"
    return list(lines.values())


class Scorer:
    """For one stretch. `clock` is the seconds left at its `start`; if `flipped`, the home team attacks -x.

    As in real logs, the clock has whole seconds; places are to a tenth of a foot.
    """

    def __init__(self, game: log.Game, start: State, flipped: bool, period: int, clock: float) -> None:
        self._game, self._start, self._flipped = game, start, flipped
        self._teams, self._period, self._clock = (game.home, game.away), period, clock
        self._drawn = False  # whether the face-off has been won
        self._released: log.Event | None = None  # the shot, pass or dump since which nobody has had the puck
        self._one_timers: set[Event] = set()
        self._stripped_by: int | None = None  # the team that knocked it off a stick, until someone has it

    def write(self, events: Sequence[Event], entries: Sequence[tuple[int, Puck]], call: str) -> None:
        """`entries` has each tick at which the puck came over a blue line, into an end."""
        self._one_timers = {release.event for release in releases(events) if release.one_timer}
        puck = self._start.puck
        if puck.carrier is not None:  # an attack of a drill
            self._face_off(puck.team, puck.carrier, loser=None)
            self._add("recovery", 0, puck.team, puck.carrier, puck.x, puck.y)
        waiting = list(reversed(entries))
        for event in events:
            while waiting and waiting[-1][0] < event.tick:
                self._enter(*waiting.pop())
            self._note(event, call)
        while waiting:
            self._enter(*waiting.pop())

    def _note(self, event: Event, call: str) -> None:
        """Any other kind of event has no place in the log."""
        kind, released = event.kind, self._released
        if kind == "shot":
            self._shoot(event)
        elif kind == "tipped":
            self._tip(event)
        elif kind == "stripped":
            self._stripped_by = event.team if event.skater >= 0 else None
        elif kind == "pass":
            self._pass(event)
        elif kind in TAKEN:
            self._take(event)
        elif kind == "goal" and call in ("goal", "own goal"):
            self._score(event)
        elif kind in _RESULTS and released and released.kind == "shot":
            released.result = _RESULTS[kind]
        elif kind == "boards" and released and released.kind == "pass":
            released.detail = "Indirect"

    def _face_off(self, team: int, winner: int, loser: int | None) -> None:
        drop = self._start.puck
        self._add("faceoff", 0, team, winner, drop.x, drop.y).other = _player(loser)
        self._drawn = True

    def _enter(self, tick: int, puck: Puck) -> None:
        """A puck that is only knocked over the line, or that a team takes back into its own end, is no entry."""
        if self._place(puck.team, puck.x, puck.y)[0] <= 0:
            return
        sent = self._released
        if puck.carrier is not None:
            self._add("entry", tick, puck.team, puck.carrier, puck.x, puck.y, "Carried")
        elif sent and sent.team == self._teams[puck.team] and sent is self._game.events[-1]:
            if sent.kind == "pass":
                self._add("entry", tick, puck.team, None, puck.x, puck.y, "Played").player = sent.player
            else:  # as in real logs, it has the time and place of its release
                entry = self._add("entry", tick, puck.team, None, puck.x, puck.y, "Dumped")
                entry.player, entry.clock, entry.x, entry.y = sent.player, sent.clock, sent.x, sent.y

    def _shoot(self, event: Event) -> None:
        shot = self._released = self._add_event(
            "shot", event, "Slapshot" if event.detail == "slap" else "Wristshot"
        )
        shot.result = "Missed"  # also if it is still in the air at the whistle
        shot.traffic, shot.one_timer = event.screened, event in self._one_timers

    def _tip(self, event: Event) -> None:
        """As in real logs, the first shot stays a miss, and the tip is another."""
        traffic = bool(self._released and self._released.traffic)
        shot = self._released = self._add_event("shot", event, "Deflection")
        shot.result, shot.traffic = "Missed", traffic

    def _pass(self, event: Event) -> None:
        if event.receiver is None:
            self._released = self._add_event("dump", event, "Lost")
            return
        sent = self._released = self._add_event("pass", event, "Direct")
        sent.other = _player(event.receiver)
        if event.to:
            sent.to_x, sent.to_y = self._place(event.team, *event.to)

    def _take(self, event: Event) -> None:
        """Settle the face-off, pass or dump that someone has picked up. A completed pass needs no further row."""
        sent, self._released = self._released, None
        stripped_by, self._stripped_by = self._stripped_by, None
        if not self._drawn:
            self._face_off(event.team, CENTER, CENTER)
        passed = sent and sent.kind == "pass"
        if sent and passed and event.kind == "received" and sent.player != _player(event.skater):
            sent.success, sent.other = True, _player(event.skater)
            sent.to_x, sent.to_y = self._place(event.team, event.x, event.y)
            return
        if sent and sent.kind == "dump" and sent.team == self._teams[event.team]:
            sent.detail = "Retained"
        won = stripped_by == event.team or (passed and event.kind == "intercepted")
        self._add_event("takeaway" if won else "recovery", event)

    def _score(self, event: Event) -> None:
        shot = self._released
        if not shot or shot.kind != "shot" or shot.team != self._teams[event.team]:
            shot = self._add_event("shot", event, "Deflection")  # the layout has no other way to count it
        shot.success, shot.result = True, "On Net"

    def _add_event(self, kind: log.Kind, event: Event, detail: str = "") -> log.Event:
        return self._add(kind, event.tick, event.team, event.skater, event.x, event.y, detail)

    def _add(
        self, kind: log.Kind, tick: int, team: int, skater: int | None, x: float, y: float, detail: str = ""
    ) -> log.Event:
        sizes = [len(each) for each in self._start.teams]
        clock = float(int(max(self._clock - tick * DT, 0.0)))
        row = log.Event(kind, self._teams[team], self._period, clock, *self._place(team, x, y), detail=detail)
        row.player, row.skaters, row.opponents = _player(skater), sizes[team], sizes[1 - team]
        self._game.events.append(row)
        return row

    def _place(self, team: int, x: float, y: float) -> tuple[float, float]:
        turn = 1 if team == self._flipped else -1
        x, y = rink.keep_inside(x, y, 0.0)  # a pass may be aimed off the ice
        return round(x * turn, 1) + 0.0, round(y * turn, 1) + 0.0


def _player(index: int | None) -> str:
    return "" if index is None else "G" if index < 0 else str(index + 1)
