"""Which of a set's tiles suits each way in which a cell can be joined to its neighbours.

The choice is made for each quarter of a tile. Where the set has a tile for the case, all four quarters take
that one. Where it has none, each quarter takes the nearest, so a set of nine tiles can draw a thin ledge.
"""

import numpy as np
from numpy.typing import NDArray

from minegl.theme.tiles.tileset import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, Marks, Tile, Tileset

QUARTER_CORNERS = TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT
"""The corner that each quarter of a tile touches, in reading order."""

# What it costs that a tile has the wrong mark at an edge or a corner.
FALSE_BORDER = 2.0  # It shows a border where the ground goes on.
MISSING_BORDER = 1.0
OTHER_BORDER = 0.5  # It shows a border, but with the wrong thing beyond it.
STRANGE_GROUND = 1.5  # It shows a terrain that lies on top of this one, and is not there.

# How much each edge and corner counts. The top counts most, as that is where grass and snow lie.
IMPORTANCE = np.array([1.5, 0.2, 1, 0.2, 1, 0.2, 1, 0.2])
NEARBY = 10  # A mark counts this many times as much for the quarters that it is near.


def cases_of(tileset: Tileset) -> dict[Marks, list[Tile]]:
    """The tiles for full cells, grouped by their marks. Those of one group are variants."""
    cases: dict[Marks, list[Tile]] = {}
    for tile in tileset.plain_tiles:
        cases.setdefault(tile.marks, []).append(tile)
    return cases


def best_cases(tileset: Tileset, beyond: int = 0) -> NDArray[np.intp]:
    """[mask, quarter]: an index into `cases_of`.

    A mask has a bit for each edge and corner at which the ground goes on. The rest have the terrain `beyond`.
    """
    marks = np.array(list(cases_of(tileset)))
    joined = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").astype(bool)
    if not tileset.by_corners:  # A cell joins a diagonal neighbour only through both cells that lie between.
        joined[:, 1::2] &= joined[:, ::2] & np.roll(joined[:, ::2], -1, axis=1)
    at_borders = np.select(
        [marks == beyond, marks == tileset.terrain, marks < tileset.terrain],
        [0, MISSING_BORDER, OTHER_BORDER],
        STRANGE_GROUND,
    )
    costs = np.where(joined[:, None], FALSE_BORDER * (marks != tileset.terrain), at_borders)
    best: NDArray[np.intp] = (costs @ _importance_by_quarter(tileset.by_corners)).argmin(axis=1)
    return best


def nearest_tile(tileset: Tileset, mask: int, quarter: int = 0) -> Tile:
    """The commonest tile for one quarter of one case."""
    variants = list(cases_of(tileset).values())[int(best_cases(tileset)[mask, quarter])]
    return max(variants, key=lambda tile: tile.weight)


def _importance_by_quarter(by_corners: bool) -> NDArray[np.float64]:
    """[edge or corner, quarter]."""
    places, corners = np.arange(8)[:, None], np.array(QUARTER_CORNERS)
    distances = np.minimum((places - corners) % 8, (corners - places) % 8)
    if by_corners:
        return np.asarray(np.take([NEARBY**2, 0, NEARBY, 0, 1], distances), np.float64)
    return np.asarray(IMPORTANCE[:, None] * np.where(distances <= 1, NEARBY, 1))
