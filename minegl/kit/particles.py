"""Debris, sparks and smoke. They are only for show, and draw on a random stream of their own."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, radians, sin
from random import Random
from typing import NamedTuple

from PIL import Image

from minegl.colours import AnyColour, Colour, rgb
from minegl.kit.images import Source, load_image
from minegl.render import Sprite

MOST = 2000  # alive at once; past it the oldest go


@dataclass(frozen=True)
class Spray:
    """A kind of burst. Each particle gets from half to all of the speed, the life and the size."""

    image: Source = "chip"
    count: int = 12
    colour: AnyColour = "white"
    size: float = 0.25
    """Blocks."""
    speed: float = 5.0
    """Blocks a second."""
    direction: float = 0.0
    """Degrees clockwise from straight up."""
    spread: float = 360.0
    gravity: float = 25.0
    life: float = 0.6
    """Seconds."""
    growth: float = 0.0
    """The share of its size that a particle gains over its life."""
    lit: bool = True


class _Particle(NamedTuple):
    spray: Spray
    image: Image.Image
    colour: Colour
    born: float
    life: float
    x: float
    y: float
    vx: float
    vy: float
    size: float
    spin: float


class Particles:
    """A particle's place is a function of time, so it costs nothing until it is drawn."""

    def __init__(self) -> None:
        self._alive: list[_Particle] = []
        self._random = Random(0)

    def burst(self, spray: Spray, x: float, y: float, now: float) -> None:
        image, colour, between = load_image(spray.image), rgb(spray.colour), self._random.uniform
        self._alive = [old for old in self._alive[-MOST:] if now < old.born + old.life]
        for _ in range(spray.count):
            heading = radians(spray.direction + spray.spread * between(-0.5, 0.5))
            speed, life, size = (most * between(0.5, 1) for most in (spray.speed, spray.life, spray.size))
            vx, vy = speed * sin(heading), -speed * cos(heading)
            self._alive.append(
                _Particle(spray, image, colour, now, life, x, y, vx, vy, size, between(-400, 400))
            )

    def sprites(self, now: float) -> Iterator[Sprite]:
        for spray, image, colour, born, life, x, y, vx, vy, size, spin in self._alive:
            if 0 <= (age := now - born) < life:
                spent, fall = age / life, spray.gravity * age / 2
                side, tint = size * (1 + spray.growth * spent), (*colour, int(255 * (1 - spent**3)))
                angle = spin * (age + 1)
                yield Sprite(
                    image,
                    x + vx * age,
                    y + (vy + fall) * age,
                    side,
                    side,
                    angle,
                    False,
                    tint,
                    spray.lit,
                    True,
                )
