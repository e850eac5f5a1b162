"""The pixels of a block's tiles, with those that it lacks for slopes and half blocks."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from minegl.images import tinted
from minegl.theme.shapes import BOTTOMS, TOPS
from minegl.theme.texture import Texture, joined, read_sheet
from minegl.theme.tiles.matching import nearest_tile
from minegl.theme.tiles.tileset import Crop, Form, Tile, Tileset

Pixels: TypeAlias = NDArray[np.uint8]
"""[colour or relief, y, x, 4]. The colour is premultiplied, and the relief is as in `Texture.relief_map`."""

INSIDE, FLOOR, CEILING = 0b11111111, 0b01111100, 0b11000111  # masks, as in matching.py


class TilePictures:
    def __init__(self, tileset: Tileset, texture: Texture) -> None:
        """`texture` is the block's, which says how its tiles are tinted and lit."""
        self._tileset = tileset
        crops = tuple(dict.fromkeys(crop for tile in tileset.tiles for crop in tile.steps))
        settings = {field.name: getattr(texture, field.name) for field in fields(texture)}
        column = replace(_Column(**settings), variant_count=len(crops), crops=crops)
        images = np.array([np.asarray(column.image.convert("RGBa")), np.asarray(column.relief_map)])
        self._pixels = dict(zip(crops, np.split(images, len(crops), axis=1), strict=True))

    def steps(self, tile: Tile | Form) -> list[Pixels]:
        """Each step of its animation. Steps that are alike are the same array."""
        if isinstance(tile, Form):
            return [self._shaped(tile)]
        turned = {crop: _turned(self._pixels[crop], tile) for crop in set(tile.steps)}
        return [turned[crop] for crop in tile.steps]

    def _shaped(self, form: Form) -> Pixels:
        """The inside of the ground, cut to a shape, with the edge of a floor or a ceiling along the cut."""
        is_floor = any(TOPS[form.shape])
        inside, edge = self._whole_cell(INSIDE), self._whole_cell(FLOOR if is_floor else CEILING)
        left, right = TOPS[form.shape] if is_floor else np.subtract(1, BOTTOMS[form.shape])
        if not is_floor:  # Work upside down.
            inside, edge = inside[:, ::-1], edge[:, ::-1]
        height, width = inside.shape[1:3]
        # The edge is the rows in which its picture differs from the inside, but no more than half of them.
        differing = np.flatnonzero((edge[0] != inside[0])[: height // 2].any(axis=(1, 2)))
        thickness = differing.max(initial=-1) + 1

        columns = np.arange(width)
        cuts = height * (left + (right - left) * (columns + 0.5) / width - form.is_backing)
        depths = np.arange(height)[:, None] - np.ceil(cuts - 0.5 - 1e-9).astype(int)
        pixels = np.where(
            (depths < thickness)[..., None], edge[:, depths.clip(0, height - 1), columns], inside
        )
        pixels[0, depths < 0] = 0
        return pixels if is_floor else pixels[:, ::-1]

    def _whole_cell(self, mask: int) -> Pixels:
        """What a cell shows in the middle of the ground, of a floor or of a ceiling."""
        tileset = self._tileset
        if not tileset.by_corners:
            return self.steps(nearest_tile(tileset, mask, quarter=2 if mask == CEILING else 0))[0]
        upper = self.steps(nearest_tile(tileset, FLOOR if mask == FLOOR else INSIDE, quarter=2))[0]
        lower = self.steps(nearest_tile(tileset, CEILING if mask == CEILING else INSIDE))[0]
        height, width = upper.shape[1:3]
        return np.roll(np.hstack([upper[:, height // 2 :], lower[:, : height // 2]]), width // 2, axis=2)


def _turned(pixels: Pixels, tile: Tile) -> Pixels:
    """Mirrored and turned as a tile asks, along with its normals."""
    if not (tile.mirrored or tile.turns):
        return pixels
    pixels = np.rot90(pixels[:, :, ::-1] if tile.mirrored else pixels, -tile.turns, axes=(1, 2)).copy()
    x, y = np.moveaxis(pixels[1, ..., :2].astype(int) - 128, -1, 0)
    normals = ((-x if tile.mirrored else x) + 1j * y) * 1j**tile.turns
    pixels[1, ..., :2] = (np.dstack([normals.real, normals.imag]) + 128).clip(0, 255)
    return pixels


@dataclass(frozen=True)
class _Column(Texture):
    """Tiles one under another, as a texture's variants are. Unlike those, a tile does not wrap round."""

    crops: tuple[Crop, ...] = ()

    @cached_property
    def image(self) -> Image.Image:
        sheets = {path: read_sheet(path) for path in {crop.path for crop in self.crops}}
        pictures = [np.array(sheets[crop.path].crop(crop.box)) for crop in self.crops]
        for crop, pixels in zip(self.crops, pictures, strict=True):
            if crop.clear:
                pixels[(pixels[..., :3] == crop.clear).all(axis=2)] = 0
        return tinted(Image.fromarray(np.vstack(pictures)), self.tint)

    def _read(self, path: Path, mode: str) -> Image.Image:
        sheet = read_sheet(path).convert(mode).resize(read_sheet(self.path).size)
        return joined([sheet.crop(crop.box) for crop in self.crops], 1)

    def _blurred_brightness(self, blocks: float) -> Image.Image:
        blur = ImageFilter.GaussianBlur(blocks * self.image.width)
        return joined([tile.filter(blur) for tile in self.frames(self.without_alpha.convert("L"))], 1)

    def _falls(self, heights: NDArray[Any], axis: int) -> NDArray[Any]:
        return np.asarray(-2 * np.gradient(heights, axis=axis) if heights.shape[axis] > 1 else 0 * heights)
