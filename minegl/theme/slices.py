"""A theme's textures as shaders read them: each frame is a slice, a square of one size for all."""

from collections import Counter
from math import prod

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.theme.materials import WallType
from minegl.theme.prepared import Arrays, prepared
from minegl.theme.texture import Texture
from minegl.theme.theme import Theme
from minegl.theme.wall_heights import repeats_another, wall_heights

MAX_SIDE = 1024  # texels of a slice
BUDGET = 2**26  # texels in all slices of an array
OWN_SHARPNESS_COUNTS = (
    40.0  # times as much as the theme's, where a wall that has one meets a wall that has not
)


def slice_side(theme: Theme) -> int:
    textures = _textures(theme) + [one for liquid in theme.liquids.values() for one in liquid.pictures]
    count = sum(texture.frame_count * texture.variant_count for texture in textures)
    sides = {side for one in textures for side in one.frame_size}
    side = min(1 << (max(sides) - 1).bit_length(), MAX_SIDE)
    if theme.pixel_art and any(side % own for own in sides):
        side = MAX_SIDE  # so that the art's pixels come out very nearly equal
    while count * side * side > BUDGET:
        side //= 2
    return side


def art_pixels(theme: Theme) -> int:
    """The pixels a block that most of its textures have."""
    sizes = Counter(round(one.frame_size[0] / one.scale) for one in _textures(theme))
    return max(sizes.most_common(1)[0][0], 1)


def colour_map(texture: Texture, heights: Image.Image | None) -> Image.Image:
    """An opaque material's colour with its heights in alpha. With no heights, the premultiplied image."""
    if heights is None:
        return texture.image.convert("RGBa")
    # Pillow takes "RGBa" to be premultiplied already, so it filters each channel by itself.
    return Image.merge("RGBa", (*texture.without_alpha.split(), heights))


def slices(texture: Texture, image: Image.Image, side: int, *, crisp: bool, wrap: bool) -> list[Image.Image]:
    """Cut up one of a texture's four-channel images. With `crisp`, enlarging them mixes no colours."""
    return [_resized(frame, side, crisp=crisp, wrap=wrap) for frame in texture.frames(image)]


def slice_mipmaps(
    theme: Theme, texture: Texture, side: int, *, wall: int | None, opaque: bool, crisp: bool
) -> tuple[list[NDArray[np.uint8]], float]:
    """A material's [colour or relief, frame, y, x, 4] mipmaps. With them comes a wall's share of noise."""

    def prepare() -> Arrays:
        heights, noise = texture.heights if opaque else None, 0.0
        if wall is not None:
            heights, noise = wall_heights(theme.walls, wall)
        images = colour_map(texture, heights), texture.relief_map
        pixels = np.array([slices(texture, image, side, crisp=crisp, wrap=opaque) for image in images])
        return [np.array(noise), *mipmaps(pixels, side.bit_length() - 1)]

    role = "block" if wall is None else ("wall", repeats_another(theme.walls, wall))
    noise, *levels = prepared([texture], (side, role, opaque, crisp), prepare)
    return levels, float(noise)


def mipmaps(pixels: NDArray[np.uint8], halvings: int) -> list[NDArray[np.uint8]]:
    """Pictures of [..., y, x, 4], followed by the same at half the size, a quarter and so on."""
    levels = [pixels]
    for _ in range(halvings):
        *pictures, height, width, _ = levels[-1].shape
        # Their heights are even, so they can be halved as one tall picture.
        tall = Image.frombytes("RGBa", (width, prod(pictures) * height), levels[-1].tobytes())
        levels.append(np.asarray(tall.reduce(2)).reshape(*pictures, height // 2, width // 2, 4))
    return levels


def exact_size(texture: Texture, side: int, *, is_exact: bool) -> tuple[int, int]:
    """The size of a frame that is shown pixel for pixel, or else zeros. It must fit in a slice."""
    return texture.frame_size if is_exact and max(texture.frame_size) <= side else (0, 0)


def wall_traits(theme: Theme, wall: WallType) -> tuple[float, float, float]:
    """As portable/wall_mix.glsl describes them."""
    if wall.sharpness is None:
        return theme.sharpness, 1.0, wall.square
    return wall.sharpness, OWN_SHARPNESS_COUNTS, wall.square


def _textures(theme: Theme) -> list[Texture]:
    return [block.texture for block in theme.blocks.values()] + [wall.texture for wall in theme.walls]


def _resized(image: Image.Image, side: int, *, crisp: bool, wrap: bool) -> Image.Image:
    if image.size == (side, side):
        return image
    if crisp and max(image.size) <= side:
        return image.resize((side, side), Image.Resampling.NEAREST)
    # The filter reads past the edges, and must find the texture's other side there.
    pad = 2 * max(*image.size, side) // side + 1
    padded = np.pad(np.asarray(image), ((pad, pad), (pad, pad), (0, 0)), "wrap" if wrap else "edge")
    box = pad, pad, pad + image.width, pad + image.height
    whole = Image.frombytes("RGBa", (padded.shape[1], padded.shape[0]), padded.tobytes())
    return whole.resize((side, side), Image.Resampling.BICUBIC, box)
