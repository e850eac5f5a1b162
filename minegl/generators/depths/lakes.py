"""Lakes that are at rest from the start: each lies in a bowl of rock that no cave can cut."""

import numpy as np

from minegl.generators import overlap
from minegl.generators.fields import Field
from minegl.theme.blocks import Grid

# These are squares of the distance from a lake's middle, where 1 reaches the sides of its rectangle.
SHORE = 0.5  # where the bed usually is
BOWL = 0.76  # the middle of the band of rock that holds the liquid
BOWL_THICKNESS = 0.25  # on each side of that

# How hollow the rock is changes by this much over a distance of 1.
OPENING = 1.1
BED_SLOPE = 0.22  # It is gentle, so that the roughness of the caves makes mounds and bays.
BOWL_SLOPE = 1.5  # It is steep, so that the roughness cannot breach the bowl.


class Lake:
    """A cavern whose lower part is full of a liquid."""

    def __init__(self, liquid: int, width: int, height: int, surface: float = 0.5) -> None:
        """`surface` is the share of the height that is above the liquid."""
        self.width, self.height = width, height
        across = (2 * np.arange(width) + 1 - width) / width
        down = (2 * np.arange(height)[:, None] + 1 - height) / height
        distance = across * across + down * down
        depth = np.arange(height)[:, None] - int(surface * height)
        wet = (depth >= 0) & (distance < BOWL)
        # The bowl's lip is a row above the surface.
        bowl = np.where(depth >= -1, BOWL_SLOPE * (np.abs(distance - BOWL) - BOWL_THICKNESS), np.inf)
        bed = np.where(wet, BED_SLOPE * (SHORE - distance), np.inf)
        self._opening = (OPENING * np.maximum(1 - distance, 0)).astype(np.float32)
        self._most_hollow = np.minimum(bowl, bed).astype(np.float32)
        self._liquids = (liquid * wet).astype(np.uint8)

    def sink(self, hollow: Field, liquids: Grid, x: int, y: int, left: int, top: int) -> None:
        """Open the cavern, close the bowl, and mark the cells that hold liquid if they end up open."""
        here, there = overlap(hollow, x, y, self, left, top)
        hollow[here] = np.minimum(hollow[here] + self._opening[there], self._most_hollow[there])
        liquids[here] = self._liquids[there]
