"""A block's or a wall's images: its colour, and the shape and finish of its surface."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from minegl.assets import TEXTURES
from minegl.colours import NO_TINT, Colour, rgba
from minegl.errors import MineglError
from minegl.images import Box, open_image, read_image, sheet_boxes, tinted

USUAL_SLOPE = 0.24  # Normals that are made from heights have this root mean square of slope.


@dataclass(frozen=True)
class Texture:
    path: Path
    height_path: Path | None = None
    scale: float = 1.0
    """Blocks that one frame spans across. It spans as many down as its shape asks for."""
    frame_count: int = 1
    tint: tuple[int, int, int, int] = NO_TINT
    normal_path: Path | None = None
    relief: float = 1.0
    """Multiplies the slopes of its normals."""
    shine: float | Path = 0.1
    """How strong its highlights are, from 0 to 1: one number, or a grey image."""
    emission: float | Path = 0.0
    """How brightly it shows in the dark, likewise."""
    rect: tuple[int, int, int, int] | None = None
    """The part of a sprite sheet to use, as x, y, width and height in pixels. It cuts every image alike."""
    variant_count: int = 1
    margin: int = 0
    """Pixels round all the pictures of the image, or of its rect."""
    gap: int = 0
    """Pixels between its pictures."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "tint", rgba(self.tint))

    @cached_property
    def image(self) -> Image.Image:
        """RGBA, tinted, with any frames side by side and any variants one under another."""
        return tinted(self._cut(read_sheet(self.path) if self.rect else read_image(self.path)), self.tint)

    @property
    def without_alpha(self) -> Image.Image:
        """RGB, for a wall or an opaque block, whose alpha means nothing.

        Paint programs save a transparent pixel as black, so those take the average colour of the rest.
        """
        colours = self.image.convert("RGB")
        if self.image.getchannel("A").getextrema()[0]:
            return colours
        pixels = np.array(colours)
        if (painted := np.asarray(self.image).any(axis=2)).any():
            pixels[~painted] = pixels[painted].mean(axis=0).round()
        return Image.fromarray(pixels)

    def average_colour(self, *, opaque: bool) -> Colour:
        image = self.without_alpha if opaque else self.image
        red, green, blue = image.resize((1, 1), Image.Resampling.BOX).tobytes()[:3]
        return red, green, blue

    @cached_property
    def heights(self) -> Image.Image:
        """Greyscale, of the size of `image`. With no file for it, brighter is higher."""
        if self.height_path:
            return self._read(self.height_path, "L")
        # It is blurred, or every speck of colour would fray the rim.
        return ImageOps.autocontrast(self._blurred_brightness(blocks=1 / 12))

    @property
    def relief_map(self) -> Image.Image:
        """Four channels for lighting: the normal's x and y (y down, 128 flat), shine and emission."""
        if self.normal_path:
            red, green, *_ = self._read(self.normal_path, "RGBA").split()
            slopes = (np.arange(256, dtype=np.float32) - 128) / 127
            x, y = red.point(self._stored(slopes).tolist()), green.point(self._stored(-slopes).tolist())
        else:
            x, y = (Image.fromarray(self._stored(one)) for one in self._normals_from_heights())
        return Image.merge("RGBa", (x, y, self._amounts(self.shine), self._amounts(self.emission)))

    @cached_property
    def is_built_in(self) -> bool:
        """Whether all of its files come with minegl."""
        return all(TEXTURES in file.parents for file in self.files())

    @cached_property
    def frame_size(self) -> tuple[int, int]:
        """In pixels."""
        if self.is_built_in and not self._is_cut:  # These are upright, so the file's header is enough.
            with open_image(self.path) as file:
                width, height = file.size
        else:
            width, height = self.image.size
        return width // self.frame_count, height // self.variant_count

    @property
    def span(self) -> tuple[float, float]:
        """Blocks that one frame covers, across and down."""
        width, height = self.frame_size
        return self.scale, self.scale * height / width

    def frames(self, image: Image.Image) -> list[Image.Image]:
        """Cut any of the images above into frames: all those of the first variant, then of the next."""
        width, height = self.frame_size
        corners = product(range(0, image.height, height), range(0, image.width, width))
        return [image.crop((x, y, x + width, y + height)) for y, x in corners]

    def boxes(self, size: tuple[int, int], across: tuple[int, str], down: tuple[int, str]) -> list[Box]:
        """Where the pictures lie in its file, which has this size. The rest is as in `sheet_boxes`."""
        x, y, width, height = self.rect or (0, 0, *size)
        if x + width > size[0] or y + height > size[1]:
            raise MineglError(
                f"the rect {[x, y, width, height]} reaches outside {self.path}, which is "
                f"{size[0]}x{size[1]} pixels; give x, y, width and height"
            )
        name = f"the rect of {self.path}" if self.rect else str(self.path)
        boxes = sheet_boxes(name, (width, height), across, down, self.margin, self.gap)
        return [(x + left, y + top, x + right, y + bottom) for left, top, right, bottom in boxes]

    def files(self) -> list[Path]:
        named = self.path, self.height_path, self.normal_path, self.shine, self.emission
        return [path for path in named if isinstance(path, Path)]

    def _stored(self, normals: NDArray[Any]) -> NDArray[np.uint8]:
        """The x or the y of normals, as `relief_map` holds it."""
        return np.asarray(np.clip(128.5 + 127 * self.relief * normals, 0, 255), np.uint8)

    def _normals_from_heights(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The x and y of each normal."""
        source = self.heights if self.height_path else self._blurred_brightness(blocks=1 / 40)
        width, height = self.frame_size
        heights = np.asarray(source, np.float32).reshape(self.variant_count, height, self.frame_count, width)
        x, y = (self._falls(heights, axis) for axis in (3, 1))
        # A texture that is nearly flat stays so: its few slopes are only rounding.
        steepness = USUAL_SLOPE / max(float(np.sqrt((x * x + y * y).mean())), 2.0)
        x, y = (steepness * one.reshape(source.height, -1) for one in (x, y))
        length = np.sqrt(1 + x * x + y * y)
        return x / length, y / length

    def _falls(self, heights: NDArray[Any], axis: int) -> NDArray[Any]:
        """By how much the height falls from the pixel before each one to the pixel after it."""
        # Each frame tiles by itself, so the neighbour of its last column is its own first.
        return np.asarray(np.roll(heights, 1, axis) - np.roll(heights, -1, axis))

    def _blurred_brightness(self, blocks: float) -> Image.Image:
        """The blur wraps round the edges, as the texture does."""
        width, height = self.image.size
        radius = min(blocks * width / self.frame_count / self.scale, 16)
        pad = 3 * ceil(radius)
        padded = Image.fromarray(np.pad(np.asarray(self.without_alpha.convert("L")), pad, "wrap"))
        return padded.filter(ImageFilter.GaussianBlur(radius)).crop((pad, pad, pad + width, pad + height))

    def _amounts(self, amount: float | Path) -> Image.Image:
        if isinstance(amount, Path):
            return self._read(amount, "L")
        return Image.new("L", self.image.size, round(255 * amount))

    def _read(self, path: Path, mode: str) -> Image.Image:
        """Another of its images, stretched to match the first."""
        size = read_sheet(self.path).size if self._is_cut else self.image.size
        return self._cut(read_image(path).convert(mode).resize(size))

    @property
    def _is_cut(self) -> bool:
        return bool(self.rect or self.margin or self.gap)

    def _cut(self, sheet: Image.Image) -> Image.Image:
        """The pictures of one of its files, with nothing round or between them."""
        boxes = self.boxes(sheet.size, (self.frame_count, "frames"), (self.variant_count, "variants"))
        if not self._is_cut:
            return sheet
        return joined([sheet.crop(box) for box in boxes], self.frame_count)


def read_sheet(path: Path) -> Image.Image:
    """An image that many materials may be cut from. They share it, so do not change it."""
    try:
        return _decoded(path, path.read_bytes())
    except OSError as error:
        raise MineglError(f"{path} cannot be read: {error.strerror}") from error


@lru_cache(maxsize=2)
def _decoded(path: Path, _contents: bytes) -> Image.Image:
    """The file's contents are part of the cache's key, as a theme is read again when an image is saved."""
    return read_image(path)


def joined(pictures: list[Image.Image], columns: int) -> Image.Image:
    """Pictures of one size as a sheet, in reading order."""
    width, height = pictures[0].size
    sheet = Image.new(pictures[0].mode, (columns * width, len(pictures) // columns * height))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet
