"""The plan of the overland: a small map from above, from which overland/shape.frag makes the land."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from minegl.generators.overland import ROWS, SUMMIT
from minegl.render.constants import LAND_ROWS
from minegl.world.space import deepest_valley, hill_heights, surface_depths, valley_depths
from minegl.world.world import World

EDGE_REACH = 4  # Distances from the edge of a level are measured up to this many blocks.
FOOT_SPREAD = 6  # Columns by which the flat view's parallax can shift the land against the map.
LEAST_FOOT = 2  # Rows under the surface at which the land's front ends.
VALLEY_FOOT = 4  # It goes this many rows further down in a valley, which parallax can lift.
SIDE_FOOT = 9  # It goes this many further down beside the map.
LONGEST_FOOT = LEAST_FOOT + VALLEY_FOOT + SIDE_FOOT  # rows under the surface


def land_plan(world: World, left: int, right: int) -> NDArray[np.float32]:
    """[part, row, x, 4] for these columns, which may be outside the map.

    Parts 0 and 1 give, for each of the eight levels, how far a cell is inside that level's edge.
    Part 2 gives the depth of the valley, the depth of the land's foot, how steep the valley's side is,
    and the rows over which the foot fades out.
    """
    heights = hill_heights(world, left - EDGE_REACH, right + EDGE_REACH)
    heights = np.pad(heights, ((EDGE_REACH, LAND_ROWS - ROWS + EDGE_REACH), (0, 0)), "edge")
    levels = heights > np.arange(SUMMIT)[:, None, None]
    inside = _distances_to(~levels) - _distances_to(levels)
    inside -= 0.5 * np.sign(inside)  # The edge lies halfway between two cells.

    depths = np.convolve(valley_depths(world, left - 2, right + 2), [0.25, 0.5, 0.25], "valid")
    deepest = np.minimum(surface_depths(world, left, right, FOOT_SPREAD), deepest_valley(world))
    plan = np.zeros((3, LAND_ROWS, right - left, 4), np.float32)
    plan[:2] = inside.reshape(2, 4, LAND_ROWS, -1).transpose(0, 2, 3, 1)
    plan[2, ..., 0] = depths[1:-1]
    plan[2, ..., 1] = LEAST_FOOT + deepest + np.minimum(deepest, VALLEY_FOOT)
    plan[2, ..., 2] = np.minimum(np.abs(depths[2:] - depths[:-2]) / 2, 1)
    # Beside the map no wall hides the foot, so it is a cliff that fades out as the sky darkens.
    columns = np.arange(left, right)
    beside = (1 - (np.minimum(columns, world.width - 1 - columns) - FOOT_SPREAD) / 2).clip(0, 1)
    plan[2, ..., 1] += SIDE_FOOT * beside
    plan[2, ..., 3] = 1 + SIDE_FOOT * beside
    return plan


def _distances_to(cells: NDArray[np.bool_]) -> NDArray[np.float32]:
    """[level, row, x]: blocks to the nearest of these cells. The result lacks EDGE_REACH cells all round."""
    steps = np.arange(-EDGE_REACH, EDGE_REACH + 1, dtype=np.float32)
    squares = np.where(cells, np.float32(0), np.float32(EDGE_REACH**2))
    for axis in (1, 2):
        shifted = np.moveaxis(sliding_window_view(squares, len(steps), axis), -1, 0)
        squares = (shifted + steps[:, None, None, None] ** 2).min(axis=0)
    return np.asarray(np.sqrt(squares))
