"""Text and pictures over the world, placed in points so that they suit any window."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from PIL import Image

from minegl.errors import BadValue, suggest
from minegl.kit.images import Source, load_image
from minegl.kit.text import CREAM, Ink, plate, text_image
from minegl.render import Sprite

Align: TypeAlias = Literal["left", "centre", "right"]
Rows: TypeAlias = Sequence[tuple[str, str]]

ROOM = 960, 720  # points across and down that every window has, at least
AMBER = (255, 205, 96)
PANEL, PANEL_RIM = (26, 19, 24, 224), (150, 116, 78, 230)
_SHARE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


def scale_of(resolution: tuple[int, int]) -> float:
    """Pixels a point: 1 at 1280x720, and 2 in the same window on a screen of twice the density."""
    return min(resolution[0] / ROOM[0], resolution[1] / ROOM[1])


class Hud:
    """One frame's overlay. (0, 0) is the top left, and every y is that of an item's middle."""

    def __init__(self, resolution: tuple[int, int]) -> None:
        self.scale = scale_of(resolution)
        self.width, self.height = resolution[0] / self.scale, resolution[1] / self.scale
        self.sprites: list[Sprite] = []

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 22,
        colour: Ink = CREAM,
        *,
        align: Align = "left",
        keys: bool = False,
        opacity: float = 1.0,
    ) -> float:
        """Write one line, and give its width. With `keys`, "[Space]" is drawn as a key."""
        image = text_image(text, round(size * self.scale), colour, keys=keys)
        self.paste(image, x, y, align=align, opacity=opacity)
        return image.width / self.scale

    def image(self, source: Source, x: float, y: float, height: float, *, opacity: float = 1.0) -> None:
        """Show a picture, centred on (x, y)."""
        image, scale = load_image(source), self.scale
        width = height * image.width / image.height
        self.sprites.append(
            Sprite(image, x * scale, y * scale, width * scale, height * scale, tint=_fade(opacity))
        )

    def paste(
        self, image: Image.Image, x: float, y: float, *, align: Align = "centre", opacity: float = 1.0
    ) -> None:
        """Show an image that was made for this `scale`, pixel for pixel."""
        if align not in _SHARE_LEFT:
            raise BadValue(f"there is no alignment {align!r}; {suggest(align, _SHARE_LEFT)}")
        width, height = image.size
        left, top = round(x * self.scale - width * _SHARE_LEFT[align]), round(y * self.scale - height / 2)
        self.sprites.append(
            Sprite(image, left + width / 2, top + height / 2, width, height, tint=_fade(opacity))
        )

    def label(
        self, text: str, x: float, y: float, size: float = 19, colour: Ink = CREAM, *, opacity: float = 1.0
    ) -> None:
        """One line on a dark plate, centred on (x, y). "[Space]" is drawn as a key."""
        self.paste(_label(text, max(round(size * self.scale), 4), colour), x, y, opacity=opacity)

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
        self.paste(_card(title, tuple(rows), max(round(size * self.scale), 4)), x, y, align=align)


def _fade(opacity: float) -> tuple[int, int, int, int]:
    return 255, 255, 255, round(255 * min(max(opacity, 0.0), 1.0))


@lru_cache(maxsize=32)
def panel_image(width: int, height: int, radius: int) -> Image.Image:
    """The dark plate that labels and cards are written on, in pixels. Copy it before you draw on it."""
    return plate(width, height, radius, PANEL, PANEL_RIM)


@lru_cache(maxsize=32)
def _label(text: str, size: int, colour: Ink) -> Image.Image:
    line = text_image(text, size, colour, keys=True)
    label = panel_image(line.width + size // 2 * 2, line.height + size // 4 * 2, size // 2).copy()
    label.alpha_composite(line, (size // 2, size // 4))
    return label


@lru_cache(maxsize=8)
def _card(title: str, rows: tuple[tuple[str, str], ...], size: int) -> Image.Image:
    heading = text_image(title, round(size * 1.6), AMBER)
    lines = [(text_image(left, size, keys=True), text_image(right, size, keys=True)) for left, right in rows]
    first, second = (max((line[column].width for line in lines), default=0) for column in (0, 1))
    pad, gap, leading = round(size * 1.3), round(size * 0.8), round(size * 1.6)
    heights = [leading if any(row) else leading // 2 for row in rows]
    width = max(first + gap + second, heading.width) + 2 * pad
    card = panel_image(width, heading.height + sum(heights) + 2 * pad, size // 2).copy()
    card.alpha_composite(heading, ((width - heading.width) // 2, pad * 2 // 3))
    middle, y = (width - first - gap - second) // 2 + first, pad + heading.height
    for (left, right), height in zip(lines, heights, strict=True):
        card.alpha_composite(left, (middle - left.width, y))
        card.alpha_composite(right, (middle + gap, y))
        y += height
    return card
