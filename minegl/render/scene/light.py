"""The light map near the view, kept on the GPU. Only what a change can reach is worked out again."""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from minegl.colours import Colour
from minegl.rect import NOWHERE, Rect, merged
from minegl.render.constants import FAINTEST_LAMP
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.follower import STRIDE, Follower
from minegl.render.scene.part import FILTER_REACH, Part, bounds_of
from minegl.render.scene.ring import CopiedRing
from minegl.theme.blocks import NO_WALL
from minegl.world.light.casters import changed_casters
from minegl.world.light.fixed import FixedLight
from minegl.world.light.lamp import MAX_RADIUS, NO_LAMPS, Lighting
from minegl.world.light.lamplight import lamp_bounds, shadow_bounds, touching
from minegl.world.light.light_map import DENSITY, affected_by, flames_near, may_have_beams, with_lamps
from minegl.world.light.packing import BRIGHTEST
from minegl.world.light.soft import REACH, SUNLIT
from minegl.world.light.sunbeams import beam_at

SAMPLERS = "light_colours", "light_directions"
LEAST_TEXEL = 3  # pixels
FEW_LAMPS = 16  # If more have changed, the light is worked out in one rectangle that holds them all.


class NearbyLight(Part):
    def __init__(self, gpu: Gpu, follower: Follower) -> None:
        super().__init__(follower, margin=1, stride=STRIDE)
        self._gpu, theme = gpu, follower.theme
        self.ring = CopiedRing(gpu, SAMPLERS, DENSITY)
        self._lighting = Lighting(NO_LAMPS, 0, 0)
        self._edits: list[Rect] = []  # of blocks and walls, since the last call of `set_lighting`
        self._fixed = FixedLight(follower, DENSITY)
        self._unfixed: list[Rect] = []  # those of the stale cells whose fixed light is stale too
        self._sunlit: Rect | None = None  # the cells that have daylight, once that has been asked
        self._brightest: dict[Rect, list[float]] = {}  # the most red, green and blue in some cells, likewise

        follower.watch("blocks", self._note_edit)
        follower.watch("shapes", self._note_edit)
        follower.watch("walls", self._note_edit)
        # Flowing water relights nothing, as only a liquid that glows counts.
        self.watch("liquids", REACH + 2, np.arange(256) * theme.liquids.glow.any(axis=1))
        if any(wall.ambient is not None for wall in theme.walls):
            self.watch("weights", 1)

    def set_lighting(self, lighting: Lighting, zoom: float) -> None:
        """Find the cells whose light may have changed since the last frame. Call it before `update`."""
        self._suit_density_to(zoom)
        old, self._lighting = self._lighting, lighting
        edits, self._edits = self._edits, []
        if not self.area.area or lighting.ambient != old.ambient:
            self.mark_stale(self.area)
            return
        for edit in edits:
            self.mark_stale(affected_by(edit, self._reach_of(edit)))
        if lighting.hour != old.hour:
            self.mark_stale(*self._stale_by_hour(old.hour, lighting.hour))
        bounds = []
        if lighting.lamps is not old.lamps or (edits and len(old.lamps)):
            bounds.append(self._changed_lamps(old.lamps, lighting.lamps, edits))
        if (lighting.casters or old.casters) and len(rows := changed_casters(old.casters, lighting.casters)):
            bounds.append(self._shadows_of(rows))
        if bounds:  # Lamps and sprites leave the fixed light as it is.
            super().mark_stale(*self._cells_of(np.concatenate(bounds)))

    def mark_stale(self, *parts: Rect) -> None:
        super().mark_stale(*parts)
        self._unfixed = merged(self._unfixed + [part & self.area for part in parts])

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        ring, fixed, lighting = self.ring, self._fixed, self._lighting
        self._sunlit, self._brightest = None, {}
        new, unfixed, self._unfixed = ring.move(self.area), self._unfixed, []
        fixed.move(self.area)
        for part in new + unfixed:
            fixed.work_out(part & self.area, lighting)
        for part in new:
            ring.texels(part)[:] = with_lamps(fixed, part, lighting)
            ring.upload(part)
        for part in stale:
            before, after = ring.texels(part), with_lamps(fixed, part, lighting)
            differs = before.view(np.uint32)[..., 0] != after.view(np.uint32)[..., 0]
            changed = Rect.around(differs[0] | differs[1]).moved(part.x * ring.density, part.y * ring.density)
            if changed.area:
                before[:] = after
                ring.upload(part)
                self.on_change(bounds_of(changed, FILTER_REACH, ring.density))

    def outshines(self, cells: Rect, colour: Colour) -> bool:
        """Whether the light in any of these cells is clearly brighter than a colour, in any channel."""
        cells &= self.area
        if cells not in self._brightest:
            colours = self.ring.texels(cells)[0]
            most = [int(colours[..., channel].max(initial=0)) for channel in range(3)]
            self._brightest = {cells: [BRIGHTEST * (one / 255) ** 2 for one in most]}
        pairs = zip(self._brightest[cells], colour, strict=True)
        return any(light > other / 255 + FAINTEST_LAMP / 2 for light, other in pairs)

    def _note_edit(self, edit: Rect) -> None:
        if (edit.grown(MAX_RADIUS + 1) & self.area).area:  # From this far, it can move a lamp's shadow.
            self._edits = merged([*self._edits, edit])

    def _suit_density_to(self, zoom: float) -> None:
        """Start again with fewer texels to a cell when the view zooms far out, or more when it returns."""
        density = DENSITY
        while density > 1 and zoom / density < LEAST_TEXEL:
            density //= 2
        if density != self.ring.density:
            self.on_change(bounds_of(self.area))
            self.ring.release()
            self.ring, self.area = CopiedRing(self._gpu, SAMPLERS, density), NOWHERE
            self._fixed = FixedLight(self._follower, density)

    def _reach_of(self, edit: Rect) -> int:
        """The radius to relight after an edit: the old light's reach, or the new glow's if that is more."""
        near = edit.grown(1)
        if not self.area.holds(near):
            return SUNLIT
        cells = self._follower.cells(near)
        if NO_WALL in cells.walls.tobytes():
            return SUNLIT
        glow = int(self._follower.theme.glow.take(cells.blocks, axis=0).max())
        return max(int(self._fixed.reach[near.within(self.area)].max()), ceil(glow / 255 * REACH))

    def _stale_by_hour(self, old_hour: float, new_hour: float) -> list[Rect]:
        """The cells that have daylight, if its colour, its direction or its beams have changed."""
        area, theme = self.area, self._follower.theme
        self._sunlit = self._sunlit or Rect.around(self._fixed.reach == SUNLIT).moved(area.x, area.y)
        if not self._sunlit.area:
            return []
        old, new = theme.at_hour(old_hour), theme.at_hour(new_hour)
        is_stale = (old.daylight, old.hour) != (new.daylight, new.hour) or (
            beam_at(old_hour) != beam_at(new_hour) and may_have_beams(self._follower, area)
        )
        return [self._sunlit] if is_stale else []

    def _changed_lamps(
        self, old: NDArray[np.float64], new: NDArray[np.float64], edits: list[Rect]
    ) -> NDArray[np.float64]:
        """The bounds of the lamps that have changed, and of those whose shadows an edit can change."""
        common = min(len(old), len(new))
        bounds = lamp_bounds(np.concatenate([old, new]), self.ring.density)
        same = (old[:common] == new[:common]).all(axis=1)
        if not same.any():
            return bounds
        chosen = np.ones(len(bounds), bool)
        chosen[:common] = chosen[len(old) : len(old) + common] = ~same
        for edit in edits:
            chosen |= touching(bounds, edit.grown(1))
        return bounds[chosen]

    def _shadows_of(self, casters: NDArray[np.float64]) -> NDArray[np.float64]:
        """The bounds of the shadows that lamps and flames cast from these rows of a table of casters."""
        lamps = np.concatenate([flames_near(self._follower, self.area), self._lighting.lamps])
        return shadow_bounds(lamps, casters, self.ring.density)

    def _cells_of(self, bounds: NDArray[np.float64]) -> list[Rect]:
        """Rectangles that hold all those bounds that are near the view."""
        bounds = bounds[touching(bounds, self.area)]
        if len(bounds) > 2 * FEW_LAMPS:
            bounds = np.hstack([bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0)])[None]
        return [
            Rect.between(x, y, right + 1, bottom + 1)
            for x, y, right, bottom in np.floor(bounds).astype(int).tolist()
        ]
