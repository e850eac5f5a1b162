"""Packs walls into blendmaps, which have an RGB texel for each block.

Each plane holds the weights of three walls. Wall 0 has whatever weight the others leave of 255.
"""

from dataclasses import dataclass

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.world.cells import Cells
from minegl.world.patch import Patch, by_cell, enlarged

CHUNK = 8  # blocks a side
STEEPNESS_RATE = 4  # The steepness grows by this much for each unit by which a step exceeds a plain one.


@dataclass(frozen=True)
class Chunk:
    """Blocks 8*x to 8*x + 7 by 8*y to 8*y + 7. Past the map's edge it holds air and no wall."""

    x: int
    y: int
    cells: Cells

    @property
    def blocks(self) -> Grid:
        return self.cells.blocks

    @property
    def walls(self) -> Grid:
        return self.cells.walls

    @property
    def blend(self) -> Grid:
        """[8, 8, 3]: R stone, G gold, B obsidian, and earth is 255 - R - G - B."""
        return pack(self.cells)


def plane_count(wall_count: int) -> int:
    """The planes that this many walls need."""
    return max((wall_count + 1) // 3, 1)


def plane_walls(plane: int) -> range:
    """The walls in a plane's R, G and B."""
    return range(3 * plane + 1, 3 * plane + 4)


def coverage(walls: Grid) -> Grid:
    """255 where there is a wall, else 0. The weights cannot tell, as they show a missing wall as wall 0."""
    return np.asarray((walls != NO_WALL) * np.uint8(255))


def pack(cells: Cells, plane: int = 0) -> Grid:
    """The weights, [y, x, 3], of one plane's walls, for any number of chunks at once."""
    return cells.weights(plane_walls(plane))


def in_planes(weights: Grid, alpha: Grid) -> Grid:
    """[plane, y, x, 4], as the wall mix reads them, from [y, x, wall] weights and a [y, x] alpha."""
    height, width, count = weights.shape
    planes = np.zeros((plane_count(count), height, width, 4), np.uint8)
    planes[..., 3] = alpha
    for wall in range(1, count):
        planes[(wall - 1) // 3, ..., (wall - 1) % 3] = weights[..., wall]
    return planes


def fine_planes(patch: Patch, area: Rect, scale: int) -> Grid:
    """As `in_planes`, for the texels of the fine cells, whose alpha is 255. Other cells' texels are all 0.

    One more plane follows, with the steepness of the weights in red, and that alpha in green.
    """
    weights = np.zeros((area.height * scale, area.width * scale, patch.wall_count), np.uint8)
    about = np.zeros((*weights.shape[:2], 4), np.uint8)
    for cells in patch.fine_cells(area):
        by_cell(weights, scale)[cells.places] = texels = cells.at_scale(scale)
        by_cell(about, scale)[:, :, 0][cells.places] = _steepness(texels)
    about[..., 1] = enlarged(patch.is_fine(area), scale) * np.uint8(255)
    return np.concatenate([in_planes(weights, about[..., 1]), about[None]])


def _steepness(texels: Grid) -> Grid:
    """[cell, y, x] from [cell, wall, y, x]. It is 0 unless a weight changes faster than in plain cells."""
    weights, scale = texels.astype(np.int16), texels.shape[-1]
    down, across = (np.abs(np.diff(weights, axis=axis)).max(axis=1) for axis in (2, 3))
    # Each step counts for two texels on either side, since the far edge of a line may lie in the next cell.
    steps = np.zeros((len(texels), scale + 2, scale + 2), np.int16)
    for start in range(4):
        for part, step in (
            (steps[:, start : start + scale - 1, 1:-1], down),
            (steps[:, 1:-1, start : start + scale - 1], across),
        ):
            np.maximum(part, step, out=part)
    return np.asarray(((steps[:, 1:-1, 1:-1] - 256 // scale) * STEEPNESS_RATE).clip(0, 255), np.uint8)
