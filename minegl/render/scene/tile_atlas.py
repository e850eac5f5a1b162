"""A theme's tiles, packed into the first slices of the materials' texture arrays, and a table of where.

Each picture lies unscaled in a square slot whose side is a power of two, so that its mipmaps hold no other.
"""

from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.render.constants import OPEN_TILE, ROCK_TILE, TILES_A_ROW
from minegl.theme.theme import Theme
from minegl.theme.tiles.pictures import Pixels, TilePictures
from minegl.theme.tiles.tileset import Tile

ON_CORNERS = 4  # is added to a tile's kind if it lies over a corner of the grid


class TileAtlas:
    def __init__(self, theme: Theme, side: int) -> None:
        chooser = theme.tile_chooser
        pictures = {
            block.id: TilePictures(block.tiles, block.texture)
            for block in theme.blocks.values()
            if block.tiles
        }
        steps = [pictures[one.block].steps(one.tile) for one in chooser.tiles]
        self._side, self._slices = side, list[Pixels]()
        places = self._pack(list({id(pixels): pixels for own in steps for pixels in own}.values()))
        self.slices = np.stack(self._slices, axis=1)
        """[colour or relief, slice, y, x, 4]."""

        entries = np.zeros((-(-chooser.count // TILES_A_ROW) * TILES_A_ROW, 2, 4), np.float32)
        entries[:, 1, :3] = 1  # Shaders divide by these, also where there is no tile.
        for (number, block_id, tile), own in zip(chooser.tiles, steps, strict=True):
            block, rate = theme.blocks[block_id], tile.steps_a_second if isinstance(tile, Tile) else 0
            assert block.tiles
            on_corners = block.tiles.by_corners and isinstance(tile, Tile) and not tile.form
            kind = (ROCK_TILE if block.opaque else OPEN_TILE) + ON_CORNERS * on_corners
            for step, pixels in enumerate(own, number):
                x, y, index, width, height = places[id(pixels)]
                entries[step] = (x, y, index, kind), (width, height, len(own), rate)
        self.rows = entries.reshape(-1, TILES_A_ROW, 2, 4).swapaxes(1, 2).reshape(-1, TILES_A_ROW, 4)
        """For the catalogue, as lib/tiles.glsl describes them."""

    def _pack(self, pictures: list[Pixels]) -> dict[int, tuple[int, int, int, int, int]]:
        """Gives the x, y, slice, width and height of each picture, by the id of its array."""
        places = {}
        for slot, group in groupby(sorted(pictures, key=self._slot_for), self._slot_for):
            corners = list(product(range(0, self._side, slot), repeat=2))
            for index, picture in enumerate(group):
                if index % len(corners) == 0:
                    self._slices.append(np.zeros((2, self._side, self._side, 4), np.uint8))
                (y, x), pixels = corners[index % len(corners)], _fitted(picture, slot)
                height, width = pixels.shape[1:3]
                padding = (0, 0), (0, slot - height), (0, slot - width), (0, 0)
                self._slices[-1][:, y : y + slot, x : x + slot] = np.pad(pixels, padding, "edge")
                places[id(picture)] = x, y, len(self._slices) - 1, width, height
        return places

    def _slot_for(self, picture: Pixels) -> int:
        return min(1 << (max(picture.shape[1:3]) - 1).bit_length(), self._side)


def _fitted(picture: Pixels, slot: int) -> NDArray[np.uint8]:
    """Made smaller, if it is larger than a whole slice."""
    height, width = picture.shape[1:3]
    if max(width, height) <= slot:
        return picture
    images = (Image.frombytes("RGBa", (width, height), one.tobytes()) for one in picture)
    return np.array([np.asarray(image.resize((slot, slot))) for image in images])
