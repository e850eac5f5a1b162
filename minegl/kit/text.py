"""Text as images, in Aileron, the typeface that comes with Pillow."""

import re
from functools import cache, lru_cache
from math import ceil
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Ink: TypeAlias = str | tuple[int, int, int]
"""A colour's name, "#rrggbb", or three numbers to 255."""

CREAM = (255, 244, 222)
SHADOW = (24, 16, 20)
SMALL = 17  # pixels; below it, hinting spaces letters unevenly, so they are drawn larger and shrunk
SMOOTHING = 4  # shapes are drawn this many times too large, then shrunk


@lru_cache(maxsize=512)
def text_image(text: str, size: int = 20, colour: Ink = CREAM, *, keys: bool = False) -> Image.Image:
    """One line, `size` pixels to the em, with a dark edge that keeps it readable on any rock.

    With `keys`, a word in square brackets is drawn as a key: "[Space] jumps".
    """
    size = max(size, 1)
    if size < SMALL:
        return text_image(text, 2 * size, colour, keys=keys).reduce(2)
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
    rows, columns = (np.r_[:radius, [radius] * max(n - 2 * radius, 1), -radius:0] for n in (height, width))
    return Image.fromarray(small[rows][:, columns])


@lru_cache(maxsize=128)
def _key_cap(name: str, size: int) -> Image.Image:
    font, height = _font(max(round(size * 0.78), 1)), round(size * 1.25)
    width = max(round(font.getlength(name) + size * 0.6), height)
    cap = plate(width, height, max(size // 4, 1), (240, 226, 198, 255), (92, 68, 50, 255))
    ImageDraw.Draw(cap).text((width / 2, height / 2), name, (58, 40, 32), font, "mm", stroke_width=size / 80)
    return cap


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
