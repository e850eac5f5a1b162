"""The kinds of block and wall that a theme has."""

from dataclasses import dataclass

from minegl.colours import Colour, store_as_rgb
from minegl.theme.texture import Texture


@dataclass(frozen=True)
class BlockType:
    id: int
    name: str
    texture: Texture
    wall: int
    """The wall that starts behind it."""
    colour: Colour
    """On maps."""
    solid: bool
    square: bool
    """Whether it keeps exactly to its cell, as a made thing does, and not to a rock's rough outline."""
    hardness: float
    """Seconds of digging; infinite if it cannot be dug."""
    glow: Colour
    fps: float

    def __post_init__(self) -> None:
        store_as_rgb(self, "colour", "glow")


@dataclass(frozen=True)
class WallType:
    id: int
    name: str
    texture: Texture
