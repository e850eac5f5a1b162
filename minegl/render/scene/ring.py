"""Textures that follow the view. A cell's texels lie at its position modulo their size, so none is moved."""

from collections.abc import Mapping, Sequence

import numpy as np

from minegl.rect import NOWHERE, Rect, moved_grid
from minegl.render.gl.gpu import AnyTexture, Gpu
from minegl.theme.blocks import Grid


class Ring:
    def __init__(self, gpu: Gpu, slices: Mapping[str, int | None], density: int = 1) -> None:
        """`slices` has an entry for each sampler: the length of its texture array, or None for one texture.

        `density` is the texels along a cell's side.
        """
        self._gpu, self._slices = gpu, slices
        self.density = density
        self.size = 0, 0
        """In cells. Each side is a power of two."""
        self.textures: dict[str, AnyTexture] = {}

    @property
    def mask(self) -> tuple[int, int]:
        """A shader finds a cell at `cell & mask`."""
        return self.size[0] - 1, self.size[1] - 1

    def make_room(self, area: Rect) -> bool:
        """Make the textures large enough for an area. Gives whether they are new, and so empty."""
        if area.width <= self.size[0] and area.height <= self.size[1]:
            return False
        # The sides of an area vary a little as it moves, so leave some room for that.
        width = max(1 << (area.width + 7).bit_length(), self.size[0])
        height = max(1 << (area.height + 7).bit_length(), self.size[1])
        gpu, texels = self._gpu, (width * self.density, height * self.density)
        self.release()
        self.size = width, height
        for name, count in self._slices.items():
            self.textures[name] = gpu.texture_array(*texels, count) if count else gpu.texture(*texels)
        return True

    def write(self, name: str, cells: Rect, texels: Grid) -> None:
        """Upload the texels of these cells: [y, x, 4], or [slice, y, x, 4] for an array."""
        width, height = self.size[0] * self.density, self.size[1] * self.density
        whole = cells.scaled(self.density)
        for piece in whole.tiles(width, height):
            rows, columns = piece.within(whole)
            self._gpu.write(
                self.textures[name], texels[..., rows, columns, :], piece.x % width, piece.y % height
            )

    def release(self) -> None:
        self._gpu.free(*self.textures.values())


class CopiedRing(Ring):
    """A ring that keeps a copy of its texels, so that new ones can be compared with them."""

    def __init__(self, gpu: Gpu, samplers: Sequence[str], density: int = 1) -> None:
        super().__init__(gpu, dict.fromkeys(samplers), density)
        self.area = NOWHERE
        self.copy = np.zeros((len(samplers), 0, 0, 4), np.uint8)
        """[sampler, y, x, 4], for the whole area."""

    def move(self, area: Rect) -> list[Rect]:
        """Hold another area, and keep what the two have in common. Gives the parts that are new."""
        old, density = self.area, self.density
        if area == old:
            return []
        self.area, self.copy = area, moved_grid(self.copy, old.scaled(density), area.scaled(density), axis=1)
        if self.make_room(area):
            self.upload(area)
        return area.without(old)

    def texels(self, cells: Rect) -> Grid:
        """The part of the copy that these cells have. Writing to it changes the copy."""
        rows, columns = cells.scaled(self.density).within(self.area.scaled(self.density))
        return self.copy[:, rows, columns]

    def upload(self, cells: Rect) -> None:
        for name, texels in zip(self.textures, self.texels(cells), strict=True):
            self.write(name, cells, texels)
