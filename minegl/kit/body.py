"""The part of an actor that a stage works with. `Actor` adds movement and looks to it."""

from collections.abc import Iterable
from math import floor
from typing import Any

from PIL import Image

from minegl.kit.boxes import Box
from minegl.render.sprites.sprite import Sprite
from minegl.world.light import Light


class Body:
    stage: Any
    """Set when it is added to a stage. `Actor` declares the type."""
    alive = False
    """Whether it is on a stage."""
    age = 0.0
    """Seconds since it was added. Animations run by it."""

    x: float
    y: float
    """The centre of its box, in blocks."""
    previous: tuple[float, float]
    """The centre at the start of the last tick."""
    width = 1.0
    height = 1.0
    """The size of its box, in blocks."""
    layer = 0
    """Higher layers are drawn in front."""

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)

    @property
    def cell(self) -> tuple[int, int]:
        return floor(self.x), floor(self.y)

    def teleport(self, x: float, y: float) -> None:
        """Put its centre here, without being drawn on the way."""
        self.x, self.y = self.previous = x, y

    def act(self) -> None:
        """Called once a tick."""

    def picture(self) -> Image.Image | None:
        """The image that it shows now, if any."""
        return None

    def sprites(self, x: float, y: float) -> Iterable[Sprite]:
        """What to draw when it is at (x, y), which lies between its places at the last two ticks."""
        return ()

    def lights(self, x: float, y: float) -> Iterable[Light]:
        """The lights that it carries when it is at (x, y)."""
        return ()
