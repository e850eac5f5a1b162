"""The lamps of flames. A flame is a block that glows and is not solid, such as a torch."""

import math

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme
from minegl.world.light import lamp

FLAME_RADIUS = 10  # Blocks that the lamp of the brightest flame reaches.
FLAME_STRENGTH = 0.85  # A flame's brightness, as a share of that of a lamp of its colour.
FLAME_PLACE = 0.5, 0.4  # Where its lamp is in its cell.
MARGIN = FLAME_RADIUS + 2  # No flame further than this from an area matters to it.


def flame_lamps(blocks: Grid, area: Rect, theme: Theme) -> NDArray[np.float64]:
    """A lamp for each flame in the blocks of an area, apart from its outermost cells.

    A flame that has flames on all four sides gets no lamp, so that a field of them is cheap.
    """
    is_flame = theme.flames.take(blocks)
    rows, columns = np.divmod(np.flatnonzero(is_flame[1:-1, 1:-1]), blocks.shape[1] - 2)
    if not len(rows):
        return lamp.NO_LAMPS
    above, below = is_flame[:-2, 1:-1], is_flame[2:, 1:-1]
    if above[rows, columns].any():
        shines = ~(above & below & is_flame[1:-1, :-2] & is_flame[1:-1, 2:])[rows, columns]
        rows, columns = rows[shines], columns[shines]
    glow = theme.glow[blocks[1:-1, 1:-1][rows, columns]]
    lamps = np.zeros((len(rows), lamp.COLUMNS))
    lamps[:, lamp.X] = columns + (area.x + 1 + FLAME_PLACE[0])
    lamps[:, lamp.Y] = rows + (area.y + 1 + FLAME_PLACE[1])
    lamps[:, lamp.RADIUS] = glow.max(axis=1) / 255 * FLAME_RADIUS
    lamps[:, lamp.RED : lamp.BLUE + 1] = glow * FLAME_STRENGTH
    lamps[:, lamp.SPREAD] = 360
    return lamps


def mark_reach(flames: NDArray[np.float64], reach: Grid, area: Rect) -> None:
    """Raise `reach` round each flame, as an edit in its light can move a shadow as far as that light goes."""
    for x, y, radius in flames[:, : lamp.RADIUS + 1].tolist():
        column, row, blocks = math.floor(x) - area.x, math.floor(y) - area.y, math.ceil(radius)
        rows = slice(max(row - blocks - 1, 0), max(row + blocks + 2, 0))
        columns = slice(max(column - blocks - 1, 0), max(column + blocks + 2, 0))
        np.maximum(reach[rows, columns], blocks, out=reach[rows, columns])
