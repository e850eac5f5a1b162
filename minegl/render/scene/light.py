"""The light map near the view, kept on the GPU. Only what a change can reach is worked out again."""

import numpy as np
from numpy.typing import NDArray

from minegl.colours import Colour
from minegl.kernel import kernel
from minegl.rect import Rect, merged
from minegl.render.constants import FAINTEST_LAMP
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.glowing import GlowingLiquid
from minegl.render.scene.ring import Ring
from minegl.theme.blocks import NO_WALL
from minegl.world.light.direct import beam_at
from minegl.world.light.lamp import MAX_RADIUS, NO_LAMPS, Lighting
from minegl.world.light.light_map import (
    BRIGHTEST,
    DENSITY,
    LightMap,
    affected_by,
    lamp_bounds,
    light_map,
    may_have_beams,
    touching,
)
from minegl.world.light.soft import REACH, SUNLIT
from minegl.world.world import World

SAMPLERS = "light_colours", "light_directions"
STRIDE = 4  # cells
LEAST_TEXEL = 3  # pixels
CHANGE_TILE = 32  # Changed texels are reported as a rectangle for each tile of this many a side.
NEARLY_ALL = 0.75  # If changed tiles fill this share of the rectangle round them, all of it is lit again.
FEW_LAMPS = 16  # If more have changed, the light is worked out in one rectangle that holds them all.


class LightTextures:
    def __init__(self, gpu: Gpu, world: World) -> None:
        self._gpu, self._world = gpu, world
        self._revision = world.revision
        self._lighting = Lighting(NO_LAMPS, 0, 0)
        self.ring = Ring(gpu, dict.fromkeys(SAMPLERS), STRIDE, DENSITY)
        # A copy of what the GPU has.
        self._map = LightMap(np.zeros((2, 0, 0, 4), np.uint8), np.zeros((0, 0), np.uint8))
        self._sunlit: Rect | None = None  # the cells that have daylight, once that has been asked
        self._brightest: dict[Rect, list[float]] = {}  # the most red, green and blue in some cells, likewise
        self._glowing = GlowingLiquid(world)
        self.updates = 0

    def update(self, needed: Rect, zoom: float, lighting: Lighting) -> list[Rect]:
        """Cover these cells with the light as it is now. Gives the rectangles of texels that have changed."""
        self.updates += 1
        density = DENSITY
        while density > 1 and zoom / density < LEAST_TEXEL:
            density //= 2
        if density != self.ring.density:
            self.ring.release()
            self.ring = Ring(self._gpu, dict.fromkeys(SAMPLERS), STRIDE, density)

        if self._is_current(lighting) and self.ring.suits(needed):
            return []
        stale = self._stale(lighting)
        self._lighting, self._revision = lighting, self._world.revision
        old = self.ring.area
        new = self.ring.cover(needed)
        if self.ring.area != old:
            self._move(old)
        stale += self._glowing.stale(self.ring.area)
        changed = []
        for part in merged(part & old & self.ring.area for part in stale):
            changed += self._relight(part)
        for part in new:
            self._relight(part, upload_all=True)
        return changed

    def outshines(self, cells: Rect, colour: Colour) -> bool:
        """Whether the light in any of these cells is clearly brighter than a colour, in any channel."""
        cells &= self.ring.area
        if cells not in self._brightest:
            colours = self._texels(self._map, cells, self.ring.area)[0]
            most = [int(colours[..., channel].max(initial=0)) for channel in range(3)]
            self._brightest = {cells: [BRIGHTEST * (one / 255) ** 2 for one in most]}
        pairs = zip(self._brightest[cells], colour, strict=True)
        return any(light > other / 255 + FAINTEST_LAMP / 2 for light, other in pairs)

    def _is_current(self, lighting: Lighting) -> bool:
        """A quick test, for the many frames in which nothing has changed."""
        old = self._lighting
        same_lighting = lighting.lamps is old.lamps and lighting[1:] == old[1:]
        return same_lighting and self._revision == self._world.revision

    def _stale(self, lighting: Lighting) -> list[Rect]:
        """The cells whose light may have changed since the last frame."""
        old, area, world = self._lighting, self.ring.area, self._world
        if not area.area or lighting.ambient != old.ambient:
            return [area]
        stale, edits = [], []
        if self._revision != world.revision:
            edits = merged(
                edit
                for edit in world.changes(self._revision, "blocks", "walls")
                if (edit.grown(MAX_RADIUS + 1) & area).area
            )
            stale += [affected_by(edit, self._reach(edit)) for edit in edits]
        if lighting.hour != old.hour:
            stale += self._stale_by_hour(old.hour, lighting.hour)
        if lighting.lamps is not old.lamps or (edits and len(old.lamps)):
            stale += self._stale_by_lamps(old.lamps, lighting.lamps, edits)
        return stale

    def _stale_by_hour(self, old_hour: float, new_hour: float) -> list[Rect]:
        """The cells that have daylight, if its colour, its direction or its beams have changed."""
        area, theme = self.ring.area, self._world.theme
        self._sunlit = self._sunlit or Rect.around(self._map.reach == SUNLIT).moved(area.x, area.y)
        if not self._sunlit.area:
            return []
        old, new = theme.at_hour(old_hour), theme.at_hour(new_hour)
        is_stale = (old.daylight, old.hour) != (new.daylight, new.hour) or (
            beam_at(old_hour) != beam_at(new_hour) and may_have_beams(self._world, area)
        )
        return [self._sunlit] if is_stale else []

    def _stale_by_lamps(
        self, old: NDArray[np.float64], new: NDArray[np.float64], edits: list[Rect]
    ) -> list[Rect]:
        """The areas of the lamps that have changed, and of those whose shadows an edit can change."""
        common = min(len(old), len(new))
        differs = np.ones(max(len(old), len(new)), bool)
        differs[:common] = (old[:common] != new[:common]).any(axis=1)
        if not (edits or differs.any()):
            return []
        bounds = lamp_bounds(np.concatenate([old, new]), self.ring.density)
        chosen = np.concatenate([differs[: len(old)], differs[: len(new)]])
        for edit in edits:
            chosen |= touching(bounds, edit.grown(1))
        bounds = bounds[chosen & touching(bounds, self.ring.area)]
        if len(bounds) > 2 * FEW_LAMPS:
            bounds = np.hstack([bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0)])[None]
        return [
            Rect.between(x, y, right + 1, bottom + 1)
            for x, y, right, bottom in np.floor(bounds).astype(int).tolist()
        ]

    def _reach(self, edit: Rect) -> int:
        """The radius to relight after an edit: the old light's reach, or the new glow's if that is more."""
        near = edit.grown(1)
        if not self.ring.area.holds(near):
            return SUNLIT
        cells = self._world.cells(near)
        if (cells.walls == NO_WALL).any():
            return SUNLIT
        glow = np.ceil(self._world.theme.glow[cells.blocks].max() / 255 * REACH)
        return int(max(self._map.reach[near.within(self.ring.area)].max(), glow))

    def _move(self, old: Rect) -> None:
        """Make the copy cover the ring's new area, and keep what the two areas share."""
        area, density = self.ring.area, self.ring.density
        texels = np.zeros((2, area.height * density, area.width * density, 4), np.uint8)
        moved = LightMap(texels, np.zeros((area.height, area.width), np.uint8))
        if (kept := old & area).area:
            moved.reach[kept.within(area)] = self._map.reach[kept.within(old)]
            self._texels(moved, kept, area)[:] = self._texels(self._map, kept, old)
        self._map, self._sunlit = moved, None

    def _relight(self, part: Rect, *, upload_all: bool = False) -> list[Rect]:
        ring = self.ring
        new = light_map(self._world, part, ring.density, self._lighting)
        self._map.reach[part.within(ring.area)], self._sunlit = new.reach, None
        self._brightest = {}
        whole, covered = part.scaled(ring.density), ring.area.scaled(ring.density)
        sides = _copy_changes(
            new.texels.view(np.uint32),
            self._map.texels.view(np.uint32),
            whole.x - covered.x,
            whole.y - covered.y,
        )
        changed = [Rect.between(*tile).moved(whole.x, whole.y) for tile in sides.tolist()]
        if changed or upload_all:
            for name, texels in zip(SAMPLERS, new.texels, strict=True):
                ring.write(name, part, texels)
        # Where nearly all has changed, one rectangle is less work than many that overlap at their edges.
        whole = Rect.holding(changed)
        return [whole] if sum(tile.area for tile in changed) > NEARLY_ALL * whole.area else changed

    def _texels(self, light: LightMap, part: Rect, area: Rect) -> NDArray[np.uint8]:
        rows, columns = part.scaled(self.ring.density).within(area.scaled(self.ring.density))
        return light.texels[:, rows, columns]


def _copy_changes(new: NDArray[np.uint32], old: NDArray[np.uint32], left: int, top: int) -> NDArray[np.int64]:
    """Copy `new` into `old` at (left, top). Gives the four sides of each tile's changed texels."""
    height, width = new.shape[1:3]
    sides = np.empty(((height // CHANGE_TILE + 1) * (width // CHANGE_TILE + 1), 4), np.int64)
    return sides[: _copy_tiles(new, old, left, top, sides)]


@kernel
def _copy_tiles(
    new: NDArray[np.uint32], old: NDArray[np.uint32], left: int, top: int, sides: NDArray[np.int64]
) -> int:
    """Gives how many rows of `sides` it has filled."""
    height, width = new.shape[1], new.shape[2]
    count = 0
    for tile_y in range(0, height, CHANGE_TILE):
        for tile_x in range(0, width, CHANGE_TILE):
            least_x, least_y, most_x, most_y = width, height, -1, -1
            for y in range(tile_y, min(tile_y + CHANGE_TILE, height)):
                for x in range(tile_x, min(tile_x + CHANGE_TILE, width)):
                    colour, direction = new[0, y, x, 0], new[1, y, x, 0]
                    if colour != old[0, top + y, left + x, 0] or direction != old[1, top + y, left + x, 0]:
                        old[0, top + y, left + x, 0], old[1, top + y, left + x, 0] = colour, direction
                        least_x, least_y = x if x < least_x else least_x, y if y < least_y else least_y
                        most_x, most_y = x if x > most_x else most_x, y
            sides[count, 0], sides[count, 1], sides[count, 2], sides[count, 3] = (
                least_x,
                least_y,
                most_x + 1,
                most_y + 1,
            )
            count += most_x >= 0
    return count
