"""What a screen is, and the stack of them that a window shows. Nothing here needs a display."""

from collections.abc import Callable, Iterable

from hockey.errors import InputError
from hockey.sim import Event
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas, Rect, measure, wrap
from hockey.view.keys import PUSHED, Keys, cap
from hockey.view.render import theme, widgets
from hockey.view.render.widgets import Hint

# A gamepad's buttons are called PAD0_A, PAD1_START and so on. Outside play they stand for these keys.
PAD_KEYS = {"A": "ENTER", "START": "ENTER", "B": "ESCAPE", "BACK": "ESCAPE"} | {
    key: key for key in ("UP", "DOWN", "LEFT", "RIGHT")
}
_CENTERED = 0.3  # share of its travel to which a stick has to come back, before it stands for another key
_TOAST = 4.0  # seconds


class Screen:
    """Override what you need. Keys come by pyglet's names: "A", "SPACE", "LEFT", "1"."""

    stage: "Stage"
    reads_pads = False  # whether gamepad buttons come under their own names
    takes_text = False  # whether `write` has to be called

    @property
    def lull(self) -> bool:
        """Whether so little moves that a late frame would not show."""
        return True

    def pad_keys(self) -> dict[str, str]:
        """The key that each button of a gamepad stands for, unless it `reads_pads`."""
        return PAD_KEYS

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def press(self, key: str) -> None:
        if key == "ESCAPE":
            self.stage.pop()

    def release(self, key: str) -> None:
        """A key has come up."""

    def write(self, text: str) -> None:
        """What a key has typed, in the layout's own script."""

    def tilt(self, pad: int, stick: Point) -> None:
        """A gamepad's stick has moved."""

    def drag(self, x: float, y: float) -> None:
        """The mouse is down here, and not on a button."""

    def suspend(self) -> None:
        """The window has lost the focus or another screen covers this one; held keys will never come up."""

    def close(self) -> None:
        """Save whatever should outlast the screen."""


class Stage:
    """Only the top screen is drawn and hears the keys. The window closes once there is none."""

    def __init__(self, keys: Keys | None = None) -> None:
        self.keys = keys or Keys()
        self.screens: list[Screen] = []
        self.sounds: list[str] = []  # for the window to play
        self.frame_time = 0.0  # CPU seconds of our own in a recent frame
        self._pushed: dict[int, str] = {}  # the button that each gamepad's stick stands for now
        self._toast, self._toast_left, self._toast_color = "", 0.0, theme.TEXT

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.top.suspend()
        self._toast_left = 0.0  # it spoke of the screen that is now covered
        screen.stage = self
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()

    def swap(self, screen: Screen) -> None:
        """Close the top screen, and show another in its place."""
        self.pop()
        self.push(screen)

    def close(self) -> None:
        while self.screens:
            self.pop()

    def sound(self, name: str) -> None:
        if not self.keys.muted:
            self.sounds.append(name)

    def hear(self, events: Iterable[Event]) -> None:
        """Play the sound of each."""
        for event in events:
            if event.kind == "pass" and event.lifted:
                self.sound("saucer")
            else:
                self.sound(event.detail if event.detail in ("slap", "crossbar") else event.kind)

    def say(self, text: str, color: int = theme.TEXT) -> None:
        """Show a message for a few seconds."""
        self._toast, self._toast_left, self._toast_color = text, _TOAST + len(text) / 40, color

    @property
    def is_saying(self) -> bool:
        return self._toast_left > 0

    def press(self, key: str) -> None:
        if not self.top.reads_pads:  # in play, `Controls` knows whose device it is
            self.keys.on_gamepad = [key.startswith("PAD")] * 2
        if key := self._as_read(key):
            self._attempt(lambda: self.top.press(key))

    def release(self, key: str) -> None:
        self.top.release(self._as_read(key))

    def _as_read(self, key: str) -> str:
        if key.startswith("PAD") and not self.top.reads_pads:
            return self.top.pad_keys().get(key.partition("_")[2], "")
        return key

    def tilt(self, pad: int, stick: Point) -> None:
        """Outside play, a stick does what the d-pad does."""
        self.top.tilt(pad, stick)
        x, y = stick
        travel, way = max((x, "RIGHT"), (-x, "LEFT"), (y, "UP"), (-y, "DOWN"))
        if travel > PUSHED and pad not in self._pushed:
            self._pushed[pad] = f"PAD{pad}_{way}"
            if not self.top.reads_pads:
                self.press(self._pushed[pad])
        elif travel < _CENTERED and (key := self._pushed.pop(pad, None)) and not self.top.reads_pads:
            self.release(key)

    def hints(self, canvas: Canvas, hints: Iterable[Hint]) -> None:
        """Draw a row of keys outside play. On a gamepad it has the buttons, and leaves out what none does."""
        if self.keys.on_gamepad[0]:
            buttons = {cap(key): cap(button) for button, key in reversed(self.top.pad_keys().items())}
            hints = [
                hint._replace(keys=" ".join(named))
                for hint in hints
                if (named := [buttons[key] for key in hint.keys.split() if key in buttons])
            ]
        widgets.hints(canvas, hints)

    def click(self, canvas: Canvas, x: float, y: float) -> None:
        action = next((action for rect, action in reversed(canvas.buttons) if rect.holds(x, y)), None)
        self._attempt(action or (lambda: self.top.drag(x, y)))

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:  # such as a folder that cannot be written: no reason to end the game
            self.say(str(error), theme.ALARM)

    def toggle_sound(self) -> None:
        self.keys.muted = not self.keys.muted
        self.say("Sound off" if self.keys.muted else "Sound on")
        self.keys.save()

    def update(self, seconds: float) -> None:
        self._toast_left -= seconds
        self.top.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.top.draw(canvas)
        canvas.clip()
        if self.is_saying:
            lines = wrap(self._toast, 15, 900, 4)
            width = min(max(measure(line, 15) for line in lines), 900) + 36
            height = 16 + 19.5 * len(lines)
            rect = Rect((canvas.width - width) / 2, canvas.height - 104 - height, width, height)
            canvas.box(rect, 0x22314DFF, 10)
            canvas.box(rect, self._toast_color if self._toast_color != theme.TEXT else theme.FAINT, 10, 1)
            canvas.paragraph(
                self._toast, Rect(rect.center[0] - 450, rect.y + 8, 900, 80), 15, theme.TEXT, 0.5
            )
