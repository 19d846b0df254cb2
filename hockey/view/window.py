"""The pyglet window: hands keys, mouse and gamepads to a stage, and paints what it draws."""

import signal
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from time import perf_counter, thread_time
from typing import Any

import pyglet
from PIL import Image

from hockey.errors import InputError
from hockey.sim.figures import DT
from hockey.view.canvas import HEIGHT, WIDTH, Canvas
from hockey.view.screen import Stage

TITLE = "Adaptive Hockey"
LONGEST_FRAME = 0.25  # seconds; after a longer stall the game does not race to catch up
_ALIASES = {"RETURN": "ENTER", "NUM_ENTER": "ENTER"}


class NoDisplay(InputError):
    """No window can be opened here."""


def _open(size: tuple[int, int] | None) -> Any:
    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    pyglet.options.dpi_scaling = "real"  # sizes and the mouse are in the screen's own pixels
    try:
        windows = import_module("pyglet.window")
        screen = pyglet.display.get_display().get_default_screen()
        if size is None:
            scale = min(max(screen.width * 0.75 / WIDTH, 1), screen.width / WIDTH, screen.height / HEIGHT)
            size = round(WIDTH * scale), round(HEIGHT * scale)
        config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        window = windows.Window(*size, TITLE, resizable=True, config=config)
    except Exception as error:  # each platform has its own for a missing display, library or driver
        raise NoDisplay(f"No window can be opened ({error or type(error).__name__})") from error
    window.set_minimum_size(WIDTH // 2, HEIGHT // 2)
    return window


class Window:
    def __init__(self, stage: Stage, size: tuple[int, int] | None = None) -> None:
        self.stage, self.native = stage, _open(size)
        from hockey.view.render.gl import Painter

        self.painter = Painter()
        self.canvas = Canvas(*self.native.get_framebuffer_size())
        self._pads: list[Any] = []
        self.native.push_handlers(self)

    def run(self) -> None:
        """Until the last screen is left or the window is closed. Raises KeyboardInterrupt if told to stop."""
        signals: list[int] = []

        def stop(number: int, _: object) -> None:  # between two frames, so that no tick is left half played
            signals.append(number)
            pyglet.app.exit()

        unwinding = [each for each in signal.Signals if signal.getsignal(each) is signal.default_int_handler]
        for each in unwinding:
            signal.signal(each, stop)
        try:
            self._then = perf_counter()
            self.frame()
            self._find_pads()
            if not self.stage.keys.muted:
                self._play("silence")  # opens the audio device now, and not in the middle of the first pass
            pyglet.clock.schedule_interval(self.frame, self._interval())
            if not signals:
                pyglet.app.run(None)
            self.stage.close()
        finally:
            for each in unwinding:
                signal.signal(each, signal.default_int_handler)
            pyglet.clock.unschedule(self.frame)
            self.native.close()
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
            self._play(self.stage.sounds.pop())

    def prepare(self, seconds: float) -> None:
        """All of a frame that is ours: simulate, draw, and hand the marks over."""
        start = thread_time()
        size = self.native.get_framebuffer_size()
        if size != self.canvas.pixels and min(size) > 0:
            self.canvas = Canvas(*size)
        self.stage.update(seconds)
        self.painter.upload(self.canvas, self.canvas.render(self.stage.draw))
        self.stage.frame_time += (thread_time() - start - self.stage.frame_time) / 20

    def screenshot(self) -> Image.Image:
        """What the window shows now."""
        self.prepare(0.0)
        self.painter.paint()
        data = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_bytes("RGBA")
        return Image.frombytes("RGBA", self.canvas.pixels, bytes(data), "raw", "RGBA", 0, -1).convert("RGB")

    def _play(self, name: str) -> None:
        try:
            import_module("hockey.view.sound").play(name)
        except Exception as error:  # an audio device that is busy or unplugged must not end the game
            self.stage.keys.muted = True
            self.stage.say(f"Sound off: {error}")

    def _find_pads(self) -> None:
        with suppress(OSError):  # no permission to read the devices, or none to list
            self._manager = manager = pyglet.input.ControllerManager()
            manager.push_handlers(on_connect=self.plug, on_disconnect=self.unplug)
            for controller in manager.get_controllers():
                self.plug(controller)

    def plug(self, controller: Any) -> None:
        with suppress(pyglet.input.DeviceException):
            controller.open()
            controller.push_handlers(self)
            self._pads.append(controller)

    def unplug(self, controller: Any) -> None:
        if controller in self._pads:
            self._pads.remove(controller)
            self.on_deactivate()

    def _tell(self, action: Callable[[Stage], object]) -> bool:
        if self.stage.screens:
            action(self.stage)
        return True  # handled; else pyglet would close the window on Escape

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        name = _name(symbol)
        if name == "F11":
            self.native.set_fullscreen(not self.native.fullscreen)
        elif not modifiers & (pyglet.window.key.MOD_ALT | pyglet.window.key.MOD_COMMAND):  # as in Alt+Tab
            self._tell(lambda stage: stage.press(name))
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> bool:
        return self._tell(lambda stage: stage.top.release(_name(symbol)))

    def on_deactivate(self) -> bool:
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

    def on_button_press(self, controller: Any, button: str) -> bool:
        return self._tell(lambda stage: stage.press(f"PAD{self._pads.index(controller)}_{button.upper()}"))

    def on_button_release(self, controller: Any, button: str) -> bool:
        return self._tell(
            lambda stage: stage.top.release(f"PAD{self._pads.index(controller)}_{button.upper()}")
        )

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._tell(lambda stage: stage.top.tilt(self._pads.index(controller), (vector.x, vector.y)))

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        ways = {"up": vector.y > 0, "down": vector.y < 0, "left": vector.x < 0, "right": vector.x > 0}
        for way, held in ways.items():
            (self.on_button_press if held else self.on_button_release)(controller, way)


def _name(symbol: int) -> str:
    name = pyglet.window.key.symbol_string(symbol).lstrip("_")
    return _ALIASES.get(name, name)
