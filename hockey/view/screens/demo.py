"""Attacks that play by themselves, one after another: beside the menu, and to show a lesson."""

from collections.abc import Callable

from hockey.game.session import Session
from hockey.sim.figures import DT
from hockey.view.canvas import Canvas, Rect
from hockey.view.render.kits import PLAIN, Kits
from hockey.view.render.moment import Moment
from hockey.view.render.overlay import draw_rink
from hockey.view.rink import Camera
from hockey.view.screens.live.drill import LINGER


class Demo:
    """`line_up` gives a session whose next attack has begun."""

    def __init__(self, line_up: Callable[[], Session], kits: Kits = PLAIN) -> None:
        self._line_up, self._kits = line_up, kits
        self._begin()

    def _begin(self) -> None:
        self.session = self._line_up()
        self._frames, self._owed = [self.session.frame()], 0.0

    def update(self, seconds: float) -> None:
        self._owed += seconds
        while self._owed >= 0 and self.session.running:
            self._owed -= DT
            self.session.step()
            self._frames.append(self.session.frame())
        if self._owed > LINGER:
            self._begin()

    def draw(self, canvas: Canvas, view: Rect, from_x: float) -> None:
        share, stopped = 1 + self._owed / DT, max(self._owed, 0.0)
        moment = Moment(self._frames[-1], self._frames.__getitem__, share, stopped, kits=self._kits)
        draw_rink(canvas, Camera.fit(view, (from_x, 102.2)), moment)
