"""The shadows of one lamp. Lengths are in texels, whose centres are at whole numbers."""

import math

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel

BOUNCE = 0.15  # The share of a lamp's brightness that is bounced into its shadows.
LIT_ROCK_DEPTH, BOUNCE_DEPTH = 2.4, 3.4  # Blocks of rock that a lamp lights, and that stop its bounced light.
SHARPNESS = 0.75  # Under 1, shadows along diagonals are as soft as those beside them.

f32 = np.float32  # Constants are cast to this so that the loops stay in single precision.


@kernel
def sweep(
    rock: NDArray[np.uint8], x: float, y: float, radius: float, step_x: int, step_y: int,
    end_x: int, end_y: int, density: int, carried: NDArray[np.float32], seen: NDArray[np.float32],
) -> None:  # fmt: skip
    """Work out how much of the lamp at (x, y) each texel sees, in one quarter of its circle.

    The steps, each 1 or -1, choose the quarter. The sweep stops before column `end_x` and row `end_y`.

    A texel gets its light from its three neighbours on the lamp's side, in the proportions that point at
    the lamp. So each costs the same however far away it is, and shadows soften with distance. The four
    texels round the lamp are its source, and the proportions change smoothly as it moves among them.

    Any rock stops direct light, however thin it is there, and so do two blocks that touch at a corner.

    `carried` has what the row before passed on: direct light, light that only shows on rock, and bounce.
    """
    zero, one = f32(0), f32(1)
    first_x, first_y = math.floor(x) + (step_x > 0), math.floor(y) + (step_y > 0)
    near_x, near_y, columns = abs(first_x - x), abs(first_y - y), (end_x - first_x) * step_x
    for i in range(columns if columns < radius + 1 else int(radius) + 1):
        carried[i, 0] = carried[i, 1] = carried[i, 2] = zero
    for row in range((end_y - first_y) * step_y):
        down = near_y + row
        count = math.ceil(math.sqrt(radius * radius - down * down) - near_x) if down < radius else 0
        dy, texel_y = f32(down - 1) if row else zero, np.uint64(first_y + step_y * row)
        direct = rim = bounce = corner_direct = corner_rim = corner_bounce = total = zero
        row_before, after_rock = np.uint64(first_y + step_y * (row - 1)), False
        for i in range(count if count < columns else columns):
            dx, texel_x = f32(near_x - 1) + f32(i) if i else zero, np.uint64(first_x + step_x * i)
            shorter, longer = (dx, dy) if dx < dy else (dy, dx)
            # Find the shares that come from the lamp itself and from each of the three neighbours.
            corner = f32(SHARPNESS) * shorter
            weight = dx + dy - corner
            source, scale = (one - weight, one) if weight < one else (zero, one / weight)
            beside, before, corner = (dx - corner) * scale, (dy - corner) * scale, corner * scale
            is_rock = rock[texel_y, texel_x] != 0
            if source and not is_rock and _is_walled_off(rock, x, y, int(texel_x), int(texel_y)):
                source = zero
            if after_rock and not is_rock and rock[row_before, texel_x]:  # Two blocks touch at a corner.
                corner_direct = corner_bounce = zero
            after_rock = is_rock

            before_direct, before_rim, before_bounce = carried[i, 0], carried[i, 1], carried[i, 2]
            direct = source + before * before_direct + corner * corner_direct + beside * direct
            bounce = source + before * before_bounce + corner * corner_bounce + beside * bounce
            if is_rock:
                rim = source + before * before_rim + corner * corner_rim + beside * rim
                blocks = (longer + f32(0.4) * shorter) * scale / f32(density)  # the way through this texel
                rim -= blocks * f32(1 / LIT_ROCK_DEPTH)
                bounce -= blocks * f32(1 / BOUNCE_DEPTH)
                direct, rim = zero, rim if rim > zero else zero
                bounce = bounce if bounce > zero else zero
            else:
                rim = direct
            corner_direct, corner_rim, corner_bounce = before_direct, before_rim, before_bounce
            carried[i, 0], carried[i, 1], carried[i, 2] = direct, rim, bounce
            seen[texel_y, texel_x] = f32(1 - BOUNCE) * rim + f32(BOUNCE) * bounce
            total += bounce
        if not total:  # The circle has ended, or rock has stopped all of the light.
            return


@kernel
def _is_walled_off(rock: NDArray[np.uint8], x: float, y: float, to_x: int, to_y: int) -> bool:
    """Whether there is rock on both L-shaped ways from the lamp at (x, y) to a texel that is close to it."""
    column, row = math.floor(x + 0.5), math.floor(y + 0.5)
    if rock[row, column]:
        return False  # A lamp that is only just inside rock still shines out of it.
    # The texel is at most two steps away along each axis, so each leg has at most one texel between its ends.
    middle_x, middle_y = (column + to_x) >> 1, (row + to_y) >> 1
    across_first = rock[row, middle_x] | rock[row, to_x] | rock[middle_y, to_x]
    down_first = rock[middle_y, column] | rock[to_y, column] | rock[to_y, middle_x]
    return bool(across_first & down_first)
