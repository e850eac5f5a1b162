"""How far the map's surface is under the ground, as a texture. The sky is open down to there."""

import moderngl
import numpy as np

from minegl.rect import NOWHERE, Rect
from minegl.render.gl.gpu import Gpu
from minegl.world.space import surface_depths
from minegl.world.world import World


class Valleys:
    def __init__(self, gpu: Gpu, world: World) -> None:
        self._gpu, self._world = gpu, world
        self.columns = NOWHERE
        """Those that it holds, as one row."""
        self.textures: dict[str, moderngl.Texture] = {}
        """Empty where there is no valley."""
        self.deepest = 0
        """Of those, in rows."""

    def cover(self, cells: Rect) -> bool:
        """Hold the columns of these cells. Gives whether any of those that it holds is in a valley."""
        gpu, world = self._gpu, self._world
        columns = Rect(cells.x - 1, 0, cells.width + 2, 1)
        if not self.columns.holds(columns):
            self.columns = columns.aligned(64)
            gpu.free(*self.textures.values())
            self.textures = {}
            depths = surface_depths(world, self.columns.x, self.columns.right, spread=1)
            self.deepest = int(depths.max())
            if self.deepest:
                texture = gpu.texture(len(depths), 1, depths.astype(np.float32).repeat(4).tobytes(), "f4")
                texture.repeat_x = False
                self.textures = {"valleys": texture}
        return bool(self.textures)
