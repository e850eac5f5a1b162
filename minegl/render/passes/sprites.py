"""The sprites pass: the caller's images in the world, the grid of chunks, and the overlay."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.gl.driver import Target
from minegl.render.gl.enums import DEPTH_TEST
from minegl.render.scene.scene import Scene
from minegl.render.sprites.batch import Batch
from minegl.render.sprites.columns import Columns, checked_sprites
from minegl.render.sprites.sprite import Sprite
from minegl.world.chunker import CHUNK
from minegl.world.space import SPRITE_DEPTH

GRID_LINE = Image.new("RGBA", (1, 1), (255, 255, 255, 110))


class SpritesPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def draw_flat(self, frame: Frame, projection: Projection) -> None:
        self._draw(frame.sprites, projection, 0, lit=frame.lit)

    def draw_3d(self, frame: Frame, projection: Projection) -> None:
        """Those in the tunnels, and then those in front of everything. Leaves the depth test off."""
        behind = [part for group in frame.sprites for part in group.where(~group.front)]
        in_front = [part for group in frame.sprites for part in group.where(group.front)]
        self._draw(behind, projection, SPRITE_DEPTH, lit=frame.lit)
        self._scene.gpu.gl.switch(DEPTH_TEST, False)
        self._draw(in_front, projection, 0, lit=frame.lit)

    def draw_grid(self, frame: Frame, projection: Projection) -> None:
        if not frame.grid:
            return
        cells = self._scene.blocks.area & self._scene.world.bounds.aligned(CHUNK)
        pixel, middle_x, middle_y = 1 / projection.zoom, cells.x + cells.width / 2, cells.y + cells.height / 2
        columns, rows = range(cells.x, cells.right + 1, CHUNK), range(cells.y, cells.bottom + 1, CHUNK)
        lines = [Sprite(GRID_LINE, x + pixel / 2, middle_y, pixel, cells.height) for x in columns]
        lines += [Sprite(GRID_LINE, middle_x, y + pixel / 2, cells.width, pixel) for y in rows]
        self._draw(checked_sprites(lines), projection._replace(fog=None, first_person=False), 0, lit=False)

    def draw_overlay(self, target: Target, sprites: Sequence[Columns]) -> None:
        """These sprites are in pixels. Their corners move to whole ones, so that text stays sharp."""
        if sprites:
            snapped = [
                one._replace(x=_snapped(one.x, one.width), y=_snapped(one.y, one.height)) for one in sprites
            ]
            self._scene.gpu.gl.use(target)
            self._draw(snapped, Projection.flat(Rect(0, 0, *target.size), 1.0), 0, lit=False)

    @cached_property
    def _batch(self) -> Batch:
        return Batch(self._scene.gpu, crisp=self._scene.theme.pixel_art)

    def _draw(self, sprites: Sequence[Columns], projection: Projection, depth: float, *, lit: bool) -> None:
        if not sprites:
            return
        scene = self._scene
        submerged = lit and scene.liquid_is_on_canvas
        program = scene.program(
            "sprites/sprite", "sprites/sprite", projection, LIGHT=lit, SUBMERGED=submerged
        )
        program.set(depth=depth)
        for group in sprites:
            self._batch.draw(program, group, projection)


def _snapped(middle: NDArray[np.float64], size: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.floor(middle - size / 2 + 0.5) + size / 2
