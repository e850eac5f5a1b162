"""The light near the view, kept on the GPU. Only what a change can reach is worked out again."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from minegl.rect import NOWHERE, Rect, merged
from minegl.render.gl.gpu import Gpu
from minegl.render.terrain.ring import Ring
from minegl.theme.blocks import NO_WALL
from minegl.world.light import REACH, SUNLIT, Light, affected_by, light_of
from minegl.world.world import World

STRIDE = 16  # cells


class LightMap:
    def __init__(self, gpu: Gpu, world: World) -> None:
        self._world = world
        self._revision = world.revision
        self._lights: Sequence[Light] = ()
        self._texels = np.zeros((0, 0, 4), np.uint8)  # as the GPU has them
        self.ring = Ring(gpu, {"light": None}, STRIDE)
        self.updates = 0

    def update(self, needed: Rect, lights: Sequence[Light]) -> list[Rect]:
        """Cover these cells with the light as it is now. Gives where light that was there has changed."""
        world, ring, old = self._world, self.ring, self.ring.area
        edits = world.changes(self._revision) if self._revision != world.revision else []
        stale = [affected_by(edit, self._reach(edit)) for edit in edits if (affected_by(edit) & old).area]
        # An edit, even a far one, can open a way for any light.
        pairs = [pair for pair in zip_longest(lights, self._lights) if edits or pair[0] != pair[1]]
        stale += [light.area for pair in pairs for light in pair if light]
        self._lights, self._revision = lights, world.revision
        self.updates += 1

        new = ring.cover(needed)
        kept = old & ring.area
        if ring.area != old:
            texels = np.zeros((ring.area.height, ring.area.width, 4), np.uint8)
            if kept.area:
                texels[kept.within(ring.area)] = self._texels[kept.within(old)]
            self._texels = texels
        changed = [self._relight(part) for part in merged(part & kept for part in stale)]
        for part in new:
            self._texels[part.within(ring.area)] = light_of(world, part, lights)
            ring.write("light", part, self._texels[part.within(ring.area)])
        return changed

    def _reach(self, edit: Rect) -> int:
        """The radius to relight after an edit: the old light's reach, or the new glow's if that is more."""
        near = edit.grown(1)
        if not self.ring.area.holds(near):
            return SUNLIT
        cells = self._world.cells(edit)
        if (cells.walls == NO_WALL).any():
            return SUNLIT
        glow = np.ceil(self._world.theme.glow[cells.blocks].max() / 255 * REACH)
        return int(max(self._texels[near.within(self.ring.area)][..., 3].max(), glow))

    def _relight(self, part: Rect) -> Rect:
        new, old = light_of(self._world, part, self._lights), self._texels[part.within(self.ring.area)]
        changed = Rect.around(new[..., :3] != old[..., :3]).moved(part.x, part.y)
        old[:] = new
        self.ring.write("light", changed, new[changed.within(part)])
        return changed or NOWHERE
