"""A theme on the GPU: texture arrays with a slice for each frame of each material, and their catalogue."""

from functools import cached_property
from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.colours import unit_colour
from minegl.errors import MineglError
from minegl.render.constants import FIRST_LIQUID, FIRST_TILE_ROW, FIRST_WALL, TILES_A_ROW
from minegl.render.gl.enums import MAX_ARRAY_TEXTURE_LAYERS
from minegl.render.gl.gpu import AnyTexture, Gpu
from minegl.render.scene.decor_atlas import DecorAtlas
from minegl.render.scene.tile_atlas import TileAtlas
from minegl.theme.blocks import NO_WALL
from minegl.theme.slices import art_pixels, exact_size, mipmaps, slice_mipmaps, slice_side, wall_traits
from minegl.theme.texture import Texture
from minegl.theme.theme import Theme
from minegl.threads import Pool
from minegl.world.cells import Cells
from minegl.world.chunker import plane_count


class _Material(NamedTuple):
    number: int
    texture: Texture
    opaque: bool = True
    steadiness: float = 1.0
    """From 0 to 1. For a block it is 1 if that is square, and for a wall it is what its warp leaves."""
    fps: float = 0.0
    size: tuple[int, int] = (1, 1)
    is_exact: bool = False

    @property
    def slices(self) -> int:
        return self.texture.frame_count * self.texture.variant_count


class Materials:
    """lib/material.glsl says what its textures hold. A `load` method makes them."""

    def __init__(self, gpu: Gpu, theme: Theme) -> None:
        self._gpu, self.theme = gpu.scope(), theme
        self._all = materials = _materials_of(theme)
        self._loaded: set[int] = set()  # by their numbers
        self._side = side = slice_side(theme)
        self._atlas = atlas = TileAtlas(theme, side) if theme.tiled.any() else None
        self._tile_slices = atlas.slices.shape[1] if atlas else 0  # These come first.
        count = self._tile_slices + sum(material.slices for material in materials)
        if count > (most := gpu.gl.get(MAX_ARRAY_TEXTURE_LAYERS)):
            raise MineglError(
                f"{theme.path} has {count} textures, frames and variants; this driver takes {most}"
            )
        self.textures: dict[str, AnyTexture] = {}
        self.defines = [f"SLICE_SIDE {side}.0", f"PLANES {plane_count(len(theme.walls))}"]
        """For every shader that reads materials."""
        features = {
            "VARIANTS": any(material.texture.variant_count > 1 for material in materials),
            "LARGE_PROPS": theme.prop_reach,
            "EXACT_ART": any(material.is_exact for material in materials),
            "BEVELS": any(block.bevel < 1 for block in theme.blocks.values()),
            "WALL_TRAITS": any(wall.has_traits for wall in theme.walls),
            "LIQUID_PICTURES": any(liquid.pictures for liquid in theme.liquids.values()),
            "TILES": atlas,
            "CORNER_TILES": any(block.tiles and block.tiles.by_corners for block in theme.blocks.values()),
            "BEVELLED_TILES": any(block.tiles and block.bevel for block in theme.blocks.values()),
            "ANIMATED_TILES": atlas and theme.tile_chooser.moves.any(),
        }
        self.defines += [name for name, is_used in features.items() if is_used]
        if theme.pixel_art:
            self.defines.append(f"ART_PIXELS {art_pixels(theme)}.0")

    @cached_property
    def decor(self) -> DecorAtlas:
        """Its images are read when the first piece is drawn."""
        return DecorAtlas(self._gpu, self.theme)

    @property
    def is_whole(self) -> bool:
        return len(self._loaded) == len(self._all)

    def load_all(self) -> None:
        if not self.is_whole:
            self._load(self._all)

    def load_for(self, cells: Cells) -> None:
        """Load only what these cells show, and the liquids. If later ones show more, all the rest follows."""
        # Where there is no wall, the shaders still sample wall 0.
        walls = {FIRST_WALL + wall for wall in cells.other_ids("walls", [NO_WALL]) | {0}}
        numbers = cells.other_ids("blocks", []) | walls | {self.theme.overland[0]}  # The last is the bedrock.
        shown = [one for one in self._all if one.number in numbers or one.number >= FIRST_LIQUID]
        if not self._loaded:
            self._load(shown)
        elif any(one.number not in self._loaded for one in shown):
            self.load_all()

    def release(self) -> None:
        self._gpu.release()

    def _load(self, materials: list[_Material]) -> None:
        """Replace the textures by ones that have these materials."""
        gpu, side, first_slice = self._gpu, self._side, self._tile_slices
        gpu.free(*self.textures.values())
        self._loaded = set()
        shape = first_slice + sum(material.slices for material in materials), side, side
        self.textures = {
            name: gpu.mipmapped(shape, side.bit_length(), crisp=self.theme.pixel_art)
            for name in ("materials", "reliefs")
        }
        if self._atlas:
            self._upload(mipmaps(self._atlas.slices, side.bit_length() - 1), 0)
        rows = self._catalogue()
        with Pool() as pool:  # Pillow decodes and resizes without the GIL.
            for material, (levels, noise) in zip(
                materials, pool.stream(self._slices, materials), strict=True
            ):
                self._upload(levels, first_slice)
                rows[0, material.number, 2] = first_slice
                if material.number >= FIRST_WALL:
                    rows[2, material.number, 3] = noise
                first_slice += material.slices
        catalogue = self.textures["catalogue"] = gpu.texture(rows.shape[1], len(rows), rows.tobytes(), "f4")
        catalogue.filter = moderngl.NEAREST, moderngl.NEAREST
        self._loaded = {material.number for material in materials}

    def _slices(self, material: _Material) -> tuple[list[NDArray[np.uint8]], float]:
        wall = material.number - FIRST_WALL if FIRST_WALL <= material.number < FIRST_LIQUID else None
        crisp = self.theme.pixel_art or material.is_exact
        return slice_mipmaps(
            self.theme, material.texture, self._side, wall=wall, opaque=material.opaque, crisp=crisp
        )

    def _upload(self, levels: list[NDArray[np.uint8]], first_slice: int) -> None:
        """`levels` are mipmaps of [colour or relief, slice, y, x, 4]."""
        for index, name in enumerate(("materials", "reliefs")):
            self._gpu.write_mipmaps(self.textures[name], [level[index] for level in levels], first_slice)

    def _catalogue(self) -> NDArray[np.float32]:
        """It lacks what follows from loading a material: its first slice, and a wall's share of noise."""
        tile_rows = self._atlas.rows if self._atlas else np.zeros((0, TILES_A_ROW, 4))
        rows = np.zeros((FIRST_TILE_ROW + len(tile_rows), FIRST_LIQUID + 2 * 256, 4), np.float32)
        rows[FIRST_TILE_ROW:, :TILES_A_ROW] = tile_rows
        rows[3, :256, 2] = self.theme.tiled
        rows[:2, :, :2] = 1  # Shaders divide by these, also for air.
        for number, texture, _, steadiness, fps, size, is_exact in self._all:
            large = size != (1, 1)
            across, down = size if large else texture.span
            rows[0, number] = 1 / across, 1 / down, 0, steadiness
            rows[1, number] = texture.frame_count, fps, texture.variant_count, large
            rows[3, number, :2] = exact_size(texture, self._side, is_exact=is_exact)
        for block in self.theme.blocks.values():
            rows[2, block.id] = *unit_colour(block.glow), block.bevel
        for wall in self.theme.walls:
            rows[2, FIRST_WALL + wall.id, :3] = wall_traits(self.theme, wall)
        return rows


def _materials_of(theme: Theme) -> list[_Material]:
    materials = [
        _Material(one.id, one.texture, one.opaque, one.square, one.fps, one.size, one.is_exact)
        for one in theme.blocks.values()
    ]
    for wall in theme.walls:
        number = FIRST_WALL + wall.id
        materials.append(_Material(number, wall.texture, steadiness=1 - wall.warp, is_exact=wall.is_exact))
    for liquid in theme.liquids.values():
        for number, picture in enumerate((liquid.texture, liquid.surface), FIRST_LIQUID + 2 * liquid.id):
            if picture:
                materials.append(_Material(number, picture, opaque=False, fps=liquid.fps, is_exact=True))
    return materials
