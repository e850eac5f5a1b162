"""A shader that draws a theme's tiled blocks in another engine, and the images of tiles that it reads."""

import numpy as np
from PIL import Image

from minegl.errors import BadValue
from minegl.files.export.portable import Atlas, Shader, glsl_table, glsl_vector
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.slices import MAX_SIDE
from minegl.theme.tiles.pictures import Pixels, TilePictures
from minegl.theme.tiles.tileset import Tile
from minegl.world.tile_numbers import tile_numbers
from minegl.world.world import World

ON_CORNERS = 2**15  # is added to the number of a tile that lies over a corner of the grid
LEAST_SIDE = 64  # Small tiles are enlarged to this many texels, so that the filter blurs them little.


class Tiles:
    def __init__(self, world: World) -> None:
        self._world, self._chooser = world, world.theme.tile_chooser
        self._tilesets = {block.id: block.tiles for block in world.theme.blocks.values() if block.tiles}
        if self._chooser.count > ON_CORNERS:
            raise BadValue(f"an export takes {ON_CORNERS - 1:,} tiles at most, and this theme has more")
        self._texels = np.zeros((self._chooser.count, 3), np.uint8)
        """By a tile's number, as templates/tiles.glsl describes them."""
        for number, block, tile in self._chooser.tiles:
            on_corners = self._tilesets[block].by_corners and isinstance(tile, Tile) and not tile.form
            high, low = divmod(number + ON_CORNERS * on_corners, 256)
            self._texels[number] = low, high, block

    def texels(self, layer: int, area: Rect) -> Grid:
        """A rectangle of the image of lower tiles, which is layer 0, or of upper tiles."""
        numbers = tile_numbers(self._chooser, self._world.cells, self._world.bounds, area)
        return self._texels[numbers[..., layer]]

    def shader(self, region: Rect, stem: str, lower: str, upper: str) -> Shader:
        """`lower` and `upper` are the files of those two images."""
        theme, tilesets = self._world.theme, self._tilesets
        pictures = {block: TilePictures(one, theme.blocks[block].texture) for block, one in tilesets.items()}
        largest = max(LEAST_SIDE, *(side for one in tilesets.values() for side in one.size))
        side = min(1 << (largest - 1).bit_length(), MAX_SIDE)
        squares, animation = [], []
        for number, block, tile in self._chooser.tiles:
            steps = pictures[block].steps(tile)
            squares += [_square(pixels, side) for pixels in steps]
            if isinstance(tile, Tile) and len(steps) > 1:
                animation.append((number, glsl_vector(len(steps), tile.steps_a_second)))
        return Atlas(theme, side, squares).shader(
            "tiles.glsl",
            region,
            stem,
            {"lower_tiles": lower, "upper_tiles": upper},
            sizes=glsl_table("block", ((block, glsl_vector(*one.size)) for block, one in tilesets.items())),
            animation=glsl_table("number", [*animation, (0, glsl_vector(1, 0))]),
        )


def _square(pixels: Pixels, side: int) -> Image.Image:
    colours = pixels[0]
    image = Image.frombytes("RGBa", (colours.shape[1], colours.shape[0]), colours.tobytes())
    return image.resize((side, side), Image.Resampling.NEAREST)
