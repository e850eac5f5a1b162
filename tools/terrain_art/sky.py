"""Clouds, to lie over the sky's gradient and repeat from side to side. Lengths are in blocks."""

import numpy as np
from numpy.random import RandomState
from PIL import Image

from tools.terrain_art.brushes import Field, ramp, smooth, to_image
from tools.terrain_art.fields import blurred, fractal, waves

PIXELS = 24  # to a block
SHAPE = 24 * PIXELS, 128 * PIXELS  # theme.toml has the same height.
UP = (SHAPE[0] - 0.5 - np.arange(SHAPE[0])[:, None]) / PIXELS
HEAPS = (  # the middle, the height of the base, the length and the height of each heaped cloud
    (6, 6.6, 14, 2.6), (17, 10.0, 4, 0.8), (23, 14.5, 11, 2.0), (29, 8.2, 9, 1.2), (39, 10.4, 3, 0.5),
    (47, 5.8, 16, 4.4), (50, 17.5, 6, 1.1), (60, 9.2, 7.5, 1.5), (66, 12.4, 3, 0.7), (73, 7.4, 10, 1.2),
    (81, 13.0, 14, 2.9), (85, 9.3, 3.6, 0.7), (95, 6.4, 12, 2.8), (101, 18.6, 8, 1.4), (106, 9.6, 9, 1.3),
    (112, 13.6, 4.5, 1.2), (118, 8.1, 6, 0.9), (125, 10.8, 4.5, 0.9),
)  # fmt: skip


def panorama() -> Image.Image:
    chance = RandomState(5)
    picture = _wisps(chance, (60, 700), smooth(8, 13, UP) * smooth(23.5, 19, UP), 0.3)
    picture.alpha_composite(_wisps(chance, (34, 620), smooth(3, 5, UP) * smooth(10, 7, UP), 0.4))
    picture.alpha_composite(_heaps(chance))
    return picture


def _wisps(chance: RandomState, size: tuple[int, int], band: Field, opacity: float) -> Image.Image:
    """Thin streaks that the wind has drawn out."""
    streaks = 0.7 * fractal(chance, SHAPE, size, 5) + 0.75 * waves(chance, SHAPE, (260, 900))
    streaks = _pushed(streaks, 9 * waves(chance, SHAPE, (300, 700)), 0)
    alpha = opacity * band * smooth(0.55, 2.6, streaks)
    return to_image(np.dstack([ramp(smooth(0.5, 2, streaks), "#e4e9f4", "#fffaf2"), alpha]))


def _heaps(chance: RandomState) -> Image.Image:
    """Puffs on puffs over a flat base, lit from the upper left."""
    bulge, above_base = np.zeros((2, *SHAPE))
    for middle, base, length, height in HEAPS:
        own, summits = np.zeros(SHAPE), chance.uniform((-0.65, 0.1), (-0.1, 0.65))
        shares = chance.permutation([1, chance.uniform(0.35, 0.8)])
        for along in np.linspace(-1, 1, int(5 * length / height**0.5)):
            swell = np.max(shares * np.exp(-8 * (along - summits) ** 2))
            tall = height * (0.1 + 0.9 * swell) * chance.uniform(0.55, 1)
            radius = min(0.55 * tall, 0.45 + 0.13 * height)
            for up in np.arange(tall - radius, 0, -radius):
                x = middle + along * length / 2 + 0.3 * radius * chance.randn()
                _puff(chance, own, x, base + up, radius, forward=0.5 * (tall - up), generations=2)
        own *= smooth(-0.1, 0.3, UP - base)
        above_base = np.where(blurred(own, 6) > bulge + 1e-3, (UP - base) / height**0.6, above_base)
        bulge = np.maximum(bulge, own)
    # The wind frays the outlines, and most of all at the base.
    fray = 1.2 + 4 * smooth(0.45, 0, above_base)
    down, across = 0.7 * fractal(chance, SHAPE, 26, 3), fray * fractal(chance, SHAPE, (14, 60), 3)
    bulge, above_base = _pushed(bulge, down, across), _pushed(above_base, down, across)
    lit = 0.16 + 0.34 * above_base.clip(0, 1.3)
    for radius, strength in (1.2, 0.45), (3, 0.8), (9, 0.7):
        soft, step = blurred(bulge, radius), round(radius / 2 + 1)
        lit += strength * (soft - np.roll(soft, (step, step), (0, 1)))
    alpha = 0.95 * smooth(0.0, 0.2, blurred(bulge, 1.1)) * (0.6 + 0.4 * smooth(0, 0.5, above_base))
    return to_image(np.dstack([ramp(lit, "#a9badb", "#cfd8ec", "#f3f1f2", "#fffbf0"), alpha]))


def _puff(
    chance: RandomState, bulge: Field, x: float, up: float, radius: float, forward: float, generations: int
) -> None:
    """Add a ball to `bulge`, which is how far the cloud comes towards the eye, and smaller balls on it."""
    span = np.arange(-int(1.3 * radius * PIXELS) - 1, int(1.3 * radius * PIXELS) + 2)
    inside = radius**2 - ((span / 1.25) ** 2 + span[:, None] ** 2) / PIXELS**2
    at = np.ix_(SHAPE[0] - round(up * PIXELS) + span, (round(x * PIXELS) + span) % SHAPE[1])
    bulge[at] = np.maximum(bulge[at], np.where(inside > 0, forward + np.sqrt(inside.clip(0)), 0))
    for _ in range(5 if generations and radius > 0.15 else 0):
        angle, out = chance.uniform(-0.2, np.pi + 0.2), chance.uniform(0.5, 0.8)
        child = x + 1.25 * out * radius * np.cos(angle), up + out * radius * np.sin(angle)
        nearer = forward + 0.7 * radius * (1 - out**2) ** 0.5
        _puff(chance, bulge, *child, radius * chance.uniform(0.28, 0.5), nearer, generations - 1)


def _pushed(field: Field, down: Field, across: Field | float) -> Field:
    """The field with each pixel taken from this far away."""
    rows, columns = np.indices(SHAPE)
    rows, columns = rows + down, np.rint(columns + across).astype(int) % SHAPE[1]
    upper, share = np.floor(rows).astype(int), rows % 1
    return np.asarray(
        field[upper % SHAPE[0], columns] * (1 - share) + field[(upper + 1) % SHAPE[0], columns] * share
    )
