"""The liquid near the view, kept on the GPU at a texel a cell, as liquid/cells.glsl reads it."""

from enum import IntFlag
from functools import cached_property

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.rect import NOWHERE, Rect, merged
from minegl.render.constants import LIQUID_DEPTH_STEPS
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.ring import Ring
from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.world.world import World

# The bytes of a texel.
ID = 0  # The liquid, or SOLID.
DEPTH = 1  # How far the cell's centre is under the surface, from 128 and in LIQUID_DEPTH_STEPS a block.
FALL = 2  # The strength of what falls through the cell, or 0.
GLOOM = 3  # 0 unless the cell is under the surface. It rises with the distance from there.

SOLID = 255
GLOOM_REACH = 8  # Cells from the surface at which the gloom is complete.
MARGIN = GLOOM_REACH + 2  # A texel depends on the cells this far from it.
NEARLY_FULL = 224  # A cell that holds this much bears the liquid above it, and is not drawn as a fall.
LIP_SHARE = 0.6  # of a surface's height that is left half a block past its lip
DRY_FLOOR, DRY_DROP = -0.8, -1.1  # The depths of dry cells, towards which a surface beside them sinks.


class Holds(IntFlag):
    """What the four cells round a corner of the grid hold. The shaders have a switch for most of these."""

    BODY = 1  # a cell that is under the surface
    MOVING = 2  # an open cell that is not
    FALLS = 4
    SHORE = 8
    MOLTEN = 16
    SURFACE = 32  # a cell at or under a surface
    DOWNPOUR = 64  # nothing but falling liquid


# The same as plain numbers, for the kernel.
BODY, MOVING, FALLS, SHORE, MOLTEN, SURFACE, DOWNPOUR = (flag.value for flag in Holds)


class LiquidTextures:
    def __init__(self, gpu: Gpu, world: World) -> None:
        self._gpu, self._world = gpu, world
        self._revision = world.revision
        self.ring = Ring(gpu, {"liquids": None}, 1)
        self.texels = np.zeros((0, 0, 4), np.uint8)
        """A copy of those in the ring's area."""
        self.corners = np.zeros((0, 0), np.uint8)
        """What is round the top left corner of each of those cells, as `Holds`."""
        self.updates = 0
        self.on_canvas = False
        """Whether this frame shows a canvas that has still liquid painted on it."""

    @cached_property
    def palette(self) -> moderngl.Texture:
        rows = np.zeros((2, 256, 4), np.uint8)
        for liquid in self._world.theme.liquids.values():
            rows[0, liquid.id] = *liquid.colour, round(255 * liquid.opacity)
            rows[1, liquid.id] = *liquid.deep, 255 * liquid.molten
        return self._gpu.texture(256, 2, rows.tobytes())

    def update(self, area: Rect) -> list[Rect]:
        """Cover these cells as they are now. Gives those, of the ones it had, whose still liquid changed."""
        world, ring, old = self._world, self.ring, self.ring.area
        new, edits = ring.cover(area), []
        if self._revision != world.revision:
            edits = world.changes(self._revision, "blocks", "liquids", "levels")
            edits = merged(edit.grown(MARGIN) & old & ring.area for edit in edits)
            self._revision = world.revision
        if not (new or edits or ring.area != old):
            return []
        if ring.area != old:
            texels, kept = np.zeros((ring.area.height, ring.area.width, 4), np.uint8), old & ring.area
            if kept.area:
                texels[kept.within(ring.area)] = self.texels[kept.within(old)]
            self.texels = texels
        changed = [self._refresh(part) for part in edits]
        for part in new:
            self._refresh(part)
        self.corners = _describe_corners(self.texels, world.theme.liquids.molten)
        self.updates += 1
        return [part for part in changed if part.area]

    def _refresh(self, part: Rect) -> Rect:
        theme, cells = self._world.theme, self._world.cells(part.grown(MARGIN))
        solid = theme.solid.take(cells.blocks)
        for outside in cells.area.without(self._world.bounds):
            if outside.y >= 0:  # The map's sides and floor hold liquid as rock does.
                solid[outside.within(cells.area)] = True
        texels = _pack(solid, cells.liquids, cells.levels, theme.liquids.speeds)[part.within(cells.area)]
        old = self.texels[part.within(self.ring.area)]
        differs = old[..., GLOOM] != texels[..., GLOOM]
        differs |= (old[..., ID] != texels[..., ID]) & (texels[..., GLOOM] > 0)
        old[:] = texels
        self.ring.write("liquids", part, texels)
        return Rect.around(differs).moved(part.x, part.y) if differs.any() else NOWHERE


def _pack(solid: NDArray[np.bool_], liquids: Grid, levels: Grid, speeds: Grid) -> Grid:
    """The texels of these cells. Those within MARGIN of the edge are not right."""
    texels = np.zeros((*solid.shape, 4), np.uint8)
    lying, steps = np.zeros((2, *solid.shape), np.uint8)
    _fill_texels(solid, liquids, levels, speeds, lying, steps, texels)
    return texels


def _describe_corners(texels: Grid, molten: NDArray[np.bool_]) -> Grid:
    corners = np.zeros(texels.shape[:2], np.uint8)
    _fill_corners(texels, molten, corners)
    return corners


@kernel
def _fill_texels(
    solid: NDArray[np.bool_],
    liquids: Grid,
    levels: Grid,
    speeds: Grid,
    lying: Grid,
    steps: Grid,
    texels: Grid,
) -> None:
    """`lying` and `steps` are room to work in.

    They get the levels of the liquid that is not falling, and each cell's distance from the nearest open
    cell that is not under the surface.
    """
    height, width = solid.shape
    for y in range(height - 1):
        for x in range(width):
            borne = solid[y + 1, x] or max(levels[y, x], levels[y + 1, x]) >= NEARLY_FULL
            lying[y, x] = levels[y, x] if borne and not solid[y, x] else 0

    for y in range(1, height - 1):
        for x in range(width):
            if solid[y, x]:
                texels[y, x, ID], steps[y, x] = SOLID, GLOOM_REACH
                continue
            if lying[y, x]:
                depth = 0.5 + lying[y - 1, x] / FULL if lying[y - 1, x] else lying[y, x] / FULL - 0.5
                if lying[y - 1, x] or (solid[y - 1, x] and lying[y, x] == FULL):
                    steps[y, x] = GLOOM_REACH
            elif lying[y + 1, x]:
                depth = lying[y + 1, x] / FULL - 1.5 - 1 / LIQUID_DEPTH_STEPS
            else:
                depth = DRY_FLOOR if solid[y + 1, x] else DRY_DROP
            texels[y, x, ID], texels[y, x, DEPTH] = liquids[y, x], 128.5 + depth * LIQUID_DEPTH_STEPS
            if levels[y, x] and not lying[y, x]:
                texels[y, x, FALL] = 255 * np.sqrt(min(levels[y, x] / speeds[liquids[y, x]], 1))

    for y in range(1, height - 1):
        for x in range(1, width - 1):
            # A fall runs on down to the surface.
            if lying[y, x] and not steps[y, x] and liquids[y - 1, x] == liquids[y, x]:
                texels[y, x, FALL] = texels[y - 1, x, FALL]
            beside = max(lying[y, x - 1], lying[y, x + 1])
            if beside and texels[y + 1, x, FALL] and not (lying[y + 1, x] or levels[y, x] or solid[y, x]):
                # A surface curves over its lip, and into the top of the fall.
                depth = beside / FULL * LIP_SHARE - 0.55
                texels[y, x, DEPTH] = 128.5 + depth * LIQUID_DEPTH_STEPS
                texels[y + 1, x, DEPTH] = 128.5 + min(depth + 1, 0.5) * LIQUID_DEPTH_STEPS

    # One sweep from each end gives every cell its distance, counted along rows and columns.
    for y in range(1, height):
        for x in range(1, width):
            steps[y, x] = min(steps[y, x], steps[y - 1, x] + 1, steps[y, x - 1] + 1)
    for y in range(height - 2, -1, -1):
        for x in range(width - 2, -1, -1):
            steps[y, x] = min(steps[y, x], steps[y + 1, x] + 1, steps[y, x + 1] + 1)
            texels[y, x, GLOOM] = 0 if solid[y, x] else steps[y, x] * 255 // GLOOM_REACH


@kernel
def _fill_corners(texels: Grid, molten: NDArray[np.bool_], corners: Grid) -> None:
    for y in range(1, texels.shape[0]):
        for x in range(1, texels.shape[1]):
            holds = liquid = falls = 0
            for v in range(y - 1, y + 1):
                for u in range(x - 1, x + 1):
                    if texels[v, u, ID] == SOLID:
                        holds |= SHORE
                    else:
                        # As in the shaders, a liquid that is under its surface counts first.
                        liquid = max(liquid, texels[v, u, ID] + (256 if texels[v, u, GLOOM] else 0))
                        holds |= BODY if texels[v, u, GLOOM] else MOVING
                        falls += texels[v, u, FALL] > 0
                        holds |= SURFACE if texels[v, u, DEPTH] >= 128 - 0.7 * LIQUID_DEPTH_STEPS else 0
            if falls:
                holds |= DOWNPOUR if falls == 4 and holds == MOVING else FALLS
            corners[y, x] = holds | (MOLTEN if molten[liquid % 256] else 0) if liquid else 0
