"""The lighting pass: paints the lit canvas from the unlit one and the light map, with still liquid on top."""

import numpy as np

from minegl.rect import Rect
from minegl.render.canvas.canvas import Canvas
from minegl.render.canvas.quads import Boxes, plain_quads
from minegl.render.scene.liquids import Holds
from minegl.render.scene.scene import Scene
from minegl.theme.blocks import Grid


class LightingPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._runs: dict[Holds, Boxes] = {}
        self._runs_for: tuple[object, ...] = ()

    def paint(self, unlit: Canvas, lit: Canvas, parts: list[Rect]) -> None:
        scene, liquids = self._scene, self._scene.liquids
        unlit.picture.set_smooth(False)
        colour, relief = unlit.picture.textures
        scene.gpu.bind(picture=colour, picture_relief=relief)
        lit.paint(scene.program("terrain/page", "light/composite"), plain_quads(lit, parts))
        if not scene.liquid_is_on_canvas:
            return
        if self._runs_for != (now := (liquids.corners_version, lit.zoom)):
            self._runs_for, self._runs = now, _still_runs(liquids.corners, liquids.area, lit.zoom)
        for kind, runs in self._runs.items():
            if not len(quads := plain_quads(lit, parts, runs)):
                continue
            switches = {"SHORE": Holds.SHORE in kind, "MOLTEN": Holds.MOLTEN in kind}
            switches["SHAPES"] = Holds.SHORE in kind and scene.world.has_shapes
            program = scene.program("terrain/page", "light/composite", LIQUID=True, **switches)
            lit.paint(program, quads)


def _still_runs(corners: Grid, area: Rect, zoom: float) -> dict[Holds, Boxes]:
    """For each kind of corner that has still liquid, the pixels that are nearest to each run of them."""
    has_body = (corners & np.uint8(Holds.BODY)) > 0
    kinds = has_body * (corners & np.uint8(Holds.BODY | Holds.SHORE | Holds.MOLTEN))
    # The first column of `kinds` is empty, so no run goes on from one row into the next.
    flat = np.append(kinds, np.uint8(0))
    cuts = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    starts, lengths = cuts[:-1], np.diff(cuts)
    rows, columns = np.divmod(starts, area.width)
    x, y, run_kinds = columns + area.x, rows + area.y, flat[starts]
    boxes = np.floor((np.array((x, y, x + lengths, y + 1)).T - 0.5) * zoom + 0.5)
    return {
        Holds(kind): boxes.compress(run_kinds == kind, axis=0)
        for kind in sorted(set(run_kinds.tolist()) - {0})
    }
