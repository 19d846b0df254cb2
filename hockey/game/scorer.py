"""The official scorer: turns what happened on the ice into an event log, and the log into a box score."""

from collections.abc import Sequence

from msgspec import Struct

from hockey.game import log
from hockey.sim import Event, State
from hockey.sim.figures import DT
from hockey.sim.referee import ENTRY
from hockey.sim.rink import BLUE_LINE, Point

_SHOT_ENDS = {"saved": "On Net", "goal": "On Net", "blocked": "Blocked", "missed": "Missed"}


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
    """Writes one stretch of play into `game`. `left` is the seconds on the clock at the face-off."""

    def __init__(self, game: log.Game, start: State, ends: tuple[int, int], period: int, left: float) -> None:
        self._game, self._ends, self._period, self._left = game, ends, period, left
        self._skaters = [len(team) for team in start.teams]
        self._spot: Point | None = start.puck.x, start.puck.y  # until the draw is won
        self._zone = self._zone_of(start.puck.x, 0)
        self._open: log.Event | None = None  # the latest pass, dump or shot, until someone has the puck

    @staticmethod
    def _zone_of(x: float, before: int) -> int:
        """The end whose zone the puck is in, or 0. On the line, it is where it was."""
        return (1 if x > 0 else -1) if abs(x) > ENTRY else before if abs(x) > 2 * BLUE_LINE - ENTRY else 0

    def watch(self, state: State, call: str | None) -> None:
        if state.events:
            self._note(state.events, call)
        puck = state.puck
        zone = self._zone_of(puck.x, self._zone)
        if zone != self._zone:
            self._zone = zone
            if zone == self._ends[puck.team] and call is None:
                self._enter(state)

    def _enter(self, state: State) -> None:
        puck, last = state.puck, self._open
        if puck.carrier is not None:
            self._add(
                "entry", Event(state.tick, "recovered", puck.team, puck.carrier, puck.x, puck.y), "Carried"
            )
        elif last and puck.flight == "pass":
            end, detail = self._ends[puck.team], "Played" if last.kind == "pass" else "Dumped"
            at = Event(state.tick, "pass", puck.team, int(last.player) - 1, last.x * end, last.y * end)
            self._add("entry", at, detail)

    def _note(self, events: Sequence[Event], call: str | None) -> None:
        for event in events:
            kind, last = event.kind, self._open
            if kind == "shot":
                self._open = self._add("shot", event, "Slapshot" if event.detail == "slap" else "Wristshot")
                self._open.result = "Missed"
            elif kind == "pass" and event.receiver is None:
                self._open = self._add("dump", event, "Lost")
            elif kind == "pass" and event.to:
                self._open = sent = self._add("pass", event, "Direct")
                sent.other = _number(event.receiver)
                sent.to_x, sent.to_y = (self._ends[event.team] * value for value in event.to)
            elif kind == "goal":
                if call == "goal":
                    self._goal(event)
            elif kind in _SHOT_ENDS and last and last.kind == "shot":
                last.result = _SHOT_ENDS[kind]
            elif kind == "boards" and last and last.kind == "pass":
                last.detail = "Indirect"
            elif kind == "stripped" and event.skater >= 0:
                self._add("takeaway", event)
            elif kind in ("received", "intercepted", "recovered"):
                self._taken(event)

    def _goal(self, event: Event) -> None:
        shot = self._open
        if not (shot and shot.kind == "shot" and shot.team == self._name(event.team)):
            shot = self._add("shot", event, "Deflection")  # carried, passed or knocked in
        shot.success, shot.result = True, "On Net"

    def _taken(self, event: Event) -> None:
        last, self._open = self._open, None
        if self._spot:
            won = Event(0, event.kind, event.team, event.skater, *self._spot)
            self._add("faceoff", won).other, self._spot = _number(0), None
        elif (
            last and last.kind == "pass" and event.kind == "received" and last.player != _number(event.skater)
        ):
            end = self._ends[event.team]
            last.success, last.other = True, _number(event.skater)
            last.to_x, last.to_y = event.x * end, event.y * end
        else:
            if last and last.kind == "dump" and last.team == self._name(event.team):
                last.detail = "Retained"
            self._add(
                "takeaway" if event.kind == "intercepted" and last and last.kind == "pass" else "recovery",
                event,
            )

    def _name(self, team: int) -> str:
        return self._game.away if team else self._game.home

    def _add(self, kind: log.Kind, event: Event, detail: str = "") -> log.Event:
        team, end = event.team, self._ends[event.team]
        row = log.Event(
            kind,
            self._name(team),
            self._period,
            max(self._left - event.tick * DT, 0.0),
            event.x * end,
            event.y * end,
            player=_number(event.skater),
            skaters=self._skaters[team],
            opponents=self._skaters[1 - team],
            detail=detail,
        )
        self._game.events.append(row)
        return row


def _number(skater: int | None) -> str:
    """The number on a sweater."""
    return "" if skater is None or skater < 0 else str(skater + 1)
