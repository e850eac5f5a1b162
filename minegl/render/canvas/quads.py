"""Cuts the parts of a canvas that must be painted into quads, grouped by the shader variant that they need.

A pixel depends on the four cells whose centres surround it. A software rasteriser pays for every branch,
so each run of such fours is drawn with a variant that knows what they hold.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.rect import NOWHERE, Rect
from minegl.render.canvas.canvas import Canvas
from minegl.render.constants import PAGE
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.theme import Theme
from minegl.world.cells import Cells

VERTEX_WORDS = 8  # in the canvas's LAYOUT
BOX = 6  # the word that holds a quad's rock, or the index of its box
USUAL_QUADS = 256  # of one kind. With more, the parts are cut a second time.
Quads: TypeAlias = NDArray[np.float32]
"""[quad, corner, word]."""
Boxes: TypeAlias = NDArray[np.float64]
"""[box, 4]: the left, top, right and bottom of each in pixels. It has every pixel that it reaches into."""

SEVERAL = 2
MIXED_WALL = NO_WALL - 1  # Stands for the wall of a cell that has more than one.


class Kind(NamedTuple):
    """What the four cells nearest to each pixel of a quad hold."""

    rocks: int
    """Kinds of rock: 0, 1 or SEVERAL."""
    walls: int
    """0 if none has a wall, 1 if all have the same pure one, or else SEVERAL."""
    buried: bool = False
    """Whether all four are rock."""
    props: bool = False
    """Whether any has a still block that is not opaque, or a block that is not full."""


KINDS = (
    Kind(rocks=0, walls=0),
    Kind(rocks=0, walls=1),
    Kind(rocks=1, walls=1),
    *(Kind(rocks, SEVERAL) for rocks in range(3)),
    *(Kind(rocks, SEVERAL, props=True) for rocks in range(3)),
    *(Kind(rocks, 0, buried=True) for rocks in (1, SEVERAL)),
)
# Where those groups start in KINDS. Within one, the index grows with the kinds of rock.
SKY, ONE_WALL, ANY_WALLS, WITH_PROPS, BURIED = 0, 1, 3, 6, 9
ROCKS, PROPS, WALLS = range(3)  # The grids that the kernels read.
NO_CELLS = np.zeros((3, 0, 0), np.uint8)
EVERYWHERE = np.array([[-(2.0**62), -(2.0**62), 2.0**62, 2.0**62]])


def plain_quads(canvas: Canvas, parts: list[Rect], boxes: Boxes = EVERYWHERE) -> Quads:
    """Quads that cover what these parts share with each box, whatever their cells hold."""
    vertices, counts = _quads(canvas, parts, boxes, NO_CELLS, NOWHERE)
    return vertices[0, : counts[0]]


def sorted_quads(
    canvas: Canvas, parts: list[Rect], cells: Cells, theme: Theme, rock_ids: Grid
) -> list[tuple[Kind, Quads]]:
    """Each kind of quad that these parts have. `cells` reach one past the parts.

    `rock_ids` is a table by block, which has 0 for those that are not drawn as rock.
    """
    walls = np.where(cells.mixed(), np.uint8(MIXED_WALL), cells.walls)
    props = theme.still_prop_ids.take(cells.blocks) | cells.shapes
    grids = np.array([rock_ids.take(cells.blocks), props, walls])
    vertices, counts = _quads(canvas, parts, EVERYWHERE, grids, cells.area)
    return [(KINDS[kind], vertices[kind, :count]) for kind, count in enumerate(counts) if count]


def _quads(
    canvas: Canvas, parts: list[Rect], boxes: Boxes, grids: Grid, area: Rect
) -> tuple[Quads, list[int]]:
    rects = np.array([(*part,) for part in parts])  # NumPy reads plain tuples far faster than Rects.
    room = USUAL_QUADS
    while True:
        vertices = np.empty((len(KINDS) if grids.size else 1, room, 4, VERTEX_WORDS), np.float32)
        counts, as_ints = np.zeros(len(vertices), np.int64), vertices.view(np.int32)
        _cut(
            rects, boxes, canvas.zoom, *canvas.picture.size, grids, area.x, area.y, vertices, as_ints, counts
        )
        if max(found := counts.tolist()) <= room:
            return vertices, found
        room = max(found)


@kernel
def _cut(
    parts: NDArray[np.int64], boxes: Boxes, zoom: float, canvas_width: int, canvas_height: int,
    grids: Grid, first_x: int, first_y: int,
    floats: Quads, ints: NDArray[np.int32], counts: NDArray[np.int64],
) -> None:  # fmt: skip
    """Count each kind's quads, and write those that there is room for. `floats` and `ints` are one array."""
    by_cell = grids.size > 0
    for pair in range(len(boxes) * len(parts)):
        box, part = pair // len(parts), pair % len(parts)
        start = max(parts[part, 0], math.floor(boxes[box, 0]))
        top = max(parts[part, 1], math.floor(boxes[box, 1]))
        right = min(parts[part, 0] + parts[part, 2], math.ceil(boxes[box, 2]))
        bottom = min(parts[part, 1] + parts[part, 3], math.ceil(boxes[box, 3]))
        while top < bottom and start < right:
            row, below = _next_cut(top, bottom, zoom, by_cell)
            left, last_kind, last_rock, last_wall = start, -1, -1, -1
            while left < right:
                column, beyond = _next_cut(left, right, zoom, by_cell)
                kind, rock, wall = 0, box, 0
                if by_cell:
                    kind, rock, wall = _kind_at(grids, row - first_y, column - first_x)
                # A quad like the last one only moves that one's right corners.
                is_new = kind != last_kind or rock != last_rock or wall != last_wall or left % PAGE == 0
                counts[kind] += is_new
                page_x, page_y = (left - left % PAGE) / zoom, (top - top % PAGE) / zoom
                for corner in range(0 if is_new else 1, 4, 1 if is_new else 2):
                    at = kind, min(counts[kind], floats.shape[1]) - 1, corner
                    x = left % canvas_width + (beyond - left) * (corner % 2)
                    y = top % canvas_height + (below - top) * (corner // 2)
                    floats[(*at, 0)], floats[(*at, 1)] = 2 * x / canvas_width - 1, 1 - 2 * y / canvas_height
                    ints[(*at, 2)], ints[(*at, 3)] = np.floor(page_x), np.floor(page_y)
                    floats[(*at, 4)], floats[(*at, 5)] = page_x - np.floor(page_x), page_y - np.floor(page_y)
                    ints[(*at, BOX)], ints[(*at, BOX + 1)] = rock, wall
                left, last_kind, last_rock, last_wall = beyond, kind, rock, wall
            top = below


@kernel
def _kind_at(grids: Grid, row: int, column: int) -> tuple[int, int, int]:
    """The index in KINDS of the four cells from this one. Then its one rock and its one wall, or 0."""
    rocks, only_rock, wall = 0, 0, int(grids[WALLS, row, column])
    buried, has_prop = True, False
    for corner in range(4):
        y, x = row + corner // 2, column + corner % 2
        rock = int(grids[ROCKS, y, x])
        buried &= rock > 0
        has_prop |= grids[PROPS, y, x] > 0
        if rock and rock != only_rock:
            rocks, only_rock = SEVERAL if rocks else 1, rock
        if grids[WALLS, y, x] != wall:
            wall = MIXED_WALL
    only_rock = only_rock if rocks == 1 else 0
    if buried and not has_prop:
        return BURIED + rocks - 1, only_rock, 0
    if has_prop:
        return WITH_PROPS + rocks, only_rock, 0
    if wall < MIXED_WALL and rocks < SEVERAL:
        return ONE_WALL + rocks, only_rock, wall
    return SKY if wall == NO_WALL and not rocks else ANY_WALLS + rocks, only_rock, 0


@kernel
def _next_cut(pixel: int, end: int, zoom: float, by_cell: bool) -> tuple[int, int]:
    """The last cell whose centre comes before a pixel's, and the pixel where that or the page changes."""
    cell = int(np.floor((pixel + 0.5) / zoom - 0.5))
    stop = int(np.ceil((cell + 1.5) * zoom - 0.5)) if by_cell else end
    return cell, max(min(stop, end, pixel - pixel % PAGE + PAGE), pixel + 1)
