"""A theme on the GPU: texture arrays with a slice for each frame of each material, and their catalogue."""

from functools import cached_property
from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.colours import unit_colour
from minegl.errors import MineglError
from minegl.limits import MAX_WALLS
from minegl.render.constants import FIRST_WALL
from minegl.render.gl.enums import MAX_ARRAY_TEXTURE_LAYERS
from minegl.render.gl.gpu import AnyTexture, Gpu
from minegl.render.scene.decor_atlas import DecorAtlas
from minegl.theme.slices import art_pixels, colour_map, slice_side, slices
from minegl.theme.texture import Texture
from minegl.theme.theme import Theme
from minegl.threads import Pool
from minegl.world.chunker import plane_count


class _Material(NamedTuple):
    number: int
    texture: Texture
    opaque: bool = True
    square: bool = False
    fps: float = 0.0
    size: tuple[int, int] = (1, 1)


class Materials:
    """lib/material.glsl says what its textures hold."""

    def __init__(self, gpu: Gpu, theme: Theme) -> None:
        self._gpu, self.theme = gpu, theme
        materials = [
            _Material(one.id, one.texture, one.opaque, one.square, one.fps, one.size)
            for one in theme.blocks.values()
        ]
        materials += [_Material(FIRST_WALL + wall.id, wall.texture) for wall in theme.walls]
        textures = [material.texture for material in materials]
        counts = [texture.frame_count * texture.variant_count for texture in textures]
        count = sum(counts)
        if count > (most := gpu.gl.get(MAX_ARRAY_TEXTURE_LAYERS)):
            raise MineglError(
                f"{theme.path} has {count} textures, frames and variants; this driver takes {most}"
            )

        with Pool() as pool:  # Pillow decodes and resizes without the GIL.
            list(pool.map(lambda texture: texture.image, textures))
            side = slice_side(theme)
            pixels = np.empty((2, count, side, side, 4), np.uint8)
            list(pool.map(self._fill_slices, materials, np.split(pixels, np.cumsum(counts[:-1]), axis=1)))
        self.textures: dict[str, AnyTexture] = {
            "materials": self._array(pixels[0]),
            "reliefs": self._array(pixels[1]),
            "catalogue": self._catalogue(materials),
        }
        self.defines = [f"SLICE_SIDE {side}.0", f"PLANES {plane_count(len(theme.walls))}"]
        """For every shader that reads materials."""
        if any(texture.variant_count > 1 for texture in textures):
            self.defines.append("VARIANTS")
        if theme.prop_reach:
            self.defines.append("LARGE_PROPS")
        if theme.pixel_art:
            self.defines.append(f"ART_PIXELS {art_pixels(theme)}.0")

    @cached_property
    def decor(self) -> DecorAtlas:
        """Its images are read when the first piece is drawn."""
        return DecorAtlas(self._gpu, self.theme)

    def release(self) -> None:
        self._gpu.free(*self.textures.values())
        if "decor" in vars(self):
            self._gpu.free(*self.decor.textures.values())

    def _fill_slices(self, material: _Material, pixels: NDArray[np.uint8]) -> None:
        """`pixels` is [colour or relief, frame, y, x, 4]."""
        theme, texture, wall = self.theme, material.texture, material.number - FIRST_WALL
        heights = None
        if material.opaque:
            heights = theme.wall_heights[wall].image if wall >= 0 else texture.heights
        for frames, image in zip(pixels, (colour_map(texture, heights), texture.relief_map), strict=True):
            for index, one in enumerate(slices(texture, image, frames.shape[1], theme, wrap=material.opaque)):
                frames[index] = np.asarray(one)

    def _array(self, pixels: NDArray[np.uint8]) -> moderngl.TextureArray:
        count, height, width, _ = pixels.shape
        array = self._gpu.texture_array(width, height, count, pixels.data)
        array.build_mipmaps()
        # A pixel of the canvas is painted once and never shimmers, so one mipmap a sample is enough.
        array.filter = (
            moderngl.LINEAR_MIPMAP_NEAREST,
            moderngl.NEAREST if self.theme.pixel_art else moderngl.LINEAR,
        )
        return array

    def _catalogue(self, materials: list[_Material]) -> moderngl.Texture:
        rows = np.zeros((3, FIRST_WALL + MAX_WALLS, 4), np.float32)
        rows[:2, :, :2] = 1  # Shaders divide by these, also for air.
        first_slice = 0
        for number, texture, _, square, fps, size in materials:
            large = size != (1, 1)
            across, down = size if large else texture.span
            rows[0, number] = 1 / across, 1 / down, first_slice, square
            rows[1, number] = texture.frame_count, fps, texture.variant_count, large
            first_slice += texture.frame_count * texture.variant_count
        for block in self.theme.blocks.values():
            rows[2, block.id, :3] = unit_colour(block.glow)
        for wall, heights in enumerate(self.theme.wall_heights):
            rows[2, FIRST_WALL + wall, 3] = heights.noise
        catalogue = self._gpu.texture(rows.shape[1], len(rows), rows.tobytes(), "f4")
        catalogue.filter = moderngl.NEAREST, moderngl.NEAREST
        return catalogue
