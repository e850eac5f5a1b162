"""The lighting pass: paints the lit canvas from the unlit one and the light map, with still liquid on top."""

from collections.abc import Iterator

import numpy as np

from minegl.rect import Rect
from minegl.render.canvas.canvas import Canvas
from minegl.render.canvas.quads import plain_quads
from minegl.render.scene.liquids import Holds
from minegl.render.scene.scene import Scene
from minegl.theme.blocks import Grid


class LightingPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def paint(self, unlit: Canvas, lit: Canvas, parts: list[Rect]) -> None:
        scene, liquids = self._scene, self._scene.liquids
        unlit.picture.set_smooth(False)
        colour, relief = unlit.picture.textures
        scene.gpu.bind(picture=colour, picture_relief=relief)
        lit.paint(scene.program("terrain/page", "light/composite"), plain_quads(lit, parts))
        if not scene.liquid_is_on_canvas:
            return
        has_body = (liquids.corners & np.uint8(Holds.BODY)) > 0
        kinds = has_body * (liquids.corners & np.uint8(Holds.BODY | Holds.SHORE | Holds.MOLTEN))
        for kind, rects in _runs(kinds, liquids.area, lit.zoom, parts):
            switches = {"SHORE": Holds.SHORE in kind, "MOLTEN": Holds.MOLTEN in kind}
            switches["SHAPES"] = Holds.SHORE in kind and scene.world.has_shapes
            program = scene.program("terrain/page", "light/composite", LIQUID=True, **switches)
            lit.paint(program, plain_quads(lit, rects.tolist()))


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
