"""The tiles of one block, whether they came from Tiled, from a bare sheet or from a file each."""

from dataclasses import dataclass
from functools import cached_property
from math import gcd
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from minegl.colours import Colour
from minegl.images import Box
from minegl.theme.shapes import Shape

TOP, TOP_RIGHT, RIGHT, BOTTOM_RIGHT, BOTTOM, BOTTOM_LEFT, LEFT, TOP_LEFT = range(8)
Marks: TypeAlias = tuple[int, ...]
"""The terrain at each of a tile's eight edges and corners, in Tiled's order, as above. 0 is none."""

MAX_STEPS = 240  # of an animation


class Crop(NamedTuple):
    """A picture in a file."""

    path: Path
    box: Box
    clear: Colour | None = None
    """A colour that stands for transparent."""

    @property
    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return right - left, bottom - top


class Form(NamedTuple):
    """A case that marks cannot describe: a shaped cell, or the full cell that a slope lies against."""

    shape: Shape
    is_backing: bool = False


SLOPES = Shape.BOTTOM_LEFT, Shape.BOTTOM_RIGHT, Shape.TOP_LEFT, Shape.TOP_RIGHT
FORMS = (*(Form(shape) for shape in (Shape.BOTTOM, *SLOPES)), *(Form(shape, True) for shape in SLOPES))


@dataclass(frozen=True)
class Tile:
    picture: Crop
    marks: Marks = (0,) * 8
    form: Form | None = None
    weight: float = 1.0
    """How often it is chosen, beside the other tiles that fit."""
    frames: tuple[tuple[Crop, int], ...] = ()
    """If it is animated, each frame with its length in ticks."""
    ticks_a_second: float = 1000.0
    mirrored: bool = False
    turns: int = 0
    """Quarter turns clockwise, after any mirroring from left to right."""

    @cached_property
    def steps(self) -> list[Crop]:
        """Its animation as pictures that all last equally long."""
        if not self.frames:
            return [self.picture]
        lengths = [length for _, length in self.frames]
        count = min(sum(lengths) // gcd(*lengths), MAX_STEPS)
        middles = (np.arange(count) + 0.5) * sum(lengths) / count
        return [self.frames[index][0] for index in np.searchsorted(np.cumsum(lengths), middles)]

    @property
    def shape(self) -> Shape:
        """That of the cell that it is for."""
        return self.form.shape if self.form and not self.form.is_backing else Shape.FULL

    @property
    def steps_a_second(self) -> float:
        return self.ticks_a_second * len(self.steps) / max(sum(length for _, length in self.frames), 1)


@dataclass(frozen=True, eq=False)
class Tileset:
    tiles: tuple[Tile, ...]
    terrain: int = 1
    """The block's own mark."""
    by_corners: bool = False
    """Whether each tile lies over a corner of the grid, between four cells, and not over one cell."""
    terrain_set: tuple[Path, int] | None = None
    """Its Tiled file, and which set there. Blocks of one set can have tiles that lead from one to another."""
    joins: frozenset[int] = frozenset()
    """The other blocks that count as the same ground."""
    on_maps: tuple[Tile, ...] = ()
    """The tiles that stand for this block in a map. They include those that minegl itself never chooses."""

    @cached_property
    def plain_tiles(self) -> list[Tile]:
        """Those for full cells."""
        return [tile for tile in self.tiles if tile.form is None]

    @property
    def size(self) -> tuple[int, int]:
        """Of each tile, in pixels."""
        return self.tiles[0].steps[0].size

    def files(self) -> list[Path]:
        crops = (crop for tile in self.tiles for crop in (tile.picture, *tile.steps))
        images = list(dict.fromkeys(crop.path for crop in crops))
        return [self.terrain_set[0], *images] if self.terrain_set else images


def marks_of(mask: int, terrain: int = 1) -> Marks:
    """From a number with a bit for each edge and corner: 1 for the top, 2 for the top right, and so on."""
    return tuple(terrain * (mask >> place & 1) for place in range(8))
