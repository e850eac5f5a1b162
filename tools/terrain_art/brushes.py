"""Shapes and shading on a square that wraps round, so that all that is painted on it tiles.

Lengths are shares of the square's side. Colours are from 0 to 1.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Field: TypeAlias = NDArray[Any]

SIDE = 1024  # painted at twice the size that is saved
Y, X = (np.mgrid[:SIDE, :SIDE].astype(np.float32) + 0.5) / SIDE
SUN = np.array([-0.35, -0.72, 0.6])  # from the upper left, as in the shaders
PAINTED_SUN = 0.35
_DOWN, _ACROSS = np.fft.fftfreq(SIDE, 1 / SIDE)[:, None], np.fft.rfftfreq(SIDE, 1 / SIDE)


@dataclass
class Painting:
    colour: Field
    height: Field
    """Broad shapes, by which materials compete at their borders."""
    relief: Field
    """The true shape of the surface, in all its detail, for the normals."""
    shine: Field | None = None
    emission: Field | None = None

    def images(self, side: int = SIDE // 2) -> dict[str, Image.Image]:
        """By the ending of each one's file name."""
        low, high = np.percentile(self.height, [1, 99])  # Every material's heights get the same range.
        x, y, z = normals(self.relief)
        fields = {
            "": self.colour,
            "_height": (self.height - low) / (high - low),
            "_normal": np.dstack([x, -y, z]) * 127 / 255 + 128 / 255,
            "_shine": self.shine,
            "_emission": self.emission,
        }
        return {
            end: to_image(field).reduce(SIDE // side) for end, field in fields.items() if field is not None
        }


@dataclass
class Cells:
    """A mosaic of stones."""

    edge: Field
    """The distance to the stone's outline."""
    traits: Field
    """[y, x, 4]: numbers from 0 to 1 that are the same all over a stone."""


class Brush:
    """The shapes that need chance."""

    def __init__(self, seed: int) -> None:
        self.chance = np.random.RandomState(seed)  # whose stream NumPy has frozen

    def noise(self, across: float, down: float | None = None) -> Field:
        """Smooth, with about this many waves each way, and a standard deviation of 1."""
        radius = np.hypot(_ACROSS / across, _DOWN / (down or across))
        waves = np.fft.irfft2(np.fft.rfft2(self.chance.randn(SIDE, SIDE)) * radius * np.exp(-(radius**2)))
        return np.asarray(waves / waves.std(), np.float32)

    def cells(
        self, across: int, down: int, *, wobble: float = 0.0, rounding: float = 1e-4, gaps: float = 0.0
    ) -> Cells:
        """Voronoi stones. `gaps` is the share that is left out, so that their neighbours grow larger."""
        sites = 0.5 + 0.9 * (self.chance.rand(down, across, 2).astype(np.float32) - 0.5)
        lines = np.add.outer(np.arange(down), np.arange(across)) % 2 == 1  # never two gaps side by side
        sites[lines & (self.chance.rand(down, across) < 2 * gaps)] = 50
        traits = self.chance.rand(down, across, 4).astype(np.float32)
        x = (X + wobble * (self.noise(across) + 0.3 * self.noise(3.5 * across))) * across
        y = (Y + wobble * (self.noise(across) + 0.3 * self.noise(3.5 * across))) * down
        column, row = np.floor(x).astype(int), np.floor(y).astype(int)
        steps = np.array([(i, j) for i in range(-2, 3) for j in range(-2, 3) if abs(i * j) < 4])
        near = [sites[(row + j) % down, (column + i) % across] for i, j in steps]
        dx = np.array(
            [site[..., 0] + (i - x % 1).astype(np.float32) for site, i in zip(near, steps[:, 0], strict=True)]
        )
        dy = np.array(
            [site[..., 1] + (j - y % 1).astype(np.float32) for site, j in zip(near, steps[:, 1], strict=True)]
        )
        squares = dx * dx + dy * dy
        own = squares.argmin(axis=0)
        own_x, own_y, own_square = (np.take_along_axis(one, own[None], 0)[0] for one in (dx, dy, squares))
        apart = np.hypot((dx - own_x) * across, (dy - own_y) * down)
        borders = np.where(apart > 0, (squares - own_square) / (2 * apart + 1e-9), 9)
        nearest = borders.min(axis=0)
        edge = nearest - rounding * np.log(np.exp((nearest - borders) / rounding).sum(axis=0))
        own_traits = traits[(row + steps[own, 1]) % down, (column + steps[own, 0]) % across]
        return Cells(edge, own_traits)

    def pebbles(
        self, count: int, small: float, large: float, *, share: float = 1.0, sharp: float = 5
    ) -> tuple[Field, Field]:
        """Domes on a jittered grid, `count` a side: their height from 0 to 1, and a trait of each."""
        domes, traits = np.zeros((2, SIDE, SIDE), np.float32)
        for row, column in np.ndindex(count, count):
            u, v, size, trait, kept, squash = self.chance.rand(6)
            angles = (np.arange(7) + 0.8 * self.chance.rand(7)) * 2 * np.pi / 7
            reaches = 0.8 + 0.35 * self.chance.rand(7)
            if kept > share:
                continue
            radius = (small + (large - small) * size**2) * SIDE
            span = np.arange(-int(1.7 * radius), int(1.7 * radius) + 1)
            dx, dy = span / radius, span[:, None] / radius * (1 + 0.5 * squash)
            sides = [
                np.maximum(dx * np.cos(a) + dy * np.sin(a), 0) / r
                for a, r in zip(angles, reaches, strict=True)
            ]
            dome = 1 - (np.array(sides) ** sharp).sum(axis=0) ** (1 / sharp)
            top, left = (
                int((row + 0.85 * v) / count * SIDE),
                int((column + 0.85 * u + row % 2 / 2) / count * SIDE),
            )
            at = np.ix_((top + span) % SIDE, (left + span) % SIDE)
            traits[at] = np.where(dome > domes[at], trait, traits[at])
            domes[at] = np.maximum(domes[at], dome)
        return domes, traits


def blur(field: Field, radius: float) -> Field:
    return np.fft.irfft2(np.fft.rfft2(field) * np.exp(-2 * (np.pi * radius) ** 2 * (_ACROSS**2 + _DOWN**2)))


def smooth(low: float | Field, high: float | Field, value: Field) -> Field:
    share = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def rgb(colour: str) -> Field:
    return np.asarray(np.array(ImageColor.getrgb(colour)) / 255)


def ramp(value: Field, *colours: str) -> Field:
    """Colours spread evenly from 0 to 1."""
    stops = np.array([rgb(colour) for colour in colours])
    return np.stack(
        [np.interp(value, np.linspace(0, 1, len(stops)), channel) for channel in stops.T], axis=-1
    )


def over(under: Field, colour: Field | str, cover: Field) -> Field:
    return np.asarray(
        under + ((rgb(colour) if isinstance(colour, str) else colour) - under) * cover[..., None]
    )


def normals(height: Field) -> tuple[Field, Field, Field]:
    """x, y (down) and z."""
    across, down = ((np.roll(height, 1, axis) - np.roll(height, -1, axis)) * SIDE / 2 for axis in (1, 0))
    length = np.sqrt(across**2 + down**2 + 1)
    return across / length, down / length, 1 / length


def sunlight(height: Field) -> Field:
    """The shading that is painted in: a little light from above, and less light on steep slopes.

    It is slight, as the renderer lights each slope from wherever its light really is.
    """
    x, y, z = normals(height)
    return np.asarray(PAINTED_SUN * (x * SUN[0] + y * SUN[1]) + (z - 1) * SUN[2])


def cast_shadow(shape: Field, length: float) -> Field:
    """The soft shadow of a mask, down and to the right."""
    return blur(np.roll(shape, (round(length * SIDE), round(length * SIDE / 2)), (0, 1)), 0.6 * length)


def to_image(values: Field) -> Image.Image:
    return Image.fromarray(np.rint(np.clip(values, 0, 1) * 255).astype(np.uint8))
