"""The world in three dimensions, with z running away from the viewer.

The map's cubes fill z from 0 to 1, with the wall behind them. Row r of the overland fills 1 + r to 2 + r.
For a walker the map is thicker: it starts at WALK_FRONT, where a second wall closes the tunnels.
"""

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL
from minegl.world.world import World

WALL_DEPTH = 1
WALK_FRONT = -2
SPRITE_DEPTH = 0.35  # forward of the middle, so that a low ceiling hides little from a tilted camera
SEARCH = 48  # how many blocks from a point to look for a place to stand


def solid_at(world: World, x: int, y: int, z: int) -> bool:
    """Whether a walker is kept out of this cube: by rock, by the wall, or by the edge of the world."""
    heights = world.overland.heights
    if not (0 <= x < world.width and y < world.bounds.bottom and WALK_FRONT <= z <= len(heights)):
        return True
    if z < WALL_DEPTH:
        return bool(world.theme.solid[world.block(x, y)])
    row = z - WALL_DEPTH
    return y >= world.ground - int(heights[row, x]) or (row == 0 and world.wall(x, y) != NO_WALL)


def standing_place(world: World, x: int, y: int) -> tuple[int, int]:
    """The nearest open cell with rock under it. If there is none near, the top of the map."""
    x, y = min(max(x, 0), world.width - 1), min(max(y, -1), world.bounds.bottom - 1)
    area = Rect(x, y, 1, 1).grown(SEARCH)
    solid = world.theme.solid[world.blocks(*area)]
    rows, columns = np.nonzero(~solid[:-1] & solid[1:])
    if not len(rows):
        return x, -1
    nearest = ((columns - SEARCH) ** 2 + (rows - SEARCH) ** 2).argmin()
    return area.x + int(columns[nearest]), area.y + int(rows[nearest])
