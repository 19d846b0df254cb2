"""Find each label on the ice a place where it hides nobody."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from hockey.sim import State
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import widgets
from hockey.view.render.theme import Color
from hockey.view.rink import Camera

_BODY = 2.1  # feet from a body's center that a label keeps clear
_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))  # best first; y is down
_FURTHER = (0, 16, 34, 56, 90)  # canvas units
_WAKE_STEP = 8  # ticks


class Labels:
    """For one picture, and the states that led up to it. Those placed first get the best places."""

    def __init__(self, camera: Camera, state: State, past: Sequence[State] = ()) -> None:
        self.camera, self._state, self._past = camera, state, past
        self.taken = self._bodies(state)

    def avoid(self, state: State) -> None:
        """Keep off these bodies too."""
        self.taken += self._bodies(state)

    def hides_somebody(self, rect: Rect) -> bool:
        return any(map(rect.overlaps, self._bodies(self._state)))

    def _bodies(self, state: State) -> list[Rect]:
        at, reach = self.camera.at, _BODY * self.camera.zoom
        players = (*state.teams[0], *state.teams[1], *filter(None, state.goalies))
        spots = [*(at(me.x, me.y) for me in players), at(state.puck.x, state.puck.y)]
        return [Rect(x - reach, y - reach, 2 * reach, 2 * reach) for x, y in spots]

    @cached_property
    def _wakes(self) -> list[Rect]:
        return [rect for state in self._past if not state.tick % _WAKE_STEP for rect in self._bodies(state)]

    def clearance(self, rect: Rect) -> float:
        """Canvas units to the nearest body or label; below zero on top of one."""
        left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
        return min(max(x - right, left - x - w, y - bottom, top - y - h) for x, y, w, h in self.taken)

    def place(self, beside: Point, gap: float, width: float, height: float, stays: bool = False) -> Rect:
        """Room in view, `gap` from a spot or as little more as can be. With no gap, on the spot if that is free.

        A label that `stays` at a spot on the ice also shuns where skaters have just been, or it would hop to and fro.
        """
        view, tried = self.camera.view, []
        shunned = self.taken + self._wakes if stays else self.taken
        shifts = (
            (across * (gap + further + width / 2), down * (gap + further + height / 2))
            for further in _FURTHER
            for across, down in _WAYS
        )
        for dx, dy in shifts if gap else chain([(0.0, 0.0)], shifts):
            x = min(max(beside[0] + dx - width / 2, view.x), view.right - width)
            y = min(max(beside[1] + dy - height / 2, view.y), view.bottom - height)
            tried.append(rect := Rect(x, y, width, height))
            if not any(map(rect.overlaps, shunned)):
                self.taken.append(rect)
                return rect
        self.taken.append(rect := max(tried, key=self.clearance))
        return rect

    def pill(
        self,
        canvas: Canvas,
        text: str,
        beside: Point,
        gap: float,
        colors: tuple[Color, Color],
        size: float = 12,
        stays: bool = False,
    ) -> None:
        """`gap` is in feet, and `colors` are the ground's and the text's."""
        rect = self.place(beside, gap * self.camera.zoom, *widgets.pill_size(text, size), stays)
        widgets.pill(canvas, text, *rect.center, *colors, size)
