"""Images to draw in the world or over it."""

from typing import NamedTuple, TypeAlias

from numpy.typing import ArrayLike
from PIL.Image import Image

from minegl.colours import AnyColour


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
    normal: Image | None = None
    """A normal map for the image, with green up as in OpenGL. It turns and flips with the sprite."""
    shadow: bool = False
    """Whether lamps and flames cast a shadow from its opaque pixels."""
    blend: str = "alpha"
    """With "add", its colour is added to what is behind it, as for fire and sparks."""


class Sprites(NamedTuple):
    """Many sprites of one image. It is far quicker than as many of `Sprite`.

    They share `image`, `normal` and `blend`. Any other field is one value for all of them, or an array with
    one for each. The arrays are read at every `draw`, so they can be changed in place.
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
    front: ArrayLike = False
    normal: Image | None = None
    shadow: ArrayLike = False
    blend: str = "alpha"


AnySprite: TypeAlias = Sprite | Sprites
