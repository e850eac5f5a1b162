"""How the weights of a finely painted cell are stored.

Such a cell has a square of texels, each with a byte for each wall, adding to 255. Its `walls` and `weights`
channels hold their average. It also has a base: the weights that its plain neighbours fade towards. With the
average in that role, a thin line would leave a faint halo in the cells beside it.

The cell's value in the channel is one `bytes`: its scale, and then for each wall the base and the texels.
Zeros at the end are left off. A plain cell has the number 0. So only painted cells take memory, copies of a
cell share its bytes, and cells from a world of any scale can be put into any other.
"""

from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.limits import BLEND_SCALES, MAX_WALLS
from minegl.theme.blocks import NO_WALL, Grid
from minegl.world.weights import mixed_cells

Stored: TypeAlias = NDArray[Any]
"""Values of the channel, as objects."""

MAX_LENGTH = 1 + MAX_WALLS * (1 + BLEND_SCALES[-1] ** 2)  # bytes of one cell


class FineCells(NamedTuple):
    """Finely painted cells that all have the same scale."""

    places: tuple[NDArray[np.intp], ...]
    """Their rows and their columns in a grid."""
    bases: Grid
    """[cell, wall]"""
    texels: Grid
    """[cell, wall, y, x]"""

    @property
    def scale(self) -> int:
        return int(self.texels.shape[-1])

    def at_scale(self, scale: int) -> Grid:
        """The texels, repeated for a higher scale, or averaged for a lower one. They still add to 255."""
        if scale == self.scale:
            return self.texels
        if scale > self.scale:
            return self.texels.repeat(scale // self.scale, axis=2).repeat(scale // self.scale, axis=3)
        # A product with a table of ones and zeros is far quicker than a sum over short axes.
        step, texels = self.scale // scale, self.texels.reshape(-1, self.scale**2).astype(np.float32)
        sums = (texels @ _texels_within(self.scale, scale)).astype(np.uint16)
        by_wall = sums.reshape(*self.bases.shape, scale, scale).swapaxes(0, 1)
        # Rounding the running total, and not each weight, keeps the sum exact.
        result = np.empty((*self.bases.shape, scale, scale), np.uint8)
        total, given = step**2 // 2, 0
        for wall, weight in enumerate(by_wall):
            total = total + weight
            result[:, wall], given = total // step**2 - given, total // step**2
        return result

    def is_even(self, averages: Grid) -> NDArray[np.bool_]:
        """For each cell, whether all its texels are alike. Its corner rules most cells out."""
        even = ~mixed_cells((self.texels[None, ..., 0, 0] != averages).view(np.uint8))[0]
        even[even] = (self.texels[even] == averages[even][..., None, None]).all(axis=(1, 2, 3))
        return np.asarray(even)

    def packed(self) -> Stored:
        """Each cell's value in the channel."""
        count, walls = self.bases.shape
        rows = np.empty((count, 1 + walls * (1 + self.scale**2)), np.uint8)
        by_wall = rows[:, 1:].reshape(count, walls, 1 + self.scale**2)
        rows[:, 0], by_wall[..., 0] = self.scale, self.bases
        by_wall[..., 1:] = self.texels.reshape(count, walls, self.scale**2)
        return from_rows(rows)


@cache
def _texels_within(old_scale: int, scale: int) -> NDArray[np.float32]:
    """[old texel, new texel]: 1 where the first lies in the second."""
    along = np.eye(scale, dtype=np.float32).repeat(old_scale // scale, axis=0)
    return np.asarray(np.kron(along, along), np.float32)


def to_rows(values: Stored) -> Grid:
    """[cell, byte] from a list of fine cells' values, which are padded with zeros to the longest."""
    padded = values.astype("S")
    return padded.view(np.uint8).reshape(len(values), padded.itemsize)


def from_rows(rows: Grid) -> Stored:
    """The reverse of `to_rows`. NumPy leaves off the zeros at the end of each."""
    return rows.view(f"S{rows.shape[1]}")[:, 0].astype(object)


def unpack(grid: Stored, wall_count: int | None = None) -> Iterator[FineCells]:
    """The fine cells of a grid, a scale at a time. By default they have as many walls as they need."""
    ys, xs = np.nonzero(grid)
    rows = to_rows(grid[ys, xs])
    for scale in BLEND_SCALES[1:]:
        if (chosen := np.flatnonzero(rows[:, 0] == scale)).size:
            per_wall = 1 + scale**2
            count = wall_count or min(max(ceil((rows.shape[1] - 1) / per_wall), 1), MAX_WALLS)
            present = rows[chosen, 1 : 1 + count * per_wall]
            padded = np.zeros((len(chosen), count * per_wall), np.uint8)
            padded[:, : present.shape[1]] = present
            by_wall = padded.reshape(len(chosen), count, per_wall)
            texels = by_wall[..., 1:].reshape(len(chosen), count, scale, scale)
            yield FineCells((ys[chosen], xs[chosen]), by_wall[..., 0], texels)


def needed_scale(grid: Stored, least: int) -> int:
    """The lowest scale, from `least` up, that shows all the detail of these cells."""
    for cells in unpack(grid):
        while least < cells.scale:
            step = cells.scale // least
            corners = cells._replace(texels=cells.texels[..., ::step, ::step])
            if np.array_equal(corners.at_scale(cells.scale), cells.texels):
                break
            least *= 2
    return least


def used_walls(grid: Stored) -> set[int]:
    """The walls that have any weight in a fine cell."""
    used: set[int] = set()
    for cells in unpack(grid):
        used.update(
            np.flatnonzero(np.any(cells.texels.max(axis=0), axis=(1, 2)) | cells.bases.any(axis=0)).tolist()
        )
    return used


def wrong_fine_cells(grid: Stored, weights: Grid, walls: Grid) -> NDArray[np.bool_]:
    """The cells that are not stored as described above. `weights` is [y, x, wall], for every wall id."""
    wrong = grid != 0
    if not all(type(value) is bytes and 0 < len(value) <= MAX_LENGTH for value in grid[wrong]):
        return np.asarray(wrong)
    for cells in unpack(grid):
        # An average is rounded by the order of the walls, which may have changed since.
        average = weights[cells.places][:, : cells.bases.shape[1]].astype(np.int16)
        wrong[cells.places] = (
            (cells.packed() != grid[cells.places])
            | (walls[cells.places] == NO_WALL)
            | (cells.bases.sum(axis=1) != 255)
            | (cells.texels.sum(axis=1, dtype=np.uint16) != 255).any(axis=(1, 2))
            | (np.abs(cells.at_scale(1)[..., 0, 0] - average) > 2).any(axis=1)
        )
    return np.asarray(wrong)


def renumbered(grid: Stored, table: Grid) -> Stored:
    """The same weights under other ids. `table` goes from old wall ids to new."""
    result, old = grid.copy(), sorted(used_walls(grid))
    for cells in unpack(grid, MAX_WALLS):
        bases, texels = np.zeros_like(cells.bases), np.zeros_like(cells.texels)
        bases[:, table[old]], texels[:, table[old]] = cells.bases[:, old], cells.texels[:, old]
        result[cells.places] = FineCells(cells.places, bases, texels).packed()
    return result


def flipped(grid: Stored, axis: int) -> Stored:
    """The mirror image of a grid, and of each cell in it. Axis 0 swaps the top and the bottom."""
    result = grid.copy()
    for cells in unpack(grid):
        result[cells.places] = cells._replace(texels=np.flip(cells.texels, 2 + axis)).packed()
    return np.flip(result, axis)
