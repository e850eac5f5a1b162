"""Debris, sparks and smoke. They have random numbers of their own, so they never change a replay."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, radians, sin
from random import Random
from typing import NamedTuple

from minegl.colours import AnyColour, rgba
from minegl.kit.images import Animation, Source, image_at
from minegl.limits import FARTHEST, check_numbers
from minegl.render.sprites.sprite import Sprite

MOST_PARTICLES = 2000  # Beyond this many at once, the oldest are dropped.
MOST_SPIN = 400  # Degrees a second.


@dataclass(frozen=True)
class Spray:
    """A kind of burst. Each particle gets from half to all of the speed, the life and the size."""

    image: Source | Animation = "chip"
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

    def __post_init__(self) -> None:
        check_numbers("a spray's count", self.count)
        for name in ("size", "speed", "direction", "spread", "gravity", "life", "growth"):
            check_numbers(f"a spray's {name}", getattr(self, name), most=FARTHEST)


class _Particle(NamedTuple):
    spray: Spray
    colour: tuple[int, int, int, int]
    born: float
    life: float
    x: float
    y: float
    vx: float
    vy: float
    size: float
    spin: float

    def sprite(self, age: float) -> Sprite:
        spray, spent = self.spray, age / self.life
        x = self.x + self.vx * age
        y = self.y + (self.vy + spray.gravity * age / 2) * age
        side = self.size * (1 + spray.growth * spent)
        angle = self.spin * (age + 1)  # The extra second starts each particle at an angle of its own.
        red, green, blue, alpha = self.colour
        tint = red, green, blue, int(alpha * (1 - spent**3))
        return Sprite(image_at(spray.image, age), x, y, side, side, angle, False, tint, spray.lit, True)


class Particles:
    """A particle's place is a function of time, so it costs nothing until it is drawn."""

    def __init__(self) -> None:
        self._alive: list[_Particle] = []
        self._random = Random(0)

    def burst(self, spray: Spray, x: float, y: float, now: float) -> None:
        check_numbers("the place of a burst", x, y)
        image_at(spray.image, 0)  # This makes a misspelt image fail here, and not in the next frame.
        colour, between = rgba(spray.colour), self._random.uniform
        alive = [old for old in self._alive if now < old.born + old.life]
        for _ in range(min(spray.count, MOST_PARTICLES)):
            heading = radians(spray.direction + spray.spread * between(-0.5, 0.5))
            speed, life, size = (most * between(0.5, 1) for most in (spray.speed, spray.life, spray.size))
            vx, vy, spin = speed * sin(heading), -speed * cos(heading), between(-MOST_SPIN, MOST_SPIN)
            alive.append(_Particle(spray, colour, now, life, x, y, vx, vy, size, spin))
        self._alive = alive[-MOST_PARTICLES:]

    def sprites(self, now: float) -> Iterator[Sprite]:
        for particle in self._alive:
            if 0 <= (age := now - particle.born) < particle.life:
                yield particle.sprite(age)
