"""Paints rounded, outlined shapes on a square of 100 units a side, lit warmly from above."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

Point: TypeAlias = tuple[float, float]
Shape: TypeAlias = Sequence[Point]
Field: TypeAlias = NDArray[np.floating[Any]]

INK = np.array([44, 24, 26], np.float32)
SUNLIGHT = np.array([255, 240, 200], np.float32)
SHADE = np.array([0.52, 0.42, 0.58], np.float32)  # shadows lean to violet


def oval(x: float, y: float, across: float, down: float | None = None) -> Shape:
    turns = np.linspace(0, math.tau, 48, endpoint=False)
    return [(x + across * math.cos(turn), y + (down or across) * math.sin(turn)) for turn in turns]


def limb(start: Point, end: Point, radius: float, end_radius: float | None = None) -> Shape:
    """A stroke with round ends."""
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    ends = (start, radius, heading + math.pi), (end, end_radius or radius, heading)
    return [
        (x + size * math.cos(facing + turn), y + size * math.sin(facing + turn))
        for (x, y), size, facing in ends
        for turn in np.linspace(-math.pi / 2, math.pi / 2, 12)
    ]


def polygon(*numbers: float) -> Shape:
    """From x, y, x, y and so on."""
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def blob(*numbers: float, softness: int = 3) -> Shape:
    """A polygon with its corners cut again and again, until it is round."""
    points = np.array(polygon(*numbers), float)
    for _ in range(softness):
        ahead = np.roll(points, -1, axis=0)
        points = np.stack([points * 0.75 + ahead * 0.25, points * 0.25 + ahead * 0.75], 1).reshape(-1, 2)
    return [(x, y) for x, y in points]


class Easel:
    def __init__(self, outline: float = 1.1, fine: int = 4) -> None:
        """`fine` is pixels a unit while painting. Edges are smooth if the image is far smaller than that."""
        self._outline, self._fine, self._side = outline, fine, 100 * fine
        self._size = self._side, self._side
        self._pixels = np.zeros((*self._size, 4), np.float32)  # premultiplied
        self._placing = np.eye(3)
        dabs = Image.fromarray(np.random.default_rng(5).integers(0, 256, (22, 36), np.uint8))
        self._grain = np.asarray(dabs.resize(self._size, Image.Resampling.BICUBIC), np.float32) / 255 - 0.5

    @contextmanager
    def at(self, x: float, y: float, angle: float = 0.0, size: float = 1.0) -> Iterator[None]:
        """Paint about a new origin, turned clockwise by degrees."""
        before = self._placing
        cos, sin = size * math.cos(math.radians(angle)), size * math.sin(math.radians(angle))
        self._placing = before @ np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
        yield
        self._placing = before

    def solid(self, colour: str, *shapes: Shape, gloss: float = 0.35, outlined: bool = True) -> None:
        """One rounded body, which casts a little shadow on what is already there."""
        mask = self._mask(shapes)
        left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
        margin = 6 * self._fine
        box = (
            max(left - margin, 0),
            max(top - margin, 0),
            min(right + margin, self._side),
            min(bottom + margin, self._side),
        )
        mask, where = mask.crop(box), (slice(box[1], box[3]), slice(box[0], box[2]))
        pixels = self._pixels[where]

        shadow = np.roll(_blurred(mask, 1.3 * self._fine), self._fine * 3 // 2, axis=0)[..., None]
        pixels[..., :3] *= 1 - 0.55 * shadow * (1 - SHADE)
        paint = np.array(ImageColor.getrgb(colour), np.float32)
        if outlined:
            spread = _blurred(mask, self._outline * self._fine * 0.8)
            _lay(pixels, INK * 0.8 + paint * 0.12, np.clip(spread * 14 - 0.9, 0, 1))

        reach = max(min(right - left, bottom - top) // 7, 1)
        mound, towards_sun = _blurred(mask, reach * 1.1), (-reach, reach // 2)
        slope = np.roll(mound, towards_sun, (0, 1)) - np.roll(mound, np.negative(towards_sun), (0, 1))
        light = (slope * 1.5 + self._grain[where] * 0.3)[..., None]
        shaded = paint * (1 - np.clip(-light, 0, 1) * (1 - SHADE))
        _lay(pixels, shaded + (SUNLIGHT - shaded) * np.clip(light, 0, 1) ** 1.5 * gloss, _blurred(mask, 0))

    def dab(self, colour: str, *shapes: Shape, opacity: float = 1.0, blur: float = 0.0) -> None:
        """Flat paint, with no outline."""
        cover = _blurred(self._mask(shapes), blur * self._fine) * opacity
        _lay(self._pixels, np.array(ImageColor.getrgb(colour), np.float32), cover)

    def contour(self, width: float) -> None:
        """A bold line round all that is painted, which makes a figure stand out from any background."""
        figure = Image.fromarray(np.clip(self._pixels[..., 3], 0, 255).astype(np.uint8))
        cover = np.clip(_blurred(figure, width * self._fine) * 10 - 1.1, 0, 1)
        self._pixels += (cover * (1 - self._pixels[..., 3] / 255))[..., None] * np.append(0.45 * INK, 255)

    def image(self, side: int) -> Image.Image:
        pixels = Image.frombytes(
            "RGBa", self._size, np.clip(self._pixels + 0.5, 0, 255).astype(np.uint8).tobytes()
        )
        return pixels.resize((side, side), Image.Resampling.HAMMING).convert("RGBA")

    def _mask(self, shapes: Sequence[Shape]) -> Image.Image:
        mask = Image.new("L", self._size)
        for shape in shapes:
            placed = np.column_stack([shape, np.ones(len(shape))]) @ self._placing.T * self._fine
            ImageDraw.Draw(mask).polygon([(x, y) for x, y, _ in placed], 255)
        return mask


def strip(frames: Sequence[Image.Image]) -> Image.Image:
    return Image.fromarray(np.hstack([np.asarray(frame) for frame in frames]))


def _blurred(mask: Image.Image, radius: float) -> Field:
    return np.asarray(mask.filter(ImageFilter.GaussianBlur(radius)), np.float32) / np.float32(255)


def _lay(pixels: Field, colour: Field, cover: Field) -> None:
    pixels *= 1 - cover[..., None]
    pixels[..., :3] += colour * cover[..., None]
    pixels[..., 3] += 255 * cover
