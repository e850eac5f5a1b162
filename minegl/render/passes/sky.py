"""What the flat view has behind the map: a sky that drifts slowly, and the overland in perspective."""

from math import ceil, floor

import numpy as np

from minegl.generators.overland import ROWS, Overland
from minegl.rect import Rect
from minegl.render.frame import Frame, Scene, Stance
from minegl.render.gl.driver import Target
from minegl.render.gl.enums import BLEND
from minegl.render.meshes.faces import MAX_CLIFF
from minegl.render.passes.overland import Outdoors
from minegl.render.terrain.canvas import Canvas
from minegl.render.terrain.quads import PAGE
from minegl.world.space import WALL_DEPTH

FOCAL_LENGTH = 1100  # pixels from the eye to the map, or the view's width if that is more
LOOK_DOWN = 0.27  # the eye's height over the ground, as a share of its distance
SKY_DRIFT = 0.25  # of the map's speed


class Backdrop:
    def __init__(self, scene: Scene, outdoors: Outdoors) -> None:
        self._gpu, self._world, self._outdoors = scene.gpu, scene.world, outdoors
        self._sky = Canvas(scene.gpu)

    def release(self) -> None:
        self._sky.release()

    def draw(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect], parallax: bool) -> None:
        """Fill these parts of `view`. Without parallax the eye is infinitely far, so that views join."""
        if "sky" in frame.layers:
            self._draw_sky(frame.target, view, zoom, parts, parallax)
        if "overland" in frame.layers:
            self._draw_overland(frame, view, zoom, parts, parallax)

    def _draw_sky(self, target: Target, view: Rect, zoom: float, parts: list[Rect], parallax: bool) -> None:
        # From the map's pixels to those of the sky, whose rows count from the ground.
        shift = (
            -round((view.x + view.width / 2) * (1 - SKY_DRIFT)) * parallax,
            -round(self._world.ground * zoom),
        )
        if stale := self._sky.scroll(view.moved(*shift), zoom):
            self._sky.paint(
                lambda _: self._outdoors.sky_program("terrain/page", "sky/sky", zoom, f"PAGE {PAGE}"), stale
            )
        self._gpu.gl.use(target)
        for part in parts:
            self._sky.show(part.moved(*shift), view.moved(*shift), target, opaque=True)

    def _draw_overland(
        self, frame: Frame, view: Rect, zoom: float, parts: list[Rect], parallax: bool
    ) -> None:
        gl, ground, target = self._gpu.gl, self._world.ground, frame.target
        top, bottom = (
            floor((ground - (Overland.levels - 1) - ROWS * LOOK_DOWN) * zoom),
            ceil((ground + MAX_CLIFF + 1) * zoom),
        )
        for part in parts:
            if (part := part & Rect.between(part.x, top, part.right, bottom)).area:
                stance, reach = _stance(view, zoom, ground, parallax)
                gl.use(target.clipped(part.moved(-view.x, -view.y)))
                gl.switch(BLEND, False)
                columns = Rect(*stance.origin, 0, 0).grown(reach)
                self._outdoors.draw_overland(columns, stance, lit="light" in frame.layers, backwards=True)


def _stance(view: Rect, zoom: float, ground: int, parallax: bool) -> tuple[Stance, int]:
    """A projection that leaves the plane of the wall as the flat view has it, and how far it sees aside."""
    middle_x, middle_y = (view.x + view.width / 2) / zoom, (view.y + view.height / 2) / zoom
    across, down = 2 * zoom / view.width, -2 * zoom / view.height
    shrink = zoom / max(FOCAL_LENGTH, view.width) * parallax  # w gains this much for a block of depth
    sideways, lift = -(middle_x % 1) * across, (ground - middle_y) * down
    matrix = np.array(
        [
            [across, 0, 0, 0],
            [0, down, 0, 0],
            [0, lift * shrink - LOOK_DOWN * down, 1 / (ROWS + 1), shrink],
            [sideways, lift, 0, 1],
        ]
    )
    matrix[3] -= WALL_DEPTH * matrix[2]
    reach = ceil(view.width / 2 / zoom * (1 + ROWS * shrink)) + 1
    return Stance((floor(middle_x), ground), tuple(matrix.ravel().tolist()), zoom), reach
