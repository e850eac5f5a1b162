"""The hills of rock cubes that stand behind the map. Saves depend on every number here."""

from functools import cached_property

import numpy as np

from minegl.world.blocks import Block, Grid
from minegl.world.kernel import kernel
from minegl.world.noise import chance
from minegl.world.seeds import subseed

ROWS = 16
KEEP_SLOPE = 0.76  # the chance that a step repeats the one before
RISE = 2  # levels that a row can stand above the one in front


class Overland:
    """Row 0 is the map's top layer as first made. Each row behind is a random walk, never lower."""

    def __init__(self, seed: int, front: Grid, low: int, high: int) -> None:
        self._seed = subseed(seed, "overland")
        self._front, self._low, self._high = front, low, high
        self.heights: Grid = np.zeros((ROWS, len(front)), np.uint8)
        """[row, x]: levels above the ground."""
        _walk(self._seed, self.heights)
        self.heights.flags.writeable = False

    @cached_property
    def cubes(self) -> Grid:
        """[row, level, x]: block ids. Level 0 is flush with the ground, and air is above the height."""
        cubes = self.columns(0, len(self._front))
        cubes.flags.writeable = False
        return cubes

    def columns(self, left: int, right: int) -> Grid:
        """`cubes[:, :, left:right]`, without making the rest."""
        left, right, _ = slice(left, right).indices(len(self._front))
        cubes = np.zeros((ROWS, self.levels, max(right - left, 0)), np.uint8)
        _stack(self._seed, self.heights, left, self._low, self._high, cubes)
        cubes[0] = Block.AIR
        cubes[0, 0] = self._front[left:right]
        return cubes

    @cached_property
    def levels(self) -> int:
        return int(self.heights[-1].max()) + 1


@kernel
def _walk(seed: int, heights: Grid) -> None:
    for row in range(1, heights.shape[0]):
        height, slope = heights[row - 1, 0] + int(chance(seed, -1, row) * 1.7), 0
        for x in range(heights.shape[1]):
            luck = chance(seed, x, row)
            if luck > KEEP_SLOPE:
                turn = luck > (1 + KEEP_SLOPE) / 2 + 0.03
                slope = (1 if turn else -1) if slope == 0 else 0
            # The row in front moves by one level a step at most, so these bounds never force a jump.
            floor = int(heights[row - 1, x])
            ceiling = floor + (RISE if row > 2 else 1)
            step = height + slope
            step = floor if step < floor else ceiling if step > ceiling else step
            height, slope = step, step - height
            heights[row, x] = height


@kernel
def _stack(seed: int, heights: Grid, left: int, low: int, high: int, cubes: Grid) -> None:
    for row in range(cubes.shape[0]):
        for i in range(cubes.shape[2]):
            x = left + i
            patch = 0.7 * chance(seed ^ 1, (x + 2 * row) // 7, row // 2) + 0.3 * chance(seed ^ 2, x // 2, row)
            for level in range(heights[row, x] + 1):
                cubes[row, level, i] = high if level > 7 * patch - 1 else low
