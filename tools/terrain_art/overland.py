"""The overland's detail, and the far ranges behind it. None has a colour, as the theme gives those.

overland/rock.glsl and sky/sky.glsl say what the channels hold. Lengths are in blocks, and every picture
tiles from side to side.
"""

import numpy as np
from numpy.random import RandomState
from PIL import Image

from minegl.render.constants import RANGE_HEIGHT, RANGE_WIDTH
from tools.terrain_art.brushes import Field, smooth, to_image
from tools.terrain_art.fields import blurred, fractal, waves

PIXELS = 48  # to a block, in the cliff and the ground
LEVELS = 32  # of each channel of a picture. More would not show, and would double the files.
RANGE_PIXELS = 24  # to a block
RANGE_SIZE = RANGE_WIDTH * RANGE_PIXELS, RANGE_HEIGHT * RANGE_PIXELS
RANGE_LOOK_DOWN = 0.085  # Land that is a block further back is this much higher in the picture.
RANGE_SUNS = (-0.85, 0.42), (0.85, 0.42)  # across and up, in the morning and in the evening


def cliff() -> Image.Image:
    """Beds of rock, 16 blocks by 8. Thick beds stand out as pillars, and thin soft ones wear back."""
    chance, shape = RandomState(11), (8 * PIXELS, 16 * PIXELS)
    y, x = np.indices(shape) / PIXELS
    x = x + 0.05 * fractal(chance, shape, 40, 3)
    y = (y + 0.07 * waves(chance, shape, 200) + 0.018 * fractal(chance, shape, 36, 3)) % 8
    thickness = np.array([9, 2, 1.5, 6, 2, 11, 1.5, 2, 2.5, 7, 2, 4, 1.5, 10, 2, 1.5, 5, 2.5, 8, 2]) / 10
    tints = np.array([5, 2, 7, 6, 1.5, 4.5, 9, 3, 8, 5.5, 2, 7.5, 3, 5, 1, 8, 6, 2.5, 6.5, 9]) / 10
    tops = np.append(0, thickness.cumsum()) * 8 / thickness.sum()
    relief, shade, tint = np.zeros((3, *shape))
    for top, bottom, own_tint in zip(tops, tops[1:], tints, strict=False):
        bed, thick = (y >= top) & (y < bottom), bottom - top
        down = (y[bed] - top) / thick
        facets, crack, tone = _jointed(chance, x[bed], down, 0.75 if thick > 0.35 else 0.9, thick)
        worn_edge = np.minimum(down * thick / 0.09, (1 - down) * thick / 0.04).clip(0, 1)
        relief[bed] = 0.14 * min(thick, 0.6) + facets + 0.035 * np.sqrt(worn_edge)
        shade[bed], tint[bed] = 1 - 0.3 * crack + 0.07 * tone, own_tint
    relief = blurred(relief, 0.9) + 0.005 * fractal(chance, shape, (12, 22), 2)
    # What stands out shades the rock under it, and rain has stained the faces.
    overhang = np.max([np.roll(relief, rows, 0) - relief - 0.006 * rows for rows in range(1, 14)], axis=0)
    shade *= 1 - 0.36 * smooth(0.0, 0.07, blurred(overhang, 0.8))
    shade *= 1 - 0.1 * smooth(0.4, 1.8, fractal(chance, shape, (90, 12), 2))
    tint = blurred(tint, 1.5) + 0.05 * waves(chance, shape, (5, 260)) + 0.06 * waves(chance, shape, 90)
    return _detail(relief, shade, tint)


def _jointed(
    chance: RandomState, x: Field, down: Field, width: float, thick: float
) -> tuple[Field, Field, Field]:
    """One bed, broken into stones about `width` wide: its relief, its cracks, and each stone's tone."""
    count = round(16 / width)
    joints = np.append(0, (0.25 + chance.rand(count) ** 2).cumsum())
    joints *= 16 / joints[-1]
    lean = np.interp(x % 16, joints[:-1], 0.16 * thick * chance.randn(count), period=16)
    x = (x + lean * (down - 0.5) + 16 * chance.rand()) % 16
    stone = (np.searchsorted(joints, x, "right") - 1).clip(0, count - 1)
    left, right = x - joints[stone], joints[stone + 1] - x
    out, tilt, slant, keel, tone = chance.uniform(-1, 1, (5, count))[:, stone]
    # Each stone has two flat faces, which meet at a keel.
    from_keel = (left - right) / 2 + 0.3 * (left + right) * (keel + slant * (down - 0.5))
    facets = 0.045 * out + thick**0.5 * (0.2 * tilt * from_keel - 0.26 * np.abs(from_keel))
    gap = chance.rand(count + 1) ** 2
    crack = np.maximum(gap[stone] * np.exp(-left / 0.025), gap[stone + 1] * np.exp(-right / 0.025))
    return facets + 0.12 * slant * thick * (down - 0.5) - 0.04 * crack, crack, tone


def ground() -> Image.Image:
    """Dust and loose stones, 8 blocks a side, and the clumps in which plants grow."""
    chance, shape = RandomState(12), (8 * PIXELS, 8 * PIXELS)
    stones, tone = np.zeros((2, *shape))
    rubble = fractal(chance, shape, (70, 130), 2)
    for _ in range(1500):
        row, column = chance.randint(shape[0], size=2)
        radius = 1.6 + 8 * chance.rand() ** 9
        if chance.randn() * 0.6 > rubble[row, column]:
            continue
        span = np.arange(-14, 15)
        angles = (np.arange(6) + 0.7 * chance.rand(6)) * np.pi / 3
        sides = [span * np.cos(angle) + 1.35 * span[:, None] * np.sin(angle) for angle in angles]
        stone = np.minimum(radius - np.max(sides, axis=0), 0.5 * radius + 0.1 * sides[4]) / PIXELS
        at = np.ix_((row + span) % shape[0], (column + span) % shape[1])
        tone[at] = np.where(stone > stones[at], chance.uniform(-0.6, 1), tone[at])
        stones[at] = np.maximum(stones[at], stone)
    shadow = smooth(0, 0.025, blurred(np.roll(stones, 2, 0), 1) - stones)
    shade = (1 + 0.16 * tone + 0.025 * fractal(chance, shape, (16, 60), 4)) * (1 - 0.35 * shadow)
    clumps = 0.5 + 0.12 * fractal(chance, shape, (22, 34), 2) + 0.09 * waves(chance, shape, (7, 5))
    return _detail(stones + 0.006 * fractal(chance, shape, 24, 2), shade, clumps - 9 * stones)


def _detail(relief: Field, shade: Field, fourth: Field) -> Image.Image:
    down, across = ((np.roll(relief, 1, axis) - np.roll(relief, -1, axis)) * PIXELS / 2 for axis in (0, 1))
    length = np.sqrt(across**2 + down**2 + 1)
    shade = 0.75 * shade / shade.mean()
    channels = np.dstack([0.5 + 0.5 * across / length, 0.5 - 0.5 * down / length, shade, fourth])
    return to_image(np.rint(channels * LEVELS) / LEVELS)


def ranges() -> Image.Image:
    """Mesas, and peaks behind them."""
    shape = 420, RANGE_SIZE[0]
    back = np.linspace(0, 1, shape[0])[:, None]
    mesas = _seen(_mesas(RandomState(21), shape, back), beds=0.12)
    peaks = _seen(_peaks(RandomState(8), shape, back))
    cover = mesas[..., 2:] + peaks[..., 2:] * (1 - mesas[..., 2:])
    is_peak = 1 - mesas[..., 2:] / cover.clip(1e-6)
    light = mesas[..., :2] * (1 - is_peak) + peaks[..., :2] * is_peak
    return to_image(np.dstack([np.rint(light * LEVELS) / LEVELS, is_peak, cover]))


def _mesas(chance: RandomState, shape: tuple[int, int], back: Field) -> Field:
    land = waves(chance, shape, (330, 420)) + 0.55 * waves(chance, shape, 150)
    land += 1.0 - 11 * (back - 0.6) ** 2 - 0.75
    heights = np.zeros(shape)
    for start, rise in (-0.9, 0.7), (-0.1, 1.5), (0.75, 1.25), (1.7, 0.9):
        inside = land - start + sum(size / 330 * np.abs(waves(chance, shape, size)) for size in (60, 26, 12))
        scree = (1 + inside / 0.9).clip(0, 1) ** 1.7
        heights += rise * (0.45 * scree + 0.5 * smooth(0, 0.07, inside) + 0.1 * smooth(0, 0.7, inside))
    return heights + 0.025 * fractal(chance, shape, 30, 3)


def _peaks(chance: RandomState, shape: tuple[int, int], back: Field) -> Field:
    heights, weight = np.zeros(shape), np.ones(shape)
    for size in 520, 230, 105, 48, 22, 11:
        ridge = np.exp(-0.9 * np.abs(waves(chance, shape, size)))
        heights += weight * ridge * (size / 520) ** 0.85
        weight = 0.45 + 0.55 * ridge
    massifs = 2.75 + 0.7 * np.tanh(waves(chance, shape, 1100))
    return np.asarray(heights * massifs * np.sin(np.pi * back**1.2) ** 0.7)


def _seen(heights: Field, beds: float = 0.0) -> Field:
    """The land from in front and a little above: how bright it is under each sun, and what it covers."""
    rows, columns = heights.shape
    back, across = (slope * RANGE_PIXELS for slope in np.gradient(heights))
    length = np.sqrt(across**2 + back**2 + 1)
    lights = []
    for sun_x, sun_y in RANGE_SUNS:
        step, rise = (1 if sun_x < 0 else -1), sun_y / abs(sun_x) / RANGE_PIXELS
        above = [np.roll(heights, (far // 3, step * far), (0, 1)) - rise * far for far in range(2, 200, 4)]
        sunlit = smooth(0.12, 0.0, np.max(above, axis=0) - heights)
        lights.append(sunlit * ((sun_y - sun_x * across + 0.4 * back) / length).clip(0))
    light = np.dstack(lights)

    # Each pixel shows the first row of land that reaches up to it. Three samples down smooth the skyline.
    reach = np.maximum.accumulate(heights + RANGE_LOOK_DOWN * np.arange(rows)[:, None] / RANGE_PIXELS)
    ups = (RANGE_SIZE[1] - (np.arange(3 * RANGE_SIZE[1]) + 0.5) / 3) / RANGE_PIXELS
    hit = np.stack([np.searchsorted(column, ups) for column in reach.T], axis=1)
    covered = hit < rows
    hit = np.minimum(hit, reach.argmax(axis=0))
    level = ups[:, None] - RANGE_LOOK_DOWN * hit / RANGE_PIXELS
    strata = beds * (np.sin(9 * level) * np.sin(23 * level + 1) + 0.5 * np.sin(41 * level))
    seen = (0.12 + 0.8 * light[hit, np.arange(columns)]) * (1 + strata[..., None])
    haze = (0.55 * hit / rows)[..., None]
    picture = np.dstack([np.where(covered[..., None], seen + (0.5 - seen) * haze, 0.5), covered])
    return np.asarray(picture.reshape(-1, 3, columns, 3).mean(axis=1))
