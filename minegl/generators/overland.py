"""The hills of rock cubes that stand behind the map. They follow five rules:

1. The front row is the map's top layer as first made.
2. From front to back they stay level or rise, by up to 8 levels in all.
3. From left to right each row is a random walk, in steps of -1, 0 and +1.
4. A slope is likelier to be kept than changed: a rise about 73% of the time, a level 91% and a fall 69%.
5. Low cubes tend to be stone, and high ones earth.

Every 1,024 columns they come down to a pass, so that each range can be made by itself.

The back row is a random walk, the ridge. Each row in front of it is another, which follows the row behind
from below and so wears the hills away. A slope of n steps is kept n - 1 times and changed once, so the walks
avoid slopes of a single step: that is what makes keeping a slope likelier than changing it.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from minegl.generators.randomness import chance_at
from minegl.generators.seeds import subseed
from minegl.kernel import kernel
from minegl.theme.blocks import Grid

ROWS = 16
SUMMIT = 8  # the highest level
RANGE = 1024  # columns that are made at once
UP, LEVEL, DOWN = 1, 0, -1

# For each kind of stretch in the ridge: its fewest steps, and then the chance of each further step.
RIDGE_SLOPE = 4, 0.45
RIDGE_PLATEAU = 7, 0.82
RIDGE_VALLEY = 3, 0.75
RIDGE_RISES = 0.35  # the chance that a plateau is left upwards, where there is room both ways

# The chances of the other rows, at a column where they have the choice.
CLIMB = 0.65  # to start up a slope
CLIMB_SHORT = 0.25  # the same, where there is room for only the shortest slope
REACH_TOP = 0.75  # to take the last step up to the row behind
LEAVE_EARLY = 0.3  # to start down a column before the row behind does
KEEP_FALLING = 0.45  # to go on down
GULLY = 0.002  # to dip from a plateau, for each column of the plateau so far
FRONT_ROWS = 5  # rows up to this one cross few hills, so each of their slopes must be longer

SOIL_LINE = -0.4, 4.8  # the lowest and the highest level at which stone gives way to earth
PATCH_WIDTH, PATCH_DEPTH = 7, 4  # columns and rows over which the soil line drifts


class Overland:
    """Row 0 is the map's top layer as first made. Each row is at least as high as the one in front."""

    levels = SUMMIT + 1

    def __init__(self, seed: int, width: int, front: Callable[[int, int], Grid], low: int, high: int) -> None:
        """`front` gives the top layer from one column up to another."""
        self._seed, self._width = subseed(seed, "overland hills"), width
        self._soil_seed = subseed(seed, "overland soil")
        self._front, self._low, self._high = front, low, high
        self._ranges: dict[int, Grid] = {}

    @cached_property
    def heights(self) -> Grid:
        """[row, x]: levels above the ground."""
        return _read_only(self._heights(0, self._width))

    @cached_property
    def cubes(self) -> Grid:
        """[row, level, x]: block ids. Level 0 is flush with the ground, and air is above the height."""
        return _read_only(self.columns(0, self._width))

    def columns(self, left: int, right: int) -> Grid:
        """`cubes[:, :, left:right]`, without making the rest."""
        left, right, _ = slice(left, right).indices(self._width)
        cubes = np.zeros((ROWS, self.levels, max(right - left, 0)), np.uint8)
        if cubes.size:
            _stack(self._soil_seed, self._heights(left, right), left, self._low, self._high, cubes)
            cubes[0, 0] = self._front(left, right)
        return cubes

    def _heights(self, left: int, right: int) -> Grid:
        starts = range(left - left % RANGE, right, RANGE)
        for start in starts:
            if start not in self._ranges:
                self._ranges[start] = self._range(start)
        joined = np.hstack([self._ranges[start] for start in starts])
        return joined[:, left - starts[0] : right - starts[0]].copy()

    def _range(self, start: int) -> Grid:
        """Ranges meet at ground level, in a pass, so that each can be made by itself."""
        heights = np.zeros((ROWS, RANGE), np.uint8)
        _walk_ridge(self._seed, start, heights[-1])
        for row in range(ROWS - 2, 0, -1):
            # The nearer a row is, the lower it stays, so that it hides little of the sky.
            ceiling = np.minimum(heights[row + 1], 3 + row // 3)
            _walk_under(self._seed, start, row, ceiling, heights[row])
        return heights


def _read_only(grid: Grid) -> Grid:
    grid.flags.writeable = False
    return grid


@kernel
def _walk_ridge(seed: int, start: int, heights: Grid) -> None:
    """Fill in the back row, in which slopes and level stretches take turns."""
    height, slope, steps = 0, UP, 0
    for x in range(RANGE):
        in_valley = height < RIDGE_SLOPE[0]
        fewest, keep = RIDGE_SLOPE if slope != LEVEL else RIDGE_VALLEY if in_valley else RIDGE_PLATEAU
        # To stop at level 1 would leave the rows in front only a single step to climb.
        may_stop = steps >= fewest and height != 1
        if not 0 <= height + slope <= SUMMIT or (may_stop and chance_at(seed, start + x, 0) > keep):
            steps = 0
            if slope != LEVEL:
                slope = LEVEL
            elif height + RIDGE_SLOPE[0] > SUMMIT:
                slope = DOWN
            else:
                slope = UP if in_valley or chance_at(seed, start + x, ROWS) < RIDGE_RISES else DOWN
        height, steps = height + slope, steps + 1
        heights[x] = min(height, RANGE - 1 - x)


@kernel
def _walk_under(seed: int, start: int, row: int, ceiling: Grid, heights: Grid) -> None:
    """Fill in a row that stays at or under `ceiling`, and starts no slope that it cannot finish."""
    fewest = 3 if row <= FRONT_ROWS else 2  # steps in a slope
    height, slope, steps = 0, LEVEL, 0
    for x in range(RANGE):
        luck = chance_at(seed, start + x, row)
        if height > ceiling[x]:
            step = DOWN
        elif slope != LEVEL and (steps < fewest or 0 < height < fewest):
            # It does not stop so low that the way back to the ground would be too short a slope.
            step = slope
        elif slope == UP:
            # It climbs only where the top can be four columns wide, so that no hill ends in a spike.
            room = _lowest(ceiling, x, x + 4) - height
            is_last = _lowest(ceiling, x + 3, x + 4) == height + 1
            step = UP if room > 0 and (not is_last or luck < REACH_TOP) else LEVEL
        elif slope == DOWN:
            step = DOWN if height > 0 and luck < KEEP_FALLING else LEVEL
        elif _lowest(ceiling, x + fewest - 1, x + fewest + 2) >= height + fewest:
            is_short = _lowest(ceiling, x + 3, x + 4) == height + fewest
            # To stay level under three levels of rock would leave a cliff.
            under_cliff = ceiling[x] >= height + 3 and row > FRONT_ROWS
            step = UP if under_cliff or luck < (CLIMB_SHORT if is_short else CLIMB) else LEVEL
        else:
            dip = LEAVE_EARLY if _lowest(ceiling, x + 1, x + 2) < height else GULLY * steps
            step = DOWN if height > 0 and steps > 1 and luck < dip else LEVEL
        steps = steps + 1 if step == slope else 1
        height, slope = height + step, step
        heights[x] = height


@kernel
def _lowest(ceiling: Grid, left: int, right: int) -> int:
    """The lowest level of the ceiling over these columns. Past the end of the range it is the ground."""
    lowest = SUMMIT
    for x in range(left, right):
        lowest = min(lowest, int(ceiling[x]) if x < RANGE else 0)
    return lowest


@kernel
def _stack(seed: int, heights: Grid, left: int, low: int, high: int, cubes: Grid) -> None:
    """Fill each column up to its height, with `low` up to the soil line and `high` above it."""
    lowest, highest = SOIL_LINE
    for row in range(ROWS):
        for i in range(heights.shape[1]):
            soil_line = lowest + (highest - lowest) * _patches(seed, left + i, row)
            for level in range(heights[row, i] + 1):
                cubes[row, level, i] = high if level > soil_line else low


@kernel
def _patches(seed: int, x: int, row: int) -> float:
    """Value noise in [0, 1): a random number at each corner of a patch, blended across it."""
    i, across = x // PATCH_WIDTH, x % PATCH_WIDTH / PATCH_WIDTH
    j, back = row // PATCH_DEPTH, row % PATCH_DEPTH / PATCH_DEPTH
    near = chance_at(seed, i, j) * (1 - across) + chance_at(seed, i + 1, j) * across
    far = chance_at(seed, i, j + 1) * (1 - across) + chance_at(seed, i + 1, j + 1) * across
    return near * (1 - back) + far * back
