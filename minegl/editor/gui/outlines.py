"""Shows where the blocks are while they are see-through: rock is hatched, and has a line round it."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl import Camera, World
from minegl.editor.gui.backend import load_program
from minegl.editor.gui.overlay import cells_in_sight
from minegl.kit import SideCamera
from minegl.rect import Rect
from minegl.world.cells import Mask
from minegl.world.space import SPRITE_DEPTH

EDGE, HATCH = (1.0, 1.0, 1.0, 0.6), (1.0, 1.0, 1.0, 0.16)
LEAST_ZOOM, LEAST_HATCHED_ZOOM = 3, 12  # Below these the lines would hide the walls.
STEP = 16  # The lines are worked out again when the view has moved this many blocks.


class Outlines:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._program = load_program(ctx, "outlines")
        self._buffer = ctx.buffer(reserve=8, dynamic=True)
        self._array = ctx.vertex_array(self._program.compiled, [(self._buffer, "2f", "point")])
        self._made_for: tuple[World, Rect] | None = None
        self._revision = self._edge_count = self._hatch_count = 0

    def draw(self, world: World, camera: SideCamera, resolution: tuple[int, int]) -> None:
        if camera.zoom < LEAST_ZOOM:
            return
        area = cells_in_sight(camera, resolution).grown(1).aligned(STEP) & world.bounds.grown(1)
        if self._made_for != (world, area) or world.changes(self._revision, "blocks"):
            self._make(world.blocks(*area) != 0)
        self._made_for, self._revision = (world, area), world.revision

        self._ctx.enable_only(moderngl.BLEND)
        self._program.set(transform=tuple(_transform(camera, area, resolution).flat), colour=EDGE)
        self._array.render(moderngl.LINES, self._edge_count)
        if camera.zoom >= LEAST_HATCHED_ZOOM:
            self._program.set(colour=HATCH)
            self._array.render(moderngl.LINES, self._hatch_count, first=self._edge_count)

    def _make(self, filled: Mask) -> None:
        upright = _lines(filled[:, 1:] != filled[:, :-1], (1, 0), (1, 1))
        level = _lines(filled[1:] != filled[:-1], (0, 1), (1, 1))
        hatch = _lines(filled, (0, 1), (1, 0))
        self._edge_count, self._hatch_count = len(upright) + len(level), len(hatch)
        points = np.concatenate([upright, level, hatch])
        self._buffer.orphan(max(points.nbytes, 8))
        self._buffer.write(points)


def _transform(camera: SideCamera, area: Rect, resolution: tuple[int, int]) -> NDArray[np.float64]:
    """For row vectors, from blocks past the area's corner to clip space."""
    if isinstance(camera, Camera):
        (width, height), (x, y) = resolution, camera.to_screen((area.x, area.y), resolution)
        transform = np.diag([2 * camera.zoom / width, -2 * camera.zoom / height, 1, 1])
        transform[3, :2] = 2 * (x + 0.5) / width - 1, 1 - 2 * (y + 0.5) / height
        return transform
    shift = np.identity(4)
    shift[3, :3] = area.x - camera.origin[0], area.y - camera.origin[1], SPRITE_DEPTH
    return shift @ camera.matrix(resolution)


def _lines(cells: Mask, start: tuple[int, int], end: tuple[int, int]) -> NDArray[np.float32]:
    """The ends of a line in each of these cells, between two of its corners."""
    return np.asarray(np.argwhere(cells)[:, None, ::-1] + [start, end], np.float32, order="C").reshape(-1, 2)
