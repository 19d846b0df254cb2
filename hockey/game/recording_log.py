"""The event log of a recording, for scouting and for `--events`."""

from collections.abc import Iterator

from hockey.game import log
from hockey.game.recording import Recording, Stretch
from hockey.sim import rink
from hockey.sim.figures import DT

PERIOD = 1200.0  # seconds; a drill's attacks are laid end to end in periods of this length
DRILL_TEAMS, MATCH_TEAMS = ("Attackers", "Defenders"), ("Home", "Away")
_RESULTS = {"saved": "On Net", "blocked": "Blocked", "missed": "Missed"}


def game(recording: Recording) -> log.Game:
    """Team 0 is at home. As in real logs, the clock has whole seconds; places are to a tenth of a foot."""
    teams = MATCH_TEAMS if recording.stretches[0].scoreboards else DRILL_TEAMS
    events: list[log.Event] = []
    period, clock = 1, PERIOD
    for stretch in recording.stretches:
        if stretch.scoreboards:
            period, clock = stretch.scoreboards[0].period, stretch.scoreboards[0].clock
        elif clock < stretch.ticks * DT:
            period, clock = period + 1, PERIOD
        if stretch.ticks:
            rows = sorted(_Logger(stretch, teams, period, clock).rows(), key=lambda row: row[0])
            events += [event for _, event in rows]
        clock -= stretch.ticks * DT
    for event in events:
        if event.kind == "shot" and not event.result:  # still in the air at the whistle
            event.result = "Missed"
    return log.Game(*teams, events)


class _Logger:
    def __init__(self, stretch: Stretch, teams: tuple[str, str], period: int, clock: float) -> None:
        self._stretch, self._teams, self._period, self._clock = stretch, teams, period, clock

    def rows(self) -> Iterator[tuple[int, log.Event]]:
        stretch, puck = self._stretch, self._stretch.start.puck
        dropped = puck.carrier is None  # then the first to get the puck has won the face-off
        if not dropped:
            yield 0, self._row("faceoff", 0, puck.team, puck.carrier, puck.x, puck.y)
        for tick, entered in stretch.entries:
            if self._place(entered.team, entered.x, entered.y)[0] > 0:
                row = self._row("entry", tick, entered.team, entered.carrier, entered.x, entered.y)
                row.detail = {"carried": "Carried", "pass": "Played"}.get(entered.flight, "Dumped")
                yield tick, row
        last: log.Event | None = None  # the shot or pass since which nobody has had the puck
        for event in stretch.events:
            kind, at = event.kind, (event.tick, event.team, event.skater, event.x, event.y)
            shot = last if last and last.kind == "shot" else None
            if kind == "shot":
                last = self._row("shot", *at)
                last.detail = "Slapshot" if event.detail == "slap" else "Wristshot"
                yield event.tick, last
            elif kind == "pass":
                last = self._row("pass", *at)
                last.detail, last.other = "Direct", _player(event.receiver)
                if event.to:
                    last.to_x, last.to_y = self._place(event.team, *event.to)
                yield event.tick, last
            elif kind == "goal":
                if not shot or shot.team != self._teams[event.team]:
                    shot = self._row("shot", *at)  # the layout has no other way to count a goal
                    shot.detail = "Deflection"
                    yield event.tick, shot
                shot.success, shot.result = True, "On Net"
            elif kind in _RESULTS and shot:
                shot.result = shot.result or _RESULTS[kind]
            elif kind in ("received", "recovered", "intercepted"):
                if last and last.kind == "pass" and kind == "received":
                    last.success, last.other = True, _player(event.skater)
                    last.to_x, last.to_y = self._place(event.team, event.x, event.y)
                else:
                    won: log.Kind = "takeaway" if kind == "intercepted" else "recovery"
                    yield event.tick, self._row("faceoff" if dropped else won, *at)
                last, dropped = None, False

    def _row(self, kind: log.Kind, tick: int, team: int, skater: int | None, x: float, y: float) -> log.Event:
        sizes = [len(each) for each in self._stretch.start.teams]
        clock = float(int(max(self._clock - tick * DT, 0.0)))
        row = log.Event(kind, self._teams[team], self._period, clock, *self._place(team, x, y))
        row.player, row.skaters, row.opponents = _player(skater), sizes[team], sizes[1 - team]
        return row

    def _place(self, team: int, x: float, y: float) -> tuple[float, float]:
        turn = 1 if team == self._stretch.flipped else -1
        x, y = rink.keep_inside(x, y, 0.0)  # a pass may be aimed off the ice
        return round(x * turn, 1) + 0.0, round(y * turn, 1) + 0.0


def _player(index: int | None) -> str:
    return "" if index is None else "G" if index < 0 else str(index + 1)
