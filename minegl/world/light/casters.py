"""The shadows of casters, which are the sprites that have `shadow=True`.

A fan of rays goes from a lamp through a caster's silhouette. Each ray finds how much light the caster stops,
and where it leaves the caster. The shadow starts only there, so it never falls on the caster itself. The rays
are fixed to the caster and not to the light map's texels, so a shadow moves smoothly.

Lengths are in blocks, and places are counted from the lamp.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.world.light.shadows import BOUNCE

SIDE = 16  # A silhouette has this many samples each way. It is also the number of rays, and of steps on each.
CLEARANCE = 0.4  # A lamp within a caster's rectangle casts no shadow of it, and this far outside a full one.
LEAST_BLUR = 0.7  # Texels over which a shadow fades, on either side of its edge.
SOFTNESS = 0.05  # That blur grows by this much for each block behind the caster.
FADE_IN = 1.5  # Texels behind the caster over which its shadow reaches full strength.

# The columns of a table of casters. The width is negative if the image is flipped.
X, Y, WIDTH, HEIGHT, COSINE, SINE, OPACITY, SILHOUETTE = range(8)
COLUMNS = 8


class Casters(NamedTuple):
    table: NDArray[np.float64]
    """A row for each caster."""
    silhouettes: NDArray[np.uint8]
    """[index, SIDE, SIDE]: the opacity of each image that the table names."""


def changed_casters(old: Casters | None, new: Casters | None) -> NDArray[np.float64]:
    """The rows of both tables that differ from the same row of the other."""
    if old is None or new is None:
        return only.table if (only := old or new) else np.zeros((0, COLUMNS))
    common = min(len(old.table), len(new.table))
    before, after = old.table[:common], new.table[:common]
    differs = (before[:, :SILHOUETTE] != after[:, :SILHOUETTE]).any(axis=1)
    old_images, new_images = before[:, SILHOUETTE].astype(int), after[:, SILHOUETTE].astype(int)
    differs |= (old.silhouettes[old_images] != new.silhouettes[new_images]).any(axis=(1, 2))
    return np.concatenate([before[differs], after[differs], old.table[common:], new.table[common:]])


@kernel
def widen_to_shadows(
    x: NDArray[np.float64], y: NDArray[np.float64], radii: NDArray[np.float64], table: NDArray[np.float64],
    density: int, bounds: NDArray[np.float64],
) -> None:  # fmt: skip
    """Widen each lamp's row of `bounds` to hold the shadows that it casts. Both are in the world's blocks."""
    for lamp in range(len(radii)):
        for row in range(len(table)):
            left, top, right, bottom = _shadow_box(x[lamp], y[lamp], radii[lamp], table, row, density)
            if left < right:
                bounds[lamp, 0] = min(bounds[lamp, 0], x[lamp] + left)
                bounds[lamp, 1] = min(bounds[lamp, 1], y[lamp] + top)
                bounds[lamp, 2] = max(bounds[lamp, 2], x[lamp] + right)
                bounds[lamp, 3] = max(bounds[lamp, 3], y[lamp] + bottom)


@kernel
def cast_shadows(
    x: float, y: float, radius: float, table: NDArray[np.float64], silhouettes: NDArray[np.uint8],
    density: int, texels: tuple[int, int, int, int], seen: NDArray[np.float32], sums: NDArray[np.float64],
) -> None:  # fmt: skip
    """Dim `seen` behind each caster. The places of the lamp and the casters are from the corner of `seen`.

    `texels` is the left, top, right and bottom of the part that matters. `sums` is for `_trace_fan`.
    """
    texel = 1 / density
    for row in range(len(table)):
        left, top, right, bottom = _shadow_box(x, y, radius, table, row, density)
        first_x = max(math.ceil((x + left) * density - 0.5), texels[0])
        first_y = max(math.ceil((y + top) * density - 0.5), texels[1])
        end_x = min(math.ceil((x + right) * density - 0.5), texels[2])
        end_y = min(math.ceil((y + bottom) * density - 0.5), texels[3])
        if first_x >= end_x or first_y >= end_y:
            continue
        middle_x, middle_y = table[row, X] - x, table[row, Y] - y
        middle = math.sqrt(middle_x * middle_x + middle_y * middle_y)
        axis_x, axis_y = middle_x / middle, middle_y / middle
        first_turn, turn_step = _trace_fan(middle_x, middle_y, table, row, silhouettes, sums)
        rays_a_turn = 1 / turn_step
        for texel_y in range(first_y, end_y):
            dy = (texel_y + 0.5) * texel - y
            for texel_x in range(first_x, end_x):
                if not seen[texel_y, texel_x]:
                    continue
                dx = (texel_x + 0.5) * texel - x
                distance = math.sqrt(dx * dx + dy * dy)
                ray = (_turn(axis_x, axis_y, dx, dy, distance) - first_turn) * rays_a_turn
                # The texel takes the average of the rays that pass within `blur` blocks of it.
                blur = LEAST_BLUR * texel + SOFTNESS * max(distance - middle, 0.0)
                rays = blur * rays_a_turn / distance
                if not -rays < 2 * ray < 2 * SIDE + rays:
                    continue
                stopped, weighted = _sums_to(sums, ray + rays / 2)
                stopped_before, weighted_before = _sums_to(sums, ray - rays / 2)
                stopped, weighted = stopped - stopped_before, weighted - weighted_before
                # This is how far the texel is behind the caster, multiplied by `stopped`.
                behind = distance * stopped - weighted
                shade = min(max(behind * (density / FADE_IN), 0.0), stopped) / rays
                seen[texel_y, texel_x] *= 1 - (1 - BOUNCE) * shade


@kernel
def _shadow_box(
    x: float, y: float, radius: float, table: NDArray[np.float64], row: int, density: int
) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of a caster's shadow, counted from the lamp. All are 0 if it has none."""
    middle_x, middle_y = table[row, X] - x, table[row, Y] - y
    cosine, sine = abs(table[row, COSINE]), abs(table[row, SINE])
    width, height = abs(table[row, WIDTH]), abs(table[row, HEIGHT])
    reach_x, reach_y = (width * cosine + height * sine) / 2, (width * sine + height * cosine) / 2
    if abs(middle_x) - reach_x >= radius or abs(middle_y) - reach_y >= radius:
        return 0.0, 0.0, 0.0, 0.0
    gap = _gap(middle_x, middle_y, table, row)
    if not (0 < gap < radius and min(width, height) > 1e-6):
        return 0.0, 0.0, 0.0, 0.0
    # The shadow lies between the caster and a copy that is enlarged until it is out of the lamp's reach.
    scale, blur = radius / gap, LEAST_BLUR / density + SOFTNESS * radius
    left, top, right, bottom = middle_x - reach_x, middle_y - reach_y, middle_x + reach_x, middle_y + reach_y
    return (
        max(min(left, left * scale) - blur, -radius),
        max(min(top, top * scale) - blur, -radius),
        min(max(right, right * scale) + blur, radius),
        min(max(bottom, bottom * scale) + blur, radius),
    )


@kernel
def _gap(middle_x: float, middle_y: float, table: NDArray[np.float64], row: int) -> float:
    """The distance from the lamp to a caster's rectangle, which is 0 inside it."""
    along, down = _unturned(middle_x, middle_y, table, row)
    gap_x = max(abs(along) - abs(table[row, WIDTH]) / 2, 0.0)
    gap_y = max(abs(down) - abs(table[row, HEIGHT]) / 2, 0.0)
    return math.sqrt(gap_x * gap_x + gap_y * gap_y)


@kernel
def _trace_fan(
    middle_x: float, middle_y: float, table: NDArray[np.float64], row: int, silhouettes: NDArray[np.uint8],
    sums: NDArray[np.float64],
) -> tuple[float, float]:  # fmt: skip
    """Send rays through a caster. Gives the `_turn` at the edge of the fan, and from one ray to the next.

    `sums[0, n]` becomes the sum, over the first n rays, of the share of the light that is stopped.
    `sums[1, n]` is the same with each share multiplied by the distance at which its ray leaves the caster.
    """
    strength = table[row, OPACITY] * min(_gap(middle_x, middle_y, table, row) / CLEARANCE, 1.0) / 255
    width, height, image = table[row, WIDTH], table[row, HEIGHT], int(table[row, SILHOUETTE])
    # From here on, the axes are those of the caster's image.
    middle_x, middle_y = _unturned(middle_x, middle_y, table, row)
    middle = math.sqrt(middle_x * middle_x + middle_y * middle_y)
    axis_x, axis_y = middle_x / middle, middle_y / middle
    first = last = 0.0
    for corner in range(4):
        x, y = middle_x + (corner % 2 - 0.5) * width, middle_y + (corner // 2 - 0.5) * height
        turn = _turn(axis_x, axis_y, x, y, math.sqrt(x * x + y * y))
        first, last = min(first, turn), max(last, turn)
    step = (last - first) / SIDE

    lamp_u, lamp_v = 0.5 - middle_x / width, 0.5 - middle_y / height  # The image runs from 0 to 1.
    for ray in range(SIDE):
        turn = first + (ray + 0.5) * step
        cosine, sine = (1 - turn * turn) / (1 + turn * turn), 2 * turn / (1 + turn * turn)
        du, dv = (axis_x * cosine - axis_y * sine) / width, (axis_y * cosine + axis_x * sine) / height
        # These are the distances at which the ray crosses the lines of the image's four sides.
        left, right, top, bottom = -lamp_u / du, (1 - lamp_u) / du, -lamp_v / dv, (1 - lamp_v) / dv
        enters, leaves = max(min(left, right), min(top, bottom)), min(max(left, right), max(top, bottom))
        # Walk back towards the lamp. Each rise in opacity is light that was stopped at that distance.
        stopped = weighted = 0.0
        for sample in range(SIDE):
            distance = leaves + (enters - leaves) * (sample + 0.5) / SIDE
            opacity = _opacity_at(silhouettes, image, lamp_u + du * distance, lamp_v + dv * distance)
            if opacity > stopped:
                stopped, weighted = opacity, weighted + (opacity - stopped) * distance
            if stopped > 254.9:
                break
        sums[0, ray + 1] = sums[0, ray] + strength * stopped
        sums[1, ray + 1] = sums[1, ray] + strength * weighted
    return first, step


@kernel
def _unturned(x: float, y: float, table: NDArray[np.float64], row: int) -> tuple[float, float]:
    """A direction of the world, along the axes of a caster's image."""
    cosine, sine = table[row, COSINE], table[row, SINE]
    return x * cosine + y * sine, y * cosine - x * sine


@kernel
def _turn(axis_x: float, axis_y: float, x: float, y: float, distance: float) -> float:
    """The tangent of half the angle from an axis to a point. It is quicker to find than the angle."""
    across, below = axis_x * y - axis_y * x, distance + axis_x * x + axis_y * y
    return across / below if below > 1e-9 else math.inf  # Right behind the lamp, both are 0.


@kernel
def _opacity_at(silhouettes: NDArray[np.uint8], image: int, u: float, v: float) -> float:
    """From 0 to 255, interpolated between the four nearest samples."""
    column, across = _split(u * SIDE - 0.5, SIDE - 1)
    row, down = _split(v * SIDE - 0.5, SIDE - 1)
    upper = silhouettes[image, row, column] * (1 - across) + silhouettes[image, row, column + 1] * across
    lower = silhouettes[image, row + 1, column] * (1 - across)
    lower += silhouettes[image, row + 1, column + 1] * across
    return float(upper + (lower - upper) * down)


@kernel
def _sums_to(sums: NDArray[np.float64], rays: float) -> tuple[float, float]:
    """The two sums over a number of rays that need not be whole."""
    whole, share = _split(rays, SIDE)
    stopped, weighted = sums[0, whole], sums[1, whole]
    return stopped + (sums[0, whole + 1] - stopped) * share, weighted + (
        sums[1, whole + 1] - weighted
    ) * share


@kernel
def _split(place: float, last: int) -> tuple[np.uint32, float]:
    """For interpolating in a row: the index before a place, and the share of the way on to the next."""
    place = min(place, last) if place > 0 else 0.0
    index = min(int(place), last - 1)
    return np.uint32(index), place - index  # An unsigned index needs no check for counting from the end.
