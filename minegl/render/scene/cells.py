"""The cells near the view, kept on the GPU and up to date with the world's edits."""

from minegl.rect import Rect, merged
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.ring import Ring
from minegl.render.scene.texels import PACKERS, Packer, texture_slices
from minegl.world.world import World

STRIDE = 16  # The cells are uploaded by whole pairs of chunks.


class CellTextures:
    def __init__(self, gpu: Gpu, world: World) -> None:
        self._world = world
        self._revision = world.revision
        self.ring = Ring(gpu, texture_slices(world.theme), STRIDE)

    def update(self, needed: Rect) -> None:
        """Upload the cells that have come into reach, and those that were edited."""
        world, ring = self._world, self.ring
        for part in ring.cover(needed):
            self._upload(part, *PACKERS)
        if self._revision != world.revision:
            reach = max(world.theme.prop_reach, 1)
            for packer, channels in PACKERS.items():
                # A cell's texels also describe its neighbours.
                edits = [edit for channel in channels for edit in world.changes(self._revision, channel)]
                for part in merged(edit.grown(reach) & ring.area for edit in edits):
                    self._upload(part, packer)
            self._revision = world.revision

    def _upload(self, part: Rect, *packers: Packer) -> None:
        cells = self._world.drawn_cells(part.grown(1))
        for packer in packers:
            for name, texels in packer(cells, self._world.theme).items():
                self.ring.write(name, part, texels)
