"""The heights by which walls compete, evened out so that 30% of the weight wins 30% of the area."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from PIL import Image

from minegl.theme.materials import WallType

DEVIATIONS = 6.0  # The greys from black to white span this many standard deviations.
LEAST_NOISE = 0.25  # Of the variance, so that even a bumpy wall spreads in patches larger than its bumps.


class WallHeights(NamedTuple):
    image: Image.Image
    """Grey, with a normal distribution round the middle grey."""
    noise: float
    """The standard deviation of the noise that must be added, for the sum to have one of 1."""


def wall_heights(walls: Sequence[WallType], index: int) -> WallHeights:
    texture = walls[index].texture
    shares = np.array(texture.heights.histogram()) / (texture.heights.width * texture.heights.height)
    if texture.height_path and shares.max() == 1:  # Its author says that it is this high everywhere.
        return WallHeights(texture.heights, 1.0)
    # Each grey goes to its rank among the texture's pixels.
    ranks = np.clip(np.cumsum(shares) - shares / 2, 0.001, 0.999)
    deviations = np.array([NormalDist().inv_cdf(rank) for rank in ranks]) * (1 - LEAST_NOISE) ** 0.5
    if repeats_another(walls, index):
        deviations[:] = 0
    greys = np.rint(255 * (0.5 + deviations / DEVIATIONS)).astype(int).tolist()
    return WallHeights(texture.heights.point(greys), float(np.sqrt(1 - shares @ deviations**2)))


def repeats_another(walls: Sequence[WallType], index: int) -> bool:
    """Walls of one image would be high in the same places, where neither could stand out of the other."""
    shapes = [(wall.texture.height_path or wall.texture.path, wall.texture.scale) for wall in walls]
    return shapes[index] in shapes[:index]
