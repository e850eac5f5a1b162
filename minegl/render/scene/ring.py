"""Textures that follow the view. A cell's texels lie at its position modulo their size, so none is moved."""

from collections.abc import Mapping

from minegl.rect import NOWHERE, Rect
from minegl.render.gl.gpu import AnyTexture, Gpu
from minegl.theme.blocks import Grid

SLACK = 4  # The area shrinks again when it is this many times as large as is needed.


class Ring:
    def __init__(self, gpu: Gpu, slices: Mapping[str, int | None], stride: int, density: int = 1) -> None:
        """`slices` has an entry for each sampler: the length of its texture array, or None for one texture.

        The area moves by multiples of `stride` cells. `density` is the texels along a cell's side.
        """
        self._gpu, self._slices, self._stride = gpu, slices, stride
        self.density = density
        self.area = NOWHERE
        """The cells that the textures hold."""
        self.size = 0, 0
        """In cells. Each side is a power of two."""
        self.textures: dict[str, AnyTexture] = {}

    @property
    def mask(self) -> tuple[int, int]:
        """A shader finds a cell at `cell & mask`."""
        return self.size[0] - 1, self.size[1] - 1

    def suits(self, needed: Rect) -> bool:
        """Whether the area holds these cells, and is not far too large for them."""
        return self.area.holds(needed) and self.area.area <= SLACK * needed.area + (4 * self._stride) ** 2

    def cover(self, needed: Rect) -> list[Rect]:
        """Move the area to hold these cells. Gives the parts of it that the caller must now write."""
        if self.suits(needed):
            return []
        old, self.area = self.area, needed.aligned(self._stride)
        if self.area.width > self.size[0] or self.area.height > self.size[1]:
            self._grow()
            return [self.area]
        return self.area.without(old)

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

    def _grow(self) -> None:
        # As the view moves, the area's sides vary by one stride.
        width = max(1 << (self.area.width + self._stride - 1).bit_length(), self.size[0])
        height = max(1 << (self.area.height + self._stride - 1).bit_length(), self.size[1])
        gpu, texels = self._gpu, (width * self.density, height * self.density)
        self.release()
        self.size = width, height
        for name, count in self._slices.items():
            self.textures[name] = gpu.texture_array(*texels, count) if count else gpu.texture(*texels)
