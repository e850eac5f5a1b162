"""The liquids pass. The flat view keeps still liquid on its lit canvas, and draws the rest each frame."""

from collections.abc import Iterator
from math import floor
from typing import Literal, NamedTuple, TypeAlias

import moderngl
import numpy as np

from minegl.colours import unit_colour
from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import Canvas, pixels_of
from minegl.render.canvas.quads import plain_quads
from minegl.render.constants import LIQUID_DEPTH_STEPS
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND, DEPTH_TEST
from minegl.render.scene.liquids import DEPTH, FALL, GLOOM, ID, SOLID, Holds
from minegl.render.scene.scene import Scene
from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.world.space import WALK_FRONT

LAYOUT = (("in_cell", "2i"),)
FRONT_DEPTH = 0.02  # In the tilted view, liquid stands just behind the cubes' fronts.
SIGHT_UNDER = 24  # Blocks that a walker would see in a liquid with no opacity.
MURK = 0.55  # The share of the way to complete fog at which that walker's sight begins.

View: TypeAlias = Literal["moving", "flat", "tilted", "walk"]
"""What is drawn. With "moving" it is a flat view whose canvas has the still liquid."""


class Squares(NamedTuple):
    """Those that one variant of the shader draws."""

    switches: dict[str, bool]
    buffer: moderngl.Buffer
    size: int


class LiquidsPass:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._liquids = scene, scene.liquids
        self._buffers: list[moderngl.Buffer] = []
        self._squares: list[Squares] = []
        self._squares_for: object = None

    def stale_pixels(self, frame: Frame, canvas: Canvas) -> list[Rect]:
        """Begin a flat frame. Gives the parts of the lit canvas whose still liquid is out of date."""
        was_on_canvas, shown = self._liquids.on_canvas, self._is_shown(frame)
        changed = self._liquids.update(self._scene.cells.ring.area) if shown else []
        has_lit_canvas = (
            frame.lit and "blendmap" not in frame.layers and bool(frame.layers & {"walls", "blocks"})
        )
        self._liquids.on_canvas = shown and has_lit_canvas
        if self._liquids.on_canvas != was_on_canvas:
            return [canvas.painted]
        parts = (pixels_of(cells, canvas.zoom, 0.5 + 1 / canvas.zoom) & canvas.painted for cells in changed)
        return [part for part in parts if part.area]

    def paint_body(self, canvas: Canvas, parts: list[Rect]) -> None:
        """Light these parts of the canvas again wherever they have still liquid, with that over them."""
        liquids, scene = self._liquids, self._scene
        if not liquids.on_canvas:
            return
        has_body = (liquids.corners & np.uint8(Holds.BODY)) > 0
        kinds = has_body * (liquids.corners & np.uint8(Holds.BODY | Holds.SHORE | Holds.MOLTEN))
        for kind, rects in _runs(kinds, liquids.ring.area, canvas.zoom, parts):
            switches = {"SHORE": Holds.SHORE in kind, "MOLTEN": Holds.MOLTEN in kind}
            program = scene.program("terrain/page", "light/composite", LIQUID=True, **switches)
            canvas.paint(program, plain_quads(canvas, rects.tolist()))

    def draw_flat(self, frame: Frame, projection: Projection) -> None:
        if self._is_shown(frame):
            self._draw(frame, projection, "moving" if self._liquids.on_canvas else "flat", 0)

    def begin_3d(self, frame: Frame, projection: Projection) -> Projection:
        """Begin a 3D frame. Gives its projection, with a liquid's own fog if the eye is in one."""
        self._liquids.on_canvas = False
        world, fog = self._scene.world, projection.fog
        if not (self._is_shown(frame) and projection.first_person and fog):
            return projection
        x, y = projection.origin[0] + floor(fog.eye[0]), projection.origin[1] + floor(fog.eye[1])
        if fog.eye[2] > 1 or world.level(x, y) <= FULL * (1 - fog.eye[1] % 1):
            return projection
        liquid = world.theme.liquids[world.liquid(x, y)]
        colour = np.array(unit_colour(liquid.colour))
        if not liquid.molten:
            colour = 0.3 * colour + 0.6 * np.array(unit_colour(liquid.deep))
        sight = SIGHT_UNDER * (1 - liquid.opacity) + 2
        fog_range = -MURK * sight, (1 - MURK) / sight
        return projection._replace(fog=fog._replace(fog_colour=tuple(colour.tolist()), fog_range=fog_range))

    def draw_3d(self, frame: Frame, projection: Projection) -> None:
        """Leaves the depth test off, as the sprites do."""
        if self._is_shown(frame):
            gl, walking = self._scene.gpu.gl, projection.first_person
            self._liquids.update(self._scene.cells.ring.area)
            gl.switch(DEPTH_TEST, True)
            self._draw(
                frame, projection, "walk" if walking else "tilted", WALK_FRONT if walking else FRONT_DEPTH
            )
            gl.glDepthMask(0)
            gl.switch(DEPTH_TEST, False)

    def _is_shown(self, frame: Frame) -> bool:
        return "liquids" in frame.layers and self._scene.world.has_liquid

    def _draw(self, frame: Frame, projection: Projection, view: View, front: float) -> None:
        scene = self._scene
        if self._squares_for != (view, self._liquids.updates):
            self._squares_for = view, self._liquids.updates
            self._gather_squares(view)
        for switches, buffer, size in self._squares:
            shader = "liquid/liquid"
            if "DOWNPOUR" in switches:
                shader, switches = "liquid/downpour", {"MOLTEN": "MOLTEN" in switches}
            program = scene.program(shader, shader, projection, LIGHT=frame.lit, **switches)
            program.set(time=frame.time, front=front, pixel=1 / projection.zoom)
            scene.gpu.gl.switch(BLEND, True)
            if view == "walk":  # Lava hides the water behind it, which is drawn later.
                scene.gpu.gl.glDepthMask(int(switches["MOLTEN"]))
            scene.gpu.draw_strip(program, buffer, LAYOUT, size)

    def _gather_squares(self, view: View) -> None:
        gpu, area = self._scene.gpu, self._liquids.ring.area
        self._squares = []
        for switches, indices in self._groups(view):
            if len(indices):
                if len(self._buffers) == len(self._squares):
                    self._buffers.append(gpu.buffer())
                buffer, (rows, columns) = self._buffers[len(self._squares)], np.divmod(indices, area.width)
                gpu.fill(buffer, np.stack((columns + area.x, rows + area.y), axis=1).astype(np.int32))
                self._squares.append(Squares(switches, buffer, len(indices)))

    def _groups(self, view: View) -> Iterator[tuple[dict[str, bool], np.ndarray]]:
        """The switches of each variant that a view needs, and the indices of the cells that it draws."""
        texels, corners = self._liquids.texels.reshape(-1, 4), self._liquids.corners.ravel()
        if view in ("tilted", "walk"):
            indices = np.flatnonzero((texels[:, ID] % SOLID > 0) & (texels[:, GLOOM] == 0))
            falling, molten = texels[indices, FALL] > 0, self._scene.theme.liquids.molten[texels[indices, ID]]
            lying = texels[indices, DEPTH] >= 128 - LIQUID_DEPTH_STEPS / 2
            for is_molten in (True, False):
                yield {"TOP": True, "MOLTEN": is_molten}, indices[lying & (molten == is_molten)]
                if view == "walk":
                    yield {"SIDE": True, "MOLTEN": is_molten}, indices[falling & (molten == is_molten)]
        if view != "walk":
            indices = np.flatnonzero(corners & np.uint8(Holds.MOVING) if view == "moving" else corners)
            # In the tilted view, the cubes themselves hide what reaches into rock.
            ignored = Holds.BODY | Holds.SHORE if view == "tilted" else Holds.BODY
            kinds = corners[indices] & np.uint8(~ignored)
            for kind in np.flatnonzero(np.bincount(kinds)).tolist():
                switches = {str(flag.name): True for flag in Holds(kind)}
                switches |= {"ON_CANVAS": view == "moving", "CUBES": view == "tilted"}
                yield switches, indices[kinds == kind]


def _runs(kinds: Grid, area: Rect, zoom: float, parts: list[Rect]) -> Iterator[tuple[Holds, np.ndarray]]:
    """For each kind of corner, the pixels of `parts` that are nearest to one, as rows of rectangles."""
    # The first column of `kinds` is empty, so no run goes on from one row into the next.
    flat = np.append(kinds, np.uint8(0))
    cuts = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    starts, lengths = cuts[:-1], np.diff(cuts)
    starts, lengths = starts[flat[starts] > 0], lengths[flat[starts] > 0]
    if not len(starts):
        return
    rows, columns = np.divmod(starts, area.width)
    corners = np.stack((columns, rows, columns + lengths, rows + 1), axis=1) + [area.x, area.y] * 2
    sides = np.floor((corners - 0.5) * zoom + 0.5).astype(np.int64)
    clips = np.array(parts)[:, None]
    near = np.maximum(sides[:, :2], clips[..., :2])
    sizes = np.minimum(sides[:, 2:], clips[..., :2] + clips[..., 2:]) - near
    part, run = np.nonzero((sizes > 0).all(axis=2))
    rects, run_kinds = np.hstack([near[part, run], sizes[part, run]]), flat[starts[run]]
    for kind in np.flatnonzero(np.bincount(run_kinds)).tolist():
        yield Holds(kind), rects[run_kinds == kind]
