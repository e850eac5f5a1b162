"""Every mix of walls that `depths` uses, worked out once, so that a cell need only pick one by its number.

The first mixes are the pure walls, each under its own id.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from minegl.generators.depths.materials import Wall
from minegl.generators.depths.zones import ZONES, Zone
from minegl.generators.fields import Field
from minegl.limits import MAX_WALLS
from minegl.theme.blocks import Grid

FADES = 17  # steps from one zone's wall to the next's
STAINS = 49  # steps from a zone's first stain, through its own wall, to its second
CLEAN = 0.08  # Noise that is nearer to 0 than this leaves no stain.
THICKEST = 0.8  # The most weight that a stain has.
PURE = 256  # Numbers below this are walls, or no wall.


def mix_numbers(border: NDArray[np.intp], fade: Field, stain: Field) -> NDArray[np.intp]:
    """`border` numbers a pair of zones, `fade` is from 0 in the upper to 1, and `stain` is from -1 to 1."""
    unstained = (PURE + border * (FADES * STAINS) + STAINS / 2).astype(np.float32)
    return np.asarray(np.rint(fade * (FADES - 1)) * STAINS + stain * (STAINS // 2) + unstained, np.intp)


def _shares(zone: Zone) -> NDArray[np.float64]:
    """[stain, wall]: the weights in the middle of a zone."""
    stain = (np.arange(STAINS) - STAINS // 2) / (STAINS // 2)
    shares = np.zeros((STAINS, len(Wall)))
    for wall, amount in zip(zone.stains, (-stain, stain), strict=True):
        shares[:, wall] = np.clip((amount - CLEAN) * 1.2, 0, THICKEST)
    shares[:, zone.wall] = 1 - shares.max(axis=1)
    return shares


def _mixes() -> tuple[Grid, Grid]:
    """By number: the heaviest wall, and the weights as a world stores them, which is none for a pure wall."""
    fade = np.arange(FADES)[:, None, None] / (FADES - 1)
    shares = [upper * (1 - fade) + lower * fade for upper, lower in product(map(_shares, ZONES), repeat=2)]
    # Rounding the running total makes each mix add to exactly 255.
    totals = np.rint(255 * np.cumsum(np.reshape(shares, (-1, len(Wall))), axis=1))
    weights = np.diff(totals, prepend=0).astype(np.uint8)
    walls = np.concatenate([np.arange(PURE), weights.argmax(axis=1)]).astype(np.uint8)
    # The spare walls make a mix 16 bytes long, which NumPy copies several times faster than 13.
    return walls, np.pad(weights * (weights < 255), ((PURE, 0), (0, MAX_WALLS - len(Wall))))


WALLS, WEIGHTS = _mixes()
