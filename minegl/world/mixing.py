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
GOLDEN = (5**0.5 - 1) / 2  # The fractions of its multiples are spread as evenly as any can be.


@kernel
def normalise(shares: NDArray[Any], walls: Grid, weights: Grid, keep_pure: bool) -> None:
    """Write `walls` and `weights` from [y, x, wall] shares. A cell that has no share is left alone."""
    height, width, count = shares.shape
    for y in range(height):
        for x in range(width):
            total = 0.0
            for wall in range(count):
                total += shares[y, x, wall]
            if total == 0:
                continue
            is_exact = total == 255 and shares.itemsize == 1  # as most images are, and this saves dividing
            running, given, heaviest, most = 0.0, 0, NO_WALL, 0
            for wall in range(count):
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
            if most == 255 and not keep_pure:
                weights[y, x, heaviest] = 0


@kernel
def dab(weights: Grid, cover: NDArray[np.float64], wall: int, strength: float) -> None:
    """Move weights towards one wall, each by its `cover` of the strength. Those that stay become zeros."""
    for y in range(cover.shape[0]):
        for x in range(cover.shape[1]):
            others = 255 - int(weights[y, x, wall])
            gain = int(others * strength * cover[y, x] + 0.5)
            # A weak dab would round to nothing, so it takes one step. If the fringe did so without limit,
            # many weak dabs would leave a hard edge.
            if gain == 0 and others > 0 and weights[y, x, wall] + 1 <= 255 * cover[y, x] / FRINGE:
                gain = 1
            if gain:
                _take_from_others(weights, y, x, wall, others, gain)
            else:
                for other in range(weights.shape[2]):
                    weights[y, x, other] = 0


@kernel
def _take_from_others(weights: Grid, y: int, x: int, wall: int, others: int, gain: int) -> None:
    """Add to one wall's weight. The other walls, whose weights add to `others`, give in proportion."""
    # Rounding to the nearest would take every small step from the same wall. So the point at which it rounds
    # up moves with each step, and over many steps each wall loses its share.
    rounding = int(others * GOLDEN % 1 * others)
    running, given = 0, 0
    for other in range(weights.shape[2]):
        if other != wall:
            running += weights[y, x, other]
            rounded = (running * (others - gain) + rounding) // others
            weights[y, x, other] = rounded - given
            given = rounded
    weights[y, x, wall] += gain
