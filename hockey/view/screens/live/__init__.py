"""The live screen, of a drill or a match. What differs between the two is in their `Program`."""

from collections import deque
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from hockey.errors import InputError
from hockey.game.match.matchup import Matchup
from hockey.game.recording import Frame
from hockey.game.session import Session
from hockey.offense.human import BUTTONS
from hockey.sim import Event
from hockey.sim.figures import DT, TICK_RATE
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas
from hockey.view.controls import Controls
from hockey.view.keys import ACTIONS, Keys
from hockey.view.lobby import Lobby
from hockey.view.render import theme
from hockey.view.render.board import Board
from hockey.view.render.ceremony import Result
from hockey.view.render.jolt import Jolt
from hockey.view.render.moment import Moment
from hockey.view.render.reel import Reel
from hockey.view.screen import Screen
from hockey.view.screens.keeping import keep
from hockey.view.screens.keymap import KeysScreen
from hockey.view.screens.live import hud
from hockey.view.screens.live.aftermath import Aftermath, Part
from hockey.view.screens.live.drill import DrillProgram
from hockey.view.screens.live.match import MatchProgram
from hockey.view.screens.live.program import Fixture, Program
from hockey.view.screens.replay import ReplayScreen

__all__ = ["DrillProgram", "Fixture", "LiveScreen", "MatchProgram", "Program", "Result"]

_CHORES = 0.25  # seconds between looks at the settings files and the timings
_KEPT = 5 * TICK_RATE  # frames; a panel looks four seconds back
_GIVE_AWAYS = frozenset(ACTIONS) - {"pause", "mute"}  # so that any new action is locked
_SKIPS = ("shoot", "pass", "deke", "switch")  # and not the skating keys, which are still busy after a goal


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
        # In a blind study everybody sees the same, whatever was chosen on this machine before.
        self.close_view = self.blind or not keys.whole_rink
        self.board.follows = self.program.followed and self.close_view
        self._jolt = Jolt()
        self.paused = self.started = self._ended = False
        self.previous: Frame | None = None  # the last whistle
        self._timings: dict[str, float] = {}
        self._chores = 0.0
        self._alone: bool | None = None  # whether one person attacks, and the AI defends
        self._warning = ""  # to be said once the screen is up
        self._frames: deque[Frame] = deque()
        self._line_up()

    def _line_up(self) -> None:
        program = self.program
        # A script's goals say nothing of the player, and neither do those against another person.
        self.session.rated = not (program.watching or program.people[1] or self.blind)
        if program.fixture.from_menu:
            self._remember_player()
        over = self._frames, self.session.live
        program.begin()
        self.session.outputs.errands.free_later(*over)
        self._frames = deque([self._frame()], _KEPT)
        self.started = self.started and not program.waits_each_time
        self.aftermath: Aftermath | None = None
        self._owed = self._waited = 0.0
        self._drop_presses()

    def _remember_player(self) -> None:
        alone = self.program.fixture.people == (1, 0) and not self.program.watching
        if alone != self._alone:
            self._alone = alone
            try:
                self.lobby.remember_player(alone)
            except InputError as error:
                self._warning = f"This game will not be remembered. {error}"

    def _frame(self) -> Frame:
        """A blind screen is never handed the defense's mind, so nothing that it draws can depend on it."""
        frame = self.session.frame()
        return replace(frame, minds=(None, None), verdict="", read=None) if self.blind else frame

    @property
    def lull(self) -> bool:
        whistled = self.aftermath is not None and self.aftermath.part == "call"
        return self.paused or (whistled and self.session.outputs.errands.done)

    def allows(self, action: str) -> bool:
        return action not in self.program.locked and not (self.blind and action in _GIVE_AWAYS)

    def _drop_presses(self) -> None:
        for pad in self.controls.pads:
            pad.take()

    def update(self, seconds: float) -> None:
        for _ in range(max(round(seconds / DT), 1)):
            self.session.outputs.errands.do_a_step()
        self._chores -= seconds
        if self._chores <= 0 and not self.blind:
            self._do_chores()
        self._rematch_if_back()
        if self.paused and not (self.aftermath and self.aftermath.part == "ceremony"):
            return
        playing = self._jolt.spend(seconds)
        if after := self.aftermath:
            part = after.part
            self._feel(after.advance(playing))
            self._follow_up(after, part)
        elif self._may_play(seconds):
            self._owed += playing
            # A tick ahead of the picture, so that keys answer at once.
            while self._owed >= 0 and self.session.running and not self._jolt.holds:
                self._owed -= DT
                self._tick()

    def _rematch_if_back(self) -> None:
        """From the final score."""
        if self._ended:
            self._ended = self.paused = self.started = False
            self._line_up()

    def _feel(self, events: Sequence[Event]) -> None:
        self.stage.hear(events)
        self._jolt.feel(events)

    def _follow_up(self, after: Aftermath, was: Part | None) -> None:
        """Start whatever comes after the part that it `was` in, if that is over."""
        if not after.part:
            self._go_on()
        elif after.part != was and after.part == "ceremony" and after.result:
            self.stage.sound({True: "win", False: "lose", None: "whistle"}[after.result.won])

    def _may_play(self, seconds: float) -> bool:
        program, just_built = self.program, not self._waited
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
        return not just_built  # a line-up is work enough for a frame

    def _go_on(self) -> None:
        self.aftermath = None
        self.session.outputs.errands.finish()
        if not (ending := self.program.ending(self.stage)):
            self._line_up()
        elif self.program.rematches:
            self._ended = True
            self.stage.push(ending)
        else:
            self.stage.swap(ending)

    def _tick(self) -> None:
        session = self.session
        with session.outputs.errands.put_off():
            session.step()
        frame = self._frame()
        if frame.call and self.blind:
            session.outputs.errands.finish()  # a study stores each attack at once
        self.program.watch(frame)
        if not (frame.call or session.running):  # the program has broken off the play
            frame = self._frame()
        self._frames.append(frame)
        self._feel(frame.state.events)
        if frame.call:
            self.previous = frame
            self.aftermath = Aftermath(
                frame, self._earlier, self.program.linger(frame.call), self.program.result()
            )
            if self.program.coached and session.rated and session.live and session.live.stretch:
                self.lobby.sideline.watch(session.live.stretch)
            if frame.call != "goal":
                self.stage.sound("whistle")

    def _do_chores(self) -> None:
        self._chores = _CHORES
        if self._warning:
            self.stage.say(self._warning, theme.ALARM)
            self._warning = ""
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
        self._rematch_if_back()
        action, program = self.controls.press(key), self.program
        leaves = key == "ESCAPE" or action == "menu"
        if (
            leaves and self.aftermath and self.aftermath.part == "ceremony"
        ):  # there is nothing left to give up
            self._hurry(self.aftermath, meant=True)
        elif leaves:
            if program.pauses_before_leaving and self.started and not self.paused:
                self.paused = True
            else:
                program.leave(self.stage)
        elif key == "F1":
            if not self.blind:
                self.stage.push(KeysScreen())
        elif key.isdigit():
            if self.allows("explain"):
                self.board.toggle(key)
            self._chores = 0.0
        elif action in BUTTONS or key == "ENTER":
            self.paused = False
            if self.aftermath:
                self._hurry(self.aftermath, key == "ENTER" or action in _SKIPS)
            else:
                self.started = True
        elif action:
            self.do(action)

    def _hurry(self, after: Aftermath, meant: bool) -> None:
        """Any key cuts a drill's plain whistle short. A goal or an ending takes one that is surely `meant`."""
        special = after.result or self._frames[-1].call == "goal"
        if meant if special else self.program.waits_each_time:
            part = after.part
            after.skip()
            self._follow_up(after, part)

    def do(self, action: str) -> None:
        session, say = self.session, self.stage.say
        if not self.allows(action):
            return
        session.outputs.errands.finish()
        match action:
            case "pause":
                self.paused = not self.paused
            case "defense":
                self.lobby.turn_defense()
                self._refresh()
                say(f"{self.program.defense} is now {session.recipe.name}, with the same memory")
            case "play" if self.program.next_scenario():
                self.paused, self.previous = False, None
                self._line_up()
            case "wipe":
                for_now = ", until you leave" if session.profile and session.profile.borrowed else ""
                self.lobby.wipe()
                self._refresh()
                say(f"{self.program.defense} has forgotten everything{for_now}")
            case "replay" | "ghost" if last := session.last:
                self.stage.push(
                    replay := ReplayScreen(Reel(last, kits=self.program.fixture.kits), self.board)
                )
                replay.rewind()
                if action == "ghost":
                    replay.next_ghost()
            case "keep" if last := session.last:
                keep(self.stage, last, 0)
            case "replay" | "ghost" | "keep":
                say(f"Nothing to {'keep' if action == 'keep' else 'replay'} before the first whistle")
            case "habits":
                self.stage.push(self.program.statistics())
            case "explain":
                self.board.toggle_all()
                self._chores = 0.0
            case "camera":
                self.close_view = self.board.follows = not self.board.follows
                self.stage.keys.choose_view(whole_rink=not self.board.follows)
            case "mute":
                self.stage.toggle_sound()

    def release(self, key: str) -> None:
        self.controls.release(key)

    def tilt(self, pad: int, stick: Point) -> None:
        self.controls.tilt(pad, stick)

    def suspend(self) -> None:
        self.session.outputs.errands.finish()  # a screen that is covered gets no time for them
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
        """What is on show: the play, or a goal over again."""
        program, after = self.program, self.aftermath
        if after and after.part == "replay":
            moment = after.replayed()
        else:
            moment = Moment(self._frames[-1], self._earlier, timings=self._timings)
            moment.hands, moment.rivals = program.hands(0), program.hands(1)
            if after:
                moment.stopped = after.seconds
            else:
                moment.share = 1 + self._owed / DT
        moment.kits, moment.shake = program.fixture.kits, self._jolt.shake
        return moment

    def draw(self, canvas: Canvas) -> None:
        hud.draw(canvas, self)
