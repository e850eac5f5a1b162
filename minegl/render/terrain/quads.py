"""Cuts the parts of a canvas that must be painted into quads, grouped by the shader variant that they need.

A pixel depends on the four cells whose centres surround it. A software rasteriser pays for every branch,
so each run of such fours is drawn with a variant that knows what they hold.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.render.constants import PAGE
from minegl.render.terrain.canvas import Canvas
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme

LAYOUT = ("in_clip", "2f"), ("in_cell", "2i"), ("in_offset", "2f"), ("in_block", "i")
VERTEX_WORDS = 7
Rects: TypeAlias = Sequence[Sequence[int]]
"""Each is x, y, width and height."""


class Kind(NamedTuple):
    """What the four cells nearest to each pixel of a quad hold."""

    rocks: int
    """Kinds of rock: 0, 1, or 2 for more."""
    buried: bool
    """Whether all four are rock."""
    props: bool
    """Whether any has a still block that is not opaque."""


KINDS = [Kind(rocks, *rest) for rocks in range(3) for rest in ((False, False), (True, False), (False, True))]
OPEN, BURIED, WITH_PROPS = range(3)  # A kind's index is 3 * rocks plus one of these.
NO_BLOCKS = np.zeros((0, 0), np.uint8)


def plain_quads(canvas: Canvas, parts: Rects) -> NDArray[np.float32]:
    """The vertices of quads that cover these parts, whatever their cells hold."""
    nothing = np.zeros(256, np.uint8)
    return _quads(canvas, parts, NO_BLOCKS, Rect(0, 0, 0, 0), nothing, nothing)[0]


def sorted_quads(
    canvas: Canvas, parts: list[Rect], blocks: Grid, area: Rect, theme: Theme
) -> list[tuple[Kind, NDArray[np.float32]]]:
    """The vertices of each kind of quad that these parts have. `blocks` covers `area`."""
    blocks = np.ascontiguousarray(blocks)  # A view would have the kernel compiled a second time.
    groups = _quads(canvas, parts, blocks, area, theme.rock_ids, theme.still_prop_ids)
    return [(kind, vertices) for kind, vertices in zip(KINDS, groups, strict=True) if len(vertices)]


def _quads(
    canvas: Canvas, parts: Rects, blocks: Grid, area: Rect, rock_ids: Grid, prop_ids: Grid
) -> list[NDArray[np.float32]]:
    shortest = min(canvas.zoom, PAGE) / 2 if blocks.size else PAGE  # pixels from one cut to the next
    most = sum(int(width / shortest + 3) * int(height / shortest + 3) for _, _, width, height in parts)
    vertices = np.empty((len(KINDS) if blocks.size else 1, most, 4, VERTEX_WORDS), np.float32)
    counts = np.zeros(len(vertices), np.int64)
    _cut(
        np.array(parts), canvas.zoom, *canvas.picture.size, blocks, area.x, area.y, rock_ids, prop_ids,
        vertices, vertices.view(np.int32), counts,
    )  # fmt: skip
    return [vertices[kind, :count] for kind, count in enumerate(counts.tolist())]


@kernel
def _cut(
    parts: NDArray[np.int64], zoom: float, canvas_width: int, canvas_height: int,
    blocks: Grid, first_x: int, first_y: int, rock_ids: Grid, prop_ids: Grid,
    floats: NDArray[np.float32], ints: NDArray[np.int32], counts: NDArray[np.int64],
) -> None:  # fmt: skip
    """Write each kind's vertices, which `floats` and `ints` are two views of."""
    by_cell = blocks.size > 0
    for part in range(len(parts)):
        top, bottom = parts[part, 1], parts[part, 1] + parts[part, 3]
        while top < bottom:
            row, below = _next_cut(top, bottom, zoom, by_cell)
            left, right = parts[part, 0], parts[part, 0] + parts[part, 2]
            last_kind = last_block = -1
            while left < right:
                column, beyond = _next_cut(left, right, zoom, by_cell)
                kind = block = 0
                if by_cell:
                    kind, block = _kind_at(blocks, row - first_y, column - first_x, rock_ids, prop_ids)
                # A quad like the last one only moves that one's right corners.
                is_new = kind != last_kind or block != last_block or left % PAGE == 0
                counts[kind] += is_new
                page_x, page_y = (left - left % PAGE) / zoom, (top - top % PAGE) / zoom
                for corner in range(0 if is_new else 1, 4, 1 if is_new else 2):
                    at = kind, counts[kind] - 1, corner
                    x = left % canvas_width + (beyond - left) * (corner % 2)
                    y = top % canvas_height + (below - top) * (corner // 2)
                    floats[(*at, 0)], floats[(*at, 1)] = 2 * x / canvas_width - 1, 1 - 2 * y / canvas_height
                    ints[(*at, 2)], ints[(*at, 3)] = np.floor(page_x), np.floor(page_y)
                    floats[(*at, 4)], floats[(*at, 5)] = page_x - np.floor(page_x), page_y - np.floor(page_y)
                    ints[(*at, 6)] = block
                left, last_kind, last_block = beyond, kind, block
            top = below


@kernel
def _kind_at(blocks: Grid, row: int, column: int, rock_ids: Grid, prop_ids: Grid) -> tuple[int, int]:
    """The index in KINDS of the four cells from this one, and their rock if they have only one."""
    rocks, only_rock, rest = 0, 0, BURIED
    for corner in range(4):
        block = blocks[row + corner // 2, column + corner % 2]
        rock = int(rock_ids[block])
        if prop_ids[block]:
            rest = WITH_PROPS
        elif not rock and rest == BURIED:
            rest = OPEN
        elif rock and rock != only_rock:
            rocks, only_rock = 2 if rocks else 1, rock
    return 3 * rocks + rest, only_rock if rocks == 1 else 0


@kernel
def _next_cut(pixel: int, end: int, zoom: float, by_cell: bool) -> tuple[int, int]:
    """The last cell whose centre comes before a pixel's, and the pixel where that or the page changes."""
    cell = int(np.floor((pixel + 0.5) / zoom - 0.5))
    stop = int(np.ceil((cell + 1.5) * zoom - 0.5)) if by_cell else end
    return cell, max(min(stop, end, pixel - pixel % PAGE + PAGE), pixel + 1)
