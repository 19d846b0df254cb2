"""Boards, posts and nets as pymunk shapes: solid for skaters, and as a swept query for the puck."""

from functools import cache
from itertools import pairwise

import pymunk

from hockey.sim import rink
from hockey.sim.figures import BOARD_BOUNCE, MESH_BOUNCE, POST_BOUNCE, PUCK_RADIUS
from hockey.sim.rink import GOAL_LINE, NET_DEPTH, NET_HALF_WIDTH, POST_RADIUS

_BOARD_THICKNESS = 3.0
_ANYTHING = pymunk.ShapeFilter()
_BOARDS = pymunk.ShapeFilter(mask=1)
SCENERY = pymunk.ShapeFilter(categories=8)  # a kind of shape that goalies pass through
_BACK = GOAL_LINE + NET_DEPTH
# Two boxes of open ice, in feet from the center: one reaches almost to the nets, the other almost to the side boards.
_LONG_X, _LONG_Y = 88.0, 36.0
_WIDE_X, _WIDE_Y = 72.0, 42.0


@cache
def _chords(steps: int, inset: float) -> list[tuple[rink.Point, rink.Point]]:
    points = rink.outline(steps, _BOARD_THICKNESS - inset)
    return list(pairwise(points + points[:1]))


def _boards(space: pymunk.Space, steps: int, inset: float) -> list[pymunk.Shape]:
    body = space.static_body
    return [pymunk.Segment(body, a, b, _BOARD_THICKNESS) for a, b in _chords(steps, inset)]


def _net_frame(end: int) -> list[rink.Point]:
    left, right = NET_HALF_WIDTH, -NET_HALF_WIDTH
    return [(end * GOAL_LINE, left), (end * _BACK, left), (end * _BACK, right), (end * GOAL_LINE, right)]


def for_skaters(space: pymunk.Space) -> list[pymunk.Shape]:
    nets = [pymunk.Poly(space.static_body, _net_frame(end)) for end in (1, -1)]
    for net in nets:
        net.filter = SCENERY
    return [*_boards(space, 6, 0.0), *nets]


@cache
def _for_puck() -> pymunk.Space:
    """Never stepped or changed, so every world can share it.

    The shapes are grown by the puck's radius and queried with a thin ray, since pymunk's index
    overlooks shapes that only the width of a thick ray would touch.
    """
    space = pymunk.Space()
    body = space.static_body
    shapes = [(shape, BOARD_BOUNCE) for shape in _boards(space, 16, PUCK_RADIUS)]
    for end in (1, -1):
        frame = _net_frame(end)
        shapes += [(pymunk.Segment(body, a, b, PUCK_RADIUS), MESH_BOUNCE) for a, b in pairwise(frame)]
        shapes += [(pymunk.Circle(body, POST_RADIUS + PUCK_RADIUS, post), POST_BOUNCE) for post in frame[::3]]
    for shape, bounce in shapes:
        shape.elasticity = bounce
        shape.filter = pymunk.ShapeFilter(categories=1 if bounce == BOARD_BOUNCE else 2)
        space.add(shape)
    return space


def first_hit(
    x: float, y: float, dx: float, dy: float, over_nets: bool = False
) -> pymunk.SegmentQueryInfo | None:
    """What a puck meets first on its way from (x, y) to (x + dx, y + dy)."""
    far_x, far_y = abs(x) + abs(dx), abs(y) + abs(dy)
    if (far_x < _LONG_X and far_y < _LONG_Y) or (far_x < _WIDE_X and far_y < _WIDE_Y):
        return None
    return _for_puck().segment_query_first((x, y), (x + dx, y + dy), 0, _BOARDS if over_nets else _ANYTHING)


def is_post(hit: pymunk.SegmentQueryInfo) -> bool:
    return isinstance(hit.shape, pymunk.Circle)
