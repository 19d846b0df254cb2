"""Draw the rink on matplotlib axes, in feet from center ice."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyArrowPatch, Polygon

from hockey.sim import rink
from hockey.sim.rink import Point

ICE, BOARDS, RED, BLUE = "#fbfdff", "#39424e", "#e3a0a5", "#8fb0dc"
EDGE = 1.5  # feet of room around the boards
NEUTRAL_STRIP = 7.0  # feet shown outside the blue line in the view of one end


def draw_rink(axes: Axes, whole: bool = False) -> Polygon:
    """Draw the +x end, or the whole rink. Returns the ice, to which other marks may be clipped."""
    ice = Polygon(rink.outline(), facecolor=ICE, zorder=0)
    axes.add_artist(ice)
    lines = [(_across(0), RED, 2.5), (_arc((0, 0), rink.CIRCLE_RADIUS), BLUE, 0.8)]
    lines += [(line * (end, 1), color, width) for end in (1, -1) for line, color, width in _end_lines()]
    lines.append((np.array([*rink.outline(), rink.outline()[0]]), BOARDS, 1.5))
    segments, colors, widths = zip(*lines, strict=True)
    axes.add_collection(LineCollection(segments, colors=colors, linewidths=widths, zorder=1.5), autolim=False)
    left = -rink.HALF_LENGTH - EDGE if whole else rink.BLUE_LINE - NEUTRAL_STRIP
    axes.set_xlim(left, rink.HALF_LENGTH + EDGE)
    axes.set_ylim(-rink.HALF_WIDTH - EDGE, rink.HALF_WIDTH + EDGE)
    axes.set_aspect("equal")
    axes.set_axis_off()
    return ice


def draw_arrow(axes: Axes, start: Point, end: Point, color: str, style: str) -> None:
    arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=13, shrinkA=0, shrinkB=3, zorder=3)
    arrow.set(color=color, linestyle=style, linewidth=1.8)
    axes.add_artist(arrow)


def _end_lines() -> list[tuple[np.ndarray, str, float]]:
    goal, back, post = rink.GOAL_LINE, rink.GOAL_LINE + rink.NET_DEPTH, rink.NET_HALF_WIDTH
    spread = np.arcsin(rink.CREASE_HALF_WIDTH / rink.CREASE_RADIUS)
    front = _arc((goal, 0), rink.CREASE_RADIUS, np.pi - spread, np.pi + spread)
    lines = [
        (_across(rink.BLUE_LINE), BLUE, 2.5),
        (_across(goal), RED, 0.8),
        (np.vstack([(goal, rink.CREASE_HALF_WIDTH), front, (goal, -rink.CREASE_HALF_WIDTH)]), BLUE, 1.0),
        (np.array([(goal, post), (back, post), (back, -post), (goal, -post)]), BOARDS, 1.0),
    ]
    for (x, y), side in product((rink.END_SPOT, rink.NEUTRAL_SPOT), (1, -1)):
        lines.append((_arc((x, y * side), 0.4), RED, 2.0))
        if (x, y) == rink.END_SPOT:
            lines.append((_arc((x, y * side), rink.CIRCLE_RADIUS), RED, 0.8))
    return lines


def _across(x: float) -> np.ndarray:
    """A line from boards to boards."""
    into_corner = max(0.0, abs(x) - (rink.HALF_LENGTH - rink.CORNER_RADIUS))
    y = rink.HALF_WIDTH - rink.CORNER_RADIUS + (rink.CORNER_RADIUS**2 - into_corner**2) ** 0.5
    return np.array([(x, -y), (x, y)])


def _arc(center: Point, radius: float, start: float = 0.0, stop: float = 2 * np.pi) -> np.ndarray:
    angles = np.linspace(start, stop, 40 if radius > 1 else 8)
    return np.column_stack([center[0] + radius * np.cos(angles), center[1] + radius * np.sin(angles)])
