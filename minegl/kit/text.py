"""Text as images, in Aileron, the typeface that comes with Pillow."""

import re
from functools import cache, lru_cache
from math import ceil
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFont

from minegl.colours import AnyColour, Colour, rgba
from minegl.errors import BadValue, suggest

Align: TypeAlias = Literal["left", "centre", "right"]

CREAM = (255, 244, 222)
SHADOW = (24, 16, 20)
KEY_FACE, KEY_RIM, KEY_LETTERS = (240, 226, 198, 255), (92, 68, 50, 255), (58, 40, 32)
SMALL = 17  # Below this size in pixels, hinting spaces letters unevenly, so they are drawn larger and shrunk.
SMOOTHING = 4  # Shapes are drawn this many times too large, and then shrunk.
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}


def text_image(
    text: str, size: int = 20, colour: AnyColour = CREAM, *, keys: bool = False, align: Align = "left"
) -> Image.Image:
    """Text at `size` pixels to the em, with a dark edge that keeps it readable on any rock.

    `align` places its lines under each other. With `keys`, a word in square brackets is drawn
    as a key: "[Space] jumps".
    """
    return _paragraph(text, max(size, 1), rgba(colour), keys, anchor_of(align))


def anchor_of(align: Align) -> float:
    """The share of an item's width that lies to the left of the place that it is aligned to."""
    if align not in _ANCHORS:
        raise BadValue(f"there is no alignment {align!r}; {suggest(align, _ANCHORS)}")
    return _ANCHORS[align]


@lru_cache(maxsize=512)
def _paragraph(
    text: str, size: int, colour: tuple[int, int, int, int], keys: bool, anchor: float
) -> Image.Image:
    lines = [_line(line, size, colour[:3], keys) for line in text.expandtabs(4).splitlines() or [""]]
    width, line_height = max(line.width for line in lines), lines[0].height
    image = Image.new("RGBA", (width, line_height * len(lines)), (*SHADOW, 0))
    for row, line in enumerate(lines):
        image.paste(line, (round((width - line.width) * anchor), row * line_height))
    if (alpha := colour[3]) < 255:  # The edge fades with the letters, or they would only look darker.
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, (255, 255, 255, alpha)))
    return image


def _line(text: str, size: int, colour: Colour, keys: bool) -> Image.Image:
    if size < SMALL:
        return _line(text, 2 * size, colour, keys).reduce(2)
    font, edge, height = _font(size), size / 11, ceil(size * 1.5)
    words = re.split(r"\[(.+?)\]", text) if keys else [text]
    parts = [_key_cap(word, size) if index % 2 else word for index, word in enumerate(words)]
    widths = [round(font.getlength(part)) if isinstance(part, str) else part.width for part in parts]
    x = margin = ceil(edge) + 1
    image = Image.new("RGBA", (sum(widths) + 2 * margin, height), (*SHADOW, 0))
    pen = ImageDraw.Draw(image)
    for part, width in zip(parts, widths, strict=True):
        if isinstance(part, str):
            baseline = round(size * 1.08)
            pen.text((x, baseline + edge / 2), part, (*SHADOW, 215), font, "ls", stroke_width=edge)
            pen.text((x, baseline), part, colour, font, "ls", stroke_width=size / 90)
        else:
            image.alpha_composite(part, (x, (height - part.height) // 2))
        x += width
    return image


def plate(width: int, height: int, radius: int, fill: tuple[int, ...], rim: tuple[int, ...]) -> Image.Image:
    """A rounded rectangle with a thin rim."""
    side = 2 * radius + 2
    corners = Image.new("RGBA", (side * SMOOTHING, side * SMOOTHING), (*rim[:3], 0))
    last = side * SMOOTHING - 1
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, last, last), radius * SMOOTHING, fill, rim, SMOOTHING)
    # The middle row and column are repeated, so a large plate costs no more to smooth than a small one.
    small = np.asarray(corners.reduce(SMOOTHING))

    def stretched(length: int) -> NDArray[np.intp]:
        return np.asarray(np.r_[:radius, [radius] * max(length - 2 * radius, 1), -radius:0])

    return Image.fromarray(small[stretched(height)][:, stretched(width)])


@lru_cache(maxsize=128)
def _key_cap(name: str, size: int) -> Image.Image:
    font, height = _font(max(round(size * 0.78), 1)), round(size * 1.25)
    width = max(round(font.getlength(name) + size * 0.6), height)
    cap = plate(width, height, max(size // 4, 1), KEY_FACE, KEY_RIM)
    ImageDraw.Draw(cap).text((width / 2, height / 2), name, KEY_LETTERS, font, "mm", stroke_width=size / 80)
    return cap


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
