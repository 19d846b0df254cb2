"""The live screen, of a drill or a match. What differs between the two is in their `Program`."""

from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from hockey.game.match.matchup import Matchup
from hockey.game.recording import Frame
from hockey.game.session import Session
from hockey.offense.human import BUTTONS
from hockey.sim.figures import DT, TICK_RATE
from hockey.sim.rink import BLUE_LINE, Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.controls import Controls
from hockey.view.keys import ACTIONS, Keys
from hockey.view.lobby import Lobby
from hockey.view.panels import notes
from hockey.view.render import theme, widgets
from hockey.view.render.board import QUIET, VERDICT, Board, draw_call, draw_card, draw_verdict
from hockey.view.render.moment import Moment
from hockey.view.render.reel import Reel
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.keymap import KeysScreen
from hockey.view.screens.live import guide
from hockey.view.screens.live.drill import DrillProgram
from hockey.view.screens.live.match import MatchProgram
from hockey.view.screens.live.program import Fixture, Program, Result
from hockey.view.screens.replay import ReplayScreen

__all__ = ["DrillProgram", "Fixture", "LiveScreen", "MatchProgram", "Program", "Result"]

SKIP_AFTER = 0.6  # seconds; a key pressed sooner after the whistle was meant for the play
_CHORES = 0.25  # seconds between looks at the settings files and the timings
_CUE_OFF = 9.0  # feet from the puck, toward the middle of the ice
_GUIDE = 200  # canvas units of height that a guide needs
_KEPT = 10 * TICK_RATE  # frames, for the trails and the panels
_GIVE_AWAYS = frozenset(ACTIONS) - {"pause", "mute"}  # so an action that is added later is locked too


class LiveScreen(Screen):
    reads_pads = True

    def __init__(
        self,
        lobby: Lobby,
        fixture: Fixture,
        keys: Keys,
        board: Board | None = None,
        program: Callable[[Session, Fixture, Controls], Program] | None = None,
    ) -> None:
        """`program` makes one of the caller's own, in place of the plain drill or match."""
        self.lobby, self.session, self.blind = lobby, lobby.session, fixture.blind
        self.controls = Controls(keys, max(sum(fixture.people), 1))
        self.program: Program
        if program:
            self.program = program(self.session, fixture, self.controls)
        elif isinstance(fixture.scenario, Matchup):
            self.program = MatchProgram(self.session, fixture, self.controls, fixture.scenario)
        else:
            self.program = DrillProgram(self.session, fixture, self.controls, fixture.scenario)
        if board and type(self.program) is DrillProgram and not self.blind:
            self.board = board  # a plain drill keeps the panels of the one before
        else:
            self.board = Board(() if self.blind else self.program.panels, self.program.sidebar)
        self.paused = self.started = self._ended = False
        self._previous: Frame | None = None  # the last whistle
        self._timings: dict[str, float] = {}
        self._chores = 0.0
        self._line_up()

    def _line_up(self) -> None:
        program = self.program
        # A script's goals say nothing of the player, and neither do those against another person.
        self.session.rated = not (program.watching or program.people[1] or self.blind)
        program.begin()
        self._frames = deque([self._frame()], _KEPT)
        self.started = self.started and not program.waits_each_time
        self._owed = self._stopped = self._waited = 0.0
        self._drop_presses()

    def _frame(self) -> Frame:
        """A blind screen is never handed the defense's mind, so nothing that it draws can depend on it."""
        frame = self.session.frame()
        return replace(frame, minds=(None, None), verdict="") if self.blind else frame

    def _allows(self, action: str) -> bool:
        return action not in self.program.locked and not (self.blind and action in _GIVE_AWAYS)

    def _drop_presses(self) -> None:
        for pad in self.controls.pads:
            pad.take()

    def update(self, seconds: float) -> None:
        self._chores -= seconds
        if self._chores <= 0 and not self.blind:
            self._do_chores()
        if self._ended:  # back from the final score, for a rematch
            self._ended = self.paused = self.started = False
            self._line_up()
        if self.paused:
            return
        if call := self._frames[-1].call:
            self._stopped += seconds
            if self._stopped > self.program.linger(call):
                self._go_on()
        elif self._may_play(seconds):
            self._owed += seconds
            while (
                self._owed >= 0 and self.session.running
            ):  # a tick ahead of the picture, so keys answer at once
                self._owed -= DT
                self._tick()

    def _may_play(self, seconds: float) -> bool:
        program = self.program
        if self.started or program.waits_each_time or program.watching:
            self._waited += seconds
        lined_up = self._waited > program.line_up_time
        if not self.started:
            # A key still held from the last attack starts the next, once there has been time to see the line-up.
            self.started = lined_up and (program.watching or any(pad.direction for pad in self.controls.pads))
            return False
        if not (lined_up or program.waits_each_time):
            self._drop_presses()
            return False
        return True

    def _go_on(self) -> None:
        if not (ending := self.program.ending(self.stage)):
            self._line_up()
        elif self.program.rematches:
            self._ended = True
            self.stage.push(ending)
        else:
            self.stage.swap(ending)

    def _tick(self) -> None:
        session = self.session
        session.step()
        frame = self._frame()
        self.program.watch(frame)
        if not (frame.call or session.running):  # the program has broken off the play
            frame = self._frame()
        self._frames.append(frame)
        self.stage.hear(frame.state.events)
        if frame.call:
            self._previous = frame
            if session.rated and session.live and session.live.stretch:
                self.lobby.sideline.watch(session.live.stretch)
            if frame.call != "goal":
                self.stage.sound("whistle")

    def _do_chores(self) -> None:
        self._chores = _CHORES
        if self.session.reload():
            self._refresh()
            if not self.session.error:
                self.stage.say(f"Reloaded {self.session.recipe.name}", theme.MINT)
        self.session.timing = "5" in self.board.shown
        if self.session.timing:
            self._timings = self.session.timings() | {"frame": self.stage.frame_time * 1e6}

    def _refresh(self) -> None:
        self._frames[-1] = self._frame()

    def press(self, key: str) -> None:
        action, program = self.controls.press(key), self.program
        if key == "ESCAPE" or action == "menu":
            if program.pauses_before_leaving and self.started and not self.paused:
                self.paused = True
            else:
                program.leave(self.stage)
        elif key == "F1":
            self.stage.push(KeysScreen())
        elif key.isdigit():
            if self._allows("explain"):
                self.board.toggle(key)
            self._chores = 0.0
        elif action in BUTTONS or key == "ENTER":
            self.paused = False
            if not self._frames[-1].call:
                self.started = True
            elif self._stopped > SKIP_AFTER and program.waits_each_time:
                self._go_on()
        elif action:
            self.do(action)

    def do(self, action: str) -> None:
        session, say = self.session, self.stage.say
        if not self._allows(action):
            return
        match action:
            case "pause":
                self.paused = not self.paused
            case "defense":
                self.lobby.turn_defense()
                self._refresh()
                say(f"{self.program.defense} is now {session.recipe.name}, with the same memory")
            case "play" if self.program.next_scenario():
                self.paused, self._previous = False, None
                self._line_up()
            case "wipe":
                session.wipe()
                self._refresh()
                say(f"{self.program.defense} has forgotten everything")
            case "replay" | "ghost" if last := session.last:
                self.stage.push(
                    replay := ReplayScreen(Reel(last, kits=self.program.fixture.kits), self.board)
                )
                replay.rewind()
                if action == "ghost":
                    replay.next_ghost()
            case "replay" | "ghost":
                say("Nothing to replay before the first whistle")
            case "keep":
                say(f"Saved as {session.save_play()}", theme.MINT)
            case "habits":
                self.stage.push(self.program.statistics())
            case "explain":
                self.board.toggle_all()
                self._chores = 0.0
            case "mute":
                self.stage.toggle_sound()

    def release(self, key: str) -> None:
        self.controls.release(key)

    def tilt(self, pad: int, stick: Point) -> None:
        self.controls.tilt(pad, stick)

    def suspend(self) -> None:
        self.controls.clear()
        for people in filter(None, self.program.people):
            people.human.let_go()
        goes_on_by_itself = self.started and (self.session.running or not self.program.waits_each_time)
        self.paused = self.paused or self.program.watching or goes_on_by_itself

    def close(self) -> None:
        self.session.abandon()

    def _earlier(self, tick: int) -> Frame:
        return self._frames[max(tick - self._frames[0].state.tick, 0)]

    def moment(self) -> Moment:
        frame, hands = self._frames[-1], self.program.hands
        share = 1.0 if frame.call else 1 + self._owed / DT
        return Moment(
            frame,
            self._earlier,
            share,
            self._stopped,
            hands=hands(0),
            rivals=hands(1),
            timings=self._timings,
            kits=self.program.fixture.kits,
            callouts=self.program.callouts(),
        )

    def draw(self, canvas: Canvas) -> None:
        moment, board, program, session = self.moment(), self.board, self.program, self.session
        frame = moment.frame
        level = "" if self.blind else notes.label(session.difficulty)
        board.draw(
            canvas, moment, status=f"{program.status(moment)}   {level}".strip(), aim=program.aim(moment)
        )
        lull = (
            self.paused
            or frame.call
            or (frame.state.puck.x < BLUE_LINE if frame.tally else not frame.state.tick)
        )
        if (error := session.error) and not self.blind:
            notes.draw_error(canvas, board.rink, error)
        elif lull and session.rated and program.coached:
            notes.draw_notes(canvas, board.rink, session.difficulty, self.lobby.sideline.tip)
        if self._has_guide:
            program.guide(canvas, board.spare)
        elif not (program.watching or self.started):
            self._draw_keys(canvas)
        if self.started and (cue := program.cue(moment)):
            puck = frame.state.puck
            x, y = board.camera.at(puck.x, puck.y + (-_CUE_OFF if puck.y >= 0 else _CUE_OFF))
            widgets.pill(canvas, cue[0], x, y, theme.fade(theme.NIGHT, 0.93), cue[1], 15)
        y = canvas.height - widgets.HINTS - VERDICT / 2 + 2
        if self._previous and program.waits_each_time and not frame.call:
            draw_verdict(canvas, self._previous, y, opacity=0.45 if self.started else 1.0)
        elif not frame.call:
            line = program.advice(moment, self.started)
            canvas.text(line, canvas.width / 2, y, 17, theme.MUTED, align=0.5, room=canvas.width - 40)
        self._draw_notice(canvas, moment)
        widgets.hints(canvas, self._hints())

    @property
    def _has_guide(self) -> bool:
        if self.program.sidebar:
            return self.board.spare.h >= _GUIDE
        return self.board.shown == set(QUIET) and self.program.waits_each_time

    def _draw_keys(self, canvas: Canvas) -> None:
        """On the ice, while nobody is playing."""
        rink, buttons = self.board.rink, self.program.buttons
        height = (len(buttons) + 1) * guide.ROW + 42
        card = Rect(rink.right - 326, rink.bottom - 16 - height, 310, height)
        title = "Player 1 and player 2" if len(self.controls.pads) == 2 else "How to play"
        guide.draw_keys(canvas, draw_card(canvas, card, title), self.stage.keys, buttons)

    def _draw_notice(self, canvas: Canvas, moment: Moment) -> None:
        rink, program = self.board.rink, self.program
        spot = rink._replace(y=rink.y - 40, w=rink.w * (0.55 if moment.frame.tally else 1.0), h=rink.h * 0.4)
        if self.paused:  # small, since a pause is when people study the ice
            text = (
                f"PAUSED   {self.stage.keys.cap('pause')} goes on"
                + ", Esc leaves" * program.pauses_before_leaving
            )
            widgets.pill(canvas, text, 20, rink.y + 40, theme.GOLD, size=20, align=0)
        elif not self.started and not program.watching:
            widgets.notice(canvas, spot, "READY", "Skate to start")
        elif not moment.frame.state.tick and (banner := program.banner()):
            widgets.notice(canvas, spot, banner)
        else:
            draw_call(canvas, rink, moment)

    def _hints(self) -> list[Hint]:
        cap, program = self.stage.keys.cap, self.program
        labels = {
            "pause": "pause",
            "replay": "replay",
            "ghost": "what if",
            "defense": "defense",
            **program.hints,
        }
        labels |= {"explain": "explain", "wipe": "wipe memory", "keep": "keep play"}
        hints = [
            Hint(cap(action), label, partial(self.do, action))
            for action, label in labels.items()
            if self._allows(action)
        ]
        if not self._has_guide and not program.watching:
            sets = ("", "2")[: len(self.controls.pads)]
            hints[:0] = [
                Hint(" ".join(cap(button + n) for n in sets), job) for button, job in program.buttons.items()
            ]
        escape, keys = partial(self.press, "ESCAPE"), partial(self.press, "F1")
        return [Hint("Esc", "menu", escape), *hints, Hint("F1", "all keys", keys)]
