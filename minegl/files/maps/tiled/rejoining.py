"""Joins up a map's terrain tiles round the cells that were edited, as Tiled's terrain brush would."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from minegl.files.maps.tiled.autotiles import flip_bits
from minegl.files.maps.tiled.layers import Gids, Layer, without_flips
from minegl.files.maps.tiled.read import Role, TiledMap
from minegl.rect import Rect
from minegl.theme.shapes import Shape
from minegl.theme.tiles.choosing import Numbers
from minegl.theme.tiles.tileset import Tile
from minegl.world.tile_numbers import tile_numbers
from minegl.world.world import World

PART = 256  # Tiles are chosen for squares of this many cells a side, and only for those with an edit.


class Rejoiner:
    """Gives cells the tiles that minegl draws in them. `grids` has each layer's gids over the whole world."""

    def __init__(self, tiled: TiledMap, grids: dict[Layer, Gids]) -> None:
        self._tiled = tiled
        self._grids = {layer: grid for layer, grid in grids.items() if layer not in tiled.wall_layers}
        self._autotiles = tiled.tilesets.autotiles
        self._chooser = tiled.legend.theme.tile_chooser
        self.changed: set[Layer] = set()

    def rejoin(self, before: World, after: World) -> None:
        """A cell that is drawn as it was before keeps its tile, which may be one that the user picked."""
        is_edited = (before.blocks() != after.blocks()) | (before.shapes() != after.shapes())
        for part in after.bounds.tiles(PART, PART):
            if is_edited[(part.grown(1) & after.bounds).within(after.bounds)].any():
                old, new = self._drawn(before, part), self._drawn(after, part)
                is_outdated = is_edited[part.within(after.bounds)] | (old != new).any(axis=2)
                self._replace(after, part, new, is_outdated)

    def _drawn(self, world: World, part: Rect) -> Numbers:
        """[y, x, 4]: the numbers of the tiles that each cell of a map could have. Most are 0.

        minegl draws two layers in each quarter of a cell. A corner tile lies in the bottom right quarter of
        the cell that has it in a map. Of any other tile, the top left quarter counts.
        """
        numbers = tile_numbers(self._chooser, world.cells, world.bounds, part)
        in_cell, on_corner = numbers[::2, ::2], numbers[1::2, 1::2]
        return np.dstack([in_cell * ~self._is_on_corner[in_cell], on_corner * self._is_on_corner[on_corner]])

    def _replace(self, world: World, part: Rect, drawn: Numbers, is_outdated: NDArray[np.bool_]) -> None:
        tiled, cells = self._tiled, world.cells(part)
        grids = {layer: grid[part.within(world.bounds)] for layer, grid in self._grids.items()}
        for layer, grid in grids.items():
            self._set(layer, grid, is_outdated & np.isin(tiled.tile_ids(grid), tiled.fringes), 0)
        gids = {(one.block.id, one.tile.picture): one.gid for one in reversed(self._autotiles)}
        used = set(np.unique(drawn[is_outdated]).tolist())
        for number, block, tile in self._chooser.tiles:
            if number not in used or not isinstance(tile, Tile) or (block, tile.picture) not in gids:
                continue
            gid = gids[block, tile.picture] | flip_bits(tile)
            tile_id = tiled.tile_ids(np.array([gid], np.uint32)).item()
            chosen = is_outdated & (drawn == number).any(axis=2)
            if tile_id in tiled.fringes:
                home = self._homes[block]
                self._set(home, grids[home], chosen & (grids[home] == 0), gid)
            elif gids[block, tile.picture] not in tiled.tilesets.shapes:  # It must leave the cell as it is.
                chosen &= (cells.blocks == tiled.block_of(tile_id)) & (cells.shapes == Shape.FULL)
                self._replace_top_autotiles(grids, chosen, gid)

    def _replace_top_autotiles(self, grids: dict[Layer, Gids], chosen: NDArray[np.bool_], gid: int) -> None:
        autotiles = [one.gid for one in self._autotiles]
        for layer, grid in reversed(grids.items()):
            is_top = chosen & self._tiled.roles(layer, self._tiled.tile_ids(grid))[Role.BLOCK]
            self._set(layer, grid, is_top & np.isin(without_flips(grid), autotiles), gid)
            chosen = chosen & ~is_top

    def _set(self, layer: Layer, grid: Gids, where: NDArray[np.bool_], gid: int) -> None:
        if where.any():
            grid[where] = gid
            self.changed.add(layer)

    @cached_property
    def _is_on_corner(self) -> NDArray[np.bool_]:
        """By a tile's number: whether it lies between four cells."""
        on_corners = {(one.block.id, one.tile.picture) for one in self._autotiles if one.is_on_corner}
        table = np.zeros(self._chooser.count, np.bool_)
        for number, block, tile in self._chooser.tiles:
            table[number] = isinstance(tile, Tile) and (block, tile.picture) in on_corners
        return table

    @cached_property
    def _homes(self) -> dict[int, Layer]:
        """For each block that has corner tiles, the layer that has the most of them."""
        gids: dict[int, list[int]] = {}
        for one in self._autotiles:
            if one.is_on_corner:
                gids.setdefault(one.block.id, []).append(one.gid)
        return {block: self._layer_with_most(own) for block, own in gids.items()}

    def _layer_with_most(self, gids: list[int]) -> Layer:
        return max(self._grids, key=lambda layer: np.isin(without_flips(self._grids[layer]), gids).sum())
