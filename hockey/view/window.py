"""The pyglet window: hands keys, mouse and gamepads to a stage, and paints what it draws."""

import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from time import perf_counter, thread_time
from typing import TYPE_CHECKING

import pyglet
from PIL import Image

from hockey.errors import InputError
from hockey.sim.figures import DT
from hockey.view import sound
from hockey.view.canvas import HEIGHT, WIDTH, Canvas
from hockey.view.collector import Collector
from hockey.view.gamepads import Gamepads
from hockey.view.screen import Stage

if TYPE_CHECKING:
    from hockey.view.keyboard import Keyboard

TITLE = "Adaptive Hockey"
LONGEST_FRAME = 0.25  # seconds; after a longer stall the game does not race to catch up
_SPARE_UNTIL = 0.002  # seconds; a frame that is done sooner prepares letters for later ones
# Others import these when they first need them, which would stall that frame.
_NEEDED_LATER = (
    "filelock",
    "numpy.ma",
    "hockey.defense.elite",
    "hockey.predict.mixture",
    "hockey.fuzzy.outline",
)


class NoDisplay(InputError):
    """No window can be opened here."""


def _open(size: tuple[int, int] | None) -> "Keyboard":
    """A new window's keyboard."""
    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    # A window's size is then in the same units as the screen's: points on a Mac, and pixels elsewhere.
    pyglet.options.dpi_scaling = "platform"  # type: ignore[assignment]  # its stub lacks this value
    try:
        keyboard: type[Keyboard] = import_module("hockey.view.keyboard").OWN
        screen = pyglet.display.get_display().get_default_screen()
        if size is None:
            scale = min(max(screen.width * 0.75 / WIDTH, 1), screen.width / WIDTH, screen.height / HEIGHT)
            size = round(WIDTH * scale), round(HEIGHT * scale)
        config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        window = keyboard.window_class(*size, TITLE, resizable=True, config=config)
    except Exception as error:  # each platform has its own for a missing display, library or driver
        raise NoDisplay(f"No window can be opened ({error or type(error).__name__})") from error
    window.set_minimum_size(WIDTH // 2, HEIGHT // 2)
    return keyboard(window)


class Window:
    def __init__(self, stage: Stage, size: tuple[int, int] | None = None) -> None:
        # Noted first, since on a Mac pyglet takes these over, to end the process with no file closed.
        self._unwinding = [
            each for each in signal.Signals if signal.getsignal(each) is signal.default_int_handler
        ]
        self.keyboard = _open(size)
        self.stage, self.native = stage, self.keyboard.window
        stage.keys.fit(self.keyboard.layout)
        from hockey.view.render.gl import Painter

        self.painter = Painter()
        self.canvas = Canvas(*self.native.get_framebuffer_size())
        self._windowed = [WIDTH, HEIGHT]  # the size to come back to from full screen
        self._then = perf_counter()  # when the last frame began
        self._had_focus = False
        self.gamepads = Gamepads(self._tell)
        self.native.push_handlers(self)
        for module in _NEEDED_LATER:
            import_module(module)
        self._collector = Collector()

    def run(self) -> None:
        """Until the last screen is left or the window is closed. Raises KeyboardInterrupt if told to stop."""
        signals: list[int] = []

        def stop(number: int, _: object) -> None:  # between two frames, so that no tick is left half played
            signals.append(number)
            pyglet.app.exit()

        for each in self._unwinding:
            signal.signal(each, stop)
        try:
            self.frame()
            self.gamepads.find()
            if not self.stage.keys.muted:
                self._use_sound(sound.prepare)
            pyglet.clock.schedule_interval(self.frame, self._interval())
            if not signals:
                pyglet.app.run(None)
            self.stage.close()
        finally:
            for each in self._unwinding:
                signal.signal(each, signal.default_int_handler)
            pyglet.clock.unschedule(self.frame)
            self.native.close()
            self._collector.close()
        if signals:
            raise KeyboardInterrupt

    def _interval(self) -> float:
        """A frame for each refresh of the screen, where it tells its rate."""
        with suppress(Exception):
            return 1 / min(max(float(self.native.screen.get_mode().rate), 60), 144)
        return DT

    def frame(self, _: float = 0.0) -> None:
        """pyglet's own time step is not used: it runs short whenever a frame is late."""
        if not self.stage.screens:
            pyglet.app.exit()
            return
        then, self._then = self._then, perf_counter()
        self.prepare(min(self._then - then, LONGEST_FRAME))
        self.painter.paint()
        self.native.flip()
        while self.stage.sounds:
            self._use_sound(partial(sound.play, self.stage.sounds.pop()))

    def prepare(self, seconds: float) -> None:
        """All of a frame that is ours: simulate, draw, and hand the marks over."""
        start = thread_time()
        size = self.native.get_framebuffer_size()
        if size != self.canvas.pixels and min(size) > 0:
            self.canvas = Canvas(*size)
        self.stage.update(seconds)
        self.painter.upload(self.canvas, self.canvas.render(self.stage.draw))
        self._collector.after_frame(seconds, self.stage.top.lull)
        while self.canvas.glyphs.draw_one_ahead() and thread_time() - start < _SPARE_UNTIL:
            pass
        self.stage.frame_time += (thread_time() - start - self.stage.frame_time) / 20

    def screenshot(self) -> Image.Image:
        """What the window shows now."""
        self.prepare(0.0)
        self.painter.paint()
        data = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_bytes("RGBA")
        return Image.frombytes("RGBA", self.canvas.pixels, bytes(data), "raw", "RGBA", 0, -1).convert("RGB")

    def _use_sound(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:  # an audio device that is busy or unplugged must not end the game
            self.stage.keys.muted = True
            self.stage.say(f"Sound off: {error}")

    def _tell(self, action: Callable[[Stage], object]) -> bool:
        if self.stage.screens:
            action(self.stage)
        self.native.takes_text = any(top.takes_text for top in self.stage.screens[-1:])
        return True  # handled; else pyglet would close the window on Escape

    def on_draw(self) -> None:
        """While Windows drags the window, pyglet flips it between our frames; an unpainted one would flicker."""
        self.painter.paint()

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        self._had_focus = True
        name, key = self.keyboard.press(symbol, modifiers, self.stage.keys.bound.values()), pyglet.window.key
        if name == "Q" and modifiers & key.MOD_COMMAND:
            self.on_close()
        elif name and name != "F11" and not modifiers & (key.MOD_ALT | key.MOD_COMMAND):  # as in Alt+Tab
            self._tell(lambda stage: stage.press(name))
        return True

    def on_key_release(self, symbol: int | None, modifiers: int) -> bool:
        name = self.keyboard.release(symbol)
        if name == "F11":  # not on the press: the window is made anew, and would never see the key come up
            self._toggle_full_screen()
            self.on_deactivate()
        elif name:
            self._tell(lambda stage: stage.release(name))
        return True

    def on_text(self, text: str) -> bool:
        return self._tell(lambda stage: stage.top.write(text))

    def _toggle_full_screen(self) -> None:
        native = self.native
        if native.fullscreen:
            native.set_fullscreen(False, width=self._windowed[0], height=self._windowed[1])
        else:  # Cocoa tells a size in pixels and takes one in points, so pyglet would come back twice as large
            scale = native.screen.get_scale() if pyglet.compat_platform == "darwin" else 1
            self._windowed = [round(side / scale) for side in native.get_size()]
            native.set_fullscreen(True)

    def on_activate(self) -> None:
        self._had_focus = True

    def on_deactivate(self) -> bool:
        if not self._had_focus:  # X tells a window that opens under the pointer so, which would pause it
            return True
        self.keyboard.forget()
        return self._tell(lambda stage: stage.top.suspend())

    def on_close(self) -> bool:
        pyglet.app.exit()
        return True

    def _point(self, x: float, y: float) -> tuple[float, float]:
        width, height = self.native.get_size()
        return x / width * self.canvas.width, (1 - y / height) * self.canvas.height

    def on_mouse_press(self, x: float, y: float, *_: int) -> bool:
        return self._tell(lambda stage: stage.click(self.canvas, *self._point(x, y)))

    def on_mouse_drag(self, x: float, y: float, *_: int) -> bool:
        return self._tell(lambda stage: stage.top.drag(*self._point(x, y)))
