"""The skyline, which is the first row of rock in each column, and the ground and walls that it gives."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.theme import Theme
from minegl.world.flood import flood
from minegl.world.record import SIDE

SKY_DEPTH = 4096  # rows of a generated world that are searched for a skyline
LEAST_SKY = 0.1  # Rock counts as an island only where this share of the columns is open to the sky.
MAX_BAND = 2**22  # cells that are searched at once
PIT_REACH = 3  # A dip no more than twice this wide is a pit. A wider one is a valley.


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


def find_ground(read: Callable[[Rect], Grid], area: Rect, theme: Theme) -> int:
    """The row where most columns turn solid, under any islands. Columns with no rock do not count."""
    surface = find_skyline(read, area, theme)
    sky = np.ones(area.width, np.bool_)  # the columns that the sky reaches, in the row at hand
    for y, rock in _rows_of_rock(read, area & (area.x, int(surface.min()), area.width, SKY_DEPTH), theme):
        surface[sky & rock] = y
        sky &= ~rock
        if sky.mean() < LEAST_SKY:
            break
        # A stretch of covered columns is under an island if this row is open all along it.
        stretches = sky.cumsum()
        sky |= np.bincount(stretches, weights=rock)[stretches] == 0
    return int(np.bincount(surface[surface < area.bottom], minlength=1).argmax())


def _rows_of_rock(
    read: Callable[[Rect], Grid], area: Rect, theme: Theme
) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """Each row's number and opaque cells, from the top. A row that repeats the last may be left out."""
    for band in area.tiles(area.right, SIDE):
        rock = theme.opaque[read(band)]
        for row in [0, *(np.flatnonzero((rock[1:] != rock[:-1]).any(axis=1)) + 1).tolist()]:
            yield band.y + row, rock[row]


def without_pits(skyline: NDArray[np.int64]) -> NDArray[np.int64]:
    """A skyline with its pits filled in. The result lacks 2 * PIT_REACH columns at each end."""
    # Taking the shallowest nearby fills in pits, and then taking the deepest gives valleys their width back.
    shallowest = sliding_window_view(skyline, 2 * PIT_REACH + 1).min(axis=1)
    return np.asarray(sliding_window_view(shallowest, 2 * PIT_REACH + 1).max(axis=1))


def has_valley(skyline: NDArray[np.int64]) -> bool:
    """Whether there is a dip that is wider than a pit. Only then can an island float in the sky."""
    return bool(np.ptp(without_pits(np.pad(skyline, 2 * PIT_REACH, "edge"))))


def mainland_skyline(rock: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Each column's first row of rock that is joined to the bottom or a side, and so is not an island."""
    framed = np.pad(rock, ((0, 1), (1, 1)), constant_values=True)
    return np.asarray(flood(framed, 0, 0).argmax(axis=0)[1:-1])


def default_walls(blocks: Grid, skyline: NDArray[np.int64], theme: Theme) -> Grid:
    """Each block's own wall, earth behind air, and none above the skyline, which counts rows of `blocks`."""
    walls = theme.wall_behind[blocks]
    sky = walls[: max(int(skyline.max()), 0)]
    sky[np.arange(len(sky))[:, None] < skyline] = NO_WALL
    return walls


def default_map_walls(blocks: Grid, skyline: NDArray[np.int64], theme: Theme) -> Grid:
    """The default walls of a whole map, in which the sky also goes on under any island that floats."""
    walls = default_walls(blocks, skyline, theme)
    if has_valley(skyline):
        walls[: skyline.max()][open_air(theme.opaque[blocks[: skyline.max()]])] = NO_WALL
    return walls


def open_air(rock: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The cells that are sky: those above the mainland, but for any cave that is closed in by an island."""
    air = ~rock & (np.arange(len(rock))[:, None] < mainland_skyline(rock))
    return flood(np.pad(air, ((1, 0), (0, 0)), constant_values=True), 0, 0)[1:]
