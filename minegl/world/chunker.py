"""Packs walls into blendmaps, which have an RGB texel for each block.

Each plane holds the weights of three walls. Wall 0 has whatever weight the others leave of 255.
"""

from dataclasses import dataclass

import numpy as np

from minegl.theme.blocks import NO_WALL, Grid

CHUNK = 8  # blocks a side


@dataclass(frozen=True)
class Chunk:
    """Blocks 8*x to 8*x + 7 by 8*y to 8*y + 7. Past the map's edge it holds air and no wall."""

    x: int
    y: int
    blocks: Grid
    walls: Grid

    @property
    def blend(self) -> Grid:
        """[8, 8, 3]: R stone, G gold, B obsidian, and earth is 255 - R - G - B."""
        return pack(self.walls)


def plane_count(wall_count: int) -> int:
    """The planes that this many walls need."""
    return max((wall_count + 1) // 3, 1)


def plane_walls(plane: int) -> range:
    """The walls in a plane's R, G and B."""
    return range(3 * plane + 1, 3 * plane + 4)


def coverage(walls: Grid) -> Grid:
    """255 where there is a wall, else 0. The weights cannot tell, as they show a missing wall as wall 0."""
    return np.asarray((walls != NO_WALL) * np.uint8(255))


def pack(walls: Grid, plane: int = 0) -> Grid:
    """The weights, [y, x, 3], of one plane's walls, for any number of chunks at once."""
    weights = np.zeros((256, 3), np.uint8)
    weights[plane_walls(plane)] = 255 * np.eye(3, dtype=np.uint8)
    return weights.take(walls, axis=0)
