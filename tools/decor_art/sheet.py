"""Paints one piece of decor, with its normals and its emission. Lengths are in blocks, and y runs down."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFilter

from tools.terrain_art.brushes import Field, ramp, rgb, to_image

Palette: TypeAlias = Sequence[str]
"""From the deepest shade to the highlight."""

SAVED = 64  # pixels a block
FINE = 2 * SAVED  # while painting
SUN = -0.3, -0.55  # The painted light is slight, as the renderer adds the real one.
FOOT = 0.25  # Blocks at the bottom or the top of a sprite that lie in the rock. It is the default `sink`.


class Sheet:
    def __init__(self, width: float, height: float, seed: int) -> None:
        self.width, self.height = width, height
        self.chance = np.random.RandomState(seed)  # whose stream NumPy has frozen
        self._size = 2 * round(width * SAVED), 2 * round(height * SAVED)
        self.y, self.x = (np.mgrid[: self._size[1], : self._size[0]].astype(np.float32) + 0.5) / FINE
        # Red, green, blue, the normal's x and y, and emission, all premultiplied; and then opacity.
        self._paint = np.zeros((*self.x.shape, 7), np.float32)
        self.grain = 0.6 * self.noise(0.14) + 0.4 * self.noise(0.045)
        """Brush marks, which every shape takes. Replace it for streaks."""

    def between(self, low: float, high: float) -> float:
        return float(self.chance.uniform(low, high))

    def noise(self, across: float, down: float | None = None) -> Field:
        """Smooth, from about -1 to 1, with features of this size."""
        shape = int(self.height / (down or across)) + 2, int(self.width / across) + 2
        lattice = Image.fromarray(self.chance.uniform(-1, 1, shape).astype(np.float32))
        return np.asarray(lattice.resize(self._size, Image.Resampling.BICUBIC))

    def tube(
        self,
        path: ArrayLike,
        radii: ArrayLike,
        palette: Palette,
        *,
        tone: ArrayLike = 0.0,
        glow: float = 0.0,
        ink: float = 0.7,
        rough: float = 0.0,
    ) -> None:
        """A round stroke. `radii` and `tone` are each a number, or several spread along the path."""
        points = np.array(path, float)
        widths, tones = (_spread(values, len(points)) for values in (radii, tone))
        where = self._window(points, widths.max() + rough)
        x, y = self.x[where], self.y[where]
        inside, normal_x, normal_y, shade = np.full((4, *x.shape), -9.0, np.float32)
        for index, (start, end) in enumerate(pairwise(points)):
            dx, dy = end - start
            along = np.clip(((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
            off_x, off_y = x - start[0] - along * dx, y - start[1] - along * dy
            radius = widths[index] + along * (widths[index + 1] - widths[index])
            depth = radius - np.hypot(off_x, off_y)
            nearer = depth > inside
            own_tone = tones[index] + along * (tones[index + 1] - tones[index])
            for field, values in (
                (inside, depth),
                (normal_x, off_x / radius),
                (normal_y, off_y / radius),
                (shade, own_tone),
            ):
                np.copyto(field, values, "same_kind", nearer)
        inside += rough * self.grain[where]
        cover = np.clip(inside * FINE + 0.5, 0, 1)
        self._body(where, cover, 0.8 * normal_x, 0.8 * normal_y, palette, shade, glow, ink)

    def lump(
        self,
        outline: ArrayLike,
        palette: Palette,
        *,
        bevel: float = 0.05,
        tilt: tuple[float, float] = (0, 0),
        tone: float = 0.0,
        glow: float = 0.0,
        ink: float = 0.7,
    ) -> None:
        """A polygon whose edges are rounded over `bevel` blocks, and whose face has the normal `tilt`."""
        points = np.array(outline, float)
        where = self._window(points, bevel)
        if not self.x[where].size:
            return
        mask = Image.new("L", self.x[where].shape[::-1])
        corner = where[1].start, where[0].start
        ImageDraw.Draw(mask).polygon((points * FINE - corner).ravel().tolist(), 255)
        cover = np.asarray(mask, np.float32) / 255
        down, across = (-2.2 * bevel * FINE * slope for slope in np.gradient(_blurred(cover, bevel)))
        self._body(where, cover, across + tilt[0], down + tilt[1], palette, tone, glow, ink)

    def stain(self, colour: str | Field, cover: Field, *, glow: float = 0.0, behind: bool = False) -> None:
        """Flat paint, with an opacity for each pixel of the sheet."""
        layer = np.zeros_like(self._paint)
        layer[..., :3] = rgb(colour) if isinstance(colour, str) else colour
        layer[..., 5], layer[..., 6] = glow, 1
        layer *= np.clip(cover, 0, 1)[..., None]
        upper, lower = (self._paint, layer) if behind else (layer, self._paint)
        self._paint = upper + lower * (1 - upper[..., 6:])

    def shadow(self, blur: float = 0.08, opacity: float = 0.39) -> None:
        """A soft shadow behind all that is painted. It sets that off from the wall, or beds it in rock."""
        spread = np.clip(1.7 * _blurred(self._paint[..., 6], blur), 0, 1)
        self.stain("#0c0608", opacity * spread * self._vignette(), behind=True)

    def halo(self, colour: str) -> None:
        """A glow behind whatever has emission."""
        spread = _blurred(self._paint[..., 5], 0.2)
        self.stain(colour, 0.3 * spread / spread.max() * self._vignette(0.25), glow=0.8, behind=True)

    def fade(self, share: Field) -> None:
        self._paint *= np.clip(share, 0, 1)[..., None]

    def images(self) -> dict[str, Image.Image]:
        """By the ending of each one's file name."""
        rows, columns = self.x.shape
        paint = self._paint.reshape(rows // 2, 2, columns // 2, 2, 7).mean(axis=(1, 3))
        plain = paint[..., :6] / np.maximum(paint[..., 6:], 1e-4) * (paint[..., 6:] > 0.002)
        x, y = plain[..., 3], plain[..., 4]
        normals = np.dstack([x, -y, np.sqrt(np.maximum(1 - x * x - y * y, 0))])
        normals = np.rint(normals * 16) / 16  # Coarse steps pack well.
        return {
            "": to_image(np.dstack([plain[..., :3], paint[..., 6]])),
            "_normal": to_image(normals * 127 / 255 + 128 / 255),
            "_emission": to_image(plain[..., 5]),
        }

    def _vignette(self, width: float = 0.08) -> Field:
        """0 at the sheet's sides, so that nothing soft is cut off there."""
        gap = np.minimum(np.minimum(self.x, self.width - self.x), np.minimum(self.y, self.height - self.y))
        return np.asarray(np.clip(gap / width, 0, 1))

    def _window(self, points: Field, margin: float) -> tuple[slice, slice]:
        left, top = np.maximum((points.min(axis=0) - margin - 0.1) * FINE, 0).astype(int)
        right, bottom = np.maximum((points.max(axis=0) + margin + 0.1) * FINE, 0).astype(int)
        return slice(top, bottom), slice(left, right)

    def _body(
        self,
        where: tuple[slice, slice],
        cover: Field,
        x: Field,
        y: Field,
        palette: Palette,
        tone: Field | float,
        glow: float,
        ink: float,
    ) -> None:
        """Lay down a shape with these normals, its dark outline, and its shadow on what is there."""
        if not cover.size:
            return
        paint = self._paint[where]
        steep = np.maximum(np.hypot(x, y) / 0.85, 1)
        x, y = x / steep, y / steep
        light = (
            0.56 + tone + 0.62 * (SUN[0] * x + SUN[1] * y) - 0.2 * (x * x + y * y) + 0.13 * self.grain[where]
        )
        colour = ramp(light, *palette)
        if ink:
            paint[..., :3] *= 1 - 0.55 * ink * np.roll(_blurred(cover, 0.035), 3, axis=0)[..., None]
            outline = np.maximum(cover, ink * np.clip(5 * _blurred(cover, 0.012), 0, 1))
            share = (cover / np.maximum(outline, 1e-4))[..., None]
            colour, cover = colour * share + 0.6 * rgb(palette[0]) * (1 - share), outline
        layer = np.dstack([colour, 0.7 * x, 0.7 * y, glow * np.clip(light + 0.45, 0, 1), np.ones_like(cover)])
        paint += (layer - paint) * cover[..., None]


def curve(*points: ArrayLike) -> Field:
    """A smooth path from the first point to the last, drawn towards those between."""
    path = np.array(points, float)
    for _ in range(2):
        cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], axis=1)
        path = np.vstack([path[:1], cuts.reshape(-1, 2)[1:-1], path[-1:]])
    return path


def oval(x: float, y: float, across: float, down: float, start: float = 0, stop: float = 360) -> Field:
    """Its outline, or the arc between two angles in degrees clockwise from the right."""
    turns = np.radians(np.linspace(start, stop, 25))
    return np.column_stack([x + across * np.cos(turns), y + down * np.sin(turns)])


def placed(points: ArrayLike, x: float, y: float, angle: float = 0.0, size: float = 1.0) -> Field:
    """Points scaled, turned clockwise by degrees, and moved."""
    cos, sin = size * np.cos(np.radians(angle)), size * np.sin(np.radians(angle))
    return np.asarray(np.array(points, float) @ np.array([[cos, sin], [-sin, cos]]) + (x, y))


def _spread(values: ArrayLike, count: int) -> Field:
    given = np.atleast_1d(np.array(values, float))
    return np.asarray(np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(given)), given))


def _blurred(field: Field, radius: float) -> Field:
    return np.asarray(to_image(field).filter(ImageFilter.GaussianBlur(radius * FINE)), np.float32) / 255
