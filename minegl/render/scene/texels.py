"""The blocks and the walls near the view, on the GPU at a texel a cell, as lib/cells.glsl reads them."""

from abc import abstractmethod
from collections.abc import Mapping

import numpy as np

from minegl.rect import NOWHERE, Rect
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.follower import Follower
from minegl.render.scene.part import Part
from minegl.render.scene.ring import Ring
from minegl.theme.blocks import Grid
from minegl.world.cells import Mask
from minegl.world.channels import FINE, SHAPES
from minegl.world.chunker import CHUNK, coverage, fine_planes, in_planes, plane_count
from minegl.world.patch import Patch

MARGIN = 2  # A pixel depends on the cells this far from its own.
LEAST_TEXEL = 2  # Pixels. From further away, fine weights are averaged until their texels are this large.


class Texels(Part):
    """Textures that are packed straight from the cells. All of them have the same area and size."""

    def __init__(
        self, gpu: Gpu, follower: Follower, slices: Mapping[str, int | None], density: int = 1
    ) -> None:
        super().__init__(follower, margin=MARGIN, stride=CHUNK)
        self.ring = Ring(gpu, slices, density)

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
        self.watch("shapes", 1)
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
        if "parts" in cells.grids:
            info[..., 3] = cells.grids["parts"][1:-1, 1:-1]
        if SHAPES.name in cells.grids:
            shapes = (cells.shapes * theme.solid.take(cells.blocks))[1:-1, 1:-1]
            info[..., 0] >>= shapes > 0  # Half a block casts half the shadow on the wall.
            info[..., 3] |= shapes
        return {"corners": corners, "block_info": info}


class WallTexels(Texels):
    """The chunks' blend textures side by side, with three walls to a plane and their coverage in alpha."""

    def __init__(self, gpu: Gpu, follower: Follower) -> None:
        super().__init__(gpu, follower, {"blend": plane_count(len(follower.theme.walls))})
        self._has_bases = False
        self.watch("walls", 1)  # Whether a wall shows behind a shape depends on the cells over and under it.
        self.watch("shapes")
        self.watch("weights")

    def use_bases(self, wanted: bool) -> None:
        """Under their own texels, fine cells need their bases. Without those, they show their averages."""
        if wanted != self._has_bases:
            self._has_bases, self.area = wanted, NOWHERE

    def pack(self, area: Rect) -> dict[str, Grid]:
        cells = self._follower.cells(area.grown(1))
        patch = Patch(cells, self._follower.theme)
        weights = patch.bases(area) if self._has_bases else patch.read(area, 1)
        return {"blend": in_planes(weights, coverage(cells.shown_walls()[1:-1, 1:-1]))}


class FineTexels(Part):
    """The texels of finely painted cells. The texture stays tiny until one of those is near the view."""

    ring: Ring
    _is_filled: Mask
    """For each cell of the ring, whether its texels are other than zero."""

    def __init__(self, gpu: Gpu, follower: Follower, walls: WallTexels, blend_scale: int) -> None:
        super().__init__(follower, margin=MARGIN, stride=CHUNK)
        self._gpu, self._walls, self._blend_scale = gpu, walls, blend_scale
        self._start(1)
        self.watch(FINE.name)
        walls.watch(FINE.name)

    def set_zoom(self, zoom: float) -> None:
        """The texture then has far fewer texels than the view has pixels, however many cells are seen."""
        density = self._blend_scale
        while density > 1 and density * LEAST_TEXEL > zoom:
            density //= 2
        if density != self.ring.density:
            self.ring.release()
            self._start(density)

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        if self.ring.density == 1:
            return
        for part in stale + self.area.without(old):
            patch = Patch(self._follower.cells(part), self._follower.theme)
            is_fine = patch.is_fine(part)
            if (is_fine.any() or self._is_filled.any()) and self.ring.make_room(self.area):
                self._is_filled = np.zeros(self.ring.size[::-1], np.bool_)
                self.rebuild([], NOWHERE)
                return
            width, height = self.ring.size
            in_ring = np.ix_(np.arange(part.y, part.bottom) % height, np.arange(part.x, part.right) % width)
            written = Rect.around(is_fine | self._is_filled[in_ring]).moved(part.x, part.y)
            if written.area:
                self.ring.write("fine_blend", written, fine_planes(patch, written, self.ring.density))
                self._is_filled[in_ring] = is_fine

    def _start(self, density: int) -> None:
        self.area = NOWHERE
        planes = plane_count(len(self._follower.theme.walls)) + 1
        self.ring = Ring(self._gpu, {"fine_blend": planes}, density)
        self.ring.make_room(Rect(0, 0, 1, 1))
        self._is_filled = np.zeros(self.ring.size[::-1], np.bool_)
        self._walls.use_bases(density > 1)
