"""Text as images."""

import re
import unicodedata
from functools import lru_cache, partial
from math import ceil, inf
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from minegl.colours import WHITE, AnyColour, Colour, rgba
from minegl.errors import BadValue, suggest
from minegl.images import tinted
from minegl.kit.fonts import Font, load_font
from minegl.kit.wrapping import KEY, wrapped
from minegl.limits import MAX_PIXELS, check_area, check_numbers

Align: TypeAlias = Literal["left", "centre", "right"]

CREAM = (255, 244, 222)
SHADOW = (24, 16, 20)
KEY_FACE, KEY_RIM, KEY_LETTERS = (240, 226, 198, 255), (92, 68, 50, 255), (58, 40, 32)
SMALL = 17  # Below this size in pixels, hinting spaces letters unevenly, so they are drawn larger and shrunk.
EDGE = 1 / 11  # The width of the letters' dark edge, as a share of their size.
SMOOTHING = 4  # Shapes are drawn this many times too large, and then shrunk.
LEADING, BASELINE = 1.5, 1.08  # A line's height, and its baseline's distance from its top, in ems.
LARGEST_SIZE = 2048  # Pixels to the em.
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}


class _Style(NamedTuple):
    size: int
    font: Font
    keys: bool
    right_to_left: bool

    @property
    def face(self) -> ImageFont.FreeTypeFont:
        return load_font(self.font, self.size)

    @property
    def direction(self) -> Literal["rtl", "ltr"] | None:
        """Pillow takes a direction only where it has its Raqm layout."""
        if self.face.layout_engine != ImageFont.Layout.RAQM:
            return None
        return "rtl" if self.right_to_left else "ltr"


class _Part(NamedTuple):
    """A run of text, or the picture of a key. Its measures are in pixels."""

    content: str | Image.Image
    width: int
    indent: int = 0
    """How far its first letter reaches to the left of where the pen starts."""
    overhang: int = 0
    """How far its letters reach above or below the line, as stacked accents do."""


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
    check_numbers("the size of text in pixels", size, most=LARGEST_SIZE)
    check_numbers("the width of text", width or 0, most=inf)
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
    lines = [
        line
        for whole in unicodedata.normalize("NFC", text).expandtabs(4).splitlines() or [""]
        for line in _lines(
            whole, _Style(size, font, keys, _is_right_to_left(whole, keys)), colour[:3], wrap_at
        )
    ]
    # Room for tall letters is added both above and below, so that the text keeps its place on the HUD.
    leading, tallest = ceil(size * LEADING), max(line.height for line in lines)
    width, height = max(line.width for line in lines), leading * (len(lines) - 1) + tallest
    check_area(width, height, "pixels")
    image = Image.new("RGBA", (width, height), (*SHADOW, 0))
    for row, line in enumerate(lines):
        top = row * leading + (tallest - line.height) // 2
        image.alpha_composite(line, (round((width - line.width) * anchor), top))
    # The edge fades with the letters, or they would only look darker.
    return tinted(image, (*WHITE, colour[3]))


def _is_right_to_left(text: str, keys: bool) -> bool:
    """As in Unicode's rules, the first letter decides. The names of keys do not count."""
    kinds = map(unicodedata.bidirectional, re.sub(KEY, "", text) if keys else text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def _lines(text: str, style: _Style, colour: Colour, wrap_at: float | None) -> list[Image.Image]:
    if wrap_at is None:
        return [_line(text, style, colour)]
    texts = wrapped(text, style.keys, lambda line: _line_width(line, style) <= wrap_at)
    return [_line(line, style, colour) for line in texts]


def _parts(text: str, style: _Style) -> list[_Part]:
    """The runs of text and the keys in a line, from left to right."""
    parts = []
    for index, word in enumerate(re.split(KEY, text) if style.keys else [text]):
        if index % 2:
            parts.append(_Part(cap := _key_cap(word, style.size, style.font), cap.width))
        elif word:
            parts.append(_measured(word, style))
    return parts[::-1] if style.right_to_left else parts


def _measured(text: str, style: _Style) -> _Part:
    size, edge, baseline = style.size, style.size * EDGE, round(style.size * BASELINE)
    left, top, right, bottom = style.face.getbbox(text, direction=style.direction, anchor="ls")
    indent, advance = max(ceil(-left), 0), round(style.face.getlength(text, direction=style.direction))
    # The dark edge is drawn half of its width lower than the letters.
    above, below = -top + edge / 2 - baseline, baseline + bottom + 1.5 * edge - ceil(size * LEADING)
    overhang = 2 * ceil(max(above, below, 0) / 2)  # It is even, since small text is halved.
    return _Part(text, indent + max(advance, ceil(right)), indent, overhang)


def _margin(size: int) -> int:
    return ceil(size * EDGE) + 1


def _line_width(text: str, style: _Style) -> int:
    if style.size < SMALL:
        return ceil(_line_width(text, style._replace(size=2 * style.size)) / 2)
    return sum(part.width for part in _parts(text, style)) + 2 * _margin(style.size)


def _line(text: str, style: _Style, colour: Colour) -> Image.Image:
    size = style.size
    if size < SMALL:
        return _line(text, style._replace(size=2 * size), colour).reduce(2)
    parts, edge, x = _parts(text, style), size * EDGE, _margin(size)
    overhang = max((part.overhang for part in parts), default=0)
    width, height = sum(part.width for part in parts) + 2 * x, ceil(size * LEADING) + 2 * overhang
    check_area(width, height, "pixels")
    image = Image.new("RGBA", (width, height), (*SHADOW, 0))
    write = partial(ImageDraw.Draw(image).text, font=style.face, anchor="ls", direction=style.direction)
    for part in parts:
        if isinstance(part.content, str):
            start, baseline = x + part.indent, overhang + round(size * BASELINE)
            write((start, baseline + edge / 2), part.content, (*SHADOW, 215), stroke_width=edge)
            write((start, baseline), part.content, colour, stroke_width=size / 90)
        else:
            image.alpha_composite(part.content, (x, (height - part.content.height) // 2))
        x += part.width
    return image


def plate(width: int, height: int, radius: int, fill: tuple[int, ...], rim: tuple[int, ...]) -> Image.Image:
    """A rounded rectangle with a thin rim."""
    check_numbers("a plate's size in pixels", width, height, most=MAX_PIXELS)
    check_numbers("a plate's radius in pixels", radius, most=LARGEST_SIZE / 2)
    check_area(width, height, "pixels")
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
