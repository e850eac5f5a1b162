"""The cells near the view, kept on the GPU in textures of a texel a cell that are addressed as rings."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import moderngl
import numpy as np

from minegl.kernel import kernel
from minegl.rect import NOWHERE, Rect, merged
from minegl.render.gl.gpu import Gpu
from minegl.render.terrain.quads import Rocks
from minegl.theme.blocks import Grid
from minegl.world.chunker import coverage, pack, plane_count
from minegl.world.light import REACH, SUNLIT, Light, affected_by, depends_on, light_of, shine
from minegl.world.world import World

STRIDE = 16  # cells: the resident area moves by whole pairs of chunks
SLACK = 4  # times what is needed, beyond which it shrinks again
FEW = 12  # edits in a region that are followed one by one


class Changes(NamedTuple):
    """Cells whose content changed since the last frame. Those that only came into reach are not listed."""

    cells: list[Rect]
    light: list[Rect]


class Resident:
    def __init__(self, gpu: Gpu, world: World) -> None:
        self._gpu, self._world = gpu, world
        self._revision = world.revision
        self._glow = np.ceil(world.theme.glow.max(axis=1) / 255 * REACH)  # each block's reach
        self._solid_ids = np.arange(256, dtype=np.uint8) * world.theme.solid
        self.area = self._watched = NOWHERE
        self.version = 0
        """Grows whenever `area` or a cell in it changes."""
        # Copies of the cells that `area` depends on, to tell what an edit changed.
        self._blocks = self._walls = self._rocks = np.zeros((0, 0), np.uint8)
        # The light of `area` without moving lights, and with them as the GPU has it.
        self._steady = self._shown = np.zeros((0, 0, 4), np.uint8)
        self._lamps: Sequence[Light] = ()
        self._lit = False
        self._size = 0, 0
        self.textures: dict[str, moderngl.Texture | moderngl.TextureArray] = {}

    @property
    def ring_mask(self) -> tuple[int, int]:
        return self._size[0] - 1, self._size[1] - 1

    @property
    def rocks(self) -> Rocks:
        return Rocks(self._rocks, self._watched.x, self._watched.y)

    def blocks(self, area: Rect) -> Grid:
        return self._blocks[area.within(self._watched)]

    def walls(self, area: Rect) -> Grid:
        return self._walls[area.within(self._watched)]

    def update(self, needed: Rect, lamps: Sequence[Light], *, lit: bool) -> Changes:
        """Follow the world's edits, cover `needed`, and put these moving lights in place of the last ones."""
        edited = self._revision != self._world.revision
        cells, rewalled = self._follow_edits() if edited else ([], False)
        light = []
        if lit and not self._lit:
            light = self._follow_light([self.area], lamps, edited)
        elif lit and (edited or lamps != self._lamps):
            stale = [affected_by(part, SUNLIT if rewalled else self._reach(part)) for part in cells]
            light = self._follow_light(stale, lamps, edited)
        self._lit = lit
        if not self.area.holds(needed) or self.area.area > SLACK * needed.area + (4 * STRIDE) ** 2:
            self._move(needed.aligned(STRIDE))
        return Changes(cells, light)

    def release(self) -> None:
        self._gpu.free(*self.textures.values())

    def _follow_light(self, stale: list[Rect], lamps: Sequence[Light], edited: bool) -> list[Rect]:
        """Work out steady light again in `stale`, and move the lamps. Gives where the light has changed."""
        for part in merged(part & self.area for part in stale):
            self._steady[part.within(self.area)] = light_of(self._world, part)
        # An edit, even a far one, can open a way for any lamp.
        pairs = [(new, old) for new, old in zip_longest(lamps, self._lamps) if edited or new != old]
        stale += [lamp.area for pair in pairs for lamp in pair if lamp]
        self._lamps = lamps
        return [self._relight(part) for part in merged(part & self.area for part in stale)]

    def _reach(self, cells: Rect) -> int:
        """How far the light that was round these cells, or that they now give, can travel."""
        if not self.area.holds(near := cells.grown(1)):
            return SUNLIT
        return int(
            max(self._steady[near.within(self.area)][..., 3].max(), self._glow.take(self.blocks(cells)).max())
        )

    def _follow_edits(self) -> tuple[list[Rect], bool]:
        """The cells that have changed, and whether any wall is among them."""
        changed, rewalled = [], False
        for region in self._world.regions.edited(since=self._revision):
            part = region.area & self._watched
            if not part.area:
                continue
            blocks, walls = region.blocks[part.within(region.area)], region.walls[part.within(region.area)]
            differs = walls != self.walls(part)
            rewalled |= bool(differs.any())
            differs |= blocks != self.blocks(part)
            self.blocks(part)[:], self.walls(part)[:] = blocks, walls
            self._rocks[part.within(self._watched)] = self._solid_ids.take(blocks)
            cells = np.flatnonzero(differs)
            if len(cells) > FEW:
                changed.append(Rect.around(differs).moved(part.x, part.y))
            else:
                changed += [
                    Rect(part.x + i % part.width, part.y + i // part.width, 1, 1) for i in cells.tolist()
                ]
        for part in merged(part.grown(1) & self.area for part in changed):
            self._upload_blocks(part)
            if rewalled:
                self._upload_walls(part)
        self._revision = self._world.revision
        self.version += bool(changed)
        return changed, rewalled

    def _move(self, area: Rect) -> None:
        old, watched = self.area, depends_on(area)
        kept = old & area
        blocks, walls = self._world.regions.read(watched)
        steady, shown = np.zeros((2, area.height, area.width, 4), np.uint8)
        if kept.area:
            steady[kept.within(area)] = self._steady[kept.within(old)]
            shown[kept.within(area)] = self._shown[kept.within(old)]
        new = area.without(kept)
        for part in new if self._lit else ():
            steady[part.within(area)] = light_of(self._world, part)
            shown[part.within(area)] = self._with_lamps(steady[part.within(area)], part)
        if area.width > self._size[0] or area.height > self._size[1]:
            self._allocate(area)
            new = [area]
        self.area, self._watched = area, watched
        self._blocks, self._walls, self._steady, self._shown = blocks, walls, steady, shown
        self._rocks = self._solid_ids.take(blocks)
        for part in new:
            self._upload_blocks(part)
            self._upload_walls(part)
            self._upload("light", part, shown[part.within(area)])
        self.version += 1

    def _allocate(self, area: Rect) -> None:
        gpu = self._gpu
        width, height = (1 << (side + STRIDE - 1).bit_length() for side in (area.width, area.height))
        width, height = max(width, self._size[0]), max(height, self._size[1])
        textures = {name: gpu.texture(width, height) for name in ("corners", "mass", "light")}
        size = width, height, plane_count(len(self._world.theme.walls))
        blend = gpu.own(gpu.ctx.texture_array(size, 4, np.zeros(size, np.uint32)))
        self.release()
        self._size, self.textures = (width, height), {**textures, "blend": blend}

    def _relight(self, part: Rect) -> Rect:
        light, shown = (
            self._with_lamps(self._steady[part.within(self.area)], part),
            self._shown[part.within(self.area)],
        )
        changed = Rect.around((light.view("<u4") ^ shown.view("<u4"))[..., 0] << 8)  # all but the reach
        changed = changed.moved(part.x, part.y)
        shown[:] = light
        self._upload("light", changed, light[changed.within(part)])
        return changed

    def _with_lamps(self, steady: Grid, part: Rect) -> Grid:
        light = steady.copy()
        for lamp in self._lamps:
            shine(self._world, lamp, light, part)
        return light

    def _upload_blocks(self, part: Rect) -> None:
        corners, mass = np.zeros((2, part.height, part.width, 4), np.uint8)
        _survey(self._rocks, part.x - self._watched.x, part.y - self._watched.y, corners, mass)
        self._upload("corners", part, corners)
        self._upload("mass", part, mass)

    def _upload_walls(self, part: Rect) -> None:
        walls = self.walls(part)
        covered = coverage(walls)
        for plane in range(plane_count(len(self._world.theme.walls))):
            self._upload("blend", part, np.dstack([pack(walls, plane), covered]), plane)

    def _upload(self, name: str, part: Rect, texels: Grid, *layer: int) -> None:
        width, height = self._size
        for piece in part.tiles(width, height):
            self._gpu.write(
                self.textures[name], texels[piece.within(part)], piece.x % width, piece.y % height, *layer
            )


@kernel
def _survey(rocks: Grid, left: int, top: int, corners: Grid, mass: Grid) -> None:
    """Fill the texels that rock.glsl reads, for the cells from (left, top) of `rocks`."""
    for y in range(corners.shape[0]):
        for x in range(corners.shape[1]):
            for j in range(3):
                for i in range(3):
                    block = rocks[top + y + j - 1, left + x + i - 1]
                    mass[y, x, 1] += 255 // 9 if block else 0
                    if i < 2 and j < 2:
                        corners[y, x, 2 * j + i] = block
            mass[y, x, 0] = 255 if corners[y, x, 3] else 0
