"""Text as images."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import ceil
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from minegl.colours import WHITE, AnyColour, Colour, rgba
from minegl.errors import BadValue, suggest
from minegl.images import tinted
from minegl.kit.fonts import Font, load_font

Align: TypeAlias = Literal["left", "centre", "right"]

CREAM = (255, 244, 222)
SHADOW = (24, 16, 20)
KEY_FACE, KEY_RIM, KEY_LETTERS = (240, 226, 198, 255), (92, 68, 50, 255), (58, 40, 32)
SMALL = 17  # Below this size in pixels, hinting spaces letters unevenly, so they are drawn larger and shrunk.
EDGE = 1 / 11  # The width of the letters' dark edge, as a share of their size.
SMOOTHING = 4  # Shapes are drawn this many times too large, and then shrunk.
KEY = r"\[(.+?)\]"
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}


def text_image(
    text: str,
    size: int = 20,
    colour: AnyColour = CREAM,
    font: Font = None,
    width: float | None = None,
    *,
    keys: bool = False,
    align: Align = "left",
) -> Image.Image:
    """Text at `size` pixels to the em, with a dark edge that keeps it readable on any rock.

    Lines are wrapped to `width` pixels, and `align` places them under each other. With `keys`, a word
    in square brackets is drawn as a key: "[Space] jumps".
    """
    return _paragraph(text, max(size, 1), rgba(colour), font, width, keys, anchor_of(align))


def anchor_of(align: Align) -> float:
    """The share of an item's width that lies to the left of the place that it is aligned to."""
    if align not in _ANCHORS:
        raise BadValue(f"there is no alignment {align!r}; {suggest(align, _ANCHORS)}")
    return _ANCHORS[align]


@lru_cache(maxsize=512)
def _paragraph(
    text: str,
    size: int,
    colour: tuple[int, int, int, int],
    font: Font,
    wrap_at: float | None,
    keys: bool,
    anchor: float,
) -> Image.Image:
    texts = unicodedata.normalize("NFC", text).expandtabs(4).splitlines() or [""]
    if wrap_at is not None:
        texts = [
            line
            for whole in texts
            for line in _wrapped(whole, keys, lambda part: _line_width(part, size, font, keys) <= wrap_at)
        ]
    lines = [_line(line, size, colour[:3], font, keys) for line in texts]
    width, line_height = max(line.width for line in lines), lines[0].height
    image = Image.new("RGBA", (width, line_height * len(lines)), (*SHADOW, 0))
    for row, line in enumerate(lines):
        image.paste(line, (round((width - line.width) * anchor), row * line_height))
    # The edge fades with the letters, or they would only look darker.
    return tinted(image, (*WHITE, colour[3]))


def _wrapped(text: str, keys: bool, fits: Callable[[str], bool]) -> Iterator[str]:
    """Break between words, and inside a word only if it is too long for a line of its own."""
    letter = r"\[.+?\]|[^ ]" if keys else "[^ ]"  # A key is never broken.
    line = ""
    for spaces, word in re.findall(f"( *)((?:{letter})+)", text):
        if fits(line + spaces + word):
            line += spaces + word
            continue
        if line:
            yield line
        line = ""
        for piece in re.findall(letter, word):
            if line and not fits(line + piece):
                yield line
                line = ""
            line += piece
    yield line


def _parts(text: str, size: int, font: Font, keys: bool) -> list[tuple[str | Image.Image, int]]:
    """The runs of text and the keys in a line, each with its width."""
    parts: list[tuple[str | Image.Image, int]] = []
    for index, word in enumerate(re.split(KEY, text) if keys else [text]):
        if index % 2:
            parts.append((cap := _key_cap(word, size, font), cap.width))
        else:
            parts.append((word, round(load_font(font, size).getlength(word))))
    return parts


def _margin(size: int) -> int:
    return ceil(size * EDGE) + 1


def _line_width(text: str, size: int, font: Font, keys: bool) -> int:
    if size < SMALL:
        return ceil(_line_width(text, 2 * size, font, keys) / 2)
    return sum(width for _, width in _parts(text, size, font, keys)) + 2 * _margin(size)


def _line(text: str, size: int, colour: Colour, font: Font, keys: bool) -> Image.Image:
    if size < SMALL:
        return _line(text, 2 * size, colour, font, keys).reduce(2)
    face, edge, height, x = load_font(font, size), size * EDGE, ceil(size * 1.5), _margin(size)
    image = Image.new("RGBA", (_line_width(text, size, font, keys), height), (*SHADOW, 0))
    pen = ImageDraw.Draw(image)
    for part, width in _parts(text, size, font, keys):
        if isinstance(part, str):
            baseline = round(size * 1.08)
            pen.text((x, baseline + edge / 2), part, (*SHADOW, 215), face, "ls", stroke_width=edge)
            pen.text((x, baseline), part, colour, face, "ls", stroke_width=size / 90)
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
def _key_cap(name: str, size: int, font: Font) -> Image.Image:
    face, height = load_font(font, max(round(size * 0.78), 1)), round(size * 1.25)
    width = max(round(face.getlength(name) + size * 0.6), height)
    cap = plate(width, height, max(size // 4, 1), KEY_FACE, KEY_RIM)
    ImageDraw.Draw(cap).text((width / 2, height / 2), name, KEY_LETTERS, face, "mm", stroke_width=size / 80)
    return cap
