"""Text and pictures over the world, placed in points so that they suit any window."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from math import inf
from typing import TypeAlias

from PIL import Image

from minegl.colours import AnyColour, rgba
from minegl.images import tinted
from minegl.kit.fonts import Font
from minegl.kit.images import Animation, Source, image_at
from minegl.kit.text import CREAM, Align, anchor_of, plate, text_image
from minegl.limits import MAX_PIXELS, check_area, check_numbers
from minegl.rect import Rect
from minegl.render.cameras.flat import check_resolution
from minegl.render.sprites.sprite import Sprite

Rows: TypeAlias = Sequence[tuple[str, str]]

LEAST_SIZE = 960, 720  # Every window is at least this many points wide and high.
SMALLEST_TEXT = 4  # Pixels. A panel round smaller text would have no room for its corners.
AMBER = (255, 205, 96)
PANEL, PANEL_RIM = (26, 19, 24, 224), (150, 116, 78, 230)


def scale_of(resolution: tuple[int, int]) -> float:
    """Pixels a point: 1 at 1280x720, and 2 in the same window on a screen of twice the density."""
    check_resolution(resolution)
    return min(resolution[0] / LEAST_SIZE[0], resolution[1] / LEAST_SIZE[1])


class Hud:
    """One frame's overlay. (0, 0) is the top left, and every y is that of an item's middle."""

    def __init__(
        self, resolution: tuple[int, int], time: float = 0.0, font: Font = None, *, scale: float | None = None
    ) -> None:
        """`time`, in seconds, runs animated images. A pane gives the `scale` of its whole window."""
        self._time, self._resolution = time, resolution
        self.font = font
        """The typeface of all text that names no other."""
        self.scale = scale or scale_of(resolution)
        self.width, self.height = resolution[0] / self.scale, resolution[1] / self.scale
        self.sprites: list[Sprite] = []

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 22,
        colour: AnyColour = CREAM,
        font: Font = None,
        width: float | None = None,
        *,
        align: Align = "left",
        keys: bool = False,
        opacity: float = 1.0,
    ) -> float:
        """Write text, and return its width. With `keys`, "[Space]" is drawn as a key."""
        pixels = self._pixels(size, least=1)
        image = text_image(text, pixels, colour, font or self.font, self._wrap(width), keys=keys, align=align)
        self.paste(image, x, y, align=align, opacity=opacity)
        return image.width / self.scale

    def text_width(self, text: str, size: float = 22, font: Font = None, *, keys: bool = False) -> float:
        """How wide `text` would write it."""
        image = text_image(text, self._pixels(size, least=1), font=font or self.font, keys=keys)
        return image.width / self.scale

    def panel(self, x: float, y: float, width: float, height: float, *, opacity: float = 1.0) -> None:
        """A dark plate to write on, centred on (x, y)."""
        image = panel_image(self._pixels(width), self._pixels(height), self._pixels(min(14, height / 3)))
        self.paste(image, x, y, opacity=opacity)

    def image(
        self, source: Source | Animation, x: float, y: float, height: float, *, opacity: float = 1.0
    ) -> None:
        """Show a picture, centred on (x, y)."""
        check_numbers("the place and height of a HUD image", x, y, height)
        image, scale = image_at(source, self._time), self.scale
        width = height * image.width / image.height
        self.sprites.append(
            Sprite(image, x * scale, y * scale, width * scale, height * scale, tint=_fade(opacity))
        )

    def paste(
        self, image: Image.Image, x: float, y: float, *, align: Align = "centre", opacity: float = 1.0
    ) -> None:
        """Show an image that was made for this `scale`, pixel for pixel."""
        check_numbers("a place on the HUD", x, y)
        width, height = image.size
        left, top = round(x * self.scale - width * anchor_of(align)), round(y * self.scale - height / 2)
        self.sprites.append(
            Sprite(image, left + width / 2, top + height / 2, width, height, tint=_fade(opacity))
        )

    def label(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 19,
        colour: AnyColour = CREAM,
        font: Font = None,
        width: float | None = None,
        *,
        opacity: float = 1.0,
    ) -> None:
        """Text on a dark plate, centred on (x, y). "[Space]" is drawn as a key."""
        label = _label(text, self._pixels(size), rgba(colour), font or self.font, self._wrap(width))
        self.paste(label, x, y, opacity=opacity)

    def card(
        self,
        title: str,
        rows: Rows,
        x: float | None = None,
        y: float | None = None,
        size: float = 19,
        *,
        align: Align = "centre",
    ) -> None:
        """A panel with a title over two columns, such as keys and what they do. By default in the middle."""
        x, y = self.width / 2 if x is None else x, self.height / 2 if y is None else y
        pairs = tuple((left, right) for left, right in rows)
        self.paste(_card(title, pairs, self._pixels(size), self.font), x, y, align=align)

    def group(self, draw: Callable[..., None], *values: Hashable) -> None:
        """Show what `draw(hud, *values)` draws, as one picture that is made again only for other values."""
        self.sprites += _flattened(draw, values, self._resolution, self.font, self.scale)

    def _wrap(self, width: float | None) -> float | None:
        return None if width is None else width * self.scale

    def _pixels(self, size: float, least: int = SMALLEST_TEXT) -> int:
        check_numbers("a size on the HUD", size, most=MAX_PIXELS)
        return max(round(size * self.scale), least)


@lru_cache(maxsize=32)
def _flattened(
    draw: Callable[..., None],
    values: tuple[Hashable, ...],
    resolution: tuple[int, int],
    font: Font,
    scale: float,
) -> list[Sprite]:
    draw(hud := Hud(resolution, font=font, scale=scale), *values)
    boxes = [
        Rect(round(x - width / 2), round(y - height / 2), max(round(width), 1), max(round(height), 1))
        for _, x, y, width, height, *_ in hud.sprites
    ]
    if not boxes:
        return []
    whole = Rect.holding(boxes)
    check_area(whole.width, whole.height, "pixels")
    picture = Image.new("RGBA", (whole.width, whole.height))
    for sprite, box in zip(hud.sprites, boxes, strict=True):
        part = tinted(sprite.image.convert("RGBA").resize((box.width, box.height)), rgba(sprite.tint))
        picture.alpha_composite(part, (box.x - whole.x, box.y - whole.y))
    return [Sprite(picture, whole.x + whole.width / 2, whole.y + whole.height / 2, *picture.size)]


def _fade(opacity: float) -> tuple[int, int, int, int]:
    check_numbers("an opacity", opacity, most=inf)
    return 255, 255, 255, round(255 * min(max(opacity, 0.0), 1.0))


@lru_cache(maxsize=32)
def panel_image(width: int, height: int, radius: int) -> Image.Image:
    """The dark plate that labels and cards are written on, in pixels. Copy it before you draw on it."""
    return plate(width, height, radius, PANEL, PANEL_RIM)


@lru_cache(maxsize=32)
def _label(
    text: str, size: int, colour: tuple[int, int, int, int], font: Font, width: float | None
) -> Image.Image:
    words = text_image(text, size, colour, font, width, keys=True, align="centre")
    pad_x, pad_y = size // 2, size // 4
    label = panel_image(words.width + 2 * pad_x, words.height + 2 * pad_y, size // 2).copy()
    label.alpha_composite(words, (pad_x, pad_y))
    return label


@lru_cache(maxsize=8)
def _card(title: str, rows: tuple[tuple[str, str], ...], size: int, font: Font) -> Image.Image:
    pad, gap, leading = round(size * 1.3), round(size * 0.8), round(size * 1.6)
    heading = text_image(title, round(size * 1.6), AMBER, font, align="centre")
    lefts = [text_image(left, size, font=font, keys=True, align="right") for left, _ in rows]
    rights = [text_image(right, size, font=font, keys=True) for _, right in rows]
    left_width = max((image.width for image in lefts), default=0)
    table_width = left_width + gap + max((image.width for image in rights), default=0)
    # An empty row is a gap of half a line.
    heights = [leading * max(len(cell.splitlines()) for cell in row) or leading // 2 for row in rows]

    width = max(table_width, heading.width) + 2 * pad
    card = panel_image(width, heading.height + sum(heights) + 2 * pad, size // 2).copy()
    card.alpha_composite(heading, ((width - heading.width) // 2, pad * 2 // 3))
    divide, y = (width - table_width) // 2 + left_width, pad + heading.height
    for left, right, height in zip(lefts, rights, heights, strict=True):
        card.alpha_composite(left, (divide - left.width, y))
        card.alpha_composite(right, (divide + gap, y))
        y += height
    return card
