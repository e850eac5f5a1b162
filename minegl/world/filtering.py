"""Weights at a higher scale, filtered as the shader filters them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme
from minegl.world.weights import by_wall


def filtered(
    weights: Grid,
    has_wall: NDArray[np.bool_],
    given: Rect,
    wanted: Rect,
    old_scale: int,
    scale: int,
    theme: Theme,
) -> Grid:
    """Bilinear among the texels that have a wall. With none near, wall 0 has all the weight.

    `given` and `wanted` are in texels of the old and the new scale. `given` reaches one texel past `wanted`.
    """
    steps = 2 * scale  # from the centre of one old texel to the next
    dtype = np.uint16 if 256 * steps**2 <= 2**16 else np.uint32

    def taps(start: int, stop: int, first: int) -> tuple[NDArray[np.int64], NDArray[Any]]:
        """For each new texel, the last old one whose centre is not past its own, and the steps between."""
        centres = (2 * np.arange(start, stop, dtype=np.int64) + 1) * old_scale
        texels, distances = np.divmod(centres - scale, steps)
        return texels - first, distances.astype(dtype)

    rows, down = taps(wanted.y, wanted.bottom, given.y)
    columns, across = taps(wanted.x, wanted.right, given.x)
    down = down[:, None]

    def bilinear(grid: NDArray[Any]) -> NDArray[Any]:
        wide = grid.take(columns, axis=1) * (steps - across) + grid.take(columns + 1, axis=1) * across
        return np.asarray(wide[rows] * (steps - down) + wide[rows + 1] * down)

    # Most of a world has walls everywhere, and dividing by one number is far quicker.
    coverage = steps**2 if has_wall.all() else np.maximum(bilinear(has_wall.astype(dtype)), 1)
    # Rounding the total of all later walls, and not each weight, makes the weights add to exactly 255.
    result = np.zeros((wanted.height, wanted.width, weights.shape[2]), np.uint8)
    left = np.full(result.shape[:2], 255, np.uint8)
    later_in_cells = np.full(has_wall.shape, 255, dtype)
    for wall, weight in enumerate(by_wall(weights)):
        later_in_cells -= weight  # A cell with no wall reads as wall 0, so it has no later ones.
        if not later_in_cells.any():
            result[..., wall] = left
            break
        if wall == 0 or weight.any():
            later = ((bilinear(later_in_cells) + (coverage - 1) // 2) // coverage).astype(np.uint8)
            result[..., wall], left = left - later, later
    is_square = np.array([wall.square for wall in theme.walls])
    if weights[..., is_square].any():
        nearest = np.ix_(rows + (down[:, 0] >= scale), columns + (across >= scale))
        return _kept_square(result, weights[nearest], is_square)
    return result


def _kept_square(weights: Grid, in_cell: Grid, is_square: NDArray[np.bool_]) -> Grid:
    """A square wall shows in no other cell, and no other cell's wall shows in a cell that has one."""
    has_square = in_cell[..., is_square].any(axis=2, keepdims=True)
    totals = (weights * ((in_cell > 0) | ~(is_square | has_square))).cumsum(axis=2, dtype=np.uint16)
    whole = totals[..., -1:]
    kept = np.diff((totals * 255 + whole // 2) // np.maximum(whole, 1), axis=2, prepend=0)
    return np.where(whole > 0, kept, in_cell).astype(np.uint8)
