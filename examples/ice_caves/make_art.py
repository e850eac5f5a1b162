"""Draws this theme's pixel art, at 16 pixels a block, into art/."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

Tones = NDArray[Any]

SIDE = 64
Y, X = np.mgrid[:SIDE, :SIDE]


def painted(tones: Tones, colours: str) -> Image.Image:
    palette = np.array([ImageColor.getcolor(colour, "RGBA") for colour in colours.split()], np.uint8)
    return Image.fromarray(palette[np.clip(tones, 0, len(palette) - 1)])


def shaded(stones: Tones) -> Tones:
    """Tones from 0 to 4 for numbered stones: joints, shadow, two for the faces, and a lit upper edge."""

    def beside(down: int, across: int) -> Tones:
        return np.asarray(stones != np.roll(stones, (down, across), (0, 1)))

    return np.select([beside(-1, 0) | beside(0, -1), beside(1, 0), beside(-2, -1)], [0, 4, 1], 2 + stones % 2)


def stones(seed: int, count: int, flatten: float = 1.0, slant: int = 0) -> Tones:
    xs, ys = np.random.RandomState(seed).rand(2, count, 1, 1) * SIDE
    dx, dy = ((offset + SIDE / 2) % SIDE - SIDE / 2 for offset in (X - xs, Y - ys))
    return shaded(np.hypot(dx + slant * dy / 2, dy * flatten).argmin(axis=0))


def waves(seed: int, across: float, down: float) -> Tones:
    """Smooth noise that tiles, with about this many waves each way. It is mostly between -2 and 2."""
    frequencies = np.fft.fftfreq(SIDE, 1 / SIDE)
    kept = np.exp(-((frequencies / across) ** 2) - (frequencies[:, None] / down) ** 2)
    noise = np.fft.ifft2(np.fft.fft2(np.random.RandomState(seed).randn(SIDE, SIDE)) * kept).real
    return np.asarray((noise - noise.mean()) / noise.std())


def dithered(tones: Tones) -> Tones:
    """Whole tones, with a checked band where one passes into the next."""
    return np.asarray(np.floor(tones + 0.3 * ((X + Y) % 2)).astype(int))


def drifts(seed: int) -> Tones:
    """Soft layers of snow, each with a bright top and a shadow under it."""
    down = (Y / 16 + 0.16 * waves(seed, 3, 3)) % 1
    sparkles = np.random.RandomState(seed).rand(SIDE, SIDE) < 0.012
    return np.where(sparkles, 4, dithered(3.9 - 2.8 * down**2 + 0.3 * waves(seed + 1, 4, 4)))


def slabs(seed: int) -> Tones:
    """Thin, wavy layers that are broken into lengths."""
    layer = np.floor(Y * 8 / SIDE + 0.26 * waves(seed, 2, 5)).astype(int) % 8
    shifts = np.random.RandomState(seed).randint(0, SIDE, 8)
    return shaded((X + Y + shifts[layer]) % SIDE // 24 + 3 * layer)


def faded(tones: Tones) -> Tones:
    """Stones whose joints and lit edges show only here and there, so that a wall lies back from the rock."""
    return np.where(waves(0, 4, 4) > 0.4, tones, tones.clip(2, 3))


def glinting(tones: Tones) -> Tones:
    return np.asarray(tones + (((X + Y) % 16 < 2) & (tones == 3)))


def bricks(width: int, height: int) -> Tones:
    return shaded((X + Y // height % 2 * width // 2) % SIDE // width * 3 + Y // height * 13)


def icicle() -> Image.Image:
    y, x = np.mgrid[:16, :16]
    spikes = [
        np.where(np.abs(x - at) < 2.3 * (1 - y / length), 2 + np.sign(at - x), 0)
        for at, length in ((3, 9), (8, 15), (13, 7))
    ]
    return painted(np.max(spikes, axis=0), "#0000 #6fb4e0 #b4e6fa #f0fcff")


def lantern() -> Image.Image:
    strip = Image.new("RGBA", (64, 16))
    pen = ImageDraw.Draw(strip)
    for left, flame in zip(range(0, 64, 16), (8, 7, 9, 7), strict=True):
        pen.line((left + 8, 0, left + 8, 4), "#2a2438")
        pen.rounded_rectangle((left + 4, 4, left + 12, 14), 2, "#e8882c", "#2a2438")
        pen.ellipse((left + 6, flame - 1, left + 10, 13), "#ffd060")
        pen.line((left + 8, flame + 1, left + 8, 12), "#fffbe0")
    return strip


def tiles() -> Image.Image:
    """Four variants of a carved tile, one under another."""
    strip = painted(shaded(X // 16 + Y // 16 * 4), "#3c3850 #6c6884 #8c88a0 #9894ac #c4c0d0").crop(
        (0, 0, 16, 64)
    )
    pen = ImageDraw.Draw(strip)
    pen.ellipse((4, 20, 10, 26), None, "#58546e")
    pen.line((3, 35, 7, 39, 6, 42, 10, 45), "#4c4862")
    pen.polygon((7, 51, 11, 55, 7, 59, 3, 55), "#70d8e8", "#4c4862")
    return strip


def pane() -> Image.Image:
    y, x = np.mgrid[:16, :16]
    frame, streak = (x % 15 == 0) | (y % 15 == 0), np.isin(x + y, (8, 11, 12))
    return painted(np.select([frame, streak], [2, 1]), "#90e0ff48 #e8fcffa0 #c0f0ffd0")


def plank() -> Image.Image:
    image = Image.new("RGBA", (16, 16))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 16, 4), "#a87444", "#4c3020")
    pen.line((1, 1, 15, 1), "#d8a468")
    pen.rectangle((6, 5, 9, 6), "#4c3020")
    return image


def ladder() -> Image.Image:
    y, x = np.mgrid[:16, :16]
    rungs = (x > 2) & (x < 13)
    shapes = [np.isin(x, (2, 12)), np.isin(x, (3, 13)), rungs & (y % 4 == 1), rungs & (y % 4 == 2)]
    return painted(np.select(shapes, [2, 1, 3, 1]), "#0000 #6c4428 #a87444 #d8a468")


def fir() -> Image.Image:
    image = Image.new("RGBA", (48, 64))
    pen = ImageDraw.Draw(image)
    pen.rectangle((21, 50, 26, 63), "#6c4428", "#3c2818")
    for top, half in ((30, 22), (19, 17), (9, 13), (1, 8)):
        bottom = top + half + 3
        pen.polygon((24, top, 24 + half, bottom, 23 - half, bottom), "#2c6c58", "#143830")
        pen.polygon((24, top, 22 + half, bottom - 3, 24, bottom - 6, 25 - half, bottom - 3), "#e6f0fa")
    return image


def sheet() -> Image.Image:
    """One image for several blocks. Each has its `rect` in theme.toml."""
    image = Image.new("RGBA", (80, 64))
    for part, x, y in (
        (tiles(), 0, 0),
        (pane(), 16, 0),
        (plank(), 16, 16),
        (ladder(), 16, 32),
        (fir(), 32, 0),
    ):
        image.paste(part, (x, y))
    return image


def snowcap() -> Image.Image:
    """Trim for a floor, which is half way down."""
    y, x = np.mgrid[:12, :SIDE]
    turn = x * 2 * np.pi / SIDE
    top = np.rint(2.6 + np.sin(3 * turn) + 0.6 * np.sin(7 * turn))
    bottom = np.rint(9 + 1.3 * np.sin(5 * turn) + np.sin(11 * turn))
    tones = np.select([(y < top) | (y > bottom), y == bottom, y > bottom - 3, y > top], [0, 1, 2, 3], 4)
    return painted(tones, "#0000 #8ca8d4 #c2d6ee #eef5fc #ffffff")


def night() -> Image.Image:
    y, x = np.mgrid[:256, :768]
    turn = x * 2 * np.pi / 768
    above = 112 + 16 * np.sin(2 * turn) + 7 * np.sin(7 * turn + 1) - y
    aurora = np.where(above > 0, 4.4 - above / (9 + 3 * np.sin(40 * turn) * np.sin(9 * turn)), 0)
    tones = (np.maximum(aurora, 0) + (x + y) % 2 / 2).astype(int)
    stars = (np.random.RandomState(1).rand(*y.shape) < 0.002) & (y > 0)
    return painted(np.where(stars, 5, tones), "#0000 #5060d028 #38c0b848 #48e8b078 #98ffd0b0 #ffffffe0")


def pictures() -> Iterator[tuple[str, Image.Image]]:
    yield "snow", painted(drifts(1), "#b4c8e8 #cadcf2 #e6f0fa #eef5fc #ffffff")
    yield "ice", painted(glinting(stones(2, 18, 0.8, 1)), "#4c94d0 #5cacdc #78c8ec #90d8f4 #e0f8ff")
    yield "slate", painted(slabs(3), "#303450 #4c5270 #686e8c #747c98 #a0a8c0")
    yield "crystal", painted(glinting(stones(4, 60, 0.5, -1)), "#58248c #8c3cc8 #b85ce8 #dc84f8 #fff0ff")
    yield "brick", painted(bricks(16, 8), "#3c3850 #6c6884 #8c88a0 #9894ac #c4c0d0")
    yield "frost_wall", painted(drifts(5), "#56688c #5e7296 #667a9e #6a80a4 #7c92b4")
    yield (
        "ice_wall",
        painted(dithered(2.2 + 0.8 * waves(6, 12, 1.5)), "#182c54 #1c3660 #22426e #284c7a #386090"),
    )
    yield "slate_wall", painted(faded(stones(7, 16, 2)), "#1c2036 #262c46 #2e3652 #323a58 #424c6a")
    yield "crystal_wall", painted(faded(stones(8, 40, 0.5, 1)), "#2c1c50 #3c2468 #4c2c7c #58348c #7c50b0")
    yield "brick_wall", painted(bricks(8, 4), "#2c283c #403c54 #46425a #4c4860 #56526a")
    yield (
        "glacier_wall",
        painted(glinting(faded(stones(9, 9, 0.6, 1))), "#123c50 #164a60 #1a566c #1e6078 #388898"),
    )
    yield (
        "lichen_wall",
        painted(dithered(2.1 + 0.75 * waves(10, 9, 7)), "#1c3030 #24443c #2c5444 #34604a #4c7c58"),
    )
    yield "icicle", icicle()
    yield "lantern", lantern()
    yield "sheet", sheet()
    yield "snowcap", snowcap()
    yield "night", night()


if __name__ == "__main__":
    for name, image in pictures():
        image.save(Path(__file__).parent / "art" / f"{name}.png", optimize=True)
