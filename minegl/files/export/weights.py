"""Wall weights at any number of texels a block, and the images that each layout makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue, suggest
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.theme import Theme
from minegl.world.cells import Cells
from minegl.world.channels import WEIGHTS
from minegl.world.chunker import plane_count, plane_walls
from minegl.world.weights import by_wall, read_weights

LAYOUTS = ("rgb", "rgba", "gray")


@dataclass(frozen=True)
class Sheet:
    """One image of a layout."""

    file: str
    chunk_suffix: str
    walls: range
    """The wall in each channel. A channel past the theme's last wall is 0 everywhere."""

    def paint(self, weights: Grid) -> Grid:
        pixels = np.zeros((*weights.shape[:-1], len(self.walls)), np.uint8)
        own = weights[..., self.walls.start : self.walls.stop]
        pixels[..., : own.shape[-1]] = own
        return pixels


@dataclass(frozen=True)
class Preview:
    """An opaque picture of all the weights, since viewers show an RGBA blendmap as nearly empty."""

    colours: Grid
    file = "preview.png"

    def paint(self, weights: Grid) -> Grid:
        return np.rint(weights @ (self.colours / np.float32(255))).astype(np.uint8)


def check_layout(layout: str) -> None:
    if layout not in LAYOUTS:
        raise BadValue(f"there is no layout {layout!r}; {suggest(layout, LAYOUTS)}")


def sheets_of(layout: str, theme: Theme) -> list[Sheet]:
    check_layout(layout)
    if layout == "gray":
        return [
            Sheet(f"{wall.name}.png", f"_{wall.name}", range(wall.id, wall.id + 1)) for wall in theme.walls
        ]
    if layout == "rgb":
        channels = [plane_walls(plane) for plane in range(plane_count(len(theme.walls)))]
    else:
        channels = [range(first, first + 4) for first in range(0, len(theme.walls), 4)]
    suffixes = ["", *(f"_{number}" for number in range(1, len(channels)))]
    return [
        Sheet(f"blendmap{suffix}.png", suffix, walls)
        for suffix, walls in zip(suffixes, channels, strict=True)
    ]


@dataclass(frozen=True)
class Sampler:
    """Samples the walls of `cells`, which above scale 1 must reach one block past what is asked for."""

    cells: Cells
    wall_count: int
    scale: int

    def paint(self, texels: Rect, images: Sequence[Sheet | Preview]) -> list[Grid]:
        """The pixels of each image. Texel (0, 0) is in the top left corner of block (0, 0)."""
        if self.scale > 1:
            weights = self._filtered(texels)
            return [image.paint(weights) for image in images]
        cells, walls = self.cells.cut(texels), range(self.wall_count)
        if WEIGHTS.name in cells.grids:
            weights = cells.weights(walls)
            return [image.paint(weights) for image in images]
        # With no mixed cell it is quicker to paint one texel for each wall id, and look those up.
        pure = read_weights(np.arange(256, dtype=np.uint8)[None], None, walls)
        return [image.paint(pure)[0].take(cells.walls, axis=0) for image in images]

    def _filtered(self, texels: Rect) -> Grid:
        """Bilinear among the cells that have a wall, as in the shader. With none near, wall 0 has it all."""
        rows, down = self._taps(texels.y, texels.bottom)
        columns, across = self._taps(texels.x, texels.right)
        cells = self.cells.cut(Rect.between(columns[0], rows[0], columns[-1] + 2, rows[-1] + 2))
        rows, columns, down, block = rows - rows[0], columns - columns[0], down[:, None], 2 * self.scale

        def bilinear(grid: NDArray[np.int32]) -> NDArray[np.int32]:
            wide = grid.take(columns, axis=1) * (block - across) + grid.take(columns + 1, axis=1) * across
            mixed: NDArray[np.int32] = wide[rows] * (block - down) + wide[rows + 1] * down
            return mixed

        has_wall = cells.walls != NO_WALL
        # Most of a world has walls everywhere, and dividing by one number is far quicker.
        coverage = block**2 if has_wall.all() else np.maximum(bilinear(has_wall.astype(np.int32)), 1)
        # Rounding the total of all later walls, and not each weight, makes the weights add to exactly 255.
        weights = np.empty((texels.height, texels.width, self.wall_count), np.uint8)
        left = np.full(weights.shape[:2], 255, np.uint8)
        later_in_cells = np.full(has_wall.shape, 255, np.int32)
        for wall, weight in enumerate(by_wall(cells.weights(range(self.wall_count)))[:-1]):
            later_in_cells -= weight  # A cell with no wall reads as wall 0, so it has no later ones.
            later = ((bilinear(later_in_cells) + (coverage - 1) // 2) // coverage).astype(np.uint8)
            weights[..., wall], left = left - later, later
        weights[..., -1] = left
        return weights

    def _taps(self, start: int, stop: int) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """For each texel, the last block whose centre is not past its own, and how far in half texels."""
        centres = 2 * np.arange(start, stop, dtype=np.int64) + 1
        blocks, distances = np.divmod(centres - self.scale, 2 * self.scale)
        return blocks, distances.astype(np.int32)
