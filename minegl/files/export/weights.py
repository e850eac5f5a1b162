"""Wall weights at any number of texels a block, and the images that each layout makes of them."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass

import numpy as np

from minegl.errors import BadValue, suggest, whole_number
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme
from minegl.world.channels import WEIGHTS
from minegl.world.chunker import plane_count, plane_walls
from minegl.world.filtering import filtered
from minegl.world.patch import Patch
from minegl.world.weights import read_weights
from minegl.world.world import World

LAYOUTS = ("rgb", "rgba", "gray")
MARGIN = 2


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
    """Samples the walls of a patch. Above scale 1, that must reach MARGIN blocks past what is asked for."""

    patch: Patch
    blend_scale: int
    scale: int

    def paint(self, texels: Rect, images: Sequence[Sheet | Preview]) -> list[Grid]:
        """The pixels of each image. Texel (0, 0) is in the top left corner of block (0, 0)."""
        if self.scale == 1 and WEIGHTS.name not in self.patch.cells.grids:
            # With no mixed cell it is quicker to paint one texel for each wall id, and look those up.
            pure = read_weights(np.arange(256, dtype=np.uint8)[None], None, range(self.patch.wall_count))
            walls = self.patch.cells.walls[texels.within(self.patch.cells.area)]
            return [image.paint(pure)[0].take(walls, axis=0) for image in images]
        weights = self._weights(texels)
        return [image.paint(weights) for image in images]

    def _weights(self, texels: Rect) -> Grid:
        """At a scale that the world does not have, they are filtered from the next higher, or its highest."""
        scale, patch = self.scale, self.patch
        cells = Rect(*(side // scale for side in texels.aligned(scale)))
        own = min(self.blend_scale, 1 << (scale - 1).bit_length())
        if own == scale:
            return patch.read(cells, scale)[texels.within(cells.scaled(scale))]
        cells = cells.grown(1)
        return filtered(
            patch.read(cells, own),
            patch.has_wall(cells, own),
            cells.scaled(own),
            texels,
            own,
            scale,
            patch.theme,
        )


def checked_region(world: World, region: Sequence[int]) -> Rect:
    """A caller's (x, y, width, height), which may reach past the map but must touch it."""
    if not isinstance(region, Sized) or len(region) != len(Rect._fields):
        raise BadValue(f"a region is (x, y, width, height), not {region!r:.60}")
    area = Rect(*map(whole_number, region))
    if area.width < 1 or area.height < 1:
        raise BadValue(f"a region must be at least 1x1, not {area.width}x{area.height}")
    if not (area & world.bounds).area:
        raise BadValue(
            f"the region at {area.x},{area.y} lies outside this {world.width}x{world.height or 'inf'} world"
        )
    return area
