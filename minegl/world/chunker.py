"""Packs walls into blendmaps, which have an RGB texel for each block.

Each plane holds the weights of three walls. Wall 0 has whatever weight the others leave of 255.
"""

from dataclasses import dataclass

import numpy as np

from minegl.theme.blocks import NO_WALL, Grid
from minegl.world.cells import Cells

CHUNK = 8  # blocks a side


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
