"""A large word over the ice, such as READY or the referee's call, in a place where it hides nobody."""

from collections.abc import Sequence
from typing import NamedTuple

from hockey.sim.referees import ABANDONED
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import theme
from hockey.view.render.labels import Labels
from hockey.view.render.moment import Moment
from hockey.view.render.theme import Color, fade

_SIZE, _DETAIL_SIZE = 46, 16
_PAD = 32  # canvas units beside the words
_INSET = 14  # canvas units from the rink's edge
_RISE = 1 / 6  # seconds in which a call fades in
# Shares of the free room, best first. The bottom of the rink is left to the cards.
_ACROSS, _DOWN = (0.5, 0.25, 0.75, 0.0, 1.0), (0.0, 0.3, 0.6)


class Notice(NamedTuple):
    title: str
    detail: str = ""
    color: Color = theme.TEXT
    opacity: float = 1.0

    def _size(self, rink: Rect) -> int:
        """A long title gets no more than half of the rink."""
        return min(_SIZE, int(_SIZE * (rink.w / 2 - 2 * _PAD) / measure(self.title, _SIZE, "BlackIt")))

    def place(self, rink: Rect, pictures: Sequence[Labels]) -> Rect:
        """The best spot that is clear in all of the `pictures`, or else the one that comes nearest to that."""
        words = max(measure(self.title, self._size(rink), "BlackIt"), measure(self.detail, _DETAIL_SIZE))
        width, height, room = words + 2 * _PAD, 104 if self.detail else 76, rink.inset(_INSET, _INSET)
        tried = {}
        for down in _DOWN:
            for across in _ACROSS:
                spot = Rect(
                    room.x + across * (room.w - width), room.y + down * (room.h - height), width, height
                )
                tried[spot] = min(each.clearance(spot) for each in pictures)
                if tried[spot] >= 0:
                    return spot
        return max(tried, key=tried.__getitem__)

    def draw(self, canvas: Canvas, rink: Rect, spot: Rect) -> None:
        opacity, x = self.opacity, spot.center[0]
        canvas.box(spot._replace(y=spot.y + 5), fade(0x00000060, opacity), 14, blur=10)
        canvas.box(spot, fade(theme.NIGHT, 0.93 * opacity), 14)
        canvas.text(self.title, x, spot.y + 38, self._size(rink), fade(self.color, opacity), "BlackIt", 0.5)
        canvas.text(self.detail, x, spot.y + 78, _DETAIL_SIZE, fade(theme.MUTED, opacity), align=0.5)


def of_call(moment: Moment) -> Notice | None:
    """The referee's call, if there is one. With ghosts there are two, and the verdicts tell them."""
    call = moment.frame.call
    if not call or call == ABANDONED or moment.ghost:
        return None
    word = moment.frame.headline.rstrip(".").upper()
    color = theme.GOLD if call == "goal" else theme.AMBER
    return Notice(word, color=color, opacity=min(moment.stopped / _RISE, 1.0))
