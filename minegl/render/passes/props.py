"""The props pass: the blocks that a canvas cannot hold, with a quad for each cell.

A prop is a block that is not solid, such as a torch. The flat view paints still ones on its canvas,
and treats glass as a prop too.
"""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import NOWHERE
from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.gl.shaders import Program
from minegl.render.scene.scene import Scene

LAYOUT = (("in_prop", "3i"),)
PROP_DEPTH = 0.5  # In the 3D views, props stand in the middle of the map's cubes.
FACE_DEPTH = -0.004  # An animated cube's front stands just before the canvas.
RIM_MARGIN = 0.3  # A rock's material reaches up to this many blocks into the next cell.


class ChosenCells:
    """A buffer of the cells near the view that hold certain blocks."""

    def __init__(self, scene: Scene, chosen: NDArray[np.bool_], *, spread: bool = False) -> None:
        """`chosen` is a table by block. With `spread`, a large prop gives all its cells."""
        self._read = scene.world.drawn_cells if spread else scene.world.cells
        self._scene, self._chosen, self._any_chosen = scene, chosen, bool(chosen.any())
        self._buffer = scene.gpu.buffer()
        self._area, self._revision, self._count = NOWHERE, 0, 0

    def any(self) -> bool:
        world, area = self._scene.world, self._scene.cells.ring.area
        since, self._revision = self._revision, world.revision
        if self._any_chosen and (
            area != self._area or (since != world.revision and world.changes(since, "blocks"))
        ):
            self._area = area
            blocks = self._read(area).blocks
            rows, columns = np.divmod(np.flatnonzero(self._chosen.take(blocks)), area.width)
            self._count = len(rows)
            if self._count:
                cells = np.stack((columns + area.x, rows + area.y, blocks[rows, columns]), axis=1)
                self._scene.gpu.fill(self._buffer, cells.astype(np.int32))
        return self._count > 0

    def draw(self, program: Program) -> None:
        self._scene.gpu.gl.switch(BLEND, True)
        self._scene.gpu.draw_strip(program, self._buffer, LAYOUT, self._count)


class PropsPass:
    def __init__(self, scene: Scene) -> None:
        theme = scene.theme
        self._scene = scene
        self._animated_rock = ChosenCells(scene, theme.animated & theme.opaque)
        self._animated_props = ChosenCells(scene, theme.animated & ~theme.opaque, spread=True)
        self._all_props = ChosenCells(scene, ~theme.solid & (np.arange(256) > 0), spread=True)

    def draw_flat(self, frame: Frame, projection: Projection) -> None:
        self._draw(self._animated_rock, frame, projection, 0, ANIMATED_ROCK=True)
        self._draw(self._animated_props, frame, projection, 0)

    def draw_3d(self, frame: Frame, projection: Projection) -> None:
        self._scene.gpu.gl.glDepthMask(0)  # What is partly transparent must not hide what comes after it.
        if not projection.first_person:  # A walker never sees the cubes' fronts.
            self._draw(self._animated_rock, frame, projection, FACE_DEPTH, ANIMATED_ROCK=True, CUBES=True)
        self._draw(self._all_props, frame, projection, PROP_DEPTH)

    def draw_depth(self, frame: Frame, projection: Projection) -> None:
        """Make the props that have been drawn hide whatever is drawn behind them later."""
        self._scene.gpu.gl.glDepthMask(1)
        self._draw(self._all_props, frame, projection, PROP_DEPTH, DEPTH_ONLY=True)

    def _draw(
        self, cells: ChosenCells, frame: Frame, projection: Projection, depth: float, **switches: bool
    ) -> None:
        if "blocks" in frame.layers and cells.any():
            switches["SUBMERGED"] = self._scene.liquids.on_canvas
            program = self._scene.program(
                "sprites/prop", "sprites/prop", projection, LIGHT=frame.lit, **switches
            )
            margin = RIM_MARGIN if cells is self._animated_rock else 0
            cells.draw(program.set(time=frame.time, depth=depth, margin=margin))
