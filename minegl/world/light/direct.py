"""Direct light, at several texels a cell: lamps with their shadows, and sunbeams.

Each source adds its energy, which is the square of brightness, to planes that cover the area being lit.
"""

import math

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.world.light import lamp
from minegl.world.light.soft import DAYLIGHT_DEPTH, SUNLIT

# The planes: three of colour, the way to each source times its energy, and the glow of the air.
RED, GREEN, BLUE, TOWARDS_X, TOWARDS_Y, HAZE = range(6)
PLANES = 6

LAMP_BRIGHTNESS = 3.9  # at the middle of a white lamp
LAMP_HEIGHT = 1.3  # Blocks by which a lamp stands out from the rock's face, for the relief.
LEAST_RADIUS = 2.5  # A lamp is spread over this many texels at least, or it would flicker as it moves.
CONE_EDGE = 10.0  # Degrees over which a cone fades, on either side of its edge.
BOUNCE = 0.15  # The share of a lamp's brightness that is bounced into its shadows.
# The blocks of rock that stop each part of a lamp's light.
SHADOW_DEPTH, RIM_DEPTH, BOUNCE_DEPTH = 0.4, 2.4, 3.4
SHARPNESS = 0.75  # Under 1, shadows along diagonals are as soft as those beside them.

BEAM_SLOPE = 0.22  # Blocks that a sunbeam goes to the right for each that it falls.
BEAM_BRIGHTNESS, BEAM_HAZE = 3.6, 0.15

f32 = np.float32  # Constants are cast to this so that the loops stay in single precision.


@kernel
def add_lamps(
    lamps: NDArray[np.float64], rock: NDArray[np.uint8], left: int, top: int, density: int,
    planes: NDArray[np.float32],
) -> None:  # fmt: skip
    """`rock` is 1 for each texel of a solid cell, and holds every lamp. Positions are from its corner.

    `planes` covers the texels from (left, top) of it.
    """
    height, width = planes.shape[1:]
    carried = np.empty((3, rock.shape[1] + 1), np.float32)
    seen = np.empty(rock.shape[1] + 1, np.float32)
    for index in range(len(lamps)):
        # From here on, texel centres are at whole numbers.
        x, y = lamps[index, lamp.X] * density - 0.5, lamps[index, lamp.Y] * density - 0.5
        radius = lamps[index, lamp.RADIUS] * density
        wide = radius if radius > LEAST_RADIUS else LEAST_RADIUS
        energy = (LAMP_BRIGHTNESS / 255 * radius / wide) ** 2
        colour = (
            f32(lamps[index, lamp.RED] ** 2 * energy),
            f32(lamps[index, lamp.GREEN] ** 2 * energy),
            f32(lamps[index, lamp.BLUE] ** 2 * energy),
        )
        cone = _cone(lamps[index, lamp.DIRECTION], lamps[index, lamp.SPREAD])
        for step_y in (-1, 1):
            first_y = math.floor(y) + (step_y > 0)
            rows = top + height - first_y if step_y > 0 else first_y - top + 1
            for step_x in (-1, 1):
                first_x = math.floor(x) + (step_x > 0)
                columns = left + width - first_x if step_x > 0 else first_x - left + 1
                near_x, near_y = abs(first_x - x), abs(first_y - y)
                carried[:, : int(wide) + 2] = 0
                for row in range(rows):
                    down = near_y + row
                    count = math.ceil(math.sqrt(wide * wide - down * down) - near_x) if down < wide else 0
                    count = count if count < columns else columns
                    texel_y = first_y + step_y * row
                    if not _sweep_row(
                        rock, first_x, step_x, texel_y, count, near_x, down, density, carried, seen
                    ):
                        break
                    if top <= texel_y < top + height:
                        _add_row(
                            planes, first_x - left, step_x, texel_y - top, count, f32(near_x),
                            f32(down * step_y), f32(wide), f32(density), colour, cone, seen,
                        )  # fmt: skip


@kernel
def _cone(direction: float, spread: float) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    """Its axis, the cosine at which its light starts, and 1 over the range in which that grows."""
    half = spread / 2
    edge = CONE_EDGE if half > 2 * CONE_EDGE else half / 2
    outer = math.cos(math.radians(half + edge)) if half + edge < 180 else -1 - (half + edge - 180) / CONE_EDGE
    inner = math.cos(math.radians(half - edge)) if spread < 360 else -1.0
    axis = math.radians(direction % 360)
    return f32(math.cos(axis)), f32(math.sin(axis)), f32(outer), f32(1 / (inner - outer) if spread else 0.0)


@kernel
def _sweep_row(
    rock: NDArray[np.uint8], first_x: int, step_x: int, y: int, count: int, near_x: float, down: float,
    density: int, carried: NDArray[np.float32], seen: NDArray[np.float32],
) -> bool:  # fmt: skip
    """Work out how much of a lamp each texel sees, in one row of one quarter round it. False if none does.

    A texel gets its light from its three neighbours on the lamp's side, in the proportions that point at
    the lamp. So each costs the same however far away it is, and shadows soften with distance. The four
    texels round the lamp are its source, and the proportions change smoothly as it moves among them.

    `carried` has what the row before passed on: direct light, light that only shows on rock, and bounce.
    """
    zero, one = f32(0), f32(1)
    dy = f32(down - 1) if down > 1 else zero
    direct = rim = bounce = corner_direct = corner_rim = corner_bounce = total = zero
    for i in range(count):
        dx = f32(near_x + i - 1) if i else zero
        shorter, longer = (dx, dy) if dx < dy else (dy, dx)
        corner = f32(SHARPNESS) * shorter
        weight = dx + dy - corner
        source, scale = (one - weight, one) if weight < one else (zero, one / weight)
        beside, before, corner = (dx - corner) * scale, (dy - corner) * scale, corner * scale

        above_direct, above_rim, above_bounce = carried[0, i], carried[1, i], carried[2, i]
        direct = source + before * above_direct + corner * corner_direct + beside * direct
        rim = source + before * above_rim + corner * corner_rim + beside * rim
        bounce = source + before * above_bounce + corner * corner_bounce + beside * bounce
        corner_direct, corner_rim, corner_bounce = above_direct, above_rim, above_bounce

        if rock[y, first_x + step_x * i]:
            blocks = (longer + f32(0.4) * shorter) * scale / f32(density)  # the way through this texel
            direct, rim = direct - blocks / f32(SHADOW_DEPTH), rim - blocks / f32(RIM_DEPTH)
            bounce -= blocks / f32(BOUNCE_DEPTH)
            direct, rim = direct if direct > zero else zero, rim if rim > zero else zero
            bounce = bounce if bounce > zero else zero
        else:
            rim = direct
        carried[0, i], carried[1, i], carried[2, i] = direct, rim, bounce
        seen[i] = f32(1 - BOUNCE) * rim + f32(BOUNCE) * bounce
        total += seen[i]
    return bool(total > zero)


@kernel
def _add_row(
    planes: NDArray[np.float32], first_x: int, step_x: int, y: int, count: int, near_x: np.float32,
    dy: np.float32, radius: np.float32, density: np.float32,
    colour: tuple[np.float32, np.float32, np.float32],
    cone: tuple[np.float32, np.float32, np.float32, np.float32], seen: NDArray[np.float32],
) -> None:  # fmt: skip
    """Add a lamp's light to the texels of one swept row. Lengths are in texels."""
    zero, one = f32(0), f32(1)
    axis_x, axis_y, outer_cosine, cone_scale = cone
    height_squared, white = (f32(LAMP_HEIGHT) * density) ** 2, colour[0] + colour[1] + colour[2]
    for i in range(count):
        x = first_x + step_x * i
        if seen[i] > zero and 0 <= x < planes.shape[2]:
            dx = (near_x + f32(i)) * f32(step_x)
            squared = dx * dx + dy * dy
            nearness = one / np.sqrt(squared + height_squared)
            fade = abs(one - squared / (radius * radius))
            brightness = (
                seen[i]
                * fade
                * np.sqrt(fade)
                * (f32(0.55) + f32(0.45) * height_squared * nearness * nearness)
            )
            if outer_cosine > f32(-2):
                distance = np.sqrt(squared) + f32(1e-3)
                inside = ((dx * axis_x + dy * axis_y) / distance - outer_cosine) * cone_scale
                inside = zero if inside < zero else one if inside > one else inside
                # Close to the lamp a cone is narrower than a texel, so there it gives way to an even glow.
                apex = one - distance / f32(LEAST_RADIUS) if distance < LEAST_RADIUS else zero
                brightness *= inside + (f32(0.5 if cone_scale else 0) - inside) * apex
            energy = brightness * brightness
            for c in range(3):
                planes[c, y, x] += energy * colour[c]
            planes[TOWARDS_X, y, x] -= energy * white * dx * nearness
            planes[TOWARDS_Y, y, x] -= energy * white * dy * nearness


@kernel
def add_sunbeams(
    solid: NDArray[np.bool_], sky: NDArray[np.bool_], first_column: int, left: int, top: int, density: int,
    daylight: tuple[float, float, float], planes: NDArray[np.float32], reach: NDArray[np.uint8],
) -> None:  # fmt: skip
    """Let beams fall from the cells that have no wall. The grids start at the world's `first_column`.

    `planes` covers the texels from (left, top) of them, and `reach` has the cells of those texels.
    """
    height, width = planes.shape[1:]
    # For each column of texels: how much of the beam gets past rock, and that times the blocks it has fallen.
    passed, fallen = np.zeros(left + width, np.float32), np.zeros(left + width, np.float32)
    streaks = np.empty(left + width, np.float32)
    for x in range(left + width):
        across = first_column + (x + 0.5) / density
        streaks[x] = 0.78 + 0.22 * math.sin(across * 6.1) * math.cos(across * 2.3)
    white, step = daylight[0] ** 2 + daylight[1] ** 2 + daylight[2] ** 2, f32(1 / density)
    for y in range(top + height):
        row, row_above = y // density, (y - 1) // density if y else 0
        for column in range((left + width) // density - 1, 0, -1):  # Leftwards, as each reads its left.
            is_rock, is_sky = solid[row, column], sky[row, column]
            first = column * density
            if not (is_sky or passed[first - 1] or passed[first] or passed[first + density - 1]):
                continue
            for x in range(first + density - 1, first - 1, -1):
                if is_sky and not is_rock:
                    passed[x], fallen[x] = streaks[x], 0
                    continue
                if is_rock:
                    left_over = passed[x] - f32(0.6) * step
                    share = left_over / passed[x] if left_over > 0 else f32(0)
                    passed[x], fallen[x] = passed[x] * share, fallen[x] * share
                elif solid[row_above, column]:
                    passed[x] = fallen[x] = 0
                else:
                    # Beside a shaft's left side the beam goes straight on, as if it were bounced back.
                    slope = f32(0) if x == first and solid[row_above, column - 1] else f32(BEAM_SLOPE)
                    passed[x] += slope * (passed[x - 1] - passed[x])
                    fallen[x] += slope * (fallen[x - 1] - fallen[x]) + passed[x] * step
                depth = fallen[x] / passed[x] if passed[x] > 0.002 else DAYLIGHT_DEPTH
                if depth >= DAYLIGHT_DEPTH - 1:
                    passed[x] = fallen[x] = 0
                elif y >= top and x >= left:
                    brightness = passed[x] * depth / (depth + 0.7) * (1 - (depth / (DAYLIGHT_DEPTH - 1)) ** 2)
                    energy = (BEAM_BRIGHTNESS * brightness) ** 2
                    for c in range(3):
                        planes[c, y - top, x - left] += energy * daylight[c] ** 2
                    planes[TOWARDS_X, y - top, x - left] -= 0.7 * BEAM_SLOPE * energy * white
                    planes[TOWARDS_Y, y - top, x - left] -= 0.7 * energy * white
                    planes[HAZE, y - top, x - left] = 0 if is_rock else BEAM_HAZE * brightness
                    reach[(y - top) // density, (x - left) // density] = SUNLIT
