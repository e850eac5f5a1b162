"""The one reader of images, for themes, sprites and PNG maps. Whatever comes in becomes 8-bit RGBA."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageChops, ImageOps

from minegl.colours import NO_TINT
from minegl.errors import BadValue, MineglError

Box: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom in pixels, as Pillow takes them."""

# Pillow raises the last three for a damaged frame of an animation.
_READ_ERRORS = (
    OSError,
    SyntaxError,
    ValueError,
    Image.DecompressionBombError,
    EOFError,
    IndexError,
    struct.error,
)


def read_image(path: Path, opener: Callable[[Path], Image.Image] = Image.open) -> Image.Image:
    """An image file, upright and as RGBA."""
    with open_image(path, opener) as file:
        _scale_transparent_value(file)
        return to_rgba(ImageOps.exif_transpose(file))


@contextmanager
def open_image(path: Path, opener: Callable[[Path], Image.Image] = Image.open) -> Iterator[Image.Image]:
    """An image file whose pixels are not read yet. Any failure to read it becomes a MineglError."""
    try:
        with opener(path) as file:
            yield file
    except _READ_ERRORS as error:
        raise MineglError(f"{path} cannot be read as an image ({error}); save it again as a PNG") from error


def to_rgba(image: Image.Image) -> Image.Image:
    """A Pillow image of any mode as RGBA. One that is RGBA already is returned as it is."""
    if image.mode == "RGBA":
        return image
    if image.mode.startswith(("I", "F")):
        return _deep_grey_to_rgba(image)
    if image.mode == "La":  # Pillow has no direct conversion from premultiplied grey.
        image = image.convert("LA")
    _scale_transparent_value(image)
    return image.convert("RGBA")


def tinted(image: Image.Image, tint: tuple[int, int, int, int]) -> Image.Image:
    """An RGBA image multiplied by a colour."""
    return image if tint == NO_TINT else ImageChops.multiply(image, Image.new("RGBA", image.size, tint))


def sheet_boxes(
    name: str, size: tuple[int, int], across: tuple[int, str], down: tuple[int, str], margin: int, gap: int
) -> list[Box]:
    """The pictures of a sheet in reading order. It has `margin` pixels all round, and `gap` between them.

    `across` and `down` are each a count, and for messages a word for what is counted, such as (4, "frames").
    """
    if min(margin, gap) < 0:
        raise BadValue(f"a margin and a gap cannot be negative, as {min(margin, gap)} is")
    sides = []
    for length, (count, noun), way in zip(size, (across, down), ("wide", "high"), strict=True):
        side, left_over = divmod(length - 2 * margin - (count - 1) * gap, max(count, 1))
        if count < 1 or side < 1 or left_over:
            order = "side by side" if way == "wide" else "one under another"
            spacing = f", with a margin of {margin} and a gap of {gap}" if margin or gap else ""
            raise BadValue(
                f"{name} is {length} pixels {way}, which does not divide into {count} {noun} {order}{spacing}"
            )
        sides.append(side)
    width, height = sides
    lefts = [margin + column * (width + gap) for column in range(across[0])]
    tops = [margin + row * (height + gap) for row in range(down[0])]
    return [(x, y, x + width, y + height) for y in tops for x in lefts]


def _deep_grey_to_rgba(image: Image.Image) -> Image.Image:
    """Scale 16-bit and float greys to 8 bits. Pillow would clip them, so that most become white."""
    values = np.asarray(image)
    white = 65535
    if image.mode == "F":
        values = np.nan_to_num(values)
        white = _float_white(values)
    rgba = Image.fromarray(np.rint(np.clip(values / white, 0, 1) * 255).astype(np.uint8)).convert("RGBA")
    if "transparency" in image.info:
        rgba.putalpha(Image.fromarray(values != image.info["transparency"]))
    return rgba


def _float_white(values: np.ndarray) -> int:
    """A float image does not say its range. Filters overshoot it a little, and a few pixels may be wild."""
    lit = np.count_nonzero(values > 0)
    return next((white for white in (1, 255) if np.count_nonzero(values > 2 * white) <= lit // 100), 65535)


def _scale_transparent_value(image: Image.Image) -> None:
    """Pillow scales a PNG's pixels to 8 bits, but not the value that stands for transparent.

    The file's depth is known only until its pixels are read, so a second call changes nothing.
    """
    if image.format != "PNG" or "transparency" not in image.info:
        return
    value = image.info["transparency"]
    if image.mode == "1":  # Pillow does this one itself from release 12.1.
        image.info["transparency"] = 255 if value else 0
    for *_, stored_mode in getattr(image, "tile", []):
        if stored_mode == "RGB;16B":
            image.info["transparency"] = tuple(part >> 8 for part in value)
        elif stored_mode in ("L;2", "L;4"):
            image.info["transparency"] = value * 255 // (3 if stored_mode == "L;2" else 15)
