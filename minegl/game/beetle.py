"""The cave beetle. It hurts only in a charge, and it always rears up first."""

from collections.abc import Iterator
from enum import Enum, auto
from math import floor, hypot, sin

import numpy as np
from PIL import Image

from minegl import Block, Rect, Sprite
from minegl.game import effects
from minegl.game.mine import Mine, MineActor
from minegl.game.miner import FALL_SPEED, GRAVITY, Miner
from minegl.game.prospect import dry_floors
from minegl.kit import TICK, Animation, is_solid, load_image, raycast

# Speeds are in blocks a second, times in seconds and lengths in blocks.
PROWL_SPEED, CHARGE_SPEED, HOP_SPEED, BOUNCE_SPEED = 1.5, 8.0, 10.0, 12.0
REAR_TIME, CHARGE_TIME, HELPLESS_TIME, CALM_TIME = 0.9, 1.2, 4.0, 1.5
SIGHT = 7
BOUNTY = 3  # It is worth as much as this many blocks of gold.
LEAST_DEPTH, MOST_BEETLES = 30, 3
NEAREST_BIRTH, FURTHEST = 17, 26  # They come out beyond the lamp's reach, and are forgotten further off.

WALK = Animation.from_strip("beetle_walk", fps=9)


class Mood(Enum):
    PROWLING = auto()
    REARING = auto()
    CHARGING = auto()
    HELPLESS = auto()


class Beetle(MineActor):
    width, height, scale, layer, front, shadow = 0.9, 0.6, 2.6, 1, True, True
    mood = Mood.PROWLING
    _mood_for = CALM_TIME

    @property
    def ahead(self) -> int:
        return -1 if self.flip else 1

    def act(self) -> None:
        if hypot(self.x - self.stage.camera.x, self.y - self.stage.camera.y) > NEAREST_BIRTH:
            return  # It sleeps until he is near.
        self._mood_for += TICK
        self.vx, self.vy = 0.0, min(self.vy, FALL_SPEED)
        if self.mood is Mood.PROWLING:
            self._prowl()
        elif self.mood is Mood.CHARGING:
            self._charge()
        elif self.mood is Mood.REARING and self._mood_for > REAR_TIME:
            self._become(Mood.CHARGING)
        elif self.mood is Mood.HELPLESS and self._mood_for > HELPLESS_TIME:
            self._become(Mood.PROWLING)
        if self.fly(GRAVITY).x and self.mood is Mood.CHARGING:
            self._tip_over()
        for miner in self.touching(Miner):
            self._meet(miner)
        if self.alive and self.liquid_at():
            self.defeat()

    def defeat(self) -> None:
        self.remove()
        self.stage.progress.beetles += 1
        self.stage.gain(BOUNTY, self.x, self.y)

    def _become(self, mood: Mood) -> None:
        self.mood, self._mood_for = mood, 0.0

    def _prowl(self) -> None:
        mine, (x, y) = self.stage, self.cell
        prey = next(filter(self._sees, mine.actors(Miner)), None)
        if prey and self._mood_for > CALM_TIME:
            self.flip = prey.x < self.x
            if not self._torch_ahead():
                self._become(Mood.REARING)
                mine.speaker.play("hiss")
                mine.hints.offer("beetle")
                return
            self._become(Mood.PROWLING)
        if self.blocked(0, 0.01):
            front = floor(self.x + 0.55 * self.ahead)
            step, wall = (is_solid(mine.world, front, row) for row in (y, y - 1))
            pit = not any(is_solid(mine.world, front, y + down) for down in (0, 1, 2))
            wet = mine.world.liquid(front, y) or mine.world.liquid(front, y + 1)
            if (step and (wall or is_solid(mine.world, x, y - 1))) or pit or wet or self._torch_ahead():
                self.flip = not self.flip
            elif step:
                self.vy = -HOP_SPEED
        self.vx = PROWL_SPEED * self.ahead

    def _charge(self) -> None:
        """It stops for a torch, but not for a pit or a pool."""
        if self._mood_for > CHARGE_TIME or self._torch_ahead():
            self._become(Mood.PROWLING)
            return
        self.vx = CHARGE_SPEED * self.ahead
        if self.stage.ticks % 6 == 0:
            self.stage.burst(effects.DUST, self.x, self.y + 0.2)

    def _tip_over(self) -> None:
        self._become(Mood.HELPLESS)
        self.vy = -HOP_SPEED / 2
        self.stage.speaker.play("land")
        self.stage.burst(effects.SPARKS, self.x, self.y)

    def _meet(self, miner: Miner) -> None:
        if self.mood is Mood.HELPLESS:
            if self._mood_for > 0.3:
                self.defeat()
        elif miner.vy > 0 and miner.y < self.y - 0.2:
            miner.vy = -BOUNCE_SPEED
            self._tip_over()
        elif self.mood is Mood.CHARGING:
            miner.hurt("A beetle", self.x)
            self._become(Mood.PROWLING)

    def _sees(self, miner: Miner) -> bool:
        dx, dy = miner.x - self.x, miner.y - self.y
        return abs(dx) < SIGHT and abs(dy) < 1.3 and not raycast(self.stage.world, self.x, self.y, dx, dy)

    def _torch_ahead(self) -> bool:
        return any(self.block_at(dx * self.ahead, dy) == Block.TORCH for dx in (1, 2) for dy in (-1, 0, 1))

    def picture(self) -> Image.Image:
        return WALK.at(self.age * (1 if self.mood is Mood.PROWLING else 3))

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        angry = self.mood in (Mood.REARING, Mood.CHARGING)
        self.lit, self.angle = not angry, 0.0  # An attack shows even in the dark.
        if self.mood is Mood.HELPLESS:
            self.angle = 180 + 8 * sin(12 * self.age)
        elif self.mood is Mood.REARING:
            self.angle, y = -self.ahead * (24 + 3 * sin(50 * self.age)), y - 0.15
            yield Sprite(load_image("alarm"), x, y - 1, 0.7, 0.7, lit=False, front=True)
        for body in super().sprites(x, y):
            yield body
            if self.mood is not Mood.HELPLESS:
                yield body._replace(image=load_image("beetle_glow"), lit=False, shadow=False)


def keep_beetles_near(mine: Mine, x: int, y: int) -> None:
    """Forget the beetles that are far from this cell, and let a new one out on a floor with no torch near."""
    for beetle in mine.actors(Beetle):
        if hypot(beetle.x - x, beetle.y - y) > FURTHEST:
            beetle.remove()
    if y - mine.world.ground < LEAST_DEPTH or len(mine.actors(Beetle)) >= MOST_BEETLES:
        return
    xs, ys = dry_floors(mine.world, Rect(x - 20, y - 4, 41, 20), room=2)
    if (places := np.flatnonzero(np.hypot(xs - x, ys - y) >= NEAREST_BIRTH)).size:
        place = places[mine.random.randrange(places.size)]
        floor_x, floor_y = int(xs[place]), int(ys[place])
        if Block.TORCH not in mine.world.blocks(*Rect(floor_x, floor_y, 1, 1).grown(SIGHT)):
            mine.add(Beetle(floor_x + 0.5, floor_y + 1 - Beetle.height / 2))
