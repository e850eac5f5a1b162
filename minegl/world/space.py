"""The world in three dimensions, with z running away from the viewer.

The map's cubes fill z from 0 to 1, with the wall behind them. Row r of the overland fills 1 + r to 2 + r.
For a walker the map is thicker: it starts at WALK_FRONT, where a second wall closes the tunnels.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL
from minegl.world.world import World

WALL_DEPTH = 1
WALK_FRONT = -2
SPRITE_DEPTH = 0.35  # forward of the middle, so that a low ceiling hides little from a tilted camera
SEARCH = 48  # how many blocks from a point to look for a place to stand
MAX_VALLEY = 64  # The overland follows the map's surface down by this many rows at most.
# A dip no more than twice this wide is a pit, and has a cliff behind it. A wider one is a valley.
PIT_REACH = 3


def surface_depths(world: World, left: int, right: int, spread: int = 0) -> NDArray[np.int64]:
    """For each column, the rows that the map's first surface is under the ground.

    Each is the deepest within `spread` columns. Past the map's sides, the edge's depth goes on.
    """
    columns = np.arange(left - spread, right + spread).clip(0, world.width - 1)
    depths = world.skyline(int(columns[0]), int(columns[-1]) + 1)[columns - columns[0]] - world.ground
    return np.asarray(sliding_window_view(depths, 2 * spread + 1).max(axis=1))


def deepest_valley(world: World) -> int:
    return min(MAX_VALLEY, world.bounds.bottom - 1 - world.ground)


def overland_sinking(world: World, left: int, right: int) -> NDArray[np.int64]:
    """[row, x]: levels by which the overland is lowered, in the map's valleys and towards its sides."""
    depths = surface_depths(world, left - 2 * PIT_REACH, right + 2 * PIT_REACH)
    # Taking the shallowest nearby fills in pits, and then taking the deepest gives valleys their width back.
    depths = sliding_window_view(depths, 2 * PIT_REACH + 1).min(axis=1)
    depths = np.minimum(sliding_window_view(depths, 2 * PIT_REACH + 1).max(axis=1), deepest_valley(world))
    heights = np.count_nonzero(world.overland.columns(left, right)[:, 1:], axis=1)
    columns = np.arange(left, right)
    too_high = heights - np.minimum(columns, world.width - 1 - columns)
    # Hills also flatten towards a valley's floor.
    return np.asarray(depths + np.maximum(np.minimum(depths, heights), too_high))


def solid_at(world: World, x: int, y: int, z: int) -> bool:
    """Whether a walker is kept out of this cube: by rock, by the wall, or by the edge of the world."""
    heights = world.overland.heights
    if not (0 <= x < world.width and y < world.bounds.bottom and WALK_FRONT <= z <= len(heights)):
        return True
    if z < WALL_DEPTH:
        return bool(world.theme.solid[world.block(x, y)])
    row = z - WALL_DEPTH
    top = world.ground - int(heights[row, x]) + int(overland_sinking(world, x, x + 1)[row, 0])
    return y >= top or (row == 0 and world.wall(x, y) != NO_WALL)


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
