"""The built-in blocks and walls, and the type of the grids that hold them."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Grid: TypeAlias = NDArray[np.uint8]
"""Indexed [y, x], with row 0 on top."""


class Block(IntEnum):
    AIR = 0
    EARTH = 1
    STONE = 2
    GOLD = 3
    OBSIDIAN = 4
    MYSTERY = 5
    TORCH = 6


class Wall(IntEnum):
    EARTH = 0
    STONE = 1
    GOLD = 2
    OBSIDIAN = 3
    NONE = 255


NO_WALL = int(Wall.NONE)
FIRST_USER_BLOCK = 16
