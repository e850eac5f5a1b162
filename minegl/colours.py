"""Colours as people write them."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, TypeAlias

from PIL import ImageColor

from minegl.errors import BadValue

Colour: TypeAlias = tuple[int, int, int]
AnyColour: TypeAlias = str | Sequence[float]
"""A name such as "teal", a code such as "#c08040", or three or four numbers from 0 to 255."""

WHITE: Colour = (255, 255, 255)
NO_TINT = 255, 255, 255, 255


def rgba(colour: AnyColour) -> tuple[int, int, int, int]:
    try:
        parts = ImageColor.getrgb(colour) if isinstance(colour, str) else [round(part) for part in colour]
        if len(parts) in (3, 4) and min(parts) >= 0 and max(parts) <= 255:
            return parts[0], parts[1], parts[2], (*parts, 255)[3]
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadValue(f'{colour!r} is no colour; write one as "#c08040", "teal" or [192, 128, 64]')


def rgb(colour: AnyColour) -> Colour:
    return rgba(colour)[:3]


def rgb_list(colours: AnyColour | Sequence[AnyColour]) -> tuple[Colour, ...]:
    """One colour, or a list of them."""
    given: Any = colours
    is_list = isinstance(given, list | tuple) and given and not isinstance(given[0], Real)
    return tuple(map(rgb, given)) if is_list else (rgb(given),)


def store_as_rgb(record: object, *fields: str) -> None:
    """For a frozen dataclass's `__post_init__`, so that these fields take a colour in any form."""
    for field in fields:
        object.__setattr__(record, field, rgb(getattr(record, field)))


def unit_colour(colour: Colour) -> tuple[float, float, float]:
    """From 0 to 1, as shaders have it."""
    return colour[0] / 255, colour[1] / 255, colour[2] / 255
