"""A theme's image files, read as RGBA frames and heights."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from minegl.colours import WHITE, Colour
from minegl.errors import MineglError
from minegl.images import read_image


@dataclass(frozen=True)
class Texture:
    path: Path
    height_path: Path | None = None
    scale: float = 1.0
    """Blocks that one frame spans across. It spans as many down as its shape asks for."""
    frame_count: int = 1
    tint: Colour = WHITE

    @cached_property
    def image(self) -> Image.Image:
        """RGBA, tinted, with any frames side by side."""
        image = read_image(self.path)
        if image.width % self.frame_count:
            raise MineglError(
                f"{self.path} is {image.width} pixels wide, which does not divide into "
                f"{self.frame_count} frames side by side"
            )
        if self.tint == WHITE:
            return image
        return ImageChops.multiply(image, Image.new("RGBA", image.size, self.tint))

    @cached_property
    def heights(self) -> Image.Image:
        """Greyscale, of the size of `image`. With no file for it, brighter is higher."""
        if self.height_path:
            return read_image(self.height_path).convert("L").resize(self.image.size)
        # Blurred round its edges, or every speck of colour would fray the rim.
        width, height = self.image.size
        radius = min(width / self.frame_count / self.scale / 12, 16)
        pad = 3 * ceil(radius)
        padded = Image.fromarray(np.pad(np.asarray(self.image.convert("L")), pad, "wrap"))
        blurred = padded.filter(ImageFilter.GaussianBlur(radius)).crop((pad, pad, pad + width, pad + height))
        return ImageOps.autocontrast(blurred)

    @property
    def span(self) -> tuple[float, float]:
        """Blocks that one frame covers, across and down."""
        return self.scale, self.scale * self.image.height * self.frame_count / self.image.width

    def frames(self, image: Image.Image) -> list[Image.Image]:
        """Cut `image` or `heights` into frames."""
        width = image.width // self.frame_count
        return [image.crop((x, 0, x + width, image.height)) for x in range(0, image.width, width)]
