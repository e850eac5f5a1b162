"""The round, soft brush that paints walls."""

from dataclasses import dataclass
from math import ceil, floor, isfinite

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.rect import NOWHERE, Rect
from minegl.theme.blocks import NO_WALL
from minegl.world.cells import Cells
from minegl.world.channels import WEIGHTS
from minegl.world.weights import with_wall_count


@dataclass(frozen=True)
class Brush:
    """One dab, with the arguments of `World.paint`."""

    x: float
    y: float
    radius: float
    wall: int
    strength: float
    hardness: float

    def __post_init__(self) -> None:
        if not (isfinite(self.radius) and self.radius >= 0):
            raise BadValue(f"a brush's radius must be a number of blocks from 0 up, not {self.radius}")
        if not (isfinite(abs(self.x) + self.radius) and isfinite(abs(self.y) + self.radius)):
            raise BadValue(f"a brush's position must be finite, not ({self.x}, {self.y})")
        for name, share in (("strength", self.strength), ("hardness", self.hardness)):
            if not 0 <= share <= 1:
                raise BadValue(f"a brush's {name} must be from 0 to 1, not {share}")
        if self.wall == NO_WALL:
            raise BadValue("a brush mixes walls and cannot remove them; use set_wall or fill_walls with None")

    @property
    def area(self) -> Rect:
        """The cells that it may change."""
        if not (self.radius and self.strength):
            return NOWHERE
        x, y, radius = float(self.x), float(self.y), float(self.radius)
        return Rect.between(floor(x - radius), floor(y - radius), ceil(x + radius), ceil(y + radius))

    def paint(self, cells: Cells, wall_count: int) -> None:
        """Change the walls and weights of these cells."""
        from minegl.world.mixing import dab

        stored = cells.grids.get(WEIGHTS.name, WEIGHTS.empty_grid(cells.area))
        weights = cells.grids[WEIGHTS.name] = with_wall_count(stored, wall_count)
        for band in cells.area.bands():
            across = np.arange(band.x, band.right) + 0.5 - float(self.x)
            down = np.arange(band.y, band.bottom) + 0.5 - float(self.y)
            cover = falloff(np.hypot(across, down[:, None]), float(self.radius), float(self.hardness))
            rows, _ = band.within(cells.area)
            dab(cells.walls[rows], weights[rows], cover, self.wall, float(self.strength))


def falloff(distances: NDArray[np.float64], radius: float, hardness: float) -> NDArray[np.float64]:
    """The share of a brush's strength at these distances from its centre.

    It is 1 out to `hardness` times the radius, and from there it fades smoothly to 0 at the radius.
    """
    soft_edge = radius * (1 - hardness)
    if not soft_edge:
        return (distances <= radius).astype(np.float64)
    fade = np.minimum(np.maximum(radius - distances, 0), soft_edge) / soft_edge
    return fade * fade * (3 - 2 * fade)
