"""The drill: one attack after another, by hand or by script."""

from hockey import defense as defenses
from hockey.game import scenarios
from hockey.game.coach.sideline import Sideline
from hockey.game.difficulty import NAMES, Difficulty
from hockey.game.recording import Recording, Stretch
from hockey.game.recording.frame import Frame
from hockey.game.session import Session
from hockey.offense.human import BUTTONS, Hand, Human
from hockey.offense.scripted.play import Play
from hockey.sim import Controller
from hockey.sim.figures import DT
from hockey.sim.rink import BLUE_LINE, Point
from hockey.view.canvas import Canvas, Rect, wrap
from hockey.view.controls import Controls
from hockey.view.keys import Keys
from hockey.view.panels import notes
from hockey.view.render import theme, widgets
from hockey.view.render.board import QUIET, VERDICT, Board, draw_call, draw_card, draw_verdict
from hockey.view.render.moment import Moment
from hockey.view.render.reel import Reel
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.habits import HabitsScreen
from hockey.view.screens.keymap import KeysScreen
from hockey.view.screens.replay import ReplayScreen

LINGER = 1.6  # seconds from the whistle to the next line-up
SKIP_AFTER = 0.6  # a key pressed sooner after the whistle was meant for the attack
SCRIPT_WAIT = 0.5  # seconds that a scripted play stands still first
_CHORES = 0.25  # seconds between looks at the settings files and the timings


class Rivals:
    """The defenses and difficulties to choose from: the built-in ones, and those that the command line asked for."""

    def __init__(
        self,
        session: Session,
        asked: tuple[str, str | None, str | None] | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        self.session, self.sideline = session, Sideline()
        self.matches: list[Stretch] = []  # of every match played
        self.difficulty = difficulty = difficulty or Difficulty()
        self._difficulties = list(
            ({name: Difficulty(name) for name in NAMES} | {difficulty.name: difficulty}).values()
        )
        self._choices: list[tuple[str, str | None, str | None]] = [
            (name, None, None) for name in defenses.NAMES
        ]
        asked = asked or (session.recipe.name, None, None)
        if asked not in self._choices:
            self._choices.append(asked)
        self._index = self._choices.index(asked)

    def recording(self) -> Recording:
        """The attacks of the drills, then the matches."""
        return Recording([*self.session.recording().stretches, *self.matches])

    def turn(self, step: int = 1) -> None:
        self._index = (self._index + step) % len(
            self._choices
        )  # first, so that a broken file can be passed by
        self.session.switch(*self._choices[self._index])

    def turn_difficulty(self, step: int = 1) -> None:
        """One that steers keeps its level until it is chosen again."""
        every = self._difficulties
        self.difficulty = every[(every.index(self.difficulty) + step) % len(every)]


class DrillScreen(Screen):
    reads_pads = True

    def __init__(
        self,
        rivals: Rivals,
        play: Play,
        keys: Keys,
        players: int = 1,
        board: Board | None = None,
        offense: Controller | None = None,
    ) -> None:
        """With an `offense`, that attacks in place of the keyboard and the scripts."""
        self.offense = offense
        self.rivals, self.session, self.board = rivals, rivals.session, board or Board()
        self.controls = Controls(keys, players)
        self.human = Human(self.controls.pads)
        built_in = [each for each in map(scenarios.load, scenarios.names()) if isinstance(each, Play)]
        self._plays = sorted(built_in, key=lambda each: each.scripted)
        if play not in self._plays:
            self._plays.insert(0, play)
        self.play, self.paused = play, False
        self._previous: Frame | None = None  # the end of the last attack
        self._timings: dict[str, float] = {}
        self._chores, self.session.timing = 0.0, True
        self._line_up()

    @property
    def watching(self) -> bool:
        return self.play.scripted or self.offense is not None

    def _line_up(self) -> None:
        self.session.skills = self.rivals.difficulty.skills()
        self.session.begin(self.play, self.offense if self.watching else self.human)
        self._frames = [self.session.frame()]
        self.started = False
        self._owed = self._stopped = self._waited = 0.0
        for pad in self.controls.pads:
            pad.take()

    def update(self, seconds: float) -> None:
        self._chores -= seconds
        if self._chores <= 0:
            self._do_chores()
        if self.paused:
            return
        if self._frames[-1].call:
            self._stopped += seconds
            if self._stopped > LINGER:
                self._line_up()
            return
        if not self.started:
            self._waited += seconds
            # A key still held from the last attack starts the next, once there has been time to see the line-up.
            self.started = self._waited > SCRIPT_WAIT and (
                self.watching or any(pad.direction for pad in self.controls.pads)
            )
            return
        self._owed += seconds
        while self._owed >= 0 and self.session.running:  # a tick ahead of the picture, so keys answer at once
            self._owed -= DT
            self._tick()

    def _tick(self) -> None:
        self.session.step()
        frame = self.session.frame()
        self._frames.append(frame)
        for event in frame.state.events:
            self.stage.sound(event.kind)
        if frame.call:
            self._previous = frame
            if not self.watching and self.session.last:  # a script's goals say nothing of the player
                self.rivals.difficulty.learn(self.session.drill.attacks[-1])
                self.rivals.sideline.watch(self.session.last)
            if frame.call != "goal":
                self.stage.sound("whistle")

    def _do_chores(self) -> None:
        self._chores = _CHORES
        if self.session.reload():
            self._refresh()
            if not self.session.error:
                self.stage.say(f"Reloaded {self.session.recipe.name}", theme.MINT)
        if "5" in self.board.shown:
            self._timings = self.session.timings() | {"frame": self.stage.frame_time * 1e6}

    def _refresh(self) -> None:
        self._frames[-1] = self.session.frame()

    def press(self, key: str) -> None:
        action = self.controls.press(key)
        if key == "ESCAPE" or action == "menu":
            self.stage.pop()
        elif key == "F1":
            self.stage.push(KeysScreen())
        elif key.isdigit():
            self.board.toggle(key)
            self._chores = 0.0
        elif action in BUTTONS or key == "ENTER":
            self.paused = False
            if self._frames[-1].call and self._stopped > SKIP_AFTER:
                self._line_up()
            elif not self.started:
                self.started = True
        elif action:
            self.do(action)

    def do(self, action: str) -> None:
        session, say = self.session, self.stage.say
        match action:
            case "pause":
                self.paused = not self.paused
            case "defense":
                self.rivals.turn()
                self._refresh()
                say(f"Now against {session.recipe.name}, which remembers all that the last one saw")
            case "play":
                self.play = self._plays[(self._plays.index(self.play) + 1) % len(self._plays)]
                self.paused, self._previous = False, None
                self._line_up()
            case "wipe":
                session.wipe()
                self._refresh()
                say("The defense has forgotten everything")
            case "replay" | "ghost" if session.last:
                reel = Reel(session.last, lambda _, name: session.what_if(name))
                self.stage.push(replay := ReplayScreen(reel, self.board))
                if action == "ghost":
                    replay.next_ghost()
            case "replay" | "ghost":
                say("Finish an attack first")
            case "keep":
                say(f"Saved as {session.save_play()}", theme.MINT)
            case "habits":
                self.stage.push(HabitsScreen(session))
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
        self.human.let_go()
        self.paused = self.paused or self.watching or (self.started and self.session.running)

    def close(self) -> None:
        if self._frames[-1].state.tick:
            self.session.abandon()

    def moment(self) -> Moment:
        frame, hands = self._frames[-1], self.human.hands
        if self.watching:
            hands = []
        elif not hands:
            order = sorted(range(len(self.play.attackers)), key=lambda index: index != self.play.carrier)
            hands = [Hand(pad, index) for pad, index in zip(self.controls.pads, order, strict=False)]
        share = 1.0 if frame.call else 1 + self._owed / DT
        return Moment(
            frame, self._frames.__getitem__, share, self._stopped, hands=hands, timings=self._timings
        )

    def draw(self, canvas: Canvas) -> None:
        moment, board, keys = self.moment(), self.board, self.stage.keys
        left = self.play.time_limit - moment.frame.state.tick * DT
        board.draw(
            canvas, moment, status=f"{max(left, 0):.1f} s   {notes.label(self.rivals.difficulty)}".strip()
        )
        lull = self.paused or moment.frame.call or moment.frame.state.puck.x < BLUE_LINE
        if lull and not self.watching and not self.session.error:  # an error takes the notes' place
            notes.draw_notes(canvas, board.rink, self.rivals.difficulty, self.rivals.sideline.tip)
        if board.shown == set(QUIET):
            self._guide(canvas, board.spare)
        y = canvas.height - widgets.HINTS - VERDICT / 2 + 2
        if self._previous and not moment.frame.call:
            draw_verdict(canvas, self._previous, y, opacity=0.45 if self.started else 1.0)
        elif not moment.frame.call:
            line = (
                ""
                if self.offense
                else self.play.description
                if self.watching
                else "Score on the right: skate in close, pass across and shoot at once. Then mix it up: they learn."
            )
            canvas.text(line, canvas.width / 2, y, 17, theme.MUTED, align=0.5, room=canvas.width - 40)
        spot = board.rink._replace(w=board.rink.w * 0.55, h=board.rink.h * 0.4)
        if self.paused:
            # Small, since a pause is when people study the ice.
            text = f"PAUSED   {keys.cap('pause')} goes on"
            widgets.pill(canvas, text, 20, board.rink.y + 40, theme.GOLD, size=20, align=0)
        elif not self.started and not self.watching:
            widgets.notice(canvas, spot._replace(y=spot.y - 40), "READY", "Skate to start")
        else:
            draw_call(canvas, board.rink, moment)
        if error := self.session.error:
            width = min(board.rink.w - 60, 460)
            height = 36 + 17 * len(wrap(error, 13, width, 5))
            rect = Rect(16, board.rink.bottom - 12 - height, width + 28, height)
            canvas.box(rect, 0x3A1118F8, 10)
            canvas.box(rect, theme.ALARM, 10, 1.5)
            canvas.text(
                "Play goes on with the last good settings",
                rect.x + 14,
                rect.y + 16,
                13,
                theme.ALARM,
                "Semibold",
            )
            canvas.paragraph(error, Rect(rect.x + 14, rect.y + 27, width, 86), 13, theme.TEXT)
        widgets.hints(canvas, self._hints())

    def _hints(self) -> list[Hint]:
        cap = self.stage.keys.cap
        labels = {
            "pause": "pause",
            "replay": "replay",
            "ghost": "what if",
            "defense": "defense",
            "play": "next play",
        }
        labels |= {"explain": "explain", "wipe": "wipe memory", "habits": "habits", "keep": "keep play"}
        hints = [Hint(cap(action), label, lambda a=action: self.do(a)) for action, label in labels.items()]  # type: ignore[misc]
        if self.board.shown != set(QUIET) and not self.watching:
            hints = [Hint(cap("shoot"), "shoot"), Hint(cap("pass"), "pass"), *hints]
        return [Hint("Esc", "menu", self.stage.pop), *hints, Hint("F1", "all keys", lambda: self.press("F1"))]

    def _guide(self, canvas: Canvas, card: Rect) -> None:
        cap, two = self.stage.keys.cap, len(self.controls.pads) == 2
        if self.offense:
            text = "The attackers draw each move as often as the team made it. See what the defense makes of that."
            canvas.paragraph(text, draw_card(canvas, card, "A scouted team"), 14)
            return
        if self.watching:
            inside = draw_card(canvas, card, "A scripted play")
            text = "The same play, again and again. Its zones heat up, and the defense starts to call it."
            used = canvas.paragraph(text, inside, 14)
            text = f"{cap('defense')} tries the next defense: elite learns the most. {cap('play')} picks the next play."
            canvas.paragraph(text, inside._replace(y=inside.y + used + 10, h=inside.h - used - 10), 14)
            return
        inside = draw_card(canvas, card, "Player 1 and player 2" if two else "How to play")
        rows = {
            "Skate, aim": ("up", "left", "down", "right"),
            "Shoot": ("shoot",),
            "Pass": ("pass",),
            "Switch": ("switch",),
        }
        for row, (label, actions) in enumerate(rows.items()):
            y = inside.y + 12 + row * 27
            canvas.text(label, inside.x, y, 14)
            for suffix, x in (("", inside.x + 84), ("2", inside.x + 204)):
                for action in actions:
                    x += widgets.keycap(canvas, cap(action + suffix), x, y) + 2
        tip = "Hold shoot for a slap shot. Press it while a pass is on its way for a one-timer."
        canvas.paragraph(tip, inside._replace(y=inside.y + 114, h=inside.h - 114), 12.5)
