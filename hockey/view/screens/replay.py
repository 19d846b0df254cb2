"""The replay screen: a timeline with event marks, scrubbing, stepping both ways, speeds and ghosts."""

from bisect import bisect_left, bisect_right
from functools import partial
from math import ceil, floor

from hockey.errors import InputError
from hockey.game.replay import differs, parting, rivals
from hockey.sim.figures import DT, TICK_RATE
from hockey.view import keys
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import notices, theme, widgets
from hockey.view.render.board import Board, draw_calls
from hockey.view.render.reel import Reel
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.keeping import keep

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
TIMELINE = 38  # height
REWIND = 8 * TICK_RATE
_REPEAT_AFTER = 0.3  # seconds that an arrow is held before it scrubs
_MARKS = {"pass": "pass", "shot": "shot", "goal": "goal", "whistle": "stop"}


class ReplayScreen(Screen):
    def __init__(self, reel: Reel, board: Board | None = None) -> None:
        self.reel, self.recording, self.board = reel, reel.recording, board or Board()
        self.number, self.tick = 0, 0.0  # the stretch, and the tick in it; past its last after the whistle
        self.playing, self.speed = True, 1.0
        self._marks = [
            (mark.index, _MARKS[mark.event.kind])
            for mark in self.recording.marks()
            if mark.event.kind in _MARKS and mark.event.detail != "goal"
        ]
        self._stops = sorted({0, len(self.recording) - 1, *(index for index, _ in self._marks)})
        self._said_cut_short = False
        self._given = reel.against
        self._arrow, self._held = 0, 0.0
        self._track = Rect(0, 0, 1, 1)

    @property
    def lull(self) -> bool:
        return not self.playing

    @property
    def _last(self) -> int:
        return self.recording.stretches[self.number].ticks

    @property
    def index(self) -> int:
        """The frame on show, counted through the whole recording."""
        return self.recording.starts[self.number] + min(ceil(self.tick), self._last)

    @property
    def _event_keys(self) -> tuple[str, str]:
        """Those that jump to the previous event and the next."""
        return self.stage.keys.at("COMMA"), self.stage.keys.at("PERIOD")

    def seek(self, index: int) -> None:
        self.number, self.tick = self.recording.locate(index)

    def rewind(self) -> None:
        """To the start of the attack on show; in a match, to a few seconds before the whistle, or the ghosts part."""
        self.tick, self.playing = 0.0, True
        if self.recording.stretches[self.number].scoreboards:
            self.tick = (
                parting(self.recording, self.number) if self.reel.against else max(self._last - REWIND, 0)
            )

    def update(self, seconds: float) -> None:
        if self._arrow:
            self._held += seconds
            if self._held > _REPEAT_AFTER:
                self.seek(self.index + self._arrow * max(round(seconds / DT * self.speed), 1))
        elif self.playing:
            before = self.tick
            self.tick += seconds / DT * (self.speed if before < self._last else max(self.speed, 0.5))
            if self.speed <= 1:
                start = self.recording.starts[self.number]
                for tick in range(floor(before) + 1, min(floor(self.tick), self._last) + 1):
                    self.stage.hear(self.reel.frame(start + tick).state.events)
            if self.tick > self._last + self.reel.hold(self.number) * TICK_RATE:
                if self.number + 1 < len(self.recording.stretches):
                    self.number, self.tick = self.number + 1, 0.0
                else:
                    self.playing = False

    def pad_keys(self) -> dict[str, str]:
        bound, (earlier, later) = self.stage.keys.bound, self._event_keys
        return super().pad_keys() | {
            **{"A": "SPACE", "X": bound["ghost"], "Y": bound["replay"], "LEFTSTICK": bound["camera"]},
            **{
                "LEFTSHOULDER": earlier,
                "RIGHTSHOULDER": later,
                "LEFTTRIGGER": "PAGEUP",
                "RIGHTTRIGGER": "PAGEDOWN",
            },
        }

    def press(self, key: str) -> None:
        action, (earlier, later) = self.stage.keys.action(key), self._event_keys
        if key in ("SPACE", "ENTER") or action == "pause":
            if not self.playing and self.index == len(self.recording) - 1:
                self.seek(0)
            self.playing = not self.playing
        elif key in ("LEFT", "RIGHT"):
            self.playing, self._arrow, self._held = False, 1 if key == "RIGHT" else -1, 0.0
            self.seek(self.index + self._arrow)
        elif key in ("UP", "DOWN"):
            step = SPEEDS.index(self.speed) + (1 if key == "UP" else -1)
            self.speed = SPEEDS[min(max(step, 0), len(SPEEDS) - 1)]
        elif key in (earlier, later):
            place = (
                bisect_right(self._stops, self.index)
                if key == later
                else bisect_left(self._stops, self.index) - 1
            )
            self.playing = False
            self.seek(self._stops[min(max(place, 0), len(self._stops) - 1)])
        elif key in ("PAGEUP", "PAGEDOWN"):
            number = self.number + (1 if key == "PAGEDOWN" else -1)
            self.seek(self.recording.starts[min(max(number, 0), len(self.recording.starts) - 1)])
        elif key in ("HOME", "END"):
            self.seek(0 if key == "HOME" else len(self.recording))
        elif key.isdigit():
            self.board.toggle(key)
        elif action == "explain":
            self.board.toggle_all()
        elif action == "camera":
            self.board.follows = not self.board.follows
        elif action == "replay":
            self.rewind()
        elif action == "ghost":
            self.next_ghost()
        elif action == "keep":
            keep(self.stage, self.recording, self.number)
        elif action == "mute":
            self.stage.toggle_sound()
        else:
            super().press(key)

    def next_ghost(self) -> None:
        """Go through the what-ifs, from the first that differs from the real play, then back to none."""
        reel, before = self.reel, self.reel.against
        choices = [None, *filter(None, [self._given]), *rivals(self.recording, self.number)]
        onward = choices[choices.index(before) + 1 :] if before in choices else []
        try:
            for against in onward or [None]:
                reel.against = against
                ghosts = reel.ghosts(self.number)
                if (
                    before
                    or self._given
                    or (ghosts and differs(self.recording, self.number, ghosts.recording))
                ):
                    break
        except InputError:
            self.reel.against = before
            raise
        self.rewind()

    def release(self, key: str) -> None:
        if key in ("LEFT", "RIGHT"):
            self._arrow = 0

    def suspend(self) -> None:
        self.playing, self._arrow = False, 0

    def drag(self, x: float, y: float) -> None:
        if y > self._track.y - 50:
            self.playing = False
            self.seek(round((x - self._track.x) / self._track.w * (len(self.recording) - 1)))

    def draw(self, canvas: Canvas) -> None:
        moment, cap = self.reel.moment(self.number, self.tick), self.stage.keys.cap
        status = "" if moment.frame.scoreboard else f"REPLAY  {self.speed:g}×"
        if self.recording.cut_short and not self._said_cut_short:
            self._said_cut_short = True
            self.stage.say("This recording was cut short. It holds the play up to its last whistle.")
        self.board.draw(canvas, moment, widgets.HINTS + TIMELINE, status, notice=notices.of_call(moment))
        rows = draw_calls(canvas, self.board.spare, self.recording, self.number, self.tick >= self._last)
        canvas.buttons += [
            (rect, partial(self.seek, self.recording.starts[each])) for each, rect in rows.items()
        ]
        self._timeline(canvas, canvas.height - widgets.HINTS - TIMELINE / 2 + 2)
        bound, drill = self.stage.keys.bound, not moment.frame.scoreboard
        several = len(self.recording.stretches) > 1
        hints = [
            ("Esc", "back", "ESCAPE"),
            ("Space", "pause" if self.playing else "play", "SPACE"),
            ("← →", "step", ""),
            ("↑ ↓", f"speed {self.speed:g}×", ""),
            (" ".join(map(keys.cap, self._event_keys)), "event", self._event_keys[1]),
            *([("PgUp PgDn", "attack" if drill else "face-off", "PAGEDOWN")] if several else []),
            (cap("camera"), "camera", bound["camera"]),
            (cap("ghost"), "what if", bound["ghost"]),
            (cap("keep"), "keep play", bound["keep"]),
            (cap("explain"), "explain", bound["explain"]),
        ]
        self.stage.hints(
            canvas,
            [Hint(caps, label, partial(self.press, key) if key else None) for caps, label, key in hints],
        )

    def _timeline(self, canvas: Canvas, y: float) -> None:
        self._track = track = Rect(150, y - 3, canvas.width - 410, 6)
        last = max(len(self.recording) - 1, 1)
        widgets.bar(canvas, track, self.index / last, theme.FAINT)

        def marks() -> None:
            spots = dict.fromkeys((round(track.w * index / last), kind) for index, kind in self._marks)
            for across, kind in spots:
                if len(spots) < track.w / 7:
                    _mark(canvas, track.x + across, y, kind)
                elif kind == "goal":  # all the marks of a long recording would run together
                    canvas.box(Rect(track.x + across - 0.5, y - 12, 1, 7), theme.GOLD)
            for place, kind in enumerate(_MARKS.values()):
                x = track.right + 30 + place * 57
                _mark(canvas, x, y + (10 if kind in ("pass", "shot") else 0), kind)
                canvas.text(kind, x + 10, y, 12, theme.MUTED)

        canvas.keep(("timeline", track, self), marks)
        x = track.x + track.w * self.index / last
        canvas.box(Rect(x - 2.5, y - 13, 5, 26), theme.WHITE, 2.5)
        canvas.text(f"{_clock(self.index)} / {_clock(last)}", track.x - 16, y, 14, theme.MUTED, align=1)


def _mark(canvas: Canvas, x: float, y: float, kind: str) -> None:
    """Each kind has a shape of its own."""
    if kind == "pass":
        canvas.box(Rect(x - 3.5, y - 13.5, 7, 7), theme.SKY, 1)
    elif kind == "shot":
        canvas.disc(x, y - 10, 3.8, theme.AMBER)
    elif kind == "goal":
        canvas.disc(x, y, 7, theme.GOLD, 3)
    else:
        canvas.box(Rect(x - 1, y - 7, 2, 14), theme.MUTED)


def _clock(index: int) -> str:
    minutes, hundredths = divmod(round(index * DT * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"
