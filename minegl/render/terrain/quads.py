"""Cuts what a canvas must paint into quads, sorted by how little of the terrain shader each needs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.theme.blocks import Grid

PAGE = 256  # pixels. A pixel's place is worked out from its page's corner, so it never depends on the view.
LAYOUT = ("in_clip", "2f"), ("in_cell", "2i"), ("in_offset", "2f"), ("in_block", "i")


class Kind(NamedTuple):
    """What the four cells nearest to each pixel of a quad hold."""

    rocks: int
    """Kinds of solid block: 0, 1, or 2 for more."""
    buried: bool
    """Whether all four are solid."""


KINDS = [Kind(rocks, buried) for rocks in range(3) for buried in (False, True)]


class Rocks(NamedTuple):
    """Solid blocks, and 0 for the rest, of the cells from (x, y) on."""

    ids: Grid
    x: int
    y: int

    def within(self, cells: Rect) -> Grid:
        return self.ids[cells.within(Rect(self.x, self.y, 0, 0))]


UNSORTED = Rocks(np.zeros((0, 0), np.uint8), 0, 0)


def quads(
    parts: list[Rect], zoom: float, ring: tuple[int, int], rocks: Rocks
) -> list[tuple[Kind, NDArray[np.float32]]]:
    """The vertices of each kind of quad that there is. With no rocks to go by, any can hold anything."""
    step = min(zoom, PAGE) / 2 if rocks.ids.size else PAGE
    most = sum(int(part.width / step + 3) * int(part.height / step + 3) for part in parts)
    vertices, counts = np.empty((len(KINDS), most, 4, 7), np.float32), np.zeros(len(KINDS), np.int64)
    _cut(np.array(parts), zoom, *ring, rocks.ids, rocks.x, rocks.y, vertices, vertices.view(np.int32), counts)
    return [(KINDS[i], vertices[i, :count]) for i, count in enumerate(counts.tolist()) if count]


@kernel
def _cut(
    parts: NDArray[np.int64], zoom: float, ring_width: int, ring_height: int,
    ids: Grid, first_x: int, first_y: int,
    floats: NDArray[np.float32], ints: NDArray[np.int32], counts: NDArray[np.int64],
) -> None:  # fmt: skip
    # A pixel depends on the four cells whose centres surround it. Runs of like fours make one quad.
    for part in range(len(parts)):
        top, bottom = parts[part, 1], parts[part, 1] + parts[part, 3]
        while top < bottom:
            row, below = _span(top, bottom, zoom, ids.size > 0)
            left, right = parts[part, 0], parts[part, 0] + parts[part, 2]
            last = -1
            while left < right:
                column, beyond = _span(left, right, zoom, ids.size > 0)
                kind, block = 4, 0
                if ids.size:
                    kind, block = _sort(ids, row - first_y, column - first_x)
                starts = kind + 8 * block != last or left % PAGE == 0
                counts[kind] += starts
                page_x, page_y = (left - left % PAGE) / zoom, (top - top % PAGE) / zoom
                for corner in range(0 if starts else 1, 4, 1 if starts else 2):
                    at = kind, counts[kind] - 1, corner
                    x = left % ring_width + (beyond - left) * (corner % 2)
                    y = top % ring_height + (below - top) * (corner // 2)
                    floats[(*at, 0)], floats[(*at, 1)] = 2 * x / ring_width - 1, 1 - 2 * y / ring_height
                    ints[(*at, 2)], ints[(*at, 3)] = np.floor(page_x), np.floor(page_y)
                    floats[(*at, 4)], floats[(*at, 5)] = page_x - np.floor(page_x), page_y - np.floor(page_y)
                    ints[(*at, 6)] = block
                left, last = beyond, kind + 8 * block
            top = below


@kernel
def _sort(ids: Grid, row: int, column: int) -> tuple[int, int]:
    """The index in KINDS of the four cells from this one, and their block if they have only one kind."""
    rocks, block, buried = 0, 0, 1
    for corner in range(4):
        found = int(ids[row + corner // 2, column + corner % 2])
        if not found:
            buried = 0
        elif found != block:
            rocks, block = 2 if rocks else 1, found
    return 2 * rocks + buried, block if rocks == 1 else 0


@kernel
def _span(pixel: int, end: int, zoom: float, by_cell: bool) -> tuple[int, int]:
    """The cell whose centre comes before a pixel's, and the pixel where that or the page next changes."""
    cell = int(np.floor((pixel + 0.5) / zoom - 0.5))
    stop = int(np.ceil((cell + 1.5) * zoom - 0.5)) if by_cell else end
    return cell, max(min(stop, end, pixel - pixel % PAGE + PAGE), pixel + 1)
