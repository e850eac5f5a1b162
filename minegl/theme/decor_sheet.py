"""A theme's decor as shaders read it: every variant of every kind, on the shelves of one picture."""

from itertools import chain
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.theme.decor import DecorType, Place, Style
from minegl.theme.prepared import Arrays, prepared
from minegl.theme.slices import mipmaps
from minegl.theme.theme import Theme
from minegl.threads import Pool

WIDTH = 2048
FINEST = 128  # texels a block; a finer image is reduced to this
MIPMAPS = 3
BORDER = 2**MIPMAPS  # texels round each image, so that no mipmap mixes it with another


def decor_sheet(theme: Theme) -> Arrays:
    """The x, y, width and height of each variant in texels, and then [colour or relief, y, x, 4] mipmaps."""
    settings = [(kind.style, kind.place) for kind in theme.decor]
    return prepared([kind.texture for kind in theme.decor], settings, lambda: _laid_out(theme))


def _laid_out(theme: Theme) -> Arrays:
    with Pool() as pool:  # Pillow decodes and resizes without the GIL.
        tiles = list(chain.from_iterable(pool.map(_tiles, theme.decor)))
    corners, height = _shelved([(tile.shape[2], tile.shape[1]) for tile in tiles])
    pixels = np.zeros((2, height, WIDTH, 4), np.uint8)
    windows = np.zeros((len(tiles), 4), np.float32)
    for tile, (x, y), window in zip(tiles, corners, windows, strict=True):
        down, across = tile.shape[1:3]
        pixels[:, y : y + down, x : x + across] = tile
        window[:] = x + BORDER, y + BORDER, across - 2 * BORDER, down - 2 * BORDER
    return [windows, *mipmaps(pixels, MIPMAPS)]


def _tiles(kind: DecorType) -> list[NDArray[np.uint8]]:
    """Each variant as [colour or relief, y, x, 4], with its border."""
    tiles = []
    texture = kind.texture
    images = texture.frames(texture.image.convert("RGBa")), texture.frames(texture.relief_map)
    for pair in zip(*images, strict=True):
        size = min(pair[0].size, (ceil(FINEST * texture.span[0]), ceil(FINEST * texture.span[1])))
        tile = np.stack([np.asarray(image.resize(size, Image.Resampling.HAMMING)) for image in pair])
        for axis in (1, 2):
            repeats = kind.style == Style.TRIM and (axis == 1) == (kind.place == Place.SIDE)
            borders = [(BORDER, BORDER) if one == axis else (0, 0) for one in range(4)]
            tile = np.pad(tile, borders, "wrap" if repeats else "edge")
        tiles.append(tile)
    return tiles


def _shelved(sizes: list[tuple[int, int]]) -> tuple[list[tuple[int, int]], int]:
    """The top left corner of each size, and the height of them all. The tallest go first."""
    corners = [(0, 0)] * len(sizes)
    x = y = bottom = 0
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        width, height = (side + -side % BORDER for side in sizes[index])
        if x + width > WIDTH:
            x, y = 0, bottom
        corners[index] = x, y
        x, bottom = x + width, max(bottom, y + height)
    return corners, bottom
