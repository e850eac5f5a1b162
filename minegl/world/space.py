"""The world in three dimensions, with z running away from the viewer.

The map's cubes fill z from 0 to 1, with the wall behind them. Row r of the overland fills 1 + r to 2 + r.
For a walker the map is thicker: it starts at WALK_FRONT, where a second wall closes the tunnels.
"""

from functools import lru_cache, partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from minegl.generators.overland import ROWS
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL
from minegl.theme.shapes import EMPTY, Shape
from minegl.world.skyline import PIT_REACH, has_valley, mainland_skyline, without_pits
from minegl.world.world import World

WALL_DEPTH = 1
WALK_FRONT = -2
SPRITE_DEPTH = 0.35  # forward of the middle, so that a low ceiling hides little from a tilted camera
SEARCH = 48  # how many blocks from a point to look for a place to stand
MAX_VALLEY = 64  # The overland follows the map's surface down by this many rows at most.
ISLAND_REACH = 48  # An island up to this wide is sure to be told from the land under it.
KEPT_COLUMNS = 64  # A walker remembers the overland's heights in this many.
STRETCH = 64  # Columns in which islands are looked for at once.


def surface_depths(world: World, left: int, right: int, spread: int = 0) -> NDArray[np.int64]:
    """For each column, the rows that the map's first surface is under the ground.

    Each is the deepest within `spread` columns. Past the map's sides, the edge's depth goes on.
    An island that floats in the sky is not the surface: the land under it is.
    """
    columns = np.arange(left - spread, right + spread).clip(0, world.width - 1)
    starts = range(int(columns[0]) // STRETCH * STRETCH, int(columns[-1]) + 1, STRETCH)
    depths = np.concatenate([_stretch_depths(world, start) for start in starts])[columns - starts[0]]
    return np.asarray(sliding_window_view(depths, 2 * spread + 1).max(axis=1))


def _stretch_depths(world: World, start: int) -> NDArray[np.int64]:
    """The same for one fixed stretch, so that a column's depth does not depend on what else was asked for."""
    left, right = max(start - ISLAND_REACH, 0), min(start + STRETCH + ISLAND_REACH, world.width)
    depths = world.skyline(left, right) - world.ground
    if has_valley(depths):
        blocks = world._unedited(Rect(left, world.ground, right - left, int(depths.max()))).blocks
        depths = mainland_skyline(world.theme.opaque[blocks])
    return np.asarray(depths[start - left :][:STRETCH])


def deepest_valley(world: World) -> int:
    return min(MAX_VALLEY, world.bounds.bottom - 1 - world.ground)


def valley_depths(world: World, left: int, right: int) -> NDArray[np.int64]:
    """For each column, the rows by which the overland is lowered to follow the map's valleys."""
    depths = without_pits(surface_depths(world, left - 2 * PIT_REACH, right + 2 * PIT_REACH))
    return np.minimum(depths, deepest_valley(world))


def hill_heights(world: World, left: int, right: int) -> NDArray[np.int64]:
    """[row, x]: levels that the overland stands over the floor of its valley. Beside the map it is flat."""
    columns, heights = np.arange(left, right), np.zeros((ROWS, right - left), np.int64)
    inside = (columns >= 0) & (columns < world.width)
    cubes = world.overland.columns(max(left, 0), max(right, 0))
    heights[:, inside] = np.count_nonzero(cubes[:, 1:], axis=1)
    # Hills come down to the map's sides.
    to_side = np.minimum(columns, world.width - 1 - columns).clip(0)
    return np.asarray(np.minimum(heights, to_side))


class WalkSpace:
    """What a walker is kept out of: rock, the wall, the overland and the edges of the world."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._tops = lru_cache(KEPT_COLUMNS)(partial(_overland_tops, world))

    def shape_at(self, x: int, y: int, z: int) -> int:
        """The solid part of a cube, or EMPTY."""
        world = self.world
        if not (0 <= x < world.width and y < world.bounds.bottom and WALK_FRONT <= z <= ROWS):
            return Shape.FULL
        if z < WALL_DEPTH:
            return world.shape(x, y) if world.theme.solid[world.block(x, y)] else EMPTY
        if not world.theme.has_overland:
            return Shape.FULL
        row = z - WALL_DEPTH
        return Shape.FULL if y >= self._tops(x)[row] or (row == 0 and world.wall(x, y) != NO_WALL) else EMPTY


def _overland_tops(world: World, x: int) -> NDArray[np.int64]:
    """For each row of the overland, the y of its top in this column."""
    return np.asarray(world.ground + valley_depths(world, x, x + 1)[0] - hill_heights(world, x, x + 1)[:, 0])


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
