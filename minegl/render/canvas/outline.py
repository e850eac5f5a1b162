"""Where the canvases are sure to be opaque, and where they are sure to be empty."""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import NOWHERE, Rect
from minegl.render.canvas.canvas import pixels_in, pixels_of
from minegl.render.frame import Frame
from minegl.render.scene.scene import Scene

RIM_BULGE = 0.17  # A rough rim reaches up to this many blocks past its cell.
TILE_OVERHANG = 0.5  # and a tile that lies on a corner this many
LOW = 1.5  # Decor that sticks out of the terrain by more blocks than this is tall.


class Outline:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._filled: list[Rect] = []
        self._filled_for: tuple[object, ...] = ()

    def opaque(self, frame: Frame, zoom: float) -> Rect:
        """Pixels that the walls cover. Where a wall ends, that is certain only up to its cell's centre."""
        if not frame.shows_walls:
            return NOWHERE
        return pixels_of(self._scene.coverage.walled, zoom, -0.5 - 1 / zoom)

    def filled(self, zoom: float) -> list[Rect]:
        """A few separate rectangles of pixels, outside which the canvases are empty."""
        scene = self._scene
        cells = scene.coverage.filled
        if self._filled_for != (now := (cells, zoom, scene.shows_decor, scene.decor.version)):
            bulge = TILE_OVERHANG if scene.tiles else RIM_BULGE
            terrain = pixels_of(cells, zoom, bulge + scene.theme.prop_reach + 1 / zoom)
            self._filled = self._with_decor(terrain, zoom) if scene.shows_decor else [terrain]
            self._filled_for = now
        return self._filled

    def _with_decor(self, terrain: Rect, zoom: float) -> list[Rect]:
        decor = self._scene.decor
        kinds, boxes = decor.pieces["kind"], decor.bounds * zoom
        overhangs = (boxes - (terrain.x, terrain.y, terrain.right, terrain.bottom)) * (-1, -1, 1, 1)
        beyond = overhangs.max(axis=1)
        beyond[decor.in_rock[kinds] | decor.moves[kinds]] = 0
        # Grass runs across the whole view, but one tall piece should not add a band as high as itself.
        low = terrain | _holding(boxes[(beyond > 0) & (beyond <= LOW * zoom)])
        return [low, *_holding(boxes[beyond > LOW * zoom]).without(low)]


def _holding(boxes: NDArray[np.float64]) -> Rect:
    if not len(boxes):
        return NOWHERE
    return pixels_in((*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)), 1)
