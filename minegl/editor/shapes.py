"""Which cells a path, a rectangle or a flood covers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import floor, hypot

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.world.cells import Mask

TILE = 64  # A path is worked on in squares of this side, so that a long one needs little memory.


def cell_at(point: Point) -> Rect:
    return Rect(floor(point[0]), floor(point[1]), 1, 1)


def tiles_near(path: Sequence[Point], radius: float, bounds: Rect) -> Iterator[Rect]:
    """Whole tiles that hold every cell within a radius of a path."""
    area = Rect.holding(map(cell_at, path)).grown(int(radius) + 1)
    return (area.aligned(TILE) & bounds).tiles(TILE, TILE)


def distances(path: Sequence[Point], area: Rect) -> NDArray[np.float64]:
    """How far the middle of each cell is from a path of two points or more."""
    xs, ys = np.arange(area.x, area.right) + 0.5, np.arange(area.y, area.bottom)[:, None] + 0.5
    squares = np.full((area.height, area.width), np.inf)
    for (x, y), (end_x, end_y) in pairwise(path):
        dx, dy = end_x - x, end_y - y
        along = (((xs - x) * dx + (ys - y) * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
        np.minimum(squares, (xs - x - along * dx) ** 2 + (ys - y - along * dy) ** 2, out=squares)
    return np.asarray(np.sqrt(squares))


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
        yield tile, distances(path, tile) <= radius


def rectangle(area: Rect, border: int | None, bounds: Rect) -> Iterator[tuple[Rect, Mask]]:
    """The cells of a rectangle, or only those of a border of that thickness."""
    for piece in area.without(area.grown(-border)) if border else [area]:
        piece &= bounds
        if piece.area:
            yield piece, np.ones((piece.height, piece.width), bool)


def flood(alike: Mask, x: int, y: int) -> Mask:
    """The cells that can be reached from (x, y), which is alike, through the sides of cells that are alike.

    It spreads from one run of such cells in a row to the next, since there are far fewer runs than cells.
    """
    padded = np.pad(alike, ((0, 0), (0, 1)))  # With the rows laid end to end, this keeps their runs apart.
    width = padded.shape[1]
    edges = np.flatnonzero(np.diff(padded.ravel(), prepend=False))
    starts, ends = edges[::2], edges[1::2]
    # For the row above and the row below: the first run that each run touches, and the one after the last.
    touching = [
        (ends.searchsorted(starts + shift, "right").tolist(), starts.searchsorted(ends + shift).tolist())
        for shift in (-width, width)
    ]
    waiting = [int(ends.searchsorted(y * width + x, "right"))]
    reached = set(waiting)
    while waiting:
        run = waiting.pop()
        for firsts, stops in touching:
            for neighbour in range(firsts[run], stops[run]):
                if neighbour not in reached:
                    reached.add(neighbour)
                    waiting.append(neighbour)
    padded[padded] = np.repeat(np.isin(np.arange(len(starts)), list(reached)), ends - starts)
    return padded[:, :-1]
