"""Snowy hills over ice caves.

minegl view --theme examples/ice_caves --generator examples/ice_caves/generator.py:ice_caves
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from opensimplex import OpenSimplex

from minegl import Block, Wall

SNOW, ICE, SLATE, CRYSTAL, BRICK, ICICLE, LANTERN = range(16, 23)  # These ids are set in theme.toml.
TILE, GLASS, PLANK, LADDER, FIR = range(23, 28)
FROST_WALL, ICE_WALL, SLATE_WALL, CRYSTAL_WALL, BRICK_WALL, GLACIER_WALL, LICHEN_WALL = range(7)
SURFACE = 14  # The hills rise and fall about this row.
HALL_WIDTH, HALL_HEIGHT = 53, 37  # Each plot of this size has a ruined hall.

simplex = lru_cache(OpenSimplex)


def ice_caves(
    seed: int, x: int, y: int, width: int, height: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every cell depends only on the seed and its place, so any two rectangles agree where they meet."""
    xs, ys = np.arange(x, x + width), np.arange(y - 1, y + height)  # Icicles hang from the extra row above.

    def noise(layer: int, across: float, down: float) -> NDArray[np.float64]:
        return np.asarray(simplex(seed).noise2array(xs / across + 40.3 * layer, ys / down + 17.7 * layer))

    depth = ys[:, None] - np.rint(SURFACE + 3 * noise(0, 22, np.inf))
    rock, glitter = noise(1, 16, 9), noise(2, 5, 5)
    layers = [depth < 3 + 2 * rock, glitter > 0.62, rock > 0.15]
    blocks = np.select(layers, [SNOW, CRYSTAL, SLATE], ICE)
    walls = np.select(
        [layers[0], glitter > 0.5, rock > 0.5, layers[2], rock < -0.3],
        [FROST_WALL, CRYSTAL_WALL, LICHEN_WALL, SLATE_WALL, GLACIER_WALL],
        ICE_WALL,
    )
    caves = (np.abs(noise(3, 21, 11)) < 0.12) | (noise(4, 13, 8) > 0.45)
    blocks[(depth < 0) | (caves & (depth > 2))] = Block.AIR
    walls[depth < 0] = Wall.NONE

    blocks[(depth == -1) & (xs % 4 == 0) & (noise(6, 9, np.inf) > 0.1)] = FIR

    column, row = xs % HALL_WIDTH - 20, ys[:, None] % HALL_HEIGHT - 28  # from the middle of a hall
    across, down = np.abs(column), np.abs(row)
    hall = (across <= 6) & (down <= 3)
    walls[hall] = BRICK_WALL
    blocks[hall] = np.where(((across == 6) & (down > 1)) | (down == 3), BRICK, Block.AIR)[hall]
    blocks[(across == 3) & (row == -2)] = LANTERN
    blocks[hall & (row == 3)] = TILE
    blocks[(column == -6) & (down <= 1)] = GLASS
    blocks[(across <= 3) & (row == 0)] = PLANK
    blocks[hall & (column == 4) & (row < 3)] = LADDER

    blocks[1:][(blocks[:-1] == ICE) & (blocks[1:] == Block.AIR) & (noise(5, 1.3, 1.3)[1:] > 0)] = ICICLE
    return blocks[1:], walls[1:]
