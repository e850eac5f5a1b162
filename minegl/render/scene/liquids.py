"""The liquid near the view, kept on the GPU at a texel a cell, as liquid/cells.glsl reads it."""

from enum import IntFlag
from functools import cached_property

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.render.constants import LIQUID_DEPTH_STEPS
from minegl.render.gl.gpu import Gpu
from minegl.render.scene.follower import Follower
from minegl.render.scene.part import FILTER_REACH, Part, bounds_of
from minegl.render.scene.ring import CopiedRing
from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.theme.shapes import BOTTOM, LEFT, RIGHT, TOP, Shape, closed_sides
from minegl.world.channels import SHAPES

# The bytes of a texel.
ID = 0  # The liquid, or SOLID.
DEPTH = 1  # How far the cell's centre is under the surface, from 128 and in LIQUID_DEPTH_STEPS a block.
FALL = 2  # The strength of what falls through the cell, or 0.
GLOOM = 3  # 0 unless the cell is under the surface. It rises with the distance from there.

SOLID = 255
GLOOM_REACH = 8  # Cells from the surface at which the gloom is complete.
REACH = GLOOM_REACH + 4  # A texel depends on the cells this far from it.
NEARLY_FULL = 224  # A cell that holds this much bears the liquid above it, and is not drawn as a fall.
LIP_SHARE = 0.6  # of a surface's height that is left half a block past its lip
HIDDEN_LEVEL = 115  # A surface at this level is hidden inside a half block.
SHEET_LEVELS = np.interp(range(256), (3, 4, 60, 255), (0, 150, 200, 255)).astype(np.uint8)
"""For each level in a slope that spills, the level at the middle of the sheet that is drawn."""
DRY_FLOOR, DRY_DROP = -0.8, -1.1  # The depths of dry cells, towards which a surface beside them sinks.


class Holds(IntFlag):
    """What the four cells round a corner of the grid hold. The shaders have a switch for most of these."""

    BODY = 1  # a cell that is under the surface
    MOVING = 2  # an open cell that is not
    FALLS = 4
    SHORE = 8
    MOLTEN = 16
    SURFACE = 32  # a cell at or under a surface


# The same as plain numbers, for the kernel.
BODY, MOVING, FALLS, SHORE, MOLTEN, SURFACE = (flag.value for flag in Holds)


class NearbyLiquid(Part):
    def __init__(self, gpu: Gpu, follower: Follower) -> None:
        super().__init__(follower, margin=2, stride=8)
        self._gpu = gpu
        self.ring = CopiedRing(gpu, ["liquids"])
        self.corners = np.zeros((0, 0), np.uint8)
        """What is round the top left corner of each cell of the area, as `Holds`."""
        self.corners_version = 0
        """Grows only when `corners` changes or moves, which most edits do not make it do."""
        follower.watch("blocks", self._note_blocks, follower.theme.solid)
        self.watch("shapes", REACH)
        self.watch("liquids", REACH)
        self.watch("levels", REACH)

    @cached_property
    def palette(self) -> moderngl.Texture:
        rows = np.zeros((2, 256, 4), np.uint8)
        for liquid in self._follower.theme.liquids.values():
            rows[0, liquid.id] = *liquid.colour, round(255 * liquid.opacity)
            rows[1, liquid.id] = *liquid.deep, 255 * liquid.molten
        return self._gpu.texture(256, 2, rows.tobytes())

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        ring = self.ring
        for part in ring.move(self.area):
            ring.texels(part)[:] = self._texels(part)
            ring.upload(part)
        for part in stale:
            before, after = ring.texels(part)[0], self._texels(part)
            # Only still liquid is painted on a canvas.
            differs = before[..., GLOOM] != after[..., GLOOM]
            differs |= (before[..., ID] != after[..., ID]) & (after[..., GLOOM] > 0)
            if (changed := Rect.around(differs).moved(part.x, part.y)).area:
                self.on_change(bounds_of(changed, FILTER_REACH))
            before[:] = after
            ring.upload(part)
        corners = np.zeros((self.area.height, self.area.width), np.uint8)
        molten, shapes = self._follower.theme.liquids.molten, self._follower.cells(self.area).shapes
        _fill_corners(ring.copy[0], shapes.copy(), molten, corners)
        if self.area != old or corners.tobytes() != self.corners.tobytes():
            self.corners = corners
            self.corners_version += 1

    def _note_blocks(self, edit: Rect) -> None:
        """With no liquid near, no shader heeds a block's texel. Liquid that comes near makes it stale."""
        near = edit.grown(REACH)
        if (near & self.area).area:
            is_dry = self.area.holds(edit) and not np.count_nonzero(self._follower.cells(near).liquids)
            if not is_dry:
                self.mark_stale(near)

    def _texels(self, part: Rect) -> Grid:
        theme, cells = self._follower.theme, self._follower.cells(part.grown(REACH))
        shapes = cells.shapes_of(theme.solid)
        solid, levels, closed = shapes == Shape.FULL, cells.levels.copy(), np.zeros(shapes.shape, np.uint8)
        if SHAPES.name in cells.grids:
            closed = closed_sides(shapes)
            levels = _shown_levels(shapes, closed, cells.surface_levels())
        for outside in cells.area.without(self._follower.bounds):
            if outside.y >= 0:  # The map's sides and floor hold liquid as rock does.
                solid[outside.within(cells.area)] = True
        texels = np.zeros((*solid.shape, 4), np.uint8)
        resting_level, steps = np.zeros((2, *solid.shape), np.uint8)
        liquids = cells.liquids.copy()  # The kernel takes only contiguous arrays.
        _fill_texels(solid, closed, liquids, levels, theme.liquids.speeds, resting_level, steps, texels)
        return texels[part.within(cells.area)]


def _shown_levels(shapes: Grid, closed: Grid, levels: Grid) -> Grid:
    """The levels at which to draw the surface, which differ in some slopes and half blocks."""
    shown = levels.copy()
    for shape, side, dx in ((Shape.BOTTOM_LEFT, RIGHT, 1), (Shape.BOTTOM_RIGHT, LEFT, -1)):
        beside = np.roll(levels, -dx, axis=1) * (closed & side == 0)
        # A surface goes on level into the side of a dry half block, where it is hidden.
        is_dam = (shapes == Shape.BOTTOM) & (levels == 0)
        np.maximum(shown, np.minimum(beside, HIDDEN_LEVEL), out=shown, where=is_dam)
        # What spills over the foot of a slope is drawn as a sheet along it, and not as a puddle in it.
        has_drop = np.roll((closed & BOTTOM == 0) & (np.roll(levels, -1, axis=0) < NEARLY_FULL), -dx, axis=1)
        spills = (shapes == shape) & (closed & side == 0) & has_drop
        sheets = SHEET_LEVELS.take(levels) * spills
        np.copyto(shown, sheets, where=spills)
        # The sheet runs on over the last slope, down to the pool there.
        np.maximum(shown, np.roll(sheets, (1, dx), (0, 1)), out=shown, where=(shapes == shape) & (levels > 0))
    return shown


@kernel
def _fill_texels(
    solid: NDArray[np.bool_],
    closed: Grid,
    liquids: Grid,
    levels: Grid,
    speeds: Grid,
    resting: Grid,
    steps: Grid,
    texels: Grid,
) -> None:
    """Fill in the texels. Those within REACH of the edge are not right.

    `closed` has the sides that shapes close, as bits. `resting` and `steps` are room to work in.
    They get the level of the liquid that is not falling, and each cell's distance from the nearest open cell
    that is not under the surface.
    """
    height, width = solid.shape
    for y in range(height - 1):
        for x in range(width):
            has_floor = solid[y + 1, x] or closed[y, x] & BOTTOM != 0
            borne = has_floor or max(levels[y, x], levels[y + 1, x]) >= NEARLY_FULL
            resting[y, x] = levels[y, x] if borne and not solid[y, x] else 0

    for y in range(1, height - 1):
        for x in range(width):
            if solid[y, x]:
                texels[y, x, ID], steps[y, x] = SOLID, GLOOM_REACH
                continue
            has_roof = solid[y - 1, x] or closed[y, x] & TOP != 0
            has_floor = solid[y + 1, x] or closed[y, x] & BOTTOM != 0
            if resting[y, x]:
                above = 0 if has_roof else resting[y - 1, x]
                depth = 0.5 + above / FULL if above else resting[y, x] / FULL - 0.5
                if above or (has_roof and resting[y, x] == FULL):
                    steps[y, x] = GLOOM_REACH
            elif resting[y + 1, x] and not has_floor:
                depth = resting[y + 1, x] / FULL - 1.5 - 1 / LIQUID_DEPTH_STEPS
            else:
                depth = DRY_FLOOR if has_floor else DRY_DROP
            texels[y, x, ID], texels[y, x, DEPTH] = liquids[y, x], 128.5 + depth * LIQUID_DEPTH_STEPS
            if levels[y, x] and not resting[y, x]:
                texels[y, x, FALL] = 255 * np.sqrt(min(levels[y, x] / speeds[liquids[y, x]], 1))

    for y in range(1, height - 1):
        for x in range(1, width - 1):
            # A fall runs on down to the surface.
            is_fed = liquids[y - 1, x] == liquids[y, x] and not closed[y, x] & TOP
            if resting[y, x] and not steps[y, x] and is_fed:
                texels[y, x, FALL] = texels[y - 1, x, FALL]
            beside = max(resting[y, x - 1], resting[y, x + 1])
            if beside and texels[y + 1, x, FALL] and not (resting[y + 1, x] or levels[y, x] or solid[y, x]):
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
def _fill_corners(texels: Grid, shapes: Grid, molten: NDArray[np.bool_], corners: Grid) -> None:
    for y in range(1, texels.shape[0]):
        for x in range(1, texels.shape[1]):
            holds = liquid = 0
            for v in range(y - 1, y + 1):
                for u in range(x - 1, x + 1):
                    if texels[v, u, ID] == SOLID or shapes[v, u]:
                        holds |= SHORE
                    if texels[v, u, ID] != SOLID:
                        # As in the shaders, a liquid that is under its surface counts first.
                        liquid = max(liquid, texels[v, u, ID] + (256 if texels[v, u, GLOOM] else 0))
                        holds |= BODY if texels[v, u, GLOOM] else MOVING
                        holds |= FALLS if texels[v, u, FALL] else 0
                        holds |= SURFACE if texels[v, u, DEPTH] >= 128 - 0.7 * LIQUID_DEPTH_STEPS else 0
            corners[y, x] = holds | (MOLTEN if molten[liquid % 256] else 0) if liquid else 0
