"""What the passes need to know of a camera."""

from math import floor, hypot
from typing import NamedTuple, Self

import numpy as np

from minegl.rect import Rect

FLAT_DEPTH = 0.01  # Clip space to a block of depth in the flat view. With 0, its matrix has no inverse.
BACKDROP_DEPTH = 10  # Blocks that the flat view takes the overland to stand behind the map.
FOCAL_LENGTH = 1100  # Pixels from the flat view's eye to the map, or the view's longer side if that is more.


class Fog(NamedTuple):
    """The uniforms of lib/fog.glsl."""

    eye: tuple[float, ...]
    fog_colour: tuple[float, ...]
    fog_range: tuple[float, float]


class Projection(NamedTuple):
    """How a camera sees things that stand in the world."""

    origin: tuple[int, int]
    """A cell near the camera. Shaders count positions from it, which keeps float32 exact."""
    matrix: tuple[float, ...]
    zoom: float
    """About how many pixels a block covers."""
    fog: Fog | None = None
    first_person: bool = False

    def has_fog_on(self, cells: Rect, depth: float) -> bool:
        """Whether any of these cells, at this depth, is far enough away for the fog to start."""
        if not self.fog:
            return False
        (x, y, z), near = self.fog.eye, cells.moved(-self.origin[0], -self.origin[1])
        across, down = max(x - near.x, near.right - x), max(y - near.y, near.bottom - y)
        return hypot(across, down, depth - z) > self.fog.fog_range[0]

    def inverse(self) -> tuple[float, ...]:
        """The matrix that takes a point of clip space back into the world."""
        return tuple(np.linalg.inv(np.reshape(self.matrix, (4, 4))).ravel().tolist())

    @classmethod
    def flat(cls, view: Rect, zoom: float) -> Self:
        """That of a flat view of these pixels."""
        x, y = view.x / zoom, view.y / zoom
        across, down = 2 * zoom / view.width, -2 * zoom / view.height
        matrix = (
            across, 0, 0, 0,
            0, down, 0, 0,
            0, 0, FLAT_DEPTH, 0,
            -1 - x % 1 * across, 1 - y % 1 * down, 0, 1,
        )  # fmt: skip
        return cls((floor(x), floor(y)), matrix, zoom)


def backdrop_scale(view: Rect, zoom: float) -> float:
    """How large a flat view shows a block of the overland, as a share of a block of the map."""
    return 1 / (1 + BACKDROP_DEPTH * zoom / max(FOCAL_LENGTH, view.width, view.height))
