"""Clouds and far mountains, to lie over the sky's gradient and repeat from side to side."""

import numpy as np
from PIL import Image

from tools.terrain_art.brushes import Field, ramp, smooth, to_image

WIDTH, HEIGHT = 2560, 640
BLOCKS = 24  # from the ground to the top, as theme.toml has it
SPAN = BLOCKS * WIDTH / HEIGHT
ACROSS = (np.arange(WIDTH) + 0.5) * BLOCKS / HEIGHT
UP = BLOCKS - (np.arange(HEIGHT)[:, None] + 0.5) * BLOCKS / HEIGHT


def panorama() -> Image.Image:
    chance = np.random.RandomState(5)
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    for index in range(15):
        base = (7.6, 14.5, 10.8, 18.5, 6.9)[index % 5] + chance.rand()
        picture.alpha_composite(_cloud(chance, (index + 0.7 * chance.rand()) / 15 * SPAN, base))
    picture.alpha_composite(_range(chance, 5.0, 0.8, "#a3b7d2", "#c3cfdf"))
    picture.alpha_composite(_range(chance, 4.1, 0.62, "#8fa3c0", "#b3bfd0"))
    return picture


def _cloud(chance: np.random.RandomState, middle: float, base: float) -> Image.Image:
    """A heap of round puffs on a flat base, each lit from the upper left."""
    length = 1.6 + 2.8 * chance.rand()
    x = (ACROSS - middle + SPAN / 2) % SPAN - SPAN / 2
    near = np.abs(x) < length + 2
    dome = np.full((HEIGHT, near.sum()), -9.0)
    for _ in range(int(11 * length)):
        along, size, lift = 2 * chance.rand() - 1, chance.rand(), chance.rand()
        bulk = (1 - along**2) * (0.45 + 0.14 * length)
        radius, height = 0.14 + 0.62 * bulk * (0.25 + size) * (1.1 - 0.6 * lift), base + 1.25 * bulk * lift
        puff = radius - np.hypot((x[near] - along * length) / 1.15, UP - height)
        dome = np.logaddexp(30 * dome, 30 * puff) / 30
    lit = 0.3 + 0.42 * (UP - base) + 1.1 * (dome - np.roll(dome, (5, 3), (0, 1)))
    cloud = np.zeros((HEIGHT, WIDTH, 4))
    alpha = 0.92 * smooth(-0.03, 0.09, dome) * smooth(-0.3, 0.2, UP - base)
    cloud[:, near] = np.dstack([ramp(lit, "#b4c4e0", "#e6e9f2", "#fffaf0"), alpha])
    return to_image(cloud)


def _range(
    chance: np.random.RandomState, height: float, relief: float, shade: str, sunny: str
) -> Image.Image:
    """Peaks that are sunlit on their left, and sink into haze."""

    def ridges(x: Field, counts: tuple[int, ...]) -> Field:
        waves = (
            np.abs((x / SPAN * count + phase) % 1 - 0.5) * 4 - 1
            for count, phase in zip(counts, phases, strict=False)
        )
        return np.asarray(sum(wave * (7 / count) ** 0.9 for wave, count in zip(waves, counts, strict=True)))

    phases = chance.rand(6)
    under = height + relief * ridges(ACROSS, (7, 11, 17, 31, 59, 101)) - UP
    spur = ACROSS + 0.42 * under + 0.3 * np.abs(under * 1.1 % 1 - 0.5) * np.clip(under, 0, 1)
    slope = ridges(spur + 0.06, (7, 11, 17, 31)) - ridges(spur - 0.06, (7, 11, 17, 31))
    colour = ramp(smooth(-0.02, 0.04, slope), shade, sunny)
    haze = smooth(height + 1.2, height - 3.6, UP)[..., None]
    colour = colour + (ramp(np.zeros(1), "#dcdfda") - colour) * haze
    return to_image(np.dstack([colour, smooth(-0.03, 0.03, under)]))
