"""The liquids pass: what moves, such as surfaces and falls, and all liquid that no canvas holds."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import moderngl
import numpy as np

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.constants import LIQUID_DEPTH_STEPS
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND, DEPTH_TEST
from minegl.render.scene.liquids import DEPTH, FALL, GLOOM, ID, SOLID, Holds
from minegl.render.scene.scene import Scene
from minegl.world.space import WALK_FRONT

LAYOUT = (("in_cell", "2i"),)
FRONT_DEPTH = 0.02  # In the tilted view, liquid stands just behind the cubes' fronts.

# A software rasteriser pays for every branch, so each square is drawn with the first of these variants
# that has all it needs. More variants would take longer to compile than they save.
VARIANTS = (
    Holds.FALLS | Holds.MOVING,
    Holds.SURFACE | Holds.MOVING,
    Holds.SURFACE | Holds.MOVING | Holds.FALLS | Holds.SHORE,
)
VARIANT_OF = np.array(
    [
        next(one for one in VARIANTS if Holds(kind) & VARIANTS[-1] in one) | kind & Holds.MOLTEN
        for kind in range(64)
    ]
)
"""Indexed by `Holds`."""

View: TypeAlias = Literal["moving", "flat", "tilted", "walk"]
"""What is drawn. With "moving" it is a flat view whose canvas has the still liquid."""


class Squares(NamedTuple):
    """Those that one variant of the shader draws."""

    switches: dict[str, bool]
    buffer: moderngl.Buffer
    size: int
    cells: Rect
    """They show in no others."""


class LiquidsPass:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._liquids = scene, scene.liquids
        self._buffers: list[moderngl.Buffer] = []
        self._squares: list[Squares] = []
        self._squares_for: object = None

    def draw_flat(self, frame: Frame, projection: Projection, seen: Rect) -> None:
        if self._scene.shows_liquids:
            self._draw(frame, projection, "moving" if self._scene.liquid_is_on_canvas else "flat", 0, seen)

    def draw_3d(self, frame: Frame, projection: Projection) -> None:
        """Leaves the depth test off, as the sprites do."""
        if self._scene.shows_liquids:
            gl, walking = self._scene.gpu.gl, projection.first_person
            gl.switch(DEPTH_TEST, True)
            self._draw(
                frame, projection, "walk" if walking else "tilted", WALK_FRONT if walking else FRONT_DEPTH
            )
            gl.glDepthMask(0)
            gl.switch(DEPTH_TEST, False)

    def _draw(
        self, frame: Frame, projection: Projection, view: View, front: float, seen: Rect | None = None
    ) -> None:
        scene = self._scene
        version = self._liquids.corners_version if frame.is_flat else self._liquids.version
        if self._squares_for != (view, version):
            self._squares_for = view, version
            self._gather_squares(view)
        for switches, buffer, size, cells in self._squares:
            if seen and not (cells & seen).area:
                continue
            program = scene.program("liquid/liquid", "liquid/liquid", projection, LIGHT=frame.lit, **switches)
            program.set(time=frame.time, front=front, pixel=1 / projection.zoom)
            scene.gpu.gl.switch(BLEND, True)
            if view == "walk":  # Lava hides the water behind it, which is drawn later.
                scene.gpu.gl.glDepthMask(int(switches["MOLTEN"]))
            scene.gpu.draw_strip(program, buffer, LAYOUT, size)

    def _gather_squares(self, view: View) -> None:
        gpu, area = self._scene.gpu, self._liquids.area
        self._squares = []
        for switches, indices in self._groups(view):
            if len(indices):
                if len(self._buffers) == len(self._squares):
                    self._buffers.append(gpu.buffer())
                buffer, (rows, columns) = self._buffers[len(self._squares)], np.divmod(indices, area.width)
                places = np.array((columns + area.x, rows + area.y), np.int32)
                gpu.fill(buffer, places.T)
                cells = Rect.between(*places.min(axis=1).tolist(), *(places.max(axis=1) + 1).tolist())
                self._squares.append(Squares(switches, buffer, len(indices), cells.grown(1)))

    def _groups(self, view: View) -> Iterator[tuple[dict[str, bool], np.ndarray]]:
        """The switches of each variant that a view needs, and the indices of the cells that it draws."""
        texels, corners = self._liquids.ring.copy.reshape(-1, 4), self._liquids.corners.ravel()
        if view in ("tilted", "walk"):
            indices = np.flatnonzero((texels[:, ID] % SOLID > 0) & (texels[:, GLOOM] == 0))
            falling, molten = texels[indices, FALL] > 0, self._scene.theme.liquids.molten[texels[indices, ID]]
            is_resting = texels[indices, DEPTH] >= 128 - LIQUID_DEPTH_STEPS / 2
            for is_molten in (True, False):
                yield {"TOP": True, "MOLTEN": is_molten}, indices[is_resting & (molten == is_molten)]
                if view == "walk":
                    yield {"SIDE": True, "MOLTEN": is_molten}, indices[falling & (molten == is_molten)]
        if view != "walk":
            indices = np.flatnonzero(corners & np.uint8(Holds.MOVING) if view == "moving" else corners)
            kinds = VARIANT_OF[corners[indices]]
            if view == "tilted" and not self._scene.world.has_shapes:  # Cubes hide what reaches into them.
                kinds &= ~Holds.SHORE
            for kind in np.flatnonzero(np.bincount(kinds)).tolist():
                switches = {str(flag.name): True for flag in Holds(kind)}
                switches |= {"ON_CANVAS": view == "moving", "CUBES": view == "tilted"}
                switches["SHAPES"] = Holds.SHORE in Holds(kind) and self._scene.world.has_shapes
                yield switches, indices[kinds == kind]
