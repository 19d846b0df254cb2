"""The official scorer: turns a stretch of play into rows of an event log, and a log into a box score."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from hockey.game import log
from hockey.sim import Event, Puck, State, rink
from hockey.sim.figures import DT

_RESULTS = {"saved": "On Net", "blocked": "Blocked", "missed": "Missed"}
_Row = tuple[int, log.Event]  # with its tick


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

    def write(self, events: Sequence[Event], entries: Sequence[tuple[int, Puck]], call: str) -> None:
        """`entries` has each tick at which the puck came over a blue line, into an end."""
        rows = [*self._opening(), *self._entries(events, entries), *self._plays(events, call)]
        self._game.events += [row for _, row in sorted(rows, key=lambda row: row[0])]

    def _opening(self) -> Iterator[_Row]:
        puck = self._start.puck
        if puck.carrier is not None:  # an attack of a drill
            yield 0, self._row("faceoff", 0, puck.team, puck.carrier, puck.x, puck.y)

    def _entries(self, events: Sequence[Event], entries: Sequence[tuple[int, Puck]]) -> Iterator[_Row]:
        passes, sent = [event for event in reversed(events) if event.kind == "pass"], None
        for tick, puck in entries:
            while passes and passes[-1].tick <= tick:
                sent = passes.pop()
            if self._place(puck.team, puck.x, puck.y)[0] > 0:
                by, detail = puck.carrier, "Carried" if puck.flight == "carried" else "Dumped"
                if sent and puck.flight == "pass":
                    by, detail = sent.skater, "Dumped" if sent.receiver is None else "Played"
                yield tick, self._row("entry", tick, puck.team, by, puck.x, puck.y, detail)

    def _plays(self, events: Sequence[Event], call: str) -> Iterator[_Row]:
        drop = self._start.puck if self._start.puck.carrier is None else None  # until the face-off is won
        last: log.Event | None = None  # the shot, pass or dump since which nobody has had the puck
        for event in events:
            kind, tick, team = event.kind, event.tick, event.team
            at = tick, team, event.skater, event.x, event.y
            shot = last if last and last.kind == "shot" else None
            if kind == "shot":
                last = self._row("shot", *at, "Slapshot" if event.detail == "slap" else "Wristshot")
                last.result = "Missed"  # also if it is still in the air at the whistle
                yield tick, last
            elif kind == "pass" and event.receiver is None:
                yield tick, (last := self._row("dump", *at, "Lost"))
            elif kind == "pass":
                last = self._row("pass", *at, "Direct")
                last.other = _player(event.receiver)
                if event.to:
                    last.to_x, last.to_y = self._place(team, *event.to)
                yield tick, last
            elif kind == "goal" and call in ("goal", "own goal"):
                if not shot or shot.team != self._teams[team]:  # the layout has no other way to count it
                    yield tick, (shot := self._row("shot", *at, "Deflection"))
                shot.success, shot.result = True, "On Net"
            elif kind in _RESULTS and shot:
                shot.result = _RESULTS[kind]
            elif kind == "boards" and last and last.kind == "pass":
                last.detail = "Indirect"
            elif kind in ("received", "recovered", "intercepted"):
                if drop:
                    won = self._row("faceoff", 0, team, event.skater, drop.x, drop.y)
                    won.other, drop = _player(0), None
                    yield 0, won
                elif row := self._taken(event, last):
                    yield tick, row
                last = None

    def _taken(self, event: Event, last: log.Event | None) -> log.Event | None:
        """Settle the pass or dump that someone has picked up; a completed pass needs no row of its own."""
        passed = last and last.kind == "pass"
        if last and passed and event.kind == "received" and last.player != _player(event.skater):
            last.success, last.other = True, _player(event.skater)
            last.to_x, last.to_y = self._place(event.team, event.x, event.y)
            return None
        if last and last.kind == "dump" and last.team == self._teams[event.team]:
            last.detail = "Retained"
        kind: log.Kind = "takeaway" if passed and event.kind == "intercepted" else "recovery"
        return self._row(kind, event.tick, event.team, event.skater, event.x, event.y)

    def _row(
        self, kind: log.Kind, tick: int, team: int, skater: int | None, x: float, y: float, detail: str = ""
    ) -> log.Event:
        sizes = [len(each) for each in self._start.teams]
        clock = float(int(max(self._clock - tick * DT, 0.0)))
        row = log.Event(kind, self._teams[team], self._period, clock, *self._place(team, x, y), detail=detail)
        row.player, row.skaters, row.opponents = _player(skater), sizes[team], sizes[1 - team]
        return row

    def _place(self, team: int, x: float, y: float) -> tuple[float, float]:
        turn = 1 if team == self._flipped else -1
        x, y = rink.keep_inside(x, y, 0.0)  # a pass may be aimed off the ice
        return round(x * turn, 1) + 0.0, round(y * turn, 1) + 0.0


def _player(index: int | None) -> str:
    return "" if index is None else "G" if index < 0 else str(index + 1)
