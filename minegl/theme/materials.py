"""The kinds of block and wall that a theme has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from minegl.colours import Colour, store_as_rgb
from minegl.theme.texture import Texture
from minegl.theme.tiles.tileset import Tileset

MAX_PROP_SIDE = 16  # cells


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
    """Whether it stops actors and holds liquids."""
    square: bool
    """Whether it keeps exactly to its cell, as a made thing does, and not to a rock's rough outline."""
    hardness: float
    """Seconds of digging; infinite if it cannot be dug."""
    glow: Colour
    fps: float
    see_through: bool
    """Of a solid block: whether light passes through it and its image's alpha counts, as with glass."""
    platform: bool
    """Whether actors can stand on it, though they pass through it in every other direction."""
    ladder: bool
    size: tuple[int, int]
    """The cells that a prop's image covers, across and down."""
    data: Mapping[str, Any] = field(hash=False)
    """The user's own keys."""
    bevel: float = 1.0
    """The strength of its rim, its outline and its shadow on the wall, from 0 to 1."""
    tiles: Tileset | None = None
    """If it has these, they are drawn in place of `texture`, which is then the tile for its inside."""

    def __post_init__(self) -> None:
        store_as_rgb(self, "colour", "glow")

    @property
    def is_exact(self) -> bool:
        """Whether nothing alters its picture, so that it is shown pixel for pixel."""
        return (self.square or not self.opaque) and not self.bevel

    @property
    def opaque(self) -> bool:
        """Whether it stops light and hides what is behind it."""
        return self.solid and not self.see_through

    @property
    def anchor(self) -> tuple[int, int]:
        """Which cell of its image holds the block, from the top left: the middle of the bottom row."""
        width, height = self.size
        return (width - 1) // 2, height - 1


@dataclass(frozen=True)
class WallType:
    id: int
    name: str
    texture: Texture
    data: Mapping[str, Any] = field(hash=False)
    """The user's own keys."""
    ambient: Colour | None
    """The light in front of it where there is no other. With none, that is the theme's for the depth."""
    sharpness: float | None = None
    """Of its transitions. With none, that is the theme's."""
    warp: float = 0.0
    """How far noise bends and mottles its texture to hide the repeats, from 0 to 1."""
    square: bool = False
    """Whether it keeps exactly to its cells."""

    @property
    def is_exact(self) -> bool:
        """Whether nothing alters its picture, so that it is shown pixel for pixel."""
        return not self.warp

    @property
    def has_traits(self) -> bool:
        """Whether it meets other walls in a way of its own."""
        return self.square or self.sharpness is not None

    def __post_init__(self) -> None:
        if self.ambient is not None:
            store_as_rgb(self, "ambient")
