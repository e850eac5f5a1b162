"""Reads and writes the weights of some cells at any scale.

A plain cell has one set of weights. At a scale above 1 it reads as it is drawn, fading bilinearly into its
neighbours. A cell becomes fine only when it is given texels that differ from that.
"""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.theme import Theme
from minegl.world.cells import Cells, Mask, any_in_cell, mix_walls
from minegl.world.channels import FINE, WALLS, WEIGHTS
from minegl.world.filtering import filtered
from minegl.world.fine import FineCells, unpack
from minegl.world.weights import read_weights, with_wall_count

TEXELS_AT_ONCE = 2**18  # A piece of this size is worked on within the processor's cache.


@dataclass(frozen=True)
class Patch:
    """Above scale 1, `cells` must reach one cell past any area that is read or written."""

    cells: Cells
    theme: Theme

    @property
    def wall_count(self) -> int:
        return len(self.theme.walls)

    def has_wall(self, area: Rect, scale: int = 1) -> Mask:
        """[y, x]: which texels lie in a cell that has a wall."""
        return enlarged(self.cells.walls[area.within(self.cells.area)] != NO_WALL, scale)

    def is_fine(self, area: Rect) -> Mask:
        grid = self.cells.grids.get(FINE.name)
        if grid is None:
            return np.zeros((area.height, area.width), np.bool_)
        return grid[area.within(self.cells.area)].astype(np.bool_)

    def read(self, area: Rect, scale: int) -> Grid:
        """[y, x, wall] weights of an area's texels. With no wall in or near its cell, a texel is wall 0."""
        if scale == 1:
            part, stored = area.within(self.cells.area), self.cells.grids.get(WEIGHTS.name)
            stored = None if stored is None else stored[part]
            return read_weights(self.cells.walls[part], stored, range(self.wall_count))
        around = area.grown(1)
        weights = filtered(
            self.bases(around), self.has_wall(around), around, area.scaled(scale), 1, scale, self.theme
        )
        for cells in self.fine_cells(area):
            by_cell(weights, scale)[cells.places] = cells.at_scale(scale)
        return weights

    def bases(self, area: Rect) -> Grid:
        """[y, x, wall] weights that plain cells fade towards: a plain cell's own, and a fine cell's base."""
        weights = self.read(area, 1)
        for cells in self.fine_cells(area):
            weights[cells.places] = cells.bases
        return weights

    def fine_cells(self, area: Rect) -> list[FineCells]:
        """Their places count from the area's top left."""
        grid = self.cells.grids.get(FINE.name)
        return [] if grid is None else list(unpack(grid[area.within(self.cells.area)], self.wall_count))

    def write(self, area: Rect, shares: np.ndarray, scale: int) -> None:
        """Take [y, x, wall] numbers for an area's texels. A texel whose numbers are all 0 stays as it is."""
        if scale > 1:
            self._write_texels(area, shares, scale)
            return
        grids, part = self.cells.grids, area.within(self.cells.area)
        grids[WEIGHTS.name] = with_wall_count(self.cells.grid(WEIGHTS), self.wall_count)
        mix_walls(shares, area, grids[WALLS.name][part], grids[WEIGHTS.name][part])
        if FINE.name in grids:
            grids[FINE.name][part][_any_in_cell(shares != 0, 1)] = 0

    def remove_walls(self, area: Rect, chosen: Mask) -> None:
        self.cells.write(area, {WALLS: NO_WALL, WEIGHTS: 0, FINE: 0}, chosen)

    def _write_texels(self, area: Rect, shares: np.ndarray, scale: int) -> None:
        old = self.read(area, scale)
        new, heaviest = old.copy(), np.full(old.shape[:2], NO_WALL, np.uint8)
        mix_walls(shares, area.scaled(scale), heaviest, new, keep_pure=True)
        is_given, differs = _any_in_cell(heaviest != NO_WALL, scale), _any_in_cell(new != old, scale)
        gains_wall = is_given & ~self.has_wall(area)
        is_changed = differs | gains_wall
        for cells in self.fine_cells(area):
            if cells.scale > scale:  # Its finer detail is replaced too.
                is_changed[cells.places] |= is_given[cells.places]
        if is_changed.any():
            self._store(area, new, is_changed | (is_given & self.is_fine(area)), differs, scale)
        if gains_wall.any():  # A new wall changes how the cells beside it read, so they are checked again.
            self._write_texels(area, shares, scale)

    def _store(self, area: Rect, texels: Grid, chosen: Mask, differs: Mask, scale: int) -> None:
        """Give the chosen cells these texels, each in the plainest form that reads back as them.

        `differs` marks the cells that do not read so already.
        """
        around = area.grown(1)
        inner, is_fine = area.within(around), self.is_fine(around)
        bases, has_wall = self.bases(around), self.has_wall(around)
        cells = FineCells(np.nonzero(chosen), bases[inner][chosen], by_cell(texels, scale)[chosen])
        averages = cells.at_scale(1)[..., 0, 0]

        # An even cell takes its own weights as its base, so that the inside of a wide stroke becomes plain
        # again. But a new base would change how a plain neighbour reads, unless that is being stored too.
        is_held = is_fine | ~has_wall
        is_held[inner] |= chosen
        gains_wall = ~has_wall[inner][chosen]
        gets_base = gains_wall | (cells.is_even(averages) & _with_all_neighbours(is_held)[chosen])
        if is_fine[inner].any() or gains_wall.any() or (cells.bases[gets_base] != averages[gets_base]).any():
            cells.bases[gets_base] = averages[gets_base]
            bases[inner][chosen] = cells.bases
            has_wall[inner] |= chosen
            differs = _any_in_cell(
                texels != filtered(bases, has_wall, around, area.scaled(scale), 1, scale, self.theme), scale
            )

        needs_texels = differs[chosen]
        plain = np.zeros((area.height, area.width, self.wall_count), np.uint8)
        plain[chosen] = np.where(needs_texels[:, None], averages, cells.bases)
        self.write(area, plain, 1)
        fine = self.cells.grids[FINE.name] = self.cells.grid(FINE)
        fine[area.within(self.cells.area)][chosen] = np.where(needs_texels, cells.packed(), 0)


def pieces(area: Rect, scale: int) -> list[Rect]:
    """Bands of an area that are each small enough to read or write at once."""
    # A cell at the edge of a piece cannot become plain again, so a piece should not be too thin.
    return list(area.bands(max(TEXELS_AT_ONCE // scale**2, 16 * area.width))) if area.area else []


def by_cell(texels: Grid, scale: int) -> Grid:
    """A view of a [y, x, wall] grid of texels as [row, column, wall, y, x]."""
    height, width, count = texels.shape
    return texels.reshape(height // scale, scale, width // scale, scale, count).transpose(0, 2, 4, 1, 3)


def enlarged(chosen: Mask, scale: int) -> Mask:
    """A mask of cells as a mask of their texels."""
    return chosen if scale == 1 else chosen.repeat(scale, axis=1).repeat(scale, axis=0)


def _any_in_cell(chosen: Mask, scale: int) -> Mask:
    """[row, column] from a mask of texels, which may have a last axis of walls."""
    rows = reduce(np.logical_or, (chosen[row::scale] for row in range(scale)))
    return any_in_cell(rows.reshape(len(rows), chosen.shape[1] // scale, -1))


def _with_all_neighbours(chosen: Mask) -> Mask:
    """For each cell but those on the border: whether it and its eight neighbours are all chosen."""
    columns = chosen[:-2] & chosen[1:-1] & chosen[2:]
    return columns[:, :-2] & columns[:, 1:-1] & columns[:, 2:]
