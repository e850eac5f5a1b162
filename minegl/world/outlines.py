"""The polygons round what is solid in a grid of shapes.

Every solid cell is bounded by a few edges, which run clockwise round it. The edges that two cells share are
left out, and the rest are joined end to start. Points are counted in half blocks, so that they are whole.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.shapes import BOTTOM, CLOSED_SIDES, EMPTY, SIDE_HALVES, TOP, Shape

Ring: TypeAlias = list[tuple[float, float]]
Numbers: TypeAlias = NDArray[np.int64]

DIRECTIONS = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])
"""Clockwise from the right, with y down."""
EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, NORTH, NORTH_EAST = range(8)

CUT_EDGES = {
    Shape.BOTTOM: (0, 1, EAST),
    Shape.BOTTOM_LEFT: (0, 0, SOUTH_EAST),
    Shape.BOTTOM_RIGHT: (0, 2, NORTH_EAST),
    Shape.TOP_LEFT: (2, 0, SOUTH_WEST),
    Shape.TOP_RIGHT: (2, 2, NORTH_WEST),
}
"""The x and y in its cell at which each shape's cut starts, and its direction."""


def outlines(shapes: Grid, area: Rect) -> list[Ring]:
    """The rings of a grid that covers `area`, and that has EMPTY in the cells that are not solid."""
    starts, directions = _edges(np.pad(shapes, 1, constant_values=EMPTY))
    if not len(starts):
        return []
    following = _following(starts, directions)
    ends_at_corner = (directions[following] != directions).tolist()
    ends = starts[following] / 2 + (area.x, area.y)
    points, next_edge = list(zip(*ends.T.tolist(), strict=True)), following.tolist()
    rings, is_taken = [], [False] * len(points)
    for first in range(len(points)):
        ring, edge = [], first
        while not is_taken[edge]:
            is_taken[edge] = True
            if ends_at_corner[edge]:
                ring.append(points[edge])
            edge = next_edge[edge]
        if ring:
            rings.append(ring)
    return rings


def _edges(padded: Grid) -> tuple[Numbers, Numbers]:
    """The start and the direction of each edge that has no solid beyond it, but for those of the margin.

    An upright edge is half a block long, since a half block hides only half of its neighbour's side.
    """
    own, above, below = padded[1:-1, 1:-1], padded[:-2, 1:-1], padded[2:, 1:-1]
    left, right = padded[1:-1, :-2], padded[1:-1, 2:]
    has_top, has_bottom = (CLOSED_SIDES & TOP) > 0, (CLOSED_SIDES & BOTTOM) > 0
    found = [(own == shape, *edge) for shape, edge in CUT_EDGES.items()]
    found.append((has_top.take(own) & ~has_bottom.take(above), 0, 0, EAST))
    found.append((has_bottom.take(own) & ~has_top.take(below), 2, 2, WEST))
    for half, (has_left, has_right) in enumerate(SIDE_HALVES.T):
        found.append((has_left.take(own) & ~has_right.take(left), 0, half + 1, NORTH))
        found.append((has_right.take(own) & ~has_left.take(right), 2, half, SOUTH))
    starts = [2 * np.argwhere(cells)[:, ::-1] + (x, y) for cells, x, y, _ in found]
    directions = np.repeat([direction for *_, direction in found], [len(some) for some in starts])
    return np.concatenate(starts), directions


def _following(starts: Numbers, directions: Numbers) -> Numbers:
    """For each edge, the index of the next one in its ring.

    Where solids touch at a point, several edges start there. The sharpest turn to the right keeps them apart.
    """
    steps = DIRECTIONS[directions]
    ends = starts + np.where(steps[:, :1] == 0, steps, 2 * steps)
    numbering = np.array([1, ends[:, 0].max() + 1]) * len(DIRECTIONS)
    keys, end_keys = starts @ numbering + directions, ends @ numbering
    order = keys.argsort()
    sorted_keys, following = keys[order], np.zeros(len(keys), np.int64)
    for turn in range(-3, 4):  # from left to right, so that a later match replaces an earlier one
        wanted = end_keys + (directions + turn) % len(DIRECTIONS)
        places = sorted_keys.searchsorted(wanted).clip(max=len(keys) - 1)
        np.copyto(following, order[places], where=sorted_keys[places] == wanted)
    return following
