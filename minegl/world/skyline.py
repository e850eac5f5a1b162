"""The skyline, which is the first row of rock in each column, and the ground and walls that it gives."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.theme import Theme
from minegl.world.record import SIDE

SKY_DEPTH = 4096  # rows of a generated world that are searched for a skyline
MAX_BAND = 2**22  # cells that are searched at once


def find_skyline(read: Callable[[Rect], Grid], area: Rect, theme: Theme) -> NDArray[np.int64]:
    """The row of each column's first opaque block, or else the bottom of `area`. `read` gives blocks."""
    skyline = np.full(area.width, area.bottom)
    searched, rows = 0, 1
    while searched < area.height and (searching := skyline == area.bottom).any():
        band = Rect(area.x, area.y + searched, area.width, rows) & area
        rock = theme.opaque[read(band)]
        found = searching & rock.any(axis=0)
        skyline[found] = band.y + rock.argmax(axis=0)[found]
        # The top row often settles it. Next comes the rest of one region, and then the depth doubles.
        searched += rows
        rows = min(max(searched, SIDE - searched), MAX_BAND // area.width)
    return skyline


def usual_ground(skyline: NDArray[np.int64], bottom: int) -> int:
    """The row where most columns first turn solid. Columns that are open down to `bottom` do not count."""
    return int(np.bincount(skyline[skyline < bottom], minlength=1).argmax())


def default_walls(blocks: Grid, skyline: NDArray[np.int64], theme: Theme) -> Grid:
    """Each block's own wall, earth behind air, and none above the skyline, which counts rows of `blocks`."""
    walls = theme.wall_behind[blocks]
    sky = walls[: max(int(skyline.max()), 0)]
    sky[np.arange(len(sky))[:, None] < skyline] = NO_WALL
    return walls
