"""The tiles near the view, on the GPU at a texel for each quarter of a cell, as lib/tiles.glsl reads them."""

import numpy as np

from minegl.rect import Rect
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.follower import Follower
from minegl.render.scene.texels import Texels
from minegl.theme.blocks import Grid
from minegl.theme.tiles.choosing import Numbers
from minegl.world.tile_numbers import tile_numbers


class TileTexels(Texels):
    def __init__(self, gpu: Gpu, follower: Follower) -> None:
        super().__init__(gpu, follower, {"tiles": None}, density=2)
        self._gpu, self._chooser = gpu, follower.theme.tile_chooser
        self.buffer = gpu.buffer()
        """The cells that have an animated tile, as in `ChosenCells`."""
        self.count = 0
        self.watch("blocks", 1)
        self.watch("shapes", 1)

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        super().rebuild(stale, old)
        if self._chooser.moves.any():
            area = self.area
            moves = self._chooser.moves.take(self._numbers(area)).reshape(area.height, 2, area.width, 4)
            moves[0, 0, 0] = True  # This cell is out of sight. It has the shader compiled early.
            rows, columns = np.nonzero(moves.any(axis=(1, 3)))
            self.count = len(rows)
            self._gpu.fill(
                self.buffer, np.stack((columns + area.x, rows + area.y, 0 * rows), 1).astype(np.int32)
            )

    def pack(self, area: Rect) -> dict[str, Grid]:
        return {"tiles": self._numbers(area).astype("<u2").view(np.uint8)}

    def _numbers(self, area: Rect) -> Numbers:
        return tile_numbers(self._chooser, self._follower.cells, self._follower.bounds, area)
