"""Which cells a path or a rectangle covers."""

from collections.abc import Iterator, Sequence
from math import floor, hypot

import numpy as np

from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.world.brush import Brush
from minegl.world.cells import Mask

TILE = 64  # A path is worked on in squares of this side, so that a long one needs little memory.


def cell_at(point: Point) -> Rect:
    return Rect(floor(point[0]), floor(point[1]), 1, 1)


def tiles_near(path: Sequence[Point], radius: float, bounds: Rect) -> Iterator[Rect]:
    """Whole tiles that hold every cell within a radius of a path."""
    area = Rect.holding(map(cell_at, path)).grown(int(radius) + 1)
    return (area.aligned(TILE) & bounds).tiles(TILE, TILE)


def pencil_centre(point: Point, size: int) -> Point:
    """A pencil of an odd size sits in the middle of a cell, and one of an even size on a corner."""
    offset = size % 2 / 2
    return floor(point[0] + 0.5 - offset) + offset, floor(point[1] + 0.5 - offset) + offset


def line(start: Point, end: Point, size: int, bounds: Rect) -> Iterator[tuple[Rect, Mask]]:
    """The cells of a line with round ends, a tile at a time."""
    (x, y), (end_x, end_y) = pencil_centre(start, size), pencil_centre(end, size)
    radius, length = size / 2, hypot(end_x - x, end_y - y)
    if size == 1 and length:  # This leaves one cell in each column of a shallow line, or row of a steep one.
        radius *= max(abs(end_x - x), abs(end_y - y)) / length
    # The nudge decides between two cells that are equally near.
    path = [(x + 1e-5, y + 3e-5), (end_x + 1e-5, end_y + 3e-5)]
    for tile in tiles_near(path, radius, bounds):
        yield tile, Brush(radius, hardness=1).cover(path, tile, 1) > 0


def rectangle(area: Rect, border: int | None, bounds: Rect) -> Iterator[tuple[Rect, Mask]]:
    """The cells of a rectangle, or only those of a border of that thickness."""
    for piece in area.without(area.grown(-border)) if border else [area]:
        piece &= bounds
        if piece.area:
            yield piece, np.ones((piece.height, piece.width), bool)
