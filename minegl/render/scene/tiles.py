"""The tiles near the view, on the GPU at a texel for each quarter of a cell, as lib/tiles.glsl reads them."""

import numpy as np

from minegl.rect import Rect
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.follower import Follower
from minegl.render.scene.texels import Texels
from minegl.theme.blocks import Grid
from minegl.theme.tiles.choosing import Numbers

BAND = 2**17  # cells for which tiles are chosen at once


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
            moves[0, 0, 0] = (
                True  # This cell is out of sight. It has the shader compiled before it is needed.
            )
            rows, columns = np.nonzero(moves.any(axis=(1, 3)))
            self.count = len(rows)
            self._gpu.fill(
                self.buffer, np.stack((columns + area.x, rows + area.y, 0 * rows), 1).astype(np.int32)
            )

    def pack(self, area: Rect) -> dict[str, Grid]:
        return {"tiles": self._numbers(area).astype("<u2").view(np.uint8)}

    def _numbers(self, area: Rect) -> Numbers:
        numbers = np.zeros((2 * area.height, 2 * area.width, 2), np.uint16)
        bounds = self._follower.bounds
        # Corner tiles may overhang the top of the map.
        inside = area & Rect.between(0, -1, bounds.right, bounds.bottom)
        for band in inside.bands(BAND) if inside.area else ():
            cells = self._follower.cells(around := band.grown(1))
            blocks, shapes = cells.blocks, cells.shapes
            if not bounds.holds(around):  # The ground runs on past the map's sides and floor, with no border.
                rows = np.arange(around.y, around.bottom).clip(max=bounds.bottom - 1) - around.y
                columns = np.arange(around.x, around.right).clip(0, bounds.right - 1) - around.x
                blocks, shapes = blocks[rows][:, columns], shapes[rows][:, columns]
            numbers[band.scaled(2).within(area.scaled(2))] = self._chooser.choose(
                blocks, shapes, band.x, band.y
            )
        return numbers
