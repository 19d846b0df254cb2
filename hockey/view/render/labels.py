"""Find each label on the ice a place where it hides nobody."""

from hockey.sim import State
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import widgets
from hockey.view.render.theme import Color
from hockey.view.rink import Camera

_BODY = 2.3  # feet from a body's center that a label keeps clear
_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))  # best first; y is down
_FURTHER = (0, 16, 34, 56)  # canvas units


class Labels:
    """For one picture. Those placed first get the best places."""

    def __init__(self, camera: Camera, state: State) -> None:
        self.camera, reach = camera, _BODY * camera.zoom
        bodies = (*state.teams[0], *state.teams[1], *filter(None, state.goalies))
        spots = [*(camera.at(me.x, me.y) for me in bodies), camera.at(state.puck.x, state.puck.y)]
        self.taken = [Rect(x - reach, y - reach, 2 * reach, 2 * reach) for x, y in spots]

    def is_clear(self, rect: Rect) -> bool:
        return not any(map(rect.overlaps, self.taken))

    def place(self, beside: Point, gap: float, width: float, height: float) -> Rect:
        """Room in view, `gap` from a spot or as little more as can be."""
        view, rects = self.camera.view, []
        for further in _FURTHER:
            for across, down in _WAYS:
                x = beside[0] + across * (gap + further + width / 2) - width / 2
                y = beside[1] + down * (gap + further + height / 2) - height / 2
                x, y = min(max(x, view.x), view.right - width), min(max(y, view.y), view.bottom - height)
                if self.is_clear(rect := Rect(x, y, width, height)):
                    self.taken.append(rect)
                    return rect
                rects.append(rect)
        self.taken.append(rect := min(rects, key=lambda each: sum(map(each.overlaps, self.taken))))
        return rect

    def pill(
        self, canvas: Canvas, text: str, beside: Point, gap: float, ground: Color, ink: Color, size: float
    ) -> None:
        rect = self.place(beside, gap + 2, measure(text, size, "Semibold") + size * 1.2, size * 1.55)
        widgets.pill(canvas, text, *rect.center, ground, ink, size)
