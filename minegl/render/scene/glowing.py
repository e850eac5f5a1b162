"""Tells the light map where glowing liquid has come or gone, so that flowing water relights nothing."""

import numpy as np

from minegl.rect import NOWHERE, Rect, merged
from minegl.theme.blocks import Grid
from minegl.world.light.light_map import affected_by
from minegl.world.light.soft import REACH
from minegl.world.world import World

MARGIN = REACH + 2  # Liquid this far outside the light map can shine into it.


class GlowingLiquid:
    def __init__(self, world: World) -> None:
        self._world, self._revision = world, world.revision
        self._glowing_ids = np.arange(256, dtype=np.uint8) * world.theme.liquids.glow.any(axis=1)
        self._area = NOWHERE
        self._seen: Grid | None = None  # the glowing liquids of that area, unless it had none

    def stale(self, lit: Rect) -> list[Rect]:
        """The cells whose light may have changed since the last call. The light map now holds `lit`."""
        world, old, seen = self._world, self._area, self._seen
        since, self._revision, self._area = self._revision, world.revision, lit.grown(MARGIN)
        edited = since != world.revision and world.changes(since, "liquids")
        if not world.has_liquid or not (edited or self._area != old):
            return []
        now = self._glowing_ids.take(world.liquids(*self._area))
        self._seen = now if now.any() else None
        stale = []
        for edit in merged(edit & old & self._area for edit in edited or ()):
            differs = now[edit.within(self._area)] != (0 if seen is None else seen[edit.within(old)])
            if differs.any():
                stale.append(affected_by(Rect.around(differs).moved(edit.x, edit.y), REACH))
        return stale
