"""How the weights of walls are stored, and read back.

A cell with one wall is pure. Its `walls` value says everything, and its stored weights are all zero. A mixed
cell stores a byte for each wall, adding to 255, and its `walls` value is the heaviest of them.

A stored grid is [y, x, wall]. It may have more or fewer walls than the theme has now, since a theme can be
replaced. A wall that it lacks has no weight.
"""

from functools import cache, reduce
from math import gcd

import numpy as np
from numpy.typing import NDArray

from minegl.theme.blocks import NO_WALL, Grid

_MIXED = 254  # no wall has this id, so a table gives it no weight


def read_weights(walls: Grid, stored: Grid | None, wanted: range) -> Grid:
    """[y, x, wall] weights of the walls that are wanted. A cell with no wall reads as wall 0."""
    if stored is None:
        return _pure_weights(wanted).take(walls, axis=0)
    weights = _pure_weights(wanted).take(np.where(mixed_cells(stored), np.uint8(_MIXED), walls), axis=0)
    present = range(wanted.start, min(wanted.stop, stored.shape[2]))
    if len(wanted) == len(present) == stored.shape[2]:
        weights |= stored
    else:
        for wall in present:
            weights[..., wall - wanted.start] |= stored[..., wall]
    return weights


def by_wall(weights: NDArray[np.generic]) -> list[Grid]:
    """A [y, x] view for each wall. NumPy loops over these far faster than along a short last axis."""
    return list(weights.transpose(2, 0, 1))


def mixed_cells(stored: Grid) -> NDArray[np.bool_]:
    """[y, x]: whether any of a cell's bytes is not zero."""
    if stored.size and stored.strides[2] == 1:  # Then up to eight bytes can be looked at as one number.
        stored = stored.view(f"u{gcd(stored.shape[2], 8)}")
    mixed: NDArray[np.bool_] = reduce(np.bitwise_or, by_wall(stored)) != 0
    return mixed


def walls_in_use(stored: Grid) -> list[int]:
    """The walls that have any weight in a mixed cell."""
    return np.flatnonzero(stored.max(axis=0, initial=0).max(axis=0, initial=0)).tolist()


def wrong_cells(walls: Grid, stored: Grid) -> NDArray[np.bool_]:
    """The mixed cells whose weights do not add to 255, or whose wall is not their heaviest."""
    total, heaviest, own = np.zeros(walls.shape, np.uint16), np.zeros_like(walls), np.zeros_like(walls)
    for wall, view in enumerate(by_wall(stored)):
        weight = np.ascontiguousarray(view)
        total += weight
        own += weight * (walls == wall)
        np.maximum(heaviest, weight, out=heaviest)
    wrong: NDArray[np.bool_] = (total != 0) & ((total != 255) | (own != heaviest))
    return wrong


def with_wall_count(stored: Grid, count: int) -> Grid:
    """The same weights for this many walls. Any that are cut off must have no weight."""
    if stored.shape[-1] == count:
        return stored
    resized = np.zeros((*stored.shape[:-1], count), np.uint8)
    resized[..., : stored.shape[-1]] = stored[..., :count]
    return resized


def renumbered_weights(stored: Grid, table: Grid) -> Grid:
    """The same weights under other ids. `table` goes from old wall ids to new."""
    old = walls_in_use(stored)
    renumbered = np.zeros((*stored.shape[:2], int(table[old].max(initial=0)) + 1), np.uint8)
    renumbered[..., table[old]] = stored[..., old]
    return renumbered


@cache
def _pure_weights(wanted: range) -> Grid:
    """A table from a pure cell's wall to its weights."""
    table = (np.arange(256)[:, None] == np.array(wanted)) * np.uint8(255)
    table[NO_WALL] = table[0]
    return np.asarray(table)
