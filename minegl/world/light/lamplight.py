"""The light of lamps: where it can fall, how it fades with distance, and the shape of a cone."""

import math

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.shapes import shape_texels
from minegl.world.light import casters, lamp
from minegl.world.light.casters import Casters, cast_shadows, widen_to_shadows
from minegl.world.light.planes import BLUE, GREEN, RED, TOWARDS_X, TOWARDS_Y
from minegl.world.light.shadows import sweep

LAMP_BRIGHTNESS = 3.9  # at the middle of a white lamp
LAMP_HEIGHT = 1.3  # Blocks by which a lamp stands out from the rock's face, for the relief.
LEAST_RADIUS = 2.5  # A lamp is spread over this many texels at least, or it would flicker as it moves.
CONE_EDGE = 10.0  # Degrees over which a cone fades, on either side of its edge.
CONE_TEXELS = 1.5  # And at least this many texels.
HOT_CENTRE = 0.45  # The share of a lamp's brightness that falls only close to it.

f32 = np.float32  # Constants are cast to this so that the loops stay in single precision.


def lamp_bounds(lamps: NDArray[np.float64], density: int) -> NDArray[np.float64]:
    """[lamp, 4]: left, top, right and bottom of all that each can light."""
    centres, radii = lamps[:, lamp.X : lamp.Y + 1], _radii(lamps, density)[:, None]
    return np.concatenate([centres - radii, centres + radii], axis=1)


def shadow_bounds(
    lamps: NDArray[np.float64], table: NDArray[np.float64], density: int
) -> NDArray[np.float64]:
    """As `lamp_bounds`, for the shadows that each casts from a table of casters. Some touch no area."""
    bounds = np.full((len(lamps), 4), [np.inf, np.inf, -np.inf, -np.inf])
    x, y = lamps[:, lamp.X].copy(), lamps[:, lamp.Y].copy()
    widen_to_shadows(x, y, _radii(lamps, density), table, density, bounds)
    return bounds


def _radii(lamps: NDArray[np.float64], density: int) -> NDArray[np.float64]:
    return np.maximum(lamps[:, lamp.RADIUS], LEAST_RADIUS / density)


def touching(bounds: NDArray[np.float64], area: Rect) -> NDArray[np.bool_]:
    """Which of these bounds overlap the area."""
    left, top, right, bottom = bounds.T
    return np.asarray((left < area.right) & (right > area.x) & (top < area.bottom) & (bottom > area.y))


def lamps_near(lamps: NDArray[np.float64], area: Rect, density: int) -> NDArray[np.float64]:
    """The lamps whose light can fall in an area."""
    return lamps[touching(lamp_bounds(lamps, density), area)] if len(lamps) else lamps


def shadowing(lamps: NDArray[np.float64], area: Rect) -> Rect:
    """The cells that can cast these lamps' shadows into an area."""
    xs, ys = lamps[:, lamp.X].tolist(), lamps[:, lamp.Y].tolist()
    left, top = math.floor(min(area.x, *xs)), math.floor(min(area.y, *ys))
    right, bottom = math.floor(max(area.right - 1, *xs)), math.floor(max(area.bottom - 1, *ys))
    return Rect.between(left - 1, top - 1, right + 2, bottom + 2)


def add_lamps(
    lamps: NDArray[np.float64], shapes: Grid, span: Rect, area: Rect, density: int,
    planes: NDArray[np.float32], sprites: Casters | None = None,
) -> None:  # fmt: skip
    """Add lamps to planes that cover `area`. The rock's `shapes` cover `span`, which holds `shadowing`."""
    rock = shape_texels(shapes, density)
    lamps = lamps.copy()
    lamps[:, lamp.X : lamp.Y + 1] -= span.x, span.y
    left, top = (area.x - span.x) * density, (area.y - span.y) * density
    carried, seen = np.empty((rock.shape[1], 3), np.float32), np.zeros(rock.shape, np.float32)
    table = silhouettes = None
    sums = np.zeros((2, casters.SIDE + 1))
    if sprites:
        table, silhouettes = sprites.table.copy(), sprites.silhouettes
        table[:, casters.X : casters.Y + 1] -= span.x, span.y
    _add_each_lamp(lamps, rock, left, top, density, planes, carried, seen, sums, table, silhouettes)


@kernel
def _add_each_lamp(
    lamps: NDArray[np.float64], rock: NDArray[np.uint8], left: int, top: int, density: int,
    planes: NDArray[np.float32], carried: NDArray[np.float32], seen: NDArray[np.float32],
    sums: NDArray[np.float64], table: NDArray[np.float64] | None, silhouettes: NDArray[np.uint8] | None,
) -> None:  # fmt: skip
    """The lamps' positions are from the corner of `rock`, and `planes` starts at its texel (left, top).

    The last two are those of `Casters`. While they are None, numba does not compile `cast_shadows`.
    """
    right, bottom = left + planes.shape[2], top + planes.shape[1]
    for index in range(len(lamps)):
        # From here on, lengths are in texels, whose centres are at whole numbers.
        x, y = lamps[index, lamp.X] * density - 0.5, lamps[index, lamp.Y] * density - 0.5
        own_radius = lamps[index, lamp.RADIUS] * density
        radius = own_radius if own_radius > LEAST_RADIUS else LEAST_RADIUS
        for step_y in (-1, 1):
            for step_x in (-1, 1):
                end_x, end_y = right if step_x > 0 else left - 1, bottom if step_y > 0 else top - 1
                sweep(rock, x, y, radius, step_x, step_y, end_x, end_y, density, carried, seen)
        if table is not None and silhouettes is not None:
            place = lamps[index, lamp.X], lamps[index, lamp.Y], radius / density
            cast_shadows(*place, table, silhouettes, density, (left, top, right, bottom), seen, sums)
        brightness = LAMP_BRIGHTNESS / 255 * own_radius / radius  # A lamp that is spread out is dimmer.
        energy = brightness * brightness
        red, green, blue = lamps[index, lamp.RED], lamps[index, lamp.GREEN], lamps[index, lamp.BLUE]
        colour = f32(red * red * energy), f32(green * green * energy), f32(blue * blue * energy)
        cone = _cone(lamps[index, lamp.DIRECTION], lamps[index, lamp.SPREAD])
        _add_lamp(planes, left, top, x, y, radius, density, colour, cone, seen)


@kernel
def _cone(direction: float, spread: float) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    """A cone's axis, its half angle, and the width of its soft edge, which is negative for a round lamp.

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
    height = f32(LAMP_HEIGHT * density)
    height_squared, white = height * height, colour[0] + colour[1] + colour[2]
    column, fraction, fade_scale = math.floor(x), f32(x - math.floor(x)), f32(1 / (radius * radius))
    first, end, right = column - int(radius), column + int(radius) + 2, left + planes.shape[2]
    first, end = first if first > left else left, end if end < right else right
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
                f32(1 - HOT_CENTRE) + f32(HOT_CENTRE) * height_squared * (nearness * nearness)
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
