"""Direct light, at several texels a cell: lamps with their shadows, and sunbeams.

Each source adds its energy, which is the square of brightness, to planes that cover the area being lit.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.theme.sky import towards_sun
from minegl.world.light import lamp
from minegl.world.light.soft import DAYLIGHT_DEPTH, SUN_SLANT, SUNLIT

# The planes: three of colour, the way to each source times its energy, and the glow of the air.
RED, GREEN, BLUE, TOWARDS_X, TOWARDS_Y, HAZE = range(6)
PLANES = 6

LAMP_BRIGHTNESS = 3.9  # at the middle of a white lamp
LAMP_HEIGHT = 1.3  # Blocks by which a lamp stands out from the rock's face, for the relief.
LEAST_RADIUS = 2.5  # A lamp is spread over this many texels at least, or it would flicker as it moves.
CONE_EDGE = 10.0  # Degrees over which a cone fades, on either side of its edge.
CONE_TEXELS = 1.5  # And at least this many texels.
HOT_CENTRE = 0.45  # The share of a lamp's brightness that falls only close to it.
BOUNCE = 0.15  # The share of a lamp's brightness that is bounced into its shadows.
LIT_ROCK_DEPTH, BOUNCE_DEPTH = 2.4, 3.4  # Blocks of rock that a lamp lights, and that stop its bounced light.
SHARPNESS = 0.75  # Under 1, shadows along diagonals are as soft as those beside them.

BEAM_SLOPE = 0.4  # Blocks that a sunbeam goes sideways for each that it falls, when the sun is lowest.
SLOPE_STEPS, STRENGTH_STEPS = 512, 64  # A step moves the foot of the longest beam by a twentieth of a block.
BEAM_ROCK_LOSS = 0.6  # for each block of the floor that it lands on
BEAM_FADE_IN = 0.7  # It has half its brightness this many blocks under its opening.
BEAM_STREAKS = 0.22  # How much its brightness varies from side to side.
BEAM_BRIGHTNESS, BEAM_HAZE = 3.1, 0.11

f32 = np.float32  # Constants are cast to this so that the loops stay in single precision.


def add_lamps(
    lamps: NDArray[np.float64], rock: NDArray[np.uint8], left: int, top: int, density: int,
    planes: NDArray[np.float32],
) -> None:  # fmt: skip
    """`rock` is 1 for each texel of an opaque cell, and holds every lamp. Positions are from its corner.

    `planes` covers the texels from (left, top) of it.
    """
    carried, seen = np.empty((rock.shape[1], 3), np.float32), np.zeros(rock.shape, np.float32)
    _add_each_lamp(lamps, rock, left, top, density, planes, carried, seen)


@kernel
def _add_each_lamp(
    lamps: NDArray[np.float64], rock: NDArray[np.uint8], left: int, top: int, density: int,
    planes: NDArray[np.float32], carried: NDArray[np.float32], seen: NDArray[np.float32],
) -> None:  # fmt: skip
    right, bottom = left + planes.shape[2], top + planes.shape[1]
    for index in range(len(lamps)):
        # From here on, lengths are in texels, whose centres are at whole numbers.
        x, y = lamps[index, lamp.X] * density - 0.5, lamps[index, lamp.Y] * density - 0.5
        own_radius = lamps[index, lamp.RADIUS] * density
        radius = own_radius if own_radius > LEAST_RADIUS else LEAST_RADIUS
        for step_y in (-1, 1):
            for step_x in (-1, 1):
                end_x, end_y = right if step_x > 0 else left - 1, bottom if step_y > 0 else top - 1
                _sweep(rock, x, y, radius, step_x, step_y, end_x, end_y, density, carried, seen)
        energy = (LAMP_BRIGHTNESS / 255 * own_radius / radius) ** 2
        red, green, blue = lamps[index, lamp.RED], lamps[index, lamp.GREEN], lamps[index, lamp.BLUE]
        colour = f32(red * red * energy), f32(green * green * energy), f32(blue * blue * energy)
        cone = _cone(lamps[index, lamp.DIRECTION], lamps[index, lamp.SPREAD])
        _add_lamp(planes, left, top, x, y, radius, density, colour, cone, seen)


@kernel
def _cone(direction: float, spread: float) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    """Its axis, its half angle, and the width of its soft edge, which is negative if it is no cone.

    Angles are given as the chords that they cut from a unit circle, which need no arc cosine to compare.
    """
    axis, half = math.radians(direction % 360), math.radians(spread / 2)
    edge = math.radians(CONE_EDGE if spread > 4 * CONE_EDGE else spread / 4) * math.cos(half / 2)
    return (
        f32(math.cos(axis)),
        f32(math.sin(axis)),
        f32(2 * math.sin(half / 2)),
        f32(edge if spread < 360 else -1),
    )


@kernel
def _sweep(
    rock: NDArray[np.uint8], x: float, y: float, radius: float, step_x: int, step_y: int,
    end_x: int, end_y: int, density: int, carried: NDArray[np.float32], seen: NDArray[np.float32],
) -> None:  # fmt: skip
    """Work out how much of the lamp at (x, y) each texel sees, in one quarter round it, up to the ends.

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
            corner = f32(SHARPNESS) * shorter
            weight = dx + dy - corner
            source, scale = (one - weight, one) if weight < one else (zero, one / weight)
            beside, before, corner = (dx - corner) * scale, (dy - corner) * scale, corner * scale
            is_rock = rock[texel_y, texel_x] != 0
            if source and not is_rock and _is_walled_off(rock, x, y, int(texel_x), int(texel_y), density):
                source = zero
            if after_rock and not is_rock and rock[row_before, texel_x]:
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
def _is_walled_off(rock: NDArray[np.uint8], x: float, y: float, to_x: int, to_y: int, density: int) -> bool:
    """Whether there is rock on both L-shaped ways from the lamp at (x, y) to a texel that is close to it."""
    column, row = math.floor(x + 0.5) // density, math.floor(y + 0.5) // density
    if rock[row * density, column * density]:
        return False  # A lamp that is only just inside rock still shines out of it.
    to_column, to_row = to_x // density, to_y // density
    across_first = down_first = 0
    for step in range(abs(to_column - column) + 1):
        between = (column + step if to_column > column else column - step) * density
        across_first += rock[row * density, between]
        down_first += rock[to_row * density, between]
    for step in range(abs(to_row - row) + 1):
        between = (row + step if to_row > row else row - step) * density
        across_first += rock[between, to_column * density]
        down_first += rock[between, column * density]
    return across_first > 0 and down_first > 0


@kernel
def _add_lamp(
    planes: NDArray[np.float32], left: int, top: int, x: float, y: float, radius: float, density: int,
    colour: tuple[np.float32, np.float32, np.float32],
    cone: tuple[np.float32, np.float32, np.float32, np.float32], seen: NDArray[np.float32],
) -> None:  # fmt: skip
    """Add the light of the lamp at (x, y) to the texels that see it, and clear `seen` for the next lamp."""
    zero, one = f32(0), f32(1)
    axis_x, axis_y, half_angle, least_edge = cone
    # The angle that CONE_TEXELS cover at a distance of one texel.
    texel_angle = f32(CONE_TEXELS) * np.sqrt(abs(one - half_angle * half_angle / f32(4)))
    height_squared, white = f32(LAMP_HEIGHT * density) ** 2, colour[0] + colour[1] + colour[2]
    column, fraction, fade_scale = math.floor(x), f32(x % 1), f32(1 / radius**2)
    first, end = column - int(radius), column + int(radius) + 2
    first, end = (
        first if first > left else left,
        end if end < left + planes.shape[2] else left + planes.shape[2],
    )
    for row in range(planes.shape[1]):
        dy = f32(top + row - y)
        if abs(dy) > radius:
            continue
        # With unsigned indices, which cannot wrap round, this loop is compiled to vector instructions.
        for i in range(end - first):
            at, in_rock = np.uint64(first - left + i), np.uint64(first + i)
            dx = f32(np.int32(first - column + i)) - fraction
            squared = dx * dx + dy * dy
            nearness = one / np.sqrt(squared + height_squared)
            fade = abs(one - squared * fade_scale)
            brightness = seen[top + row, in_rock] * (
                f32(1 - HOT_CENTRE) + f32(HOT_CENTRE) * height_squared * nearness**2
            )
            seen[top + row, in_rock] = zero
            energy = brightness * brightness * fade * fade * fade
            if least_edge >= zero:
                # The cone is blurred over a few texels at least, or a narrow one would break up into dots.
                distance = np.sqrt(squared) + f32(1e-3)
                angle = np.sqrt(abs(f32(2) - f32(2) * (dx * axis_x + dy * axis_y) / distance))
                edge = max(least_edge, texel_angle / distance, f32(1e-3))
                inside = max(min(half_angle - angle + edge, f32(2) * edge, f32(2) * half_angle), zero) / (
                    f32(2) * edge
                )
                # At its tip the angle means nothing, so there it is as bright as it is on average.
                inside += (half_angle / f32(2) - inside) * max(one - distance / f32(CONE_TEXELS), zero)
                energy *= inside * np.sqrt(inside)
            planes[RED, row, at] += energy * colour[0]
            planes[GREEN, row, at] += energy * colour[1]
            planes[BLUE, row, at] += energy * colour[2]
            planes[TOWARDS_X, row, at] -= energy * white * dx * nearness
            planes[TOWARDS_Y, row, at] -= energy * white * dy * nearness


class Beam(NamedTuple):
    slope: float
    """Blocks that it goes to the right for each that it falls."""
    strength: float
    """From 0 to 1."""


def beam_at(hour: float) -> Beam:
    """It fades out as the sun and the moon change places. It is rounded, so most frames relight nothing."""
    x, y = towards_sun(hour)
    strength = math.hypot(x, y)
    slope = -BEAM_SLOPE * x / strength if strength else 0
    return Beam(round(slope * SLOPE_STEPS) / SLOPE_STEPS, round(strength * STRENGTH_STEPS) / STRENGTH_STEPS)


def add_sunbeams(
    opaque: NDArray[np.bool_], sky: NDArray[np.bool_], first_column: int, left: int, top: int, density: int,
    daylight: tuple[float, float, float], beam: Beam,
    planes: NDArray[np.float32], reach: NDArray[np.uint8],
) -> None:  # fmt: skip
    """Let beams fall from the cells that have no wall. The grids start at the world's `first_column`.

    `planes` covers the texels from (left, top) of them, and `reach` has the cells of those texels.
    """
    across = first_column + (np.arange(opaque.shape[1] * density) + 0.5) / density
    streaks = 1 - BEAM_STREAKS * (1 - np.sin(across * 6.1) * np.cos(across * 2.3))  # any two waves
    passed, fallen = np.zeros((2, len(across)), np.float32)
    _trace_beams(opaque, sky, left, top, density, daylight, *beam, planes, reach, streaks, passed, fallen)


@kernel
def _trace_beams(
    opaque: NDArray[np.bool_], sky: NDArray[np.bool_], left: int, top: int, density: int,
    daylight: tuple[float, float, float], slope: float, strength: float,
    planes: NDArray[np.float32], reach: NDArray[np.uint8],
    streaks: NDArray[np.float64], passed: NDArray[np.float32], fallen: NDArray[np.float32],
) -> None:  # fmt: skip
    """The last three arrays have a value for each column of texels.

    They are the beam's strength at its start, how much gets past rock, and that times the blocks fallen.
    """
    height, width = planes.shape[1], planes.shape[2]
    white, step = daylight[0] ** 2 + daylight[1] ** 2 + daylight[2] ** 2, f32(1 / density)
    # Each texel reads its neighbour on the sun's side, in the row above. So a row runs towards the sun.
    sunwards = -1 if slope > 0 else 1
    start = left // density if sunwards > 0 else (left + width) // density - 1
    stop = opaque.shape[1] - 1 if sunwards > 0 else 0
    for y in range(top + height):
        row, row_above = y // density, (y - 1) // density if y else 0
        for column in range(start, stop, sunwards):
            is_rock, is_sky = opaque[row, column], sky[row, column]
            first = column * density + (0 if sunwards > 0 else density - 1)
            last = first + sunwards * (density - 1)
            if not (is_sky or passed[first] or passed[last] or passed[last + sunwards]):
                continue
            for x in range(first, last + sunwards, sunwards):
                if is_sky and not is_rock:
                    passed[x], fallen[x] = streaks[x], 0
                    continue
                if is_rock:
                    left_over = passed[x] - f32(BEAM_ROCK_LOSS) * step
                    share = left_over / passed[x] if left_over > 0 else f32(0)
                    passed[x], fallen[x] = passed[x] * share, fallen[x] * share
                elif opaque[row_above, column]:
                    passed[x] = fallen[x] = 0
                else:
                    # Beside a shaft's sunward side the beam goes straight on, as if it were bounced back.
                    share = f32(0 if x == last and opaque[row_above, column + sunwards] else abs(slope))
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
