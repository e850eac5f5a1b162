"""The cells near the view that hold certain blocks, for the passes that draw a quad for each."""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.follower import Follower
from minegl.render.scene.part import Part

LAYOUT = (("in_prop", "3i"),)


class ChosenCells(Part):
    def __init__(
        self, gpu: Gpu, follower: Follower, chosen: NDArray[np.bool_], *, spread: bool = False
    ) -> None:
        """`chosen` is a table by block. With `spread`, a large prop counts in every cell that it covers."""
        super().__init__(follower, margin=2, stride=16)
        self._gpu, self._chosen, self._any_chosen = gpu, chosen, bool(chosen.any())
        self._spread = spread and bool((chosen & follower.theme.large_props).any())
        self.buffer = gpu.buffer()
        """In LAYOUT: each cell's column, row and block."""
        self.count = 0
        if self._spread:  # Any block can hide a part of a large prop.
            self.watch("blocks", follower.theme.prop_reach)
        elif self._any_chosen:
            self.watch("blocks", table=np.arange(256) * chosen)

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        if not self._any_chosen:
            return
        follower, area = self._follower, self.area
        blocks = (follower.drawn_cells(area) if self._spread else follower.cells(area)).blocks
        rows, columns = np.divmod(np.flatnonzero(self._chosen.take(blocks)), area.width)
        self.count = len(rows)
        if self.count:
            cells = np.stack((columns + area.x, rows + area.y, blocks[rows, columns]), axis=1)
            self._gpu.fill(self.buffer, cells.astype(np.int32))
