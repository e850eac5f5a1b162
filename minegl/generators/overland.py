"""The hills of rock cubes that stand behind the map. Saves depend on every number here."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from minegl.generators.noise import chance
from minegl.generators.seeds import subseed
from minegl.kernel import kernel
from minegl.theme.blocks import Grid

ROWS = 16
KEEP_SLOPE = 0.66  # the chance that a step up or down is followed by another
KEEP_LEVEL = 0.72  # and that a level step is
RIDGE = 2, 9  # the least and the most that the back row can rise to
RANGE = 1024  # columns that are made at once
RUN_UP = 48  # steps that each walk takes before the first column


class Overland:
    """Row 0 is the map's top layer as first made. Each row behind is a random walk, never lower."""

    levels = RIDGE[1] + 1

    def __init__(self, seed: int, width: int, front: Callable[[int, int], Grid], low: int, high: int) -> None:
        """`front` gives the top layer from one column up to another."""
        self._seed, self._width = subseed(seed, "overland"), width
        self._front, self._low, self._high = front, low, high
        self._ranges: dict[int, Grid] = {}

    @cached_property
    def heights(self) -> Grid:
        """[row, x]: levels above the ground."""
        return _fixed(self._heights(0, self._width))

    @cached_property
    def cubes(self) -> Grid:
        """[row, level, x]: block ids. Level 0 is flush with the ground, and air is above the height."""
        return _fixed(self.columns(0, self._width))

    def columns(self, left: int, right: int) -> Grid:
        """`cubes[:, :, left:right]`, without making the rest."""
        left, right, _ = slice(left, right).indices(self._width)
        cubes = np.zeros((ROWS, self.levels, max(right - left, 0)), np.uint8)
        if cubes.size:
            _stack(self._seed, self._heights(left, right), left, self._low, self._high, cubes)
            cubes[0, 0] = self._front(left, right)
        return cubes

    def _heights(self, left: int, right: int) -> Grid:
        starts = range(left - left % RANGE, right, RANGE)
        for start in starts:
            if start not in self._ranges:
                self._ranges[start] = self._range(start)
        return np.hstack([self._ranges[start] for start in starts])[:, left % RANGE :][
            :, : right - left
        ].copy()

    def _range(self, start: int) -> Grid:
        """Ranges meet at ground level, in a pass, so that each can be made by itself."""
        heights, ridge = np.zeros((ROWS, RANGE), np.uint8), np.empty(RANGE, np.uint8)
        _walk(self._seed, start, 0, np.full_like(ridge, RIDGE[0]), np.full_like(ridge, RIDGE[1]), ridge)
        xs = np.arange(RANGE)
        ridge = np.minimum(ridge, np.minimum(xs if start else RANGE, xs[::-1])).astype(np.uint8)
        for row in range(1, ROWS):
            # Each row may rise to its share of the ridge, which gathers the rows into hills.
            _walk(self._seed, start, row, heights[row - 1], ridge * row // (ROWS - 1), heights[row])
        return heights


def _fixed(grid: Grid) -> Grid:
    grid.flags.writeable = False
    return grid


@kernel
def _walk(seed: int, start: int, row: int, floor: Grid, ceiling: Grid, heights: Grid) -> None:
    """A random walk between two others. As those move one level a step at most, they never force a jump."""
    height, slope = int(floor[0]), 0
    for x in range(-RUN_UP, len(heights)):
        luck, at = chance(seed, start + x, row), x if x > 0 else 0
        if slope:
            slope = slope if luck < KEEP_SLOPE else 0
        elif luck > KEEP_LEVEL:
            slope = 1 if luck > (1 + KEEP_LEVEL) / 2 else -1
        low, high, step = int(floor[at]), int(ceiling[at]), height + slope
        step = low if step < low else high if step > high else step
        height, slope = step, step - height
        heights[at] = height


@kernel
def _stack(seed: int, heights: Grid, left: int, low: int, high: int, cubes: Grid) -> None:
    for i in range(cubes.shape[2]):
        for row in range(cubes.shape[0]):
            x = left + i + row
            before, after = chance(seed ^ 1, x // 12, 0), chance(seed ^ 1, x // 12 + 1, 0)
            soil_line = 0.2 + 2.2 * (before + (after - before) * (x % 12) / 12) + row / 14
            for level in range(heights[row, i] + 1):
                cubes[row, level, i] = high if level > soil_line else low
