"""A match: played by one person or two, together or against each other, or watched."""

from collections import deque

from msgspec.structs import replace

from hockey.game.recording import Recording, Stretch
from hockey.game.recording.frame import Frame
from hockey.game.recording.match_session import MatchSession, MatchSetup
from hockey.offense.human import BUTTONS, Hand
from hockey.sim.figures import DT, TICK_RATE
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas
from hockey.view.controls import Controls
from hockey.view.keys import Keys
from hockey.view.render import theme, widgets
from hockey.view.render.board import QUIET, VERDICT, Board, draw_call, period_name
from hockey.view.render.moment import Moment
from hockey.view.render.reel import Reel
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.boxscore import BoxScoreScreen
from hockey.view.screens.keymap import KeysScreen
from hockey.view.screens.replay import ReplayScreen

# The people on the home team and on the away team.
SIDES = {"You against the AI": (1, 0), "Two together": (2, 0), "One against one": (1, 1), "Watch": (0, 0)}
LINGER = {"goal": 3.0, "period": 2.5}  # seconds from a whistle to the next line-up...
WHISTLE = 1.3  # ...and from any other
LINE_UP = 1.0  # seconds until the puck is dropped
REWIND = 8 * TICK_RATE  # a replay starts this long before the whistle
_KEPT = 10 * TICK_RATE  # frames, for the trails and the panels


class MatchScreen(Screen):
    """Finished stretches are added to `kept` on leaving."""

    reads_pads = True

    def __init__(self, setup: MatchSetup, keys: Keys, kept: list[Stretch]) -> None:
        self._kept, self._people = kept, sum(setup.people)
        self.controls = Controls(keys, max(self._people, 1))
        self.board = Board(() if self._people else QUIET)  # players get the whole width for the rink
        self._timings: dict[str, float] = {}
        self._open(setup)

    def _open(self, setup: MatchSetup) -> None:
        self.session = MatchSession(setup, self.controls.pads[: self._people])
        self.paused, self._ready = False, not self._people
        self._line_up()

    def _line_up(self) -> None:
        self.session.begin()
        self._frames = deque([self.session.frame()], _KEPT)
        self._owed = self._stopped = self._waited = 0.0

    def update(self, seconds: float) -> None:
        session = self.session
        if self.paused or not self._ready:
            return
        if call := self._frames[-1].call:
            self._stopped += seconds
            if self._stopped > LINGER.get(call, WHISTLE):
                self._go_on()
            return
        if self._waited < LINE_UP:
            self._waited += seconds
            for pad in self.controls.pads:
                pad.take()
            return
        session.timing = "5" in self.board.shown
        self._owed += seconds
        while self._owed >= 0 and session.running:  # a tick ahead of the picture, so keys answer at once
            self._owed -= DT
            session.step()
            self._frames.append(frame := session.frame())
            for event in frame.state.events:
                self.stage.sound(event.kind)
            if frame.call and frame.call != "goal":
                self.stage.sound("whistle")
            if session.timing and not frame.state.tick % 15:
                self._timings = session.timings() | {"frame": self.stage.frame_time * 1e6}

    def _go_on(self) -> None:
        if not self.session.match.over:
            return self._line_up()
        self.stage.push(BoxScoreScreen(self.session, self._rematch, self._leave))

    def _rematch(self) -> None:
        self.stage.pop()
        self.close()
        self._open(replace(self.session.setup, seed=self.session.setup.seed + 1))

    def _leave(self) -> None:
        self.stage.pop()
        self.stage.pop()

    def press(self, key: str) -> None:
        action = self.controls.press(key)
        if key == "ESCAPE" or action == "menu":
            # A match takes minutes, so one stray key does not end it.
            self.stage.pop() if self.paused or not self._ready else self.do("pause")
        elif key == "F1":
            self.stage.push(KeysScreen())
        elif key.isdigit():
            self.board.toggle(key)
        elif action in BUTTONS or key == "ENTER":
            self.paused, self._ready = False, True
        elif action:
            self.do(action)

    def do(self, action: str) -> None:
        match action:
            case "pause":
                self.paused = not self.paused
            case "replay" if stretches := self.session.recording().stretches:
                self.stage.push(replay := ReplayScreen(Reel(Recording(stretches[-1:])), self.board))
                replay.seek(stretches[-1].ticks - REWIND)
            case "replay":
                self.stage.say("Nothing to replay before the first whistle")
            case "habits":
                self.stage.push(BoxScoreScreen(self.session))
            case "explain":
                self.board.toggle_all()
            case "mute":
                self.stage.toggle_sound()

    def release(self, key: str) -> None:
        self.controls.release(key)

    def tilt(self, pad: int, stick: Point) -> None:
        self.controls.tilt(pad, stick)

    def suspend(self) -> None:
        self.controls.clear()
        for crew in filter(None, self.session.crews):
            crew.let_go()
        self.paused = self._ready

    def close(self) -> None:
        self.session.abandon()
        self._kept += self.session.recording().stretches

    def _earlier(self, tick: int) -> Frame:
        return self._frames[max(tick - self._frames[0].state.tick, 0)]

    def moment(self) -> Moment:
        frame = self._frames[-1]
        home, away = (
            crew.hands or [Hand(pad, me.index) for pad, me in zip(crew.pads, team, strict=False)]
            if crew
            else []
            for crew, team in zip(self.session.crews, frame.state.teams, strict=True)
        )
        share = 1.0 if frame.call else 1 + self._owed / DT
        return Moment(
            frame, self._earlier, share, self._stopped, hands=home, rivals=away, timings=self._timings
        )

    def draw(self, canvas: Canvas) -> None:
        moment, board, cap = self.moment(), self.board, self.stage.keys.cap
        frame = moment.frame
        board.draw(canvas, moment)
        if not frame.call:
            y = canvas.height - widgets.HINTS - VERDICT / 2 + 2
            canvas.text(
                self._advice(moment), canvas.width / 2, y, 16, theme.MUTED, align=0.5, room=canvas.width - 40
            )
        spot = board.rink._replace(h=board.rink.h * 0.3)
        if self.paused:
            widgets.notice(canvas, spot, "PAUSED", f"{cap('pause')} goes on, Esc leaves the match")
        elif not self._ready:
            widgets.notice(canvas, spot, "READY", "Skate to start")
        elif self._waited < LINE_UP and frame.scoreboard and self.session.match.fresh:
            widgets.notice(canvas, spot, period_name(frame.scoreboard).upper())
        else:
            draw_call(canvas, board.rink, moment)
        labels = {"pause": "pause", "replay": "replay", "habits": "box score", "explain": "explain"}
        hints = [Hint(cap(action), label, lambda a=action: self.do(a)) for action, label in labels.items()]  # type: ignore[misc]
        if self._people:
            roles = {"shoot": "shoot or poke", "pass": "pass or block", "switch": "switch"}
            sets = ("", "2")[: self._people]
            hints = [
                Hint(" ".join(cap(action + n) for n in sets), role) for action, role in roles.items()
            ] + hints
        widgets.hints(canvas, [*hints, Hint("F1", "all keys", lambda: self.press("F1"))])

    def _advice(self, moment: Moment) -> str:
        match = self.session.match
        if match.referee and moment.frame.scoreboard:
            for name, line in zip(moment.frame.scoreboard.names, match.referee.lines, strict=True):
                if line.delayed:
                    return f"Delayed offside: {name} has to leave the zone before touching the puck."
        if not self._people:
            return match.matchup.description
        who = "Player 1 scores" if self.session.setup.people[1] else "You score"
        goal = f"{who} on the {'right →' if moment.end(0) > 0 else 'left ←'}"
        if self._ready:
            return goal
        cap, ways = self.stage.keys.cap, ("up", "left", "down", "right")
        first, second = (" ".join(cap(way + suffix) for way in ways) for suffix in ("", "2"))
        if self._people == 1:
            return f"Skate with {first} or {second}. {goal}"
        return f"Player 1 skates with {first}, player 2 with {second}. {goal}"
