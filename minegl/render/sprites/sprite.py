"""An image to draw in the world or over it."""

from typing import NamedTuple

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
