"""The tileset that minegl writes: a tile for each block, wall and liquid of the theme, and each shape."""

import zlib
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.files.atomic import replacing
from minegl.files.maps.tiled.document import SHAPE_CLASS, TILESET_PICTURE, WALL_CLASS
from minegl.files.maps.tiled.tmx import Node
from minegl.files.png import write_png
from minegl.theme.blocks import Grid
from minegl.theme.materials import BlockType
from minegl.theme.shapes import SHAPE_IDS, Shape, shape_masks
from minegl.theme.texture import Texture
from minegl.theme.theme import Theme

COLUMNS = 16  # tiles, at most
MAX_TILE = 256  # pixels a side
SHOWN = 2  # A tile shows this many blocks of a larger texture across and down, since one has little to see.
LIQUID_ALPHA = 192
CUT_AWAY = 24, 22, 28, 224  # A marker shades the part of its block that is open with this colour.
WALL_BRIGHTNESS = 0.55  # for a wall that has a block's texture, so that the two can be told apart


class OwnTileset:
    def __init__(self, theme: Theme, name: str, first_gid: int, size: tuple[float, float]) -> None:
        width, height = (min(ceil(side), MAX_TILE) for side in size)
        blocks = [theme.blocks[number] for number in sorted(theme.blocks)]
        tiles = [_block_tile(block, (width, height), theme.pixel_art) for block in blocks]
        for wall in theme.walls:
            tiles.append(_rock_tile(wall.texture, (width, height), theme.pixel_art))
            if any(block.texture.path == wall.texture.path for block in blocks):
                tiles[-1][..., :3] = tiles[-1][..., :3] * WALL_BRIGHTNESS
        liquids = [theme.liquids[number] for number in sorted(theme.liquids)]
        tiles += [np.full((height, width, 4), (*liquid.colour, LIQUID_ALPHA), np.uint8) for liquid in liquids]
        tiles += [_marker_tile(shape, (width, height)) for shape in Shape]
        columns = min(len(tiles), COLUMNS)
        tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % columns)
        self._picture = np.vstack([np.hstack(tiles[n : n + columns]) for n in range(0, len(tiles), columns)])

        self.block_gids, self.wall_gids, self.liquid_gids, self.shape_gids = np.zeros((4, 256), np.uint32)
        """The gid for each id."""
        self.block_gids[sorted(theme.blocks)] = first_gid + np.arange(len(blocks))
        self.wall_gids[: len(theme.walls)] = first_gid + len(blocks) + np.arange(len(theme.walls))
        classes = [block.name for block in blocks] + [WALL_CLASS + wall.name for wall in theme.walls]
        self.liquid_gids[sorted(theme.liquids)] = first_gid + len(classes) + np.arange(len(liquids))
        classes += [liquid.name for liquid in liquids]
        self.shape_gids[1 : len(Shape)] = first_gid + len(classes) + np.arange(1, len(Shape))
        classes += [SHAPE_CLASS + name for name in SHAPE_IDS]
        self.node: Node = {
            "firstgid": first_gid,
            "name": name,
            "tilewidth": width,
            "tileheight": height,
            "margin": 0,
            "spacing": 0,
            "tilecount": len(tiles),
            "columns": columns,
            # It is named after its pixels, so it never replaces another, and maps of one theme share it.
            "image": f"{TILESET_PICTURE}{zlib.crc32(self._picture.data):08x}.png",
            "imagewidth": self._picture.shape[1],
            "imageheight": self._picture.shape[0],
            "tiles": [{"id": number, "type": name} for number, name in enumerate(classes)],
        }

    def write_picture(self, beside: Path) -> None:
        if not (path := beside.with_name(self.node["image"])).exists():
            with replacing(path) as file:
                write_png(file, self._picture.shape[1], self._picture.shape[0], [self._picture])


def _block_tile(block: BlockType, size: tuple[int, int], pixel_art: bool) -> Grid:
    texture = block.texture
    image = texture.without_alpha if block.opaque else texture.image
    if block.size != (1, 1):
        return _cut(texture, image, texture.span, size, pixel_art)
    if block.opaque:
        return _rock_tile(texture, size, pixel_art)
    return _cut(texture, image, (1, 1), size, pixel_art)


def _marker_tile(shape: Shape, size: tuple[int, int]) -> Grid:
    solid = Image.fromarray(shape_masks(max(size))[shape]).resize(size, Image.Resampling.NEAREST)
    return np.array((np.array(solid) == 0)[..., None] * CUT_AWAY, np.uint8)


def _cut(
    texture: Texture, image: Image.Image, blocks: tuple[float, float], size: tuple[int, int], pixel_art: bool
) -> Grid:
    """RGBA pixels of so many blocks, from the corner of the first frame."""
    width, height = texture.frame_size
    box = 0, 0, width * min(blocks[0] / texture.span[0], 1), height * min(blocks[1] / texture.span[1], 1)
    resample = Image.Resampling.NEAREST if pixel_art else Image.Resampling.LANCZOS
    return np.array(texture.frames(image)[0].resize(size, resample, box).convert("RGBA"))


def _rock_tile(texture: Texture, size: tuple[int, int], pixel_art: bool) -> Grid:
    """A tile for a wall or an opaque block. Unless it is pixel art, it joins up with itself on every side."""
    image = texture.without_alpha
    if pixel_art:
        return _cut(texture, image, (1, 1), size, pixel_art)
    if min(texture.span) < 2 * SHOWN:  # A whole texture joins up as it is.
        return _cut(texture, image, texture.span, size, pixel_art)
    pixels = _cut(texture, image, (2 * SHOWN, 2 * SHOWN), (2 * size[0], 2 * size[1]), pixel_art).astype(float)
    for _ in range(2):
        pixels = _fade_into_repeat(pixels).swapaxes(0, 1)
    return np.array(np.rint(pixels), np.uint8)


def _fade_into_repeat(pixels: NDArray[np.float64]) -> NDArray[np.float64]:
    """The top half of a picture. Its first rows fade in from those that follow its last, so it repeats."""
    top, following = np.split(pixels, 2)
    share = np.minimum((np.arange(len(top)) + 0.5) / (len(top) / 3), 1)[:, None, None]
    faded: NDArray[np.float64] = top * share + following * (1 - share)
    return faded
