"""The things that live on a stage."""

from collections.abc import Iterable
from math import floor
from typing import TYPE_CHECKING, TypeVar

from PIL import Image

from minegl.colours import AnyColour
from minegl.kit.clock import TICK
from minegl.kit.collision import Box, Hit, move_box, overlaps_rock
from minegl.kit.images import Animation, Source, load_image
from minegl.render import Sprite
from minegl.world.light import LAMPLIGHT, Light

if TYPE_CHECKING:
    from minegl.kit.stage import Stage

A = TypeVar("A", bound="Actor")

_BOX = frozenset(Box._fields)


class Actor:
    """Subclass it and write `act`. Every attribute below can be set on the class or on one actor."""

    stage: "Stage"
    """Set when the actor is added."""
    alive = False
    """Whether it is on a stage."""
    age = 0.0
    """Seconds since it was added. Animations run by it."""

    width = 1.0
    height = 1.0
    """Of its box, in blocks."""
    vx = 0.0
    vy = 0.0
    """Blocks a second, for `fly`."""
    fenced = True
    """Whether the sides and the floor of the map stop it."""

    image: Source | Animation | None = None
    scale = 1.0
    """The image's height, as a multiple of the box's."""
    angle = 0.0
    """Degrees clockwise."""
    flip = False
    tint: AnyColour = (255, 255, 255, 255)
    lit = True
    """Whether the world's light falls on it."""
    front = False
    """In the tilted view, whether it is drawn on the rock's face, so that no ceiling hides it."""
    layer = 0
    """Higher layers are drawn in front."""
    glow = 0.0
    """The radius of the light that it carries, in blocks."""
    glow_colour: AnyColour = LAMPLIGHT

    def __init__(self, x: float, y: float, image: Source | Animation | None = None) -> None:
        self.teleport(x, y)
        if image is not None:
            self.image = image

    def act(self) -> None:
        """Called once a tick."""

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)

    @property
    def cell(self) -> tuple[int, int]:
        return floor(self.x), floor(self.y)

    def teleport(self, x: float, y: float) -> None:
        """Put its centre here, without being drawn on the way."""
        self.x, self.y = self.previous = x, y

    def move(self, dx: float, dy: float) -> Hit:
        """Move as far as the blocks allow."""
        (self.x, self.y, _, _), hit = move_box(self.stage.world, self.box, dx, dy, fenced=self.fenced)
        return hit

    def fly(self, gravity: float = 0.0, bounce: float = 0.0) -> Hit:
        """One tick at `vx` and `vy`. A hit ends the speed into the block, or returns the share `bounce`."""
        self.vy += gravity * TICK
        hit = self.move(self.vx * TICK, self.vy * TICK)
        if hit.x:
            self.vx *= -bounce
        if hit.y:
            self.vy *= -bounce
        return hit

    def blocked(self, dx: float = 0.0, dy: float = 0.0) -> bool:
        """Whether its box would overlap rock at this offset. `blocked(0, 0.01)` is true on the ground."""
        box = Box(self.x + dx, self.y + dy, self.width, self.height)
        return overlaps_rock(self.stage.world, box, fenced=self.fenced)

    def block_at(self, dx: float = 0.0, dy: float = 0.0) -> int:
        """The block at this offset from its centre."""
        return self.stage.world.block(floor(self.x + dx), floor(self.y + dy))

    def touching(self, kind: type[A]) -> list[A]:
        """The other actors of a class whose boxes overlap its own."""
        return [other for other in self.stage.overlapping(self.box, kind) if other is not self]

    def remove(self) -> None:
        self.stage.remove(self)

    def picture(self) -> Image.Image | None:
        """Its image, or the frame that its animation has reached."""
        image = self.image
        return (
            None
            if image is None
            else image.at(self.age)
            if isinstance(image, Animation)
            else load_image(image)
        )

    def sprites(self, x: float, y: float) -> Iterable[Sprite]:
        """What to draw when it is at (x, y), which lies between its places at the last two ticks."""
        if (image := self.picture()) is None:
            return ()
        height = self.height * self.scale
        width = height * image.width / image.height
        return (Sprite(image, x, y, width, height, self.angle, self.flip, self.tint, self.lit, self.front),)

    def lights(self, x: float, y: float) -> Iterable[Light]:
        return (Light(x, y, self.glow, self.glow_colour),) if self.glow else ()

    if not TYPE_CHECKING:  # a type checker would take this to allow any attribute

        def __setattr__(self, name, value):
            object.__setattr__(self, name, value)
            if name in _BOX and self.alive:
                self.stage.neighbours.moved[self] = None
