"""Draws the game's art into art/, from ovals, boxes and polygons. All lengths are in blocks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from math import cos, pi, sin, tau
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Point = tuple[float, float]

PIXELS = 48  # In a block.
OVERSAMPLE = 3  # Pictures are drawn this many times too large and then reduced, which smooths their edges.
FINE = PIXELS * OVERSAMPLE

CLEAR, WHITE, CREAM, INK = "#0000", "#ffffff", "#fff4dc", "#463250"
RED, ORANGE, GOLD, PINK, TEAL = "#f2564d", "#ff8a34", "#ffd23e", "#ff9ec0", "#22b5ac"
LIME, GREEN, DARK_GREEN = "#b4ec62", "#78d04a", "#46ac54"
WATER = "#08a0ff60"
PALE_WOOD, WOOD, DARK_WOOD = "#f4c07c", "#d8924e", "#98583a"


class Picture:
    """An image to draw on. If it repeats, whatever leaves one side comes back in at the other."""

    def __init__(self, width: float, height: float, colour: str = CLEAR, repeats: str = "") -> None:
        self.image = Image.new("RGBA", (round(width * FINE), round(height * FINE)), colour)
        self.pen = ImageDraw.Draw(self.image)
        across = (-width, 0, width) if "x" in repeats else (0,)
        down = (-height, 0, height) if "y" in repeats else (0,)
        self.offsets = list(product(across, down))

    def copies(self, *points: Point) -> Iterator[list[tuple[int, int]]]:
        for dx, dy in self.offsets:
            yield [(round((x + dx) * FINE), round((y + dy) * FINE)) for x, y in points]

    def oval(self, colour: str, x: float, y: float, across: float, down: float | None = None) -> None:
        """The last two arguments are its radii. With only one, it is a circle."""
        down = down or across
        for corners in self.copies((x - across, y - down), (x + across, y + down)):
            self.pen.ellipse(corners, colour)

    def box(self, colour: str, x: float, y: float, width: float, height: float, radius: float = 0) -> None:
        for corners in self.copies((x, y), (x + width, y + height)):
            self.pen.rounded_rectangle(corners, round(radius * FINE), colour)

    def polygon(self, colour: str, *points: Point) -> None:
        for corners in self.copies(*points):
            self.pen.polygon(corners, colour)

    def line(self, colour: str, width: float, *points: Point) -> None:
        for corners in self.copies(*points):
            self.pen.line(corners, colour, round(width * FINE))
        for x, y in points:
            self.oval(colour, x, y, width / 2)

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Keep what is drawn meanwhile within the outline of what has been drawn already."""
        outline = self.image.getchannel("A")
        yield
        self.image.putalpha(outline)

    def finished(self) -> Image.Image:
        return self.image.reduce(OVERSAMPLE)


def strip(pictures: Iterable[Picture], *, down: bool = False) -> Image.Image:
    """Frames go side by side, and variants go one under another."""
    images = [picture.finished() for picture in pictures]
    width, height = images[0].size
    whole = Image.new("RGBA", (width, height * len(images)) if down else (width * len(images), height))
    for index, image in enumerate(images):
        whole.paste(image, (0, index * height) if down else (index * width, 0))
    return whole


def around(x: float, y: float, radius: float, turns: float) -> Point:
    """The point on a circle that is this share of a turn clockwise from its top."""
    return x + radius * sin(turns * tau), y - radius * cos(turns * tau)


# Tiles. Each sheet is one lump of 3x3 blocks, from which minegl makes ground of any outline.


def ground(seed: int, colours: str) -> Picture:
    body, shade, pebble, top, top_light = colours.split()
    luck, picture = Random(seed), Picture(3, 3)
    picture.box(shade, 0, 0, 3, 3, 0.26)
    picture.box(body, 0.08, 0, 2.84, 2.88, 0.2)
    # A pebble keeps within a quarter of its tile, because thin ledges are put together from quarters.
    for column, row in product(range(6), range(1, 5)):
        if luck.random() < 0.16:
            x, y = column / 2 + 0.22 + luck.random() * 0.06, row / 2 + 0.2 + luck.random() * 0.1
            size = 0.06 + luck.random() * 0.1
            picture.oval(pebble if luck.random() < 0.5 else shade, x, y, size, size * 0.72)
    with picture.inside():
        for colour, y in (shade, 0.29), (top, 0.2):
            picture.box(colour, 0, 0, 3, y + 0.04)
            for step in range(6):
                picture.oval(colour, step / 2 + 0.25, y, 0.27, 0.19)
        picture.box(top_light, 0, 0, 3, 0.1)
    return picture


def masonry(size: int, seed: int, joint: str, faces: Sequence[str], repeats: str = "") -> Picture:
    luck, picture = Random(seed), Picture(size, size, joint, repeats)
    for row, column in product(range(2 * size), range(size + (not repeats))):
        x, face = column - row % 2 / 2, faces[int(luck.random() * len(faces))]
        picture.box(face, x + 0.025, row / 2 + 0.025, 0.95, 0.45, 0.08)
    return picture


def stone_block(seed: int) -> Picture:
    picture = Picture(1, 1, "#a08cb0")
    picture.box("#cdbcd0", 0.02, 0.02, 0.96, 0.96, 0.12)
    picture.box(("#f0e4e4", "#e6d8e0", "#f6ece6")[seed], 0.02, 0.02, 0.96, 0.84, 0.12)
    picture.line(WHITE, 0.05, (0.16, 0.14), (0.4, 0.14))
    if seed == 1:
        picture.line("#cdbcd0", 0.04, (0.8, 0.3), (0.66, 0.46), (0.74, 0.58), (0.62, 0.72))
    return picture


def waterfall(frame: int) -> Picture:
    picture = Picture(3, 3)
    picture.box("#62d0fce0", 0.15, 0, 2.7, 3)
    for row, (x, start) in product(range(-1, 3), ((0.3, 0.1), (0.7, 0.6))):
        for column in range(3):
            y = row + (start + frame / 8) % 1
            picture.line("#e4fcffe8", 0.07, (column + x, y), (column + x, y + 0.3))
    for step in range(12):
        picture.oval(WHITE, 0.2 + step * 0.236, 3, 0.17, 0.25 + 0.1 * sin(tau * (frame / 8 + step / 4 * 1.5)))
    return picture


def planks() -> Picture:
    picture = Picture(3, 1)
    picture.box(DARK_WOOD, 0.06, 0.1, 2.88, 0.26, 0.1)
    for step in range(6):
        picture.box(WOOD, step / 2 + 0.015, 0, 0.47, 0.26, 0.07)
        picture.box(PALE_WOOD, step / 2 + 0.015, 0, 0.47, 0.12, 0.06)
    return picture


def crate() -> Picture:
    picture = Picture(1, 1, DARK_WOOD)
    picture.box(PALE_WOOD, 0.03, 0.03, 0.94, 0.94, 0.06)
    picture.box(WOOD, 0.17, 0.17, 0.66, 0.66, 0.03)
    picture.line(PALE_WOOD, 0.14, (0.17, 0.83), (0.83, 0.17))
    for x, y in product((0.1, 0.9), repeat=2):
        picture.oval(DARK_WOOD, x, y, 0.028)
    return picture


def ladder() -> Picture:
    picture = Picture(1, 1)
    for y in 0.19, 0.69:
        picture.box(PALE_WOOD, 0.2, y, 0.6, 0.12)
    for x in 0.13, 0.75:
        picture.box(WOOD, x, 0, 0.12, 1)
    return picture


def dappled(seed: int, count: int, size: float, base: str, *spots: str) -> Picture:
    luck, picture = Random(seed), Picture(4, 4, base, repeats="xy")
    for index in range(count):
        radius = size * (0.6 + luck.random())
        picture.oval(spots[index % len(spots)], luck.random() * 4, luck.random() * 4, radius, radius * 0.7)
    return picture


def water() -> Picture:
    picture = Picture(4, 4, WATER, repeats="xy")
    for x, y, length in (0.3, 0.6, 0.6), (2.2, 1.4, 0.9), (1, 2.5, 0.4), (3, 3.3, 0.6):
        picture.line("#a8ecfcb0", 0.08, (x, y), (x + length, y))
    return picture


def waves(frame: int) -> Picture:
    picture = Picture(4, 0.5)
    crest = [(x / 16, 0.07 + 0.045 * sin(tau * (x / 32 + frame / 12))) for x in range(65)]
    for colour, depth in (WATER, 0.5), ("#8ce8f8d8", 0.26), (WHITE, 0.1):
        picture.polygon(colour, *crest, *((x, y + depth) for x, y in reversed(crest)))
    return picture


# Props and decor.


def foliage(picture: Picture, colours: str, clumps: Sequence[tuple[float, float, float]]) -> None:
    """Round clumps of leaves, each given as x, y and radius, which are lit from the upper left."""
    for colour, shift, shrink in zip(colours.split(), (0, 0.1, 0.34), (1, 0.86, 0.42), strict=True):
        for x, y, radius in clumps:
            if shrink > 0.5 or y < clumps[0][1]:
                picture.oval(colour, x - shift * radius * 0.6, y - shift * radius, radius * shrink)


def tree(colours: str, fruit: str) -> Picture:
    picture = Picture(5, 5)
    picture.polygon(DARK_WOOD, (2.1, 5), (2.27, 4.6), (2.33, 2.5), (2.67, 2.5), (2.73, 4.6), (2.9, 5))
    picture.line(DARK_WOOD, 0.17, (2.5, 4.1), (3.1, 3.6), (3.2, 3))
    picture.line("#b87444", 0.07, (2.42, 3.8), (2.4, 4.6))
    clumps = (
        (2.5, 2.5, 1),
        (1.4, 2.6, 0.8),
        (3.6, 2.55, 0.82),
        (1.7, 1.7, 0.85),
        (3.3, 1.7, 0.8),
        (2.5, 1.3, 0.9),
    )
    foliage(picture, colours, clumps)
    for x, y in (1.3, 2.6), (2.2, 2.1), (3.1, 2.8), (3.6, 2), (2.9, 1.3), (2.2, 3):
        picture.oval(fruit, x, y, 0.12)
        picture.oval(CREAM, x - 0.04, y - 0.04, 0.03)
    return picture


def palm() -> Picture:
    picture = Picture(5, 5)
    for step in range(10):
        x, y = 2.5 + 0.005 * step**2, 4.9 - step * 0.35
        picture.line((WOOD, PALE_WOOD)[step % 2], 0.36 - step * 0.012, (x, y), (x + 0.01 * step, y - 0.35))
    for index, (reach, lift) in enumerate(
        ((-1.5, 0.2), (1.4, 0.2), (-1.1, 1.7), (1, 1.8), (-2, 1), (1.9, 1))
    ):
        steps = [step / 12 for step in range(13)]
        spine = [(3 + reach * t, 1.45 - lift * t * 1.3 + 1.2 * t * t) for t in steps]
        edge = [(x, y - 0.4 * sin(pi * t)) for t, (x, y) in zip(steps, spine, strict=True)]
        picture.polygon(GREEN if index > 3 else DARK_GREEN, *spine, *reversed(edge))
    for x, y in (2.8, 1.6), (3.15, 1.62), (2.98, 1.75):
        picture.oval(DARK_WOOD, x, y, 0.16)
    return picture


def window(picture: Picture, x: float, y: float) -> None:
    picture.oval(DARK_WOOD, x, y, 0.34)
    picture.oval("#ffe88c", x, y, 0.26)
    picture.box(DARK_WOOD, x - 0.025, y - 0.3, 0.05, 0.6)
    picture.box(DARK_WOOD, x - 0.3, y - 0.025, 0.6, 0.05)


def door(picture: Picture, x: float, floor: float) -> None:
    picture.box(DARK_WOOD, x - 0.52, floor - 1.5, 1.04, 2.2, 0.5)
    picture.box(TEAL, x - 0.42, floor - 1.4, 0.84, 2.2, 0.4)
    picture.oval(GOLD, x + 0.24, floor - 0.6, 0.06)


def cottage() -> Picture:
    picture = Picture(5, 4)
    picture.box(DARK_WOOD, 3.3, 0.35, 0.5, 1.2)
    picture.box(WOOD, 3.22, 0.25, 0.66, 0.2, 0.06)
    picture.box(CREAM, 0.8, 1.9, 3.4, 2.1)
    picture.box("#f0d8b8", 0.8, 1.9, 3.4, 0.45)
    picture.polygon(RED, (1.2, 0.75), (3.8, 0.75), (4.6, 1.95), (0.4, 1.95))
    for row in 2, 1, 0:
        for step in range(7 + row):
            x, y = 2.5 + (step - (6 + row) / 2) * 0.48, 1.12 + row * 0.4
            picture.oval("#cc3c48", x, y + 0.06, 0.26, 0.22)
            picture.oval((RED, "#fa705c")[(row + step) % 3 == 0], x, y - 0.02, 0.26, 0.22)
    picture.box("#cc3c48", 1.05, 0.66, 2.9, 0.2, 0.1)
    door(picture, 1.8, 4)
    window(picture, 3.25, 3)
    return picture


def cottage_glow() -> Picture:
    """The cottage's emission map. What is white in it shows in the dark."""
    picture = Picture(5, 4, "black")
    picture.oval(WHITE, 3.25, 3, 0.27)
    return picture


def lantern(frame: int) -> Picture:
    picture = Picture(1, 2)
    picture.box(INK, 0.45, 0.8, 0.1, 1.2)
    picture.box(INK, 0.36, 1.85, 0.28, 0.3, 0.06)
    picture.polygon(INK, (0.5, 0.08), (0.82, 0.34), (0.18, 0.34))
    picture.polygon(INK, (0.24, 0.34), (0.76, 0.34), (0.68, 0.88), (0.32, 0.88))
    picture.polygon(GOLD, (0.3, 0.37), (0.7, 0.37), (0.635, 0.81), (0.365, 0.81))
    picture.oval(WHITE, 0.5, 0.63, 0.07, 0.12 + 0.025 * sin(frame * tau / 4))
    return picture


def flower(petals: str, height: float) -> Picture:
    picture = Picture(0.75, 0.75)
    picture.line(DARK_GREEN, 0.05, (0.37, 0.75), (0.37, 0.75 - height))
    picture.oval(DARK_GREEN, 0.47, 0.64, 0.1, 0.045)
    for petal in range(5):
        picture.oval(petals, *around(0.37, 0.75 - height, 0.1, petal / 5), 0.075)
    picture.oval(ORANGE if petals == GOLD else GOLD, 0.37, 0.75 - height, 0.06)
    return picture


def tuft() -> Picture:
    picture = Picture(0.75, 0.5)
    for x, tip in (0.26, (0.1, 0.2)), (0.48, (0.66, 0.16)), (0.37, (0.35, 0.04)):
        picture.polygon(GREEN, (x - 0.08, 0.5), tip, (x + 0.08, 0.5))
    return picture


def bush() -> Picture:
    picture = Picture(2, 1)
    foliage(picture, f"#349858 {DARK_GREEN} {GREEN}", ((1.55, 0.8, 0.38), (0.45, 0.78, 0.4), (1, 0.6, 0.52)))
    for x, y in (0.5, 0.75), (1.1, 0.5), (1.5, 0.78):
        picture.oval(PINK, x, y, 0.06)
    return picture


def toadstool(cap: str) -> Picture:
    picture = Picture(0.75, 0.75)
    picture.oval(cap, 0.375, 0.48, 0.3)
    picture.box(CLEAR, 0, 0.5, 0.75, 0.3)
    picture.box(CREAM, 0.29, 0.5, 0.17, 0.3)
    for x, y in (0.25, 0.38), (0.42, 0.29), (0.53, 0.41):
        picture.oval(WHITE, x, y, 0.045)
    return picture


def vine() -> Picture:
    picture = Picture(0.75, 1.5)
    picture.line(DARK_GREEN, 0.05, (0.375, 0), (0.375, 1.3))
    for step in range(6):
        picture.oval((GREEN, DARK_GREEN)[step % 2], 0.27 + step % 2 * 0.21, 0.2 + step * 0.22, 0.12, 0.08)
    return picture


def coral(colour: str) -> Picture:
    picture = Picture(0.75, 0.75)
    picture.line(colour, 0.11, (0.38, 0.75), (0.38, 0.2))
    picture.line(colour, 0.1, (0.16, 0.34), (0.18, 0.5), (0.38, 0.62), (0.58, 0.54), (0.6, 0.4))
    return picture


# Backdrops.


def ridge(picture: Picture, colour: str, level: float, swing: float, phase: float) -> list[Point]:
    """Fill the picture up to a rolling line, and return that line."""
    width, height = picture.image.width / FINE, picture.image.height / FINE
    turns = [step / 200 for step in range(201)]
    line = [(t * width, level + swing * (sin(2 * tau * t + phase) + 0.4 * sin(3 * tau * t))) for t in turns]
    picture.polygon(colour, *line, (width, height), (0, height))
    return line


def clouds() -> Picture:
    picture = Picture(32, 6, repeats="x")
    for x, y, size in (3, 2.6, 0.75), (10, 4.6, 0.45), (16.5, 1.8, 0.6), (22, 3.6, 0.35), (27, 4.4, 0.85):
        for colour, lift in ("#dcf0fc", 0), (WHITE, 0.16 * size):
            picture.box(colour, x - 2.2 * size, y - 0.8 * size - lift, 4.4 * size, 0.8 * size, 0.39 * size)
        for dx, dy, radius in (-1.1, 0.85, 0.62), (0, 1.15, 0.92), (1.1, 0.8, 0.55):
            picture.oval(WHITE, x + dx * size, y - dy * size, radius * size)
    return picture


def mountains() -> Picture:
    picture = Picture(32, 8, repeats="x")
    for x, top in (9, 2.4), (21, 2), (29, 3), (3, 0.8), (15, 0.3), (25, 1.6):
        half = (8 - top) * 1.1
        picture.polygon("#a8ccf0", (x, top), (x + half, 8), (x - half, 8))
        picture.polygon("#98bcea", (x, top), (x + half, 8), (x + 1.4, 8), (x + 0.1, top + 2.4))
        snow = (1.43, 1.3), (0.7, 1.1), (0.2, 1.7), (-0.4, 1.1), (-0.9, 1.5), (-1.32, 1.2)
        picture.polygon("#f0f8ff", (x, top), *((x + dx, top + dy) for dx, dy in snow))
    return picture


def meadows() -> Picture:
    luck, picture = Random(4), Picture(32, 6, repeats="x")
    for hill, leaves, level, size in ("#a4e0c4", "#8cd2bc", 2, 0.3), ("#84d4a0", "#66c096", 3.7, 0.45):
        for x, y in ridge(picture, hill, level, 0.7, phase=level * 2)[:-1:3]:
            if luck.random() < 0.25:
                picture.line(leaves, size / 4, (x, y + 0.1), (x, y - size))
                picture.oval(leaves, x, y - size * 1.7, size, size * 1.2)
    return picture


def forest() -> Picture:
    luck, picture = Random(2), Picture(32, 8, repeats="x")
    for colour, level, size, gap in ("#86ccc4", 3.6, 0.6, 5), ("#58b0a8", 6, 1, 10):
        for x, y in ridge(picture, colour, level, 0.5, phase=level)[:-1:gap]:
            tier = size * (0.7 + 0.5 * luck.random())
            for step in range(3):
                foot, half = y + 0.2 - step * tier * 0.8, tier * (1 - step * 0.22)
                picture.polygon(colour, (x - half, foot), (x, foot - tier * 1.5), (x + half, foot))
    return picture


def sea() -> Picture:
    luck, picture = Random(3), Picture(32, 6, repeats="x")
    for x, across, down in (6, 2.4, 1), (8.4, 1.8, 0.55), (23, 1.6, 0.6):
        picture.oval("#94d0dc", x, 2.2, across, down)
    for colour, y in ("#7cd4ec", 2), ("#62c8ea", 2.7), ("#4cbce6", 3.8):
        picture.box(colour, 0, y, 32, 6)
    for _ in range(46):
        x, y = luck.random() * 32, 2.2 + luck.random() * 3.4
        picture.line("#c4f0fa", 0.05, (x, y), (x + 0.18 * y, y))
    for x in 14, 28.5:
        picture.polygon(WHITE, (x, 1.3), (x + 0.6, 2.25), (x - 0.35, 2.25))
        picture.polygon(RED, (x - 0.5, 2.32), (x + 0.7, 2.32), (x + 0.5, 2.52), (x - 0.35, 2.52))
    return picture


# Sprites.


def fox(stride: float, bob: float) -> Picture:
    """The fox stands half a block under the picture's middle. Its legs swing by `stride`, from -1 to 1."""
    picture, y = Picture(2, 2), 1 - bob
    picture.line(ORANGE, 0.14, (0.85, y + 0.22), (0.6, y + 0.16))
    picture.oval(ORANGE, 0.5, y + 0.04, 0.21, 0.2)
    picture.polygon(ORANGE, (0.29, y + 0.04), (0.26, y - 0.34), (0.6, y - 0.13))
    with picture.inside():
        picture.oval(CREAM, 0.27, y - 0.25, 0.22)
    for x, swing in (0.89, stride), (1.1, -stride):
        picture.line(INK, 0.13, (x, y + 0.3), (x + 0.15 * swing, 1.435 - 0.05 * abs(swing)))
    picture.oval(ORANGE, 0.99, y + 0.16, 0.24, 0.22)
    picture.oval(CREAM, 1.07, y + 0.2, 0.13, 0.15)
    picture.line(TEAL, 0.13, (0.8, y + 0.02), (1.18, y + 0.04))
    picture.line(TEAL, 0.09, (0.8, y + 0.03), (0.68, y + 0.1 - 2 * bob))
    for x in 0.84, 1.22:
        picture.polygon(ORANGE, (x - 0.15, y - 0.36), (x - 0.03, y - 0.78), (x + 0.17, y - 0.42))
        picture.polygon(INK, (x - 0.07, y - 0.42), (x - 0.02, y - 0.65), (x + 0.09, y - 0.44))
    picture.oval(CREAM, 1.05, y - 0.23, 0.38, 0.27)
    picture.oval(ORANGE, 1.04, y - 0.34, 0.36, 0.21)
    picture.polygon(ORANGE, (1, y - 0.2), (1.17, y - 0.08), (1.3, y - 0.2))
    picture.oval(INK, 1.17, y - 0.1, 0.05, 0.038)
    for x in 0.98, 1.28:
        picture.oval(INK, x, y - 0.26, 0.045, 0.065)
        picture.oval(WHITE, x + 0.012, y - 0.285, 0.018)
    return picture


def crab(frame: int) -> Picture:
    picture, wiggle = Picture(1.5, 1), 0.04 * sin(frame * tau / 4)
    for side in -1, 1:
        for x in 0.18, 0.34:
            picture.line(
                "#cc3c48", 0.07, (0.75, 0.5), (0.75 + side * x, 0.6), (0.75 + side * x + wiggle, 0.72)
            )
        x, y = 0.75 + side * 0.48, 0.26 + side * wiggle
        picture.line(RED, 0.07, (0.75, 0.55), (x, 0.44), (x, y))
        picture.oval(RED, x, y, 0.14)
        picture.polygon(CLEAR, (x, y), (x - 0.07, y - 0.16), (x + 0.07, y - 0.16))
    picture.oval(RED, 0.75, 0.48, 0.33, 0.2)
    for x in 0.64, 0.86:
        picture.oval(WHITE, x, 0.3, 0.09)
        picture.oval(INK, x + 0.015, 0.3, 0.045)
    picture.line(INK, 0.03, (0.68, 0.49), (0.75, 0.53), (0.82, 0.49))
    return picture


def star_corner(index: int) -> Point:
    return around(0.5, 0.53, 0.26 if index % 2 else 0.46, index / 10)


def star(face: str, rim: str) -> Picture:
    picture, corners = Picture(1, 1), [star_corner(index) for index in range(11)]
    picture.polygon(face, *corners)
    picture.line(rim, 0.06, *corners)
    return picture


def star_normals() -> Picture:
    """A normal map with ten flat facets, each of which leans away from the ridge of its arm."""
    picture = Picture(1, 1, "#8080ff")
    for index in range(10):
        right, down = around(0, 0, 48, (index + 0.5) / 10 + (-0.1 if index % 2 else 0.1))
        colour = f"rgb({128 + right:.0f}, {128 - down:.0f}, 245)"
        picture.polygon(colour, (0.5, 0.53), star_corner(index), star_corner(index + 1))
    return picture


def clod() -> Picture:
    picture = Picture(1, 1)
    picture.box(WHITE, 0.04, 0.04, 0.92, 0.92, 0.26)
    picture.box("#dc9458", 0.11, 0.11, 0.78, 0.78, 0.2)
    picture.box(GREEN, 0.11, 0.11, 0.78, 0.32, 0.15)
    picture.oval("#c47848", 0.6, 0.66, 0.11, 0.08)
    return picture


def lighthouse() -> Picture:
    picture = Picture(4, 9)
    picture.polygon(CREAM, (1.2, 2.6), (2.8, 2.6), (3.3, 9), (0.7, 9))
    with picture.inside():
        for y in 3.1, 5.3, 7.5:
            picture.polygon(RED, (0, y + 0.6), (4, y - 0.2), (4, y + 0.9), (0, y + 1.7))
    door(picture, 2, 9)
    window(picture, 2, 4)
    window(picture, 2, 6.1)
    picture.box("#a8d8ec", 1.35, 1.1, 1.3, 1.4)
    for x in 1.35, 1.75, 2.25, 2.65:
        picture.line(INK, 0.06, (x, 1.1), (x, 2.5))
    for step in range(7):
        picture.line(INK, 0.05, (0.95 + step * 0.35, 2.1), (0.95 + step * 0.35, 2.5))
    picture.line(INK, 0.07, (0.95, 2.1), (3.05, 2.1))
    picture.box(INK, 0.8, 2.48, 2.4, 0.24, 0.1)
    picture.polygon(RED, (2, 0.3), (3, 1.15), (1, 1.15))
    picture.oval(GOLD, 2, 0.26, 0.13)
    return picture


def glow(alpha: NDArray[np.float64]) -> Image.Image:
    image = Image.new("RGBA", (alpha.shape[1], alpha.shape[0]), WHITE)
    image.putalpha(Image.fromarray(np.rint(255 * alpha).astype(np.uint8)))
    return image


def halo() -> Image.Image:
    return glow(np.maximum(1 - np.hypot(*np.mgrid[-1:1:96j, -1:1:96j]), 0) ** 2)


def beams() -> Image.Image:
    """Two wedges of light, which fade with the distance from the middle and towards their edges."""
    y, x = np.abs(np.mgrid[-1:1:128j, -1:1:512j])
    alpha = 0.8 * (1 - x) ** 1.5 * np.clip(5 - 5 * y / (0.1 + 0.9 * x), 0, 1)
    return glow(alpha)


def pictures() -> Iterator[tuple[str, Image.Image]]:
    for name, colours in (
        ("earth", f"#dc9458 #c47848 #f0b478 {GREEN} {LIME}"),
        ("sand", "#f6d08a #e6b470 #fff0c4 #ffe9b0 #fff8dc"),
        ("rock", "#9490bc #7c76a8 #b0aed4 #b8b8dc #d8daf0"),
    ):
        yield name, strip((ground(seed, colours) for seed in range(8)), down=True)
    yield "stone", strip(map(stone_block, range(3)), down=True)
    yield "flowers", strip(map(flower, (WHITE, PINK, GOLD, RED), (0.5, 0.4, 0.34, 0.46)), down=True)
    yield "toadstools", strip(map(toadstool, ("#58e0e8", PINK)), down=True)
    yield "coral", strip(map(coral, (PINK, "#ff8870")), down=True)
    yield "waterfall", strip(map(waterfall, range(8)))
    yield "waves", strip(map(waves, range(12)))
    yield "lantern", strip(map(lantern, range(4)))
    yield "crab", strip(map(crab, range(4)))
    yield "fox_run", strip(fox(sin(step * tau / 8), 0.05 * abs(sin(step * tau / 8))) for step in range(8))
    yield "fox_stand", strip(fox(0, bob) for bob in (0, 0.012, 0.024, 0.012))
    yield "fox_jump", fox(-1.3, 0.06).finished()
    yield "earth_wall", dappled(1, 26, 0.13, "#985c40", "#8a523a", "#a66a48").finished()
    yield "moss_wall", dappled(2, 260, 0.13, "#3e9858", "#54b05c", "#348454", "#6cc460").finished()
    yield "brick_wall", masonry(4, 3, "#7c6c98", ("#9c8ab0", "#a694b6", "#9482ac"), "xy").finished()
    yield "apple_tree", tree(f"{DARK_GREEN} {GREEN} {LIME}", RED).finished()
    yield "cherry_tree", tree("#ec7cac #ffa8c8 #ffd4e2", WHITE).finished()
    yield "star", star(GOLD, "#ffb020").finished()
    yield "star_empty", star("#20408060", WHITE).finished()
    yield "halo", halo()
    yield "beams", beams()
    for draw in (
        planks, crate, ladder, water, palm, cottage, tuft, bush, vine, clouds, mountains, meadows, forest,
        sea, star_normals, clod, lighthouse, cottage_glow,
    ):  # fmt: skip
        yield draw.__name__, draw().finished()


if __name__ == "__main__":
    for name, image in pictures():
        image.save(Path(__file__).parent / "art" / f"{name}.png", optimize=True)
