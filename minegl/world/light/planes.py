"""The planes in which direct light, that of lamps and sunbeams, is added up at several texels a cell.

They hold energy, which is the square of brightness. So two equal lamps are 1.4 times as bright as one.
"""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect

RED, GREEN, BLUE = range(3)
TOWARDS_X, TOWARDS_Y = 3, 4  # The direction to each source, times its energy.
HAZE = 5  # How much the air glows.
PLANES = 6


def unlit(area: Rect, density: int) -> NDArray[np.float32]:
    """[plane, y, x]: no light, for these cells."""
    return np.zeros((PLANES, area.height * density, area.width * density), np.float32)
