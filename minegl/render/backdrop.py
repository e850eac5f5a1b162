"""What the flat view has behind the map: a sky that drifts slowly, and the overland in perspective."""

from math import ceil, floor

import numpy as np

from minegl.render.canvas import Canvas
from minegl.render.driver import BLEND, DEPTH_TEST
from minegl.render.faces import MAX_CLIFF
from minegl.render.frame import Frame, Scene, Stance
from minegl.render.outdoors import Outdoors
from minegl.render.quads import PAGE
from minegl.render.surface import Surface, fitted
from minegl.world.overland import RIDGE, ROWS
from minegl.world.rect import NOWHERE, Rect
from minegl.world.space import WALL_DEPTH

FOCAL_LENGTH = 1100  # pixels from the eye to the map, or the view's width if that is more
LOOK_DOWN = 0.27  # the eye's height over the ground, as a share of its distance
SKY_DRIFT = 0.25  # of the map's speed


class Backdrop:
    def __init__(self, scene: Scene, outdoors: Outdoors) -> None:
        self._gpu, self._world, self._outdoors = scene.gpu, scene.world, outdoors
        self._sky = Canvas(scene.gpu)
        self._surface: Surface | None = None
        self._drawn: tuple[object, ...] = ()

    def release(self) -> None:
        self._sky.release()
        if self._surface:
            self._surface.release()

    def draw(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect], parallax: bool) -> None:
        """Fill these parts of `view`. Without parallax the eye is infinitely far, so that views join."""
        gl, target, sky = self._gpu.gl, frame.target, "sky" in frame.layers
        hills = self._hills(parts, zoom) if "overland" in frame.layers else NOWHERE
        # From the map's pixels to those of the sky, whose rows count from the ground.
        shift = (
            -round((view.x + view.width / 2) * (1 - SKY_DRIFT)) * parallax,
            -round(self._world.ground * zoom),
        )
        sky_view = view.moved(*shift)
        if sky:
            if stale := self._sky.scroll(sky_view, zoom):
                self._sky.paint(
                    lambda _: self._outdoors.sky_program("page", "sky", zoom, f"PAGE {PAGE}"), stale
                )
            gl.use(target)
            for piece in (piece for part in parts for piece in part.without(hills)):
                self._sky.show(piece.moved(*shift), sky_view, target, opaque=True)
        if not hills.area:
            return

        surface = self._surface = fitted(self._gpu, self._surface, target.size, depth=True)
        if self._drawn != (state := (hills, view, zoom, frame.layers, parallax)):
            band = Rect(hills.x - view.x, view.bottom - hills.bottom, hills.width, hills.height)
            gl.use(surface.target)
            if sky:
                self._sky.show(hills.moved(*shift), sky_view, surface.target, opaque=True)
            else:
                gl.clear()
            gl.clear(depth=True)
            gl.use(surface.target._replace(scissor=band))
            gl.switch(BLEND, False)
            gl.switch(DEPTH_TEST, True)
            stance, reach = _stance(view, zoom, self._world.ground, parallax)
            columns = Rect(*stance.origin, 0, 0).grown(reach)
            self._outdoors.draw_overland(columns, stance, lit="light" in frame.layers)
            gl.switch(DEPTH_TEST, False)
            self._drawn = state
        gl.use(target)
        for part in parts:
            if (piece := (part & hills).moved(-view.x, -view.y)).area:
                surface.show(piece, target, piece.x, piece.y, opaque=sky)

    def _hills(self, parts: list[Rect], zoom: float) -> Rect:
        """The pixels of these parts in which the overland can be."""
        ground, hills = self._world.ground, NOWHERE
        top, bottom = (
            floor((ground - RIDGE[1] - ROWS * LOOK_DOWN) * zoom),
            ceil((ground + MAX_CLIFF + 1) * zoom),
        )
        for part in parts:
            hills |= part & Rect.between(part.x, top, part.right, bottom)
        return hills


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
