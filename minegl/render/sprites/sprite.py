"""Images to draw in the world or over it."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from minegl.colours import AnyColour
from minegl.limits import LARGEST, check_numbers


class Sprite(NamedTuple):
    """In `draw(sprites=)` the unit is a block; in `draw(overlay=)`, a pixel from the top left."""

    image: Image
    """Uploaded once and known by identity, so reuse the object, and do not paint on it afterwards."""
    x: float
    """Of the centre."""
    y: float
    width: float
    height: float
    angle: float = 0.0
    """Degrees clockwise."""
    flip: bool = False
    """Left for right."""
    tint: AnyColour = (255, 255, 255, 255)
    lit: bool = True
    """Whether the world's light falls on it."""
    front: bool = False
    """In the 3D views: on the rock's face, where nothing hides it, and not inside the tunnels."""


class Sprites(NamedTuple):
    """Many sprites of one image, for `draw(sprites=)`. It is far quicker than as many of `Sprite`.

    Each field up to `lit` is one value for all of them, or an array with one for each. The arrays are
    read at every `draw`, so they can be changed in place.
    """

    image: Image
    x: ArrayLike
    y: ArrayLike
    width: ArrayLike
    height: ArrayLike
    angle: ArrayLike = 0.0
    flip: ArrayLike = False
    tint: AnyColour | ArrayLike = (255, 255, 255, 255)
    """A colour, or an array of [count, 3] or [count, 4] numbers from 0 to 255."""
    lit: ArrayLike = True
    front: bool = False


AnySprite: TypeAlias = Sprite | Sprites
S = TypeVar("S", bound=AnySprite)


def checked_sprites(sprites: Iterable[S]) -> list[S]:
    """The sprites as a list. One whose place, size or angle is not a finite number is refused."""
    listed = list(sprites)
    for sprite in listed:
        if isinstance(sprite, Sprite):
            _, x, y, width, height, angle, _, _, _, _ = sprite
            if abs(x) + abs(y) + abs(width) + abs(height) + abs(angle) <= LARGEST:
                continue
        for name in ("x", "y", "width", "height", "angle"):
            numbers = np.asarray(getattr(sprite, name), np.float64)
            check_numbers(f"a sprite's {name}", numbers.min(initial=0), numbers.max(initial=0))
    return listed
