"""Direct sunlight: the beams that fall from openings, slanting away from the sun or the moon."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.theme.blocks import Grid
from minegl.theme.shapes import shape_masks
from minegl.theme.sky import towards_sun
from minegl.world.light.planes import HAZE, TOWARDS_X, TOWARDS_Y
from minegl.world.light.soft import DAYLIGHT_DEPTH, SUN_SLANT, SUNLIT

BEAM_SLOPE = 0.4  # Blocks that a sunbeam goes sideways for each that it falls, when the sun is lowest.
SLOPE_STEPS, STRENGTH_STEPS = 512, 64  # A step moves the foot of the longest beam by a twentieth of a block.
BEAM_ROCK_LOSS = 0.6  # for each block of the floor that it lands on
BEAM_FADE_IN = 0.7  # It has half its brightness this many blocks under its opening.
BEAM_STREAKS = 0.22  # How much its brightness varies from side to side.
BEAM_BRIGHTNESS, BEAM_HAZE = 3.1, 0.11

f32 = np.float32  # Constants are cast to this so that the loops stay in single precision.


class Beam(NamedTuple):
    slope: float
    """Blocks that it goes to the right for each that it falls."""
    strength: float
    """From 0 to 1."""


def beam_at(hour: float) -> Beam:
    """The beam at an hour, which fades out as the sun and the moon change places.

    Its numbers are rounded, so that most frames have the same beam as the last and need no new light.
    """
    x, y = towards_sun(hour)
    strength = math.hypot(x, y)
    slope = -BEAM_SLOPE * x / strength if strength else 0
    return Beam(round(slope * SLOPE_STEPS) / SLOPE_STEPS, round(strength * STRENGTH_STEPS) / STRENGTH_STEPS)


def add_sunbeams(
    shapes: Grid, sky: NDArray[np.bool_], first_column: int, left: int, top: int, density: int,
    daylight: tuple[float, float, float], beam: Beam,
    planes: NDArray[np.float32], reach: NDArray[np.uint8],
) -> None:  # fmt: skip
    """Let beams fall from the cells that have no wall, onto rock of these shapes.

    The grids start at the world's `first_column`. `planes` covers the texels from (left, top) of them, and
    `reach` has the cells of those texels.
    """
    across = first_column + (np.arange(shapes.shape[1] * density) + 0.5) / density
    streaks = 1 - BEAM_STREAKS * (1 - np.sin(across * 6.1) * np.cos(across * 2.3))  # any two waves
    passed, fallen = np.zeros((2, len(across)), np.float32)
    masks = shape_masks(density)
    _trace_beams(
        shapes, masks, sky, left, top, density, daylight, *beam, planes, reach, streaks, passed, fallen
    )


@kernel
def _trace_beams(
    shapes: Grid, masks: Grid, sky: NDArray[np.bool_], left: int, top: int, density: int,
    daylight: tuple[float, float, float], slope: float, strength: float,
    planes: NDArray[np.float32], reach: NDArray[np.uint8],
    streaks: NDArray[np.float64], passed: NDArray[np.float32], fallen: NDArray[np.float32],
) -> None:  # fmt: skip
    """Carry the beams down, one row of texels at a time.

    The last three arrays have a value for each column of texels. `streaks` is a beam's strength where it
    starts, `passed` is the strength that has reached this row, and `fallen` is that times the blocks fallen.
    """
    height, width = planes.shape[1], planes.shape[2]
    white, step = daylight[0] ** 2 + daylight[1] ** 2 + daylight[2] ** 2, f32(1 / density)
    # Each texel reads its neighbour on the sun's side, in the row above. So a row runs towards the sun.
    sunwards = -1 if slope > 0 else 1
    start = left // density if sunwards > 0 else (left + width) // density - 1
    stop = shapes.shape[1] - 1 if sunwards > 0 else 0
    for y in range(top + height):
        row, v = divmod(y, density)  # A texel is at [v, u] in the mask of its cell's shape.
        row_above, v_above = divmod(y - 1 if y else 0, density)
        for column in range(start, stop, sunwards):
            is_sky = sky[row, column]
            first = column * density + (0 if sunwards > 0 else density - 1)
            last = first + sunwards * (density - 1)
            if not (is_sky or passed[first] or passed[last] or passed[last + sunwards]):
                continue
            shape, shape_above = shapes[row, column], shapes[row_above, column]
            for x in range(first, last + sunwards, sunwards):
                u = x - column * density
                is_rock = masks[shape, v, u]
                if is_sky and not is_rock:
                    passed[x], fallen[x] = streaks[x], 0
                    continue
                if is_rock:
                    left_over = passed[x] - f32(BEAM_ROCK_LOSS) * step
                    share = left_over / passed[x] if left_over > 0 else f32(0)
                    passed[x], fallen[x] = passed[x] * share, fallen[x] * share
                elif masks[shape_above, v_above, u]:
                    passed[x] = fallen[x] = 0
                else:
                    # Beside a shaft's sunward side the beam goes straight on, as if it were bounced back.
                    if x == last:
                        is_shaded = masks[shapes[row_above, column + sunwards], v_above, density - 1 - u]
                    else:
                        is_shaded = masks[shape_above, v_above, u + sunwards]
                    share = f32(0 if is_shaded else abs(slope))
                    passed[x] += share * (passed[x + sunwards] - passed[x])
                    fallen[x] += share * (fallen[x + sunwards] - fallen[x]) + passed[x] * step
                depth = fallen[x] / passed[x] if passed[x] > 0.002 else DAYLIGHT_DEPTH
                if depth >= DAYLIGHT_DEPTH - 1:
                    passed[x] = fallen[x] = 0
                elif y >= top and left <= x < left + width:
                    fading = depth / (depth + BEAM_FADE_IN) * (1 - (depth / (DAYLIGHT_DEPTH - 1)) ** 2)
                    brightness = strength * passed[x] * fading
                    energy = (BEAM_BRIGHTNESS * brightness) ** 2
                    for c in range(3):
                        planes[c, y - top, x - left] += energy * daylight[c] ** 2
                    planes[TOWARDS_X, y - top, x - left] -= SUN_SLANT * slope * energy * white
                    planes[TOWARDS_Y, y - top, x - left] -= SUN_SLANT * energy * white
                    planes[HAZE, y - top, x - left] = 0 if is_rock else BEAM_HAZE * brightness
                    reach[(y - top) // density, (x - left) // density] = SUNLIT
