"""The loops that make weights, in the form that weights.py describes. This imports numba, so it loads late.

Both round the running total of a cell's weights, and not each weight. So the weights add to exactly 255, each
is within 1 of its true share, and a wall that has no share gets none.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.theme.blocks import NO_WALL, Grid

FRINGE = 0.25  # Where a brush has faded below this share of its strength, weak dabs stop short of pure.


@kernel
def normalise(shares: NDArray[Any], walls: Grid, weights: Grid) -> None:
    """Fill `walls` and `weights`, which is all zero, from [y, x, wall] shares. No share means no wall."""
    height, width, count = shares.shape
    for y in range(height):
        for x in range(width):
            total = 0.0
            for wall in range(count):
                total += shares[y, x, wall]
            is_exact = total == 255 and shares.itemsize == 1  # as most images are, and this saves dividing
            running, given, heaviest, most = 0.0, 0, NO_WALL, 0
            for wall in range(count if total else 0):
                if is_exact:
                    weight = int(shares[y, x, wall])
                else:
                    running += shares[y, x, wall]
                    weight = int(running / total * 255 + 0.5) - given
                    given += weight
                weights[y, x, wall] = weight
                if weight > most:
                    heaviest, most = wall, weight
            walls[y, x] = heaviest
            if most == 255:  # a pure cell
                weights[y, x, heaviest] = 0


@kernel
def dab(
    walls: Grid, weights: Grid, centre_x: float, centre_y: float,
    radius: float, wall: int, strength: float, hardness: float,
) -> None:  # fmt: skip
    """Move the cells under a round brush towards one wall. The centre counts from the grids' corner."""
    for y in range(walls.shape[0]):
        for x in range(walls.shape[1]):
            across, down = x + 0.5 - centre_x, y + 0.5 - centre_y
            distance = np.sqrt(across * across + down * down) / radius
            if distance > 1 or walls[y, x] == NO_WALL:
                continue
            if weights[y, x, walls[y, x]] == 0:  # a pure cell
                weights[y, x, walls[y, x]] = 255
            fade = 1.0 if distance <= hardness else (1 - distance) / (1 - hardness)
            shape = fade * fade * (3 - 2 * fade)
            others = 255 - int(weights[y, x, wall])
            gain = int(others * strength * shape + 0.5)
            # A weak dab would round to nothing, so it takes one step. If the fringe did so without limit,
            # many weak dabs would leave a hard edge.
            if gain == 0 and others > 0 and weights[y, x, wall] + 1 <= 255 * shape / FRINGE:
                gain = 1
            if gain:
                _take_from_others(weights, y, x, wall, others, gain)
            _choose_wall(walls, weights, y, x)


@kernel
def _take_from_others(weights: Grid, y: int, x: int, wall: int, others: int, gain: int) -> None:
    """Add to one wall's weight. The other walls, whose weights add to `others`, give in proportion."""
    kept, running, given = (others - gain) / others, 0, 0
    for other in range(weights.shape[2]):
        if other != wall:
            running += weights[y, x, other]
            rounded = int(running * kept + 0.5)
            weights[y, x, other] = rounded - given
            given = rounded
    weights[y, x, wall] += gain


@kernel
def _choose_wall(walls: Grid, weights: Grid, y: int, x: int) -> None:
    """Make a cell's heaviest wall its own, and store no weights if it is pure."""
    heaviest, most = 0, 0
    for wall in range(weights.shape[2]):
        if weights[y, x, wall] > most:
            heaviest, most = wall, int(weights[y, x, wall])
    walls[y, x] = heaviest
    if most == 255:
        weights[y, x, heaviest] = 0
