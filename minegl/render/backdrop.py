"""What the flat view has behind the map: a sky that drifts slowly, and the overland in perspective."""

from math import ceil, floor

import numpy as np

from minegl.render.canvas import PAGE, Canvas
from minegl.render.driver import BLEND, DEPTH_TEST, Target
from minegl.render.frame import Frame, Scene, Stance
from minegl.render.gpu import Gpu
from minegl.render.outdoors import Outdoors
from minegl.render.sections import MAX_CLIFF
from minegl.render.surface import Surface, fitted
from minegl.world.overland import ROWS
from minegl.world.rect import Rect
from minegl.world.space import WALL_DEPTH

FOCAL_LENGTH = 1100  # pixels from the eye to the map, or the view's width if that is more
LOOK_DOWN = 0.27  # the eye's height over the ground, as a share of its distance
SKY_DRIFT = 0.25  # of the map's speed


class Backdrop:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._sky = Canvas(gpu)
        self._surface: Surface | None = None
        self._drawn: tuple[object, ...] = ()

    def forget(self) -> None:
        self._sky.forget()
        self._drawn = ()

    def draw(
        self,
        scene: Scene,
        outdoors: Outdoors,
        frame: Frame,
        view: Rect,
        zoom: float,
        parts: list[Rect],
        parallax: bool,
    ) -> None:
        """Fill these parts of `view`. Without parallax the eye is infinitely far, so that views tile."""
        world, target, layers = scene.world, frame.target, frame.layers
        ground = round(world.ground * zoom)
        sky_view = view.moved(-round((view.x + view.width / 2) * (1 - SKY_DRIFT)) * parallax, -ground)
        hills = Rect(0, 0, 0, 0)
        if "overland" in layers and view.y < (world.ground + MAX_CLIFF + 1) * zoom:
            top = floor((world.ground - world.overland.levels - ROWS * LOOK_DOWN) * zoom)
            band = Rect.between(view.x, top, view.right, ceil((world.ground + MAX_CLIFF + 1) * zoom))
            for part in parts:
                hills |= part & band

        if "sky" in layers:
            if stale := self._sky.scroll(sky_view, zoom):
                self._sky.paint(
                    outdoors.with_sky(self._gpu.program("page", "sky", f"PAGE {PAGE}"), zoom), stale
                )
            self._gpu.gl.use(target)
            for piece in (piece for part in parts for piece in part.without(hills)):
                self._sky.show(piece.moved(sky_view.x - view.x, -ground), sky_view, target, opaque=True)
        if not hills.area:
            return

        surface = self._surface = fitted(self._gpu, self._surface, target.size, depth=True)
        state = hills, view, zoom, layers, parallax
        if state != self._drawn:
            gl = self._gpu.gl
            band = Rect(hills.x - view.x, view.bottom - hills.bottom, hills.width, hills.height)
            clipped = Target(surface.target.framebuffer, surface.target.viewport, scissor=band)
            gl.use(clipped)
            if "sky" in layers:
                self._sky.show(hills.moved(sky_view.x - view.x, -ground), sky_view, clipped, opaque=True)
            else:
                gl.clear()
            gl.clear(depth=True)
            gl.switch(BLEND, False)
            gl.switch(DEPTH_TEST, True)
            stance, reach = _stance(view, zoom, world.ground, parallax)
            outdoors.draw_overland(
                stance.origin[0] - reach, stance.origin[0] + reach, stance, lit="light" in layers
            )
            gl.switch(DEPTH_TEST, False)
            self._drawn = state
        self._gpu.gl.use(target)
        for part in parts:
            if (piece := (part & hills).moved(-view.x, -view.y)).area:
                surface.show(piece, target, piece.x, piece.y, opaque="sky" in layers)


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
