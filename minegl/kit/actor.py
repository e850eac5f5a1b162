"""The things that live on a stage."""

from collections.abc import Iterable
from math import floor
from typing import TYPE_CHECKING, TypeVar

from PIL import Image

from minegl.colours import NO_TINT, AnyColour, rgba
from minegl.kit.body import Body
from minegl.kit.boxes import Box
from minegl.kit.clock import TICK
from minegl.kit.collision import (
    Hit,
    check_box,
    climb_box,
    lands_on_platform,
    move_box,
    on_ladder,
    on_platform,
    overlaps_rock,
)
from minegl.kit.images import Animation, Source, image_at
from minegl.kit.stage import Stage
from minegl.limits import check_numbers
from minegl.render.sprites.sprite import Sprite
from minegl.theme.blocks import Block
from minegl.theme.liquids import FULL
from minegl.theme.shapes import CUTS, is_solid_at
from minegl.world.cells import FLOOR_LEVELS
from minegl.world.light import LAMPLIGHT, Light
from minegl.world.world import World

A = TypeVar("A", bound="Actor")

_BOX_FIELDS = frozenset(Box._fields)


class Actor(Body):
    """Subclass it and write `act`. Its attributes, and those of `Body`, can be set on a class or an actor."""

    stage: Stage

    vx = 0.0
    vy = 0.0
    """The velocity that `fly` moves it at, in blocks a second."""
    fenced = True
    """Whether the sides and the floor of the map stop it."""
    step_height = 0.0
    """The highest step, in blocks, that it walks up and down while it is on the ground."""

    image: Source | Animation | None = None
    scale = 1.0
    """The image's height, as a multiple of the box's."""
    angle = 0.0
    """Degrees clockwise."""
    flip = False
    tint: AnyColour = NO_TINT
    lit = True
    """Whether the world's light falls on it."""
    front = False
    """In the tilted view, whether it is drawn on the rock's face, so that no ceiling hides it."""
    normal: Source | Animation | None = None
    """A normal map for its image. An animation of them keeps in step with the image's."""
    shadow = False
    """Whether it casts shadows from lamps and flames. A light that it carries casts none of it."""
    blend = "alpha"
    """With "add", its image is added to what is behind it."""
    glow = 0.0
    """The radius of the light that it carries, in blocks."""
    glow_colour: AnyColour = LAMPLIGHT
    glow_spread = 360.0
    """Under 360, the light is a cone that is this many degrees wide."""
    glow_direction = 0.0
    """Where the cone points, in degrees clockwise from the right. It flips and turns with the image."""

    def __init__(self, x: float, y: float, image: Source | Animation | None = None) -> None:
        self.teleport(x, y)
        if image is not None:
            self.image = image

    def teleport(self, x: float, y: float) -> None:
        """Put its centre here, without being drawn on the way. A camera that follows it cuts there too."""
        super().teleport(x, y)
        for pane in self.stage.panes if self.alive else ():
            if pane.followed is self:
                pane.look_at(x, y)

    def move(self, dx: float, dy: float, *, drop: bool = False) -> Hit:
        """Move as far as the blocks allow. With `drop`, it falls through platforms."""
        box, hit = move_box(
            self.stage.world, self.box, dx, dy, fenced=self.fenced, drop=drop, step_height=self.step_height
        )
        self.x, self.y = box.x, box.y
        return hit

    def fly(self, gravity: float = 0.0, bounce: float = 0.0, *, drop: bool = False) -> Hit:
        """Move for one tick at `vx` and `vy`. After a hit, the share `bounce` of the speed comes back."""
        check_numbers("gravity and bounce", gravity, bounce)
        self.vy += gravity * TICK
        hit = self.move(self.vx * TICK, self.vy * TICK, drop=drop)
        if bounce and hit.cell and not hit.x and self._bounce_off_slope(hit.cell, hit.y, bounce):
            return hit
        if hit.x:
            self.vx *= -bounce
        if hit.y * self.vy > 0:  # A slope that it runs up does not end a jump.
            self.vy *= -bounce
        return hit

    def _bounce_off_slope(self, cell: tuple[int, int], way: int, bounce: float) -> bool:
        """Turn the velocity back, if what it met below (1) or above (-1) is the face of a slope."""
        across, down, _ = CUTS[self.stage.world.shape(*cell)]
        if not across or down != way:
            return False
        closing = max(self.vx * across + self.vy * down, 0) / 2
        self.vx -= (1 + bounce) * closing * across
        self.vy -= (1 + bounce) * closing * down
        return True

    def climb(self, speed: float) -> Hit:
        """Move for one tick at `vx`, and along its ladder at this speed, which is negative for up."""
        self.vy = 0.0
        (self.x, self.y, _, _), hit = climb_box(self.stage.world, self.box, speed * TICK, fenced=self.fenced)
        side = self.move(self.vx * TICK, 0)
        return side._replace(y=hit.y) if side else hit

    @property
    def on_ladder(self) -> bool:
        """Whether it is before a ladder, or stands on the top of one."""
        return on_ladder(self.stage.world, self.box)

    @property
    def on_platform(self) -> bool:
        """Whether it stands on something that it can drop through."""
        return on_platform(self.stage.world, self.box)

    def blocked(self, dx: float = 0.0, dy: float = 0.0) -> bool:
        """Whether its box would overlap a solid block at this offset, or have fallen onto a platform.

        `blocked(0, 0.01)` is true on the ground.
        """
        world, box = self.stage.world, Box(self.x + dx, self.y + dy, self.width, self.height)
        if overlaps_rock(world, box, fenced=self.fenced):
            return True
        return dy > 0 and lands_on_platform(world, box._replace(y=self.y), dy)

    def block_at(self, dx: float = 0.0, dy: float = 0.0) -> int:
        """The block at this offset from its centre. The open part of a slope or a half block is air."""
        check_numbers("an offset", dx, dy)
        world, x, y = self.stage.world, self.x + dx, self.y + dy
        is_open = world.has_shapes and not is_solid_at(world.shape(floor(x), floor(y)), x % 1, y % 1)
        return Block.AIR.value if is_open else world.block(floor(x), floor(y))

    def liquid_at(self, dx: float = 0.0, dy: float = 0.0) -> int:
        """The liquid that covers the point at this offset from its centre, or 0."""
        check_numbers("an offset", dx, dy)
        world, x, y = self.stage.world, floor(self.x + dx), self.y + dy
        is_in_block = world.has_shapes and world.theme.solid.item(self.block_at(dx, dy))
        return world.liquid(x, floor(y)) if y >= _surface(world, x, floor(y)) and not is_in_block else 0

    def submerged(self, liquid: int | str | None = None) -> float:
        """The share of its height, from 0 to 1, that is in this liquid, or by default in any."""
        check_box(self.box)
        world, x, top = self.stage.world, floor(self.x), self.y - self.height / 2
        wanted = None if liquid is None else world.theme.liquid_id(liquid)
        if not (world.has_liquid and self.height):
            return 0.0
        bottom, wet = top + self.height, 0.0
        for row in range(floor(top), floor(bottom) + 1):
            if wanted in (None, world.liquid(x, row)):
                wet += max(min(bottom, row + 1) - max(top, _surface(world, x, row)), 0)
        return min(round(wet / self.height, 9), 1.0)

    def touching(self, kind: type[A]) -> list[A]:
        """The other actors of a class whose boxes overlap its own."""
        return [other for other in self.stage.overlapping(self.box, kind) if other is not self]

    def remove(self) -> None:
        self.stage.remove(self)

    def picture(self) -> Image.Image | None:
        """Its image, or the frame that its animation has reached."""
        return None if self.image is None else image_at(self.image, self.age)

    def sprites(self, x: float, y: float) -> Iterable[Sprite]:
        if (image := self.picture()) is None:
            return ()
        height = self.height * self.scale
        width = height * image.width / image.height
        normal = None if self.normal is None else image_at(self.normal, self.age)
        style = self.angle, self.flip, self.tint, self.lit, self.front, normal, self.shadow, self.blend
        return (Sprite(image, x, y, width, height, *style),)

    def lights(self, x: float, y: float) -> Iterable[Light]:
        if not self.glow:
            return ()
        *colour, alpha = rgba(self.glow_colour)
        dimmed = [part * alpha / 255 for part in colour]
        if self.glow_spread >= 360:  # With no direction, it costs nothing while the actor turns on the spot.
            return (Light(x, y, self.glow, dimmed),)
        direction = self.angle + (180 - self.glow_direction if self.flip else self.glow_direction)
        return (Light(x, y, self.glow, dimmed, direction, self.glow_spread),)

    # A type checker that saw this method would allow any attribute, even a misspelt one.
    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            if name in _BOX_FIELDS:
                check_numbers("an actor's place and size", value)
                if self.alive:
                    self.stage.neighbours.moved[self] = None
            object.__setattr__(self, name, value)


def _surface(world: World, x: int, y: int) -> float:
    """The y of the surface of a cell's liquid, or of the cell's bottom if it has none."""
    if (level := world.level(x, y)) and world.has_shapes:
        level += FLOOR_LEVELS.item(world.shape(x, y))
    return y + 1 - level / FULL
