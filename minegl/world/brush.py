"""The brush that `World.paint` and the editor share. It says how strongly each texel is covered."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, cos, floor, hypot, isfinite, radians, sin, sqrt, tau
from os import PathLike
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.errors import BadValue
from minegl.images import read_image, to_rgba
from minegl.rect import NOWHERE, Rect

Point: TypeAlias = tuple[float, float]
Cover: TypeAlias = NDArray[np.float64]
"""[y, x]: the share of a brush's strength that each texel gets."""
AnyImage: TypeAlias = Image.Image | str | PathLike[str]

MOST_SAMPLES = 3  # of a mask, along each side of a texel
MOSTLY_OPAQUE = 250  # An image whose alpha is nowhere lower than this has no transparent ground.


@dataclass(frozen=True)
class Brush:
    """A round brush, or one that prints an image. The fields are the arguments of `World.paint`."""

    radius: float
    hardness: float
    mask: Image.Image | None = None
    """From `brush_mask`."""
    angle: float = 0
    scatter: float = 0
    _masks: dict[float, Image.Image] = field(default_factory=dict, init=False, compare=False)

    def __post_init__(self) -> None:
        if not (isfinite(self.radius) and self.radius >= 0):
            raise BadValue(f"a brush's radius must be a number of blocks from 0 up, not {self.radius}")
        if not isfinite(self.angle):
            raise BadValue(f"a brush's angle must be a number of degrees, not {self.angle}")
        check_share("hardness", self.hardness)
        check_share("scatter", self.scatter)

    @property
    def makes_lines(self) -> bool:
        """Whether a path is covered evenly. Any other brush makes a dab at each point, and none between."""
        return self.mask is None and not self.scatter

    def area(self, path: Sequence[Point], scale: int) -> Rect:
        """The cells that it may cover along a path."""
        corner = hypot(*self.mask.size) / max(self.mask.size) if self.mask else 1
        reach = float(self.radius) * (corner + 2 * float(self.scatter)) + _least_edge(scale) / 2
        xs, ys = ([float(one) for one in values] for values in zip(*path, strict=True))
        if not all(isfinite(abs(one) + reach) for one in xs + ys):
            raise BadValue(f"a brush's position must be finite, not {path[-1]}")
        if not self.radius:
            return NOWHERE
        left, top, right, bottom = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
        return Rect.between(floor(left), floor(top), ceil(right), ceil(bottom))

    def cover(self, path: Sequence[Point], area: Rect, scale: int) -> Cover:
        """For the texels of an area: the most that the brush covers them anywhere along a path."""
        cover = np.zeros((area.height * scale, area.width * scale))
        joined = self.makes_lines and len(path) > 1
        for start, end in pairwise(path) if joined else zip(path, path, strict=True):
            if not (near := self.area([start, end], scale) & area).area:
                continue
            # Places are measured from the piece's start, so that they stay exact a billion rows down.
            dx, dy, angle = self._scattered(start)
            left, top = near.x - float(start[0]) - dx, near.y - float(start[1]) - dy
            _, _, width, height = near.scaled(scale)
            if self.mask:
                piece = self._printed((left, top), (width, height), angle, scale)
            else:
                xs, ys = left + (np.arange(width) + 0.5) / scale, top + (np.arange(height) + 0.5) / scale
                piece = self._faded(_distances(xs, ys, end[0] - start[0], end[1] - start[1]), scale)
            own = cover[near.scaled(scale).within(area.scaled(scale))]
            np.maximum(own, piece, out=own)
        return cover

    def _scattered(self, point: Point) -> tuple[float, float, float]:
        """How far the dab at a point is moved across and down, and its angle. They follow from the point."""
        if not self.scatter:
            return 0, 0, self.angle
        chance = Random(f"{float(point[0])},{float(point[1])}")
        distance, direction = 2 * self.radius * self.scatter * sqrt(chance.random()), tau * chance.random()
        turn = 180 * self.scatter * (2 * chance.random() - 1)
        return distance * cos(direction), distance * sin(direction), self.angle + turn

    def _faded(self, distances: Cover, scale: int) -> Cover:
        """1 out to `hardness` times the radius, and from there fading smoothly to 0 at the radius."""
        radius = float(self.radius)
        soft_edge = radius * (1 - float(self.hardness))
        if (missing := _least_edge(scale) - soft_edge) > 0:
            radius, soft_edge = radius + missing / 2, soft_edge + missing
        if not soft_edge:
            return (distances <= radius).astype(np.float64)
        fade = np.minimum(np.maximum(radius - distances, 0), soft_edge) / soft_edge
        return fade * fade * (3 - 2 * fade)

    def _printed(self, corner: Point, size: tuple[int, int], angle: float, scale: int) -> Cover:
        """The mask on `size` texels, which start at `corner`, measured in blocks from the dab's centre."""
        assert self.mask
        per_block = max(self.mask.size) / (2 * float(self.radius))  # Its longer side spans twice the radius.
        # A detailed mask is printed larger and then averaged, which keeps thin strokes sharp.
        larger = min(max(int(per_block / scale), 1), MOST_SAMPLES)
        mask = self._shrunk(self.mask, min(larger * scale / per_block, 1))
        across, down = cos(radians(angle)), sin(radians(angle))
        matrix: list[float] = []  # from a place in the print to one in the mask
        for axis, (by_x, by_y) in enumerate([(across, down), (-down, across)]):
            pixels = per_block * (mask.size[axis] - 2) / self.mask.size[axis]
            step, start = pixels / (larger * scale), (by_x * corner[0] + by_y * corner[1]) * pixels
            matrix += by_x * step, by_y * step, start + mask.size[axis] / 2
        size = size[0] * larger, size[1] * larger
        printed = mask.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        return np.asarray(printed.reduce(larger), np.float64) / 255.0

    def _shrunk(self, mask: Image.Image, share: float) -> Image.Image:
        """The mask at this share of its size, with an empty border of one pixel."""
        if share not in self._masks:
            width, height = (max(round(side * share), 1) for side in mask.size)
            small = mask.resize((width, height), Image.Resampling.BOX)
            self._masks[share] = small.crop((-1, -1, width + 1, height + 1))
        return self._masks[share]


def _least_edge(scale: int) -> float:
    """In blocks. A fine edge fades over at least a texel, or a curve would show its steps."""
    return 1 / scale if scale > 1 else 0


def brush_mask(image: AnyImage) -> Image.Image:
    """A brush's image as greys. On a transparent ground what is opaque paints, and else what is white."""
    if not isinstance(image, Image.Image | str | PathLike):
        raise BadValue(f"a brush is a Pillow image or the path of one, not a {type(image).__name__}")
    if isinstance(image, Image.Image) and image.mode == "L" and "transparency" not in image.info:
        mask = image
    else:
        rgba = to_rgba(image) if isinstance(image, Image.Image) else read_image(Path(image))
        alpha = rgba.getchannel("A")
        mask = alpha if np.asarray(alpha).min(initial=255) < MOSTLY_OPAQUE else rgba.convert("L")
    if not mask.getbbox():
        raise BadValue("this brush's image is all black or all transparent; draw its shape in white")
    return mask


def check_share(name: str, share: float) -> None:
    if not 0 <= share <= 1:
        raise BadValue(f"a brush's {name} must be from 0 to 1, not {share}")


def _distances(xs: Cover, ys: Cover, dx: float, dy: float) -> Cover:
    """[y, x]: how far these places are from the line between (0, 0) and (dx, dy)."""
    ys = ys[:, None]
    if dx or dy:
        along = ((xs * dx + ys * dy) / (dx * dx + dy * dy)).clip(0, 1)
        xs, ys = xs - along * dx, ys - along * dy
    return np.asarray(np.sqrt(xs * xs + ys * ys))
