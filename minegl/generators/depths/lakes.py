"""Lakes that are at rest from the start: each lies in a bowl of rock that no cave can cut."""

import numpy as np

from minegl.generators import overlap
from minegl.generators.fields import Field
from minegl.theme.blocks import Grid

# These are squares of the distance from a lake's middle, where 1 reaches the sides of its rectangle.
BOWL = 0.76  # The middle of the band of rock that holds the liquid.
BOWL_THICKNESS = 0.25  # on each side of that
OPENING = 1.1  # How much more hollow the rock is made in the middle.
STEEPNESS = 1.5  # The larger this is, the less the roughness of the caves can move the shore.


class Lake:
    """A cavern whose lower part is full of a liquid. With no liquid it is a dry hall."""

    def __init__(self, liquid: int, width: int, height: int, surface: float = 0.5) -> None:
        """`surface` is the share of the height that is above the liquid."""
        self.width, self.height = width, height
        across = (2 * np.arange(width) + 1 - width) / width
        down = (2 * np.arange(height)[:, None] + 1 - height) / height
        distance = across * across + down * down
        under = np.arange(height)[:, None] >= int(surface * height)
        bowl = STEEPNESS * (np.abs(distance - BOWL) - BOWL_THICKNESS)
        self._opening = (OPENING * np.maximum(1 - distance, 0)).astype(np.float32)
        self._most = np.where(under, bowl, np.inf).astype(np.float32)
        self._liquids = (liquid * (under & (distance < BOWL))).astype(np.uint8)

    def sink(self, hollow: Field, liquids: Grid, x: int, y: int, left: int, top: int) -> None:
        """Open the cavern, close the bowl, and mark the cells that hold liquid if they end up open."""
        here, there = overlap(hollow, x, y, self, left, top)
        hollow[here] = np.minimum(hollow[here] + self._opening[there], self._most[there])
        liquids[here] = self._liquids[there]
