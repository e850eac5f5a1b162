"""The blocks and the walls near the view, on the GPU at a texel a cell, as lib/cells.glsl reads them."""

from abc import abstractmethod
from collections.abc import Mapping

import numpy as np

from minegl.rect import Rect
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.follower import Follower
from minegl.render.scene.part import Part
from minegl.render.scene.ring import Ring
from minegl.theme.blocks import Grid
from minegl.world.chunker import CHUNK, coverage, pack, plane_count

MARGIN = 2  # A pixel depends on the cells this far from its own.


class Texels(Part):
    """Textures that are packed straight from the cells. All of them have the same area and size."""

    def __init__(self, gpu: Gpu, follower: Follower, slices: Mapping[str, int | None]) -> None:
        super().__init__(follower, margin=MARGIN, stride=CHUNK)
        self.ring = Ring(gpu, slices)

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        is_empty = self.ring.make_room(self.area)
        for part in [self.area] if is_empty else stale + self.area.without(old):
            for name, texels in self.pack(part).items():
                self.ring.write(name, part, texels)

    @abstractmethod
    def pack(self, area: Rect) -> dict[str, Grid]:
        """The texels of these cells, by sampler."""


class BlockTexels(Texels):
    def __init__(self, gpu: Gpu, follower: Follower) -> None:
        super().__init__(gpu, follower, {"corners": None, "block_info": None})
        self.watch("blocks", 1)  # A cell's texels also describe its neighbours.
        if reach := follower.theme.prop_reach:
            self.watch("blocks", reach, np.arange(256) * follower.theme.large_props)

    def pack(self, area: Rect) -> dict[str, Grid]:
        theme, cells = self._follower.theme, self._follower.drawn_cells(area.grown(1))
        rock = theme.rock_ids.take(cells.blocks)
        corners, info = np.zeros((2, area.height, area.width, 4), np.uint8)
        corners[..., 0], corners[..., 1] = rock[:-2, :-2], rock[:-2, 1:-1]
        corners[..., 2], corners[..., 3] = rock[1:-1, :-2], rock[1:-1, 1:-1]

        shadows = theme.wall_shadows.take(cells.blocks)
        ninths = shadows // 9
        in_column = ninths[:-2] + ninths[1:-1] + ninths[2:]
        info[..., 0] = shadows[1:-1, 1:-1]
        info[..., 1] = in_column[:, :-2] + in_column[:, 1:-1] + in_column[:, 2:]
        info[..., 2] = theme.still_prop_ids.take(cells.blocks[1:-1, 1:-1])
        if theme.prop_reach:
            info[..., 3] = cells.grids["parts"][1:-1, 1:-1]
        return {"corners": corners, "block_info": info}


class WallTexels(Texels):
    """The chunks' blend textures side by side, with three walls to a plane and their coverage in alpha."""

    def __init__(self, gpu: Gpu, follower: Follower) -> None:
        self._planes = plane_count(len(follower.theme.walls))
        super().__init__(gpu, follower, {"blend": self._planes})
        self.watch("walls")
        self.watch("weights")

    def pack(self, area: Rect) -> dict[str, Grid]:
        cells = self._follower.cells(area)
        blend = np.empty((self._planes, area.height, area.width, 4), np.uint8)
        blend[..., 3] = coverage(cells.walls)
        for plane in range(self._planes):
            blend[plane, ..., :3] = pack(cells, plane)
        return {"blend": blend}
