"""The shapes of solid blocks, and their geometry.

A shape is a cell with one straight cut through it. In a cell, u runs right and v runs down, both from 0 to 1.
The tables are indexed by a shape's id, and have one more row for `EMPTY`.
"""

from enum import IntEnum
from functools import cache
from math import inf

import numpy as np

from minegl.errors import BadValue, suggest, whole_number
from minegl.theme.blocks import Grid


class Shape(IntEnum):
    """Each is named after the part of its cell that is solid."""

    FULL = 0
    BOTTOM = 1
    BOTTOM_LEFT = 2
    BOTTOM_RIGHT = 3
    TOP_LEFT = 4
    TOP_RIGHT = 5


SHAPE_IDS = {shape.name.lower(): shape.value for shape in Shape}
EMPTY = len(Shape)
"""In a grid of shapes, this stands for a cell that has no solid part. No world stores it."""

CUTS = ((0, 0, 1), (0, 1, -0.5), (-1, 1, 0), (1, 1, -1), (-1, -1, 1), (1, -1, 0), (0, 0, -1))
"""(a, b, c): a point is solid where a * u + b * v + c is 0 or more. So (a, b) points into the solid."""

TOPS = ((0, 0), (0.5, 0.5), (0, 1), (1, 0), (0, 0), (0, 0), (1, 1))
BOTTOMS = ((1, 1), (1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (1, 1))
"""The v of the solid part's top and of its bottom, at the cell's left side and at its right."""

MIRRORED = np.array([(0, 1, 4, 5, 2, 3), (0, 1, 3, 2, 5, 4)], np.uint8)
"""Each shape upside down, and from left to right. There is no top half, so a bottom half stays as it is."""

SIDE_HALVES = (np.array(TOPS)[..., None] < (0.25, 0.75)) & (np.array(BOTTOMS)[..., None] > (0.25, 0.75))
"""[shape, left or right, upper or lower]: whether that half of the cell's side is solid."""

LEFT, RIGHT, TOP, BOTTOM = 1, 2, 4, 8
CLOSED_SIDES = np.array(
    [LEFT | RIGHT | TOP | BOTTOM, BOTTOM, BOTTOM | LEFT, BOTTOM | RIGHT, TOP | LEFT, TOP | RIGHT, 0], np.uint8
)
"""The sides of the cell that are solid from end to end, as bits."""


def shape_id(shape: int | str) -> int:
    """The id of a shape that is given by its id or its name."""
    if isinstance(shape, str):
        if shape.lower() not in SHAPE_IDS:
            raise BadValue(f"there is no shape {shape!r:.40}; {suggest(shape, SHAPE_IDS)}")
        return SHAPE_IDS[shape.lower()]
    if not 0 <= (number := whole_number(shape)) < len(Shape):
        raise BadValue(f"there is no shape {number}; choose from {', '.join(SHAPE_IDS)}")
    return number


def is_solid_at(shape: int, u: float, v: float) -> bool:
    """Whether a point of a cell is in the solid part."""
    a, b, c = CUTS[shape]
    return a * u + b * v + c >= 0


def line_entry(shape: int, u: float, v: float, du: float, dv: float) -> float:
    """The steps of (du, dv) after which a line from an open point of a cell reaches the cut, or infinity."""
    a, b, c = CUTS[shape]
    closing = a * du + b * dv
    return max(-(a * u + b * v + c) / closing, 0.0) if closing > 0 else inf


def is_cut(shapes: Grid) -> np.ndarray:
    """Which cells of a grid of shapes are partly solid."""
    return np.asarray((shapes != Shape.FULL.value) & (shapes != EMPTY))


def closed_sides(shapes: Grid) -> Grid:
    """For each cell of a grid of shapes, the sides that are closed by it or by the cell beyond, as bits."""
    own = CLOSED_SIDES.take(shapes)
    closed: Grid = own.copy()
    closed[:, 1:] |= (own[:, :-1] & RIGHT) >> 1
    closed[:, :-1] |= (own[:, 1:] & LEFT) << 1
    closed[1:] |= (own[:-1] & BOTTOM) >> 1
    closed[:-1] |= (own[1:] & TOP) << 1
    return closed


@cache
def shape_masks(side: int) -> Grid:
    """[shape, y, x]: each shape as a square of texels, with 1 where a texel's centre is solid."""
    v, u = (np.mgrid[:side, :side] + 0.5) / side
    return np.array([a * u + b * v + c > -1e-9 for a, b, c in CUTS], np.uint8)


def shape_texels(shapes: Grid, density: int) -> Grid:
    """A grid of shapes at several texels a cell, with 1 where a texel's centre is solid."""
    # A row of a mask is taken as one number, so `density` must be 1, 2, 4 or 8.
    mask_rows = shape_masks(density).view(f"u{density}")[..., 0].T
    rows = mask_rows.take(shapes, axis=1).swapaxes(0, 1).copy()
    return rows.view(np.uint8).reshape(len(shapes) * density, -1)
