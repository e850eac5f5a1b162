"""What falls or is thrown: undermined stone, dynamite and flasks of water."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, hypot, isinf, sin

from PIL import Image, ImageChops

from minegl import Block, Rect, Sprite, Theme
from minegl.game import effects
from minegl.game.beetle import Beetle
from minegl.game.mine import MineActor
from minegl.game.miner import FALL_SPEED, GRAVITY, Miner
from minegl.game.pick import CRACKS
from minegl.kit import Voice, is_solid, load_image

SHAKE_TIME = 2.0  # Seconds.
HELD_AT = 0.3  # A stone's shaking goes no further than this many seconds while the miner digs under it.
LONGEST_DROP = 4  # After this many rows a stone breaks up, so none comes from out of sight.
FUSE_TIME = 2.2  # Seconds.
CHAIN_DELAY = 0.15  # Seconds until a stick goes off that is caught in another's blast.
BLAST_RADIUS = 3.2  # Blocks.
HARM_RADIUS = 2.7  # It lies inside the crater, so that a miner who looks clear is clear.


class Boulder(MineActor):
    """While it shakes it is still a block, and can be dug away. Then it falls and shatters."""

    width, height, scale, layer, front = 0.8, 0.98, 1.1, 1, True

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self._top = y

    def act(self) -> None:
        self._shake() if self.age < SHAKE_TIME else self._fall()

    def _shake(self) -> None:
        mine = self.stage
        if mine.world.block(*self.cell) != Block.STONE:
            self.remove()
        elif mine.ticks % 7 == 0:
            mine.burst(effects.TRICKLE, self.x + 0.35 * sin(mine.ticks), self.y + 0.5)
        if any(miner.pick.swinging for miner in self._miners_under(1.5)):
            self.age = min(self.age, HELD_AT)

    def _miners_under(self, across: float) -> list[Miner]:
        """Those who are within its drop, and less than this far to one side."""
        miners = self.stage.actors(Miner)
        return [
            one for one in miners if abs(one.x - self.x) < across and 0 < one.y - self.y < LONGEST_DROP + 1
        ]

    def _fall(self) -> None:
        mine, (x, y) = self.stage, self.cell
        if mine.world.block(x, y) == Block.STONE:
            mine.world.set_block(x, y, Block.AIR)
            if not (is_solid(mine.world, x - 1, y - 1) or is_solid(mine.world, x + 1, y - 1)):
                mine.undermine(x, y - 1)  # With no rock beside it, the stone above falls too.
        self.vy = min(self.vy, FALL_SPEED)
        landed, victims = self.fly(GRAVITY), [miner for miner in self.touching(Miner) if miner.y > self.y]
        for miner in victims:
            miner.hurt("Falling stone", self.x)
        for beetle in self.touching(Beetle):
            beetle.defeat()
        if landed or victims or self.y - self._top > LONGEST_DROP - 1:
            mine.speaker.play("crumble")
            mine.burst(effects.debris(mine.world.theme.blocks[Block.STONE].colour, 14), self.x, self.y)
            mine.burst(effects.DUST, self.x, self.y + 0.4)
            self.remove()

    def picture(self) -> Image.Image:
        return _boulder_image(self.stage.world.theme)

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        self.angle = 0.0
        if self.age < SHAKE_TIME:  # It shakes ever harder until it falls.
            strength = self.age / SHAKE_TIME
            self.angle = 5 * strength * sin(self.age * 37)
            x += (0.025 + 0.05 * strength) * sin(self.age * 55)
        yield from super().sprites(x, y)
        yield Sprite(CRACKS.at(0.3 + 0.3 * self.age), x, y, 0.95, 0.95, self.angle, front=True)
        if SHAKE_TIME / 4 < self.age < SHAKE_TIME and self._miners_under(0.8):
            yield Sprite(load_image("alarm"), x, y, 0.6, 0.6, lit=False, front=True)


class Splash(MineActor):
    """A flask in flight. It spills where it lands."""

    image, width, height, scale, layer, front = "flask", 0.3, 0.3, 2, 3, True

    def act(self) -> None:
        self.angle += 12
        if self.fly(GRAVITY / 2) or self.liquid_at(0, 0.6):
            mine, (x, y) = self.stage, self.cell
            for column in (x - 1, x, x + 1):
                if column == x or not mine.world.liquid(column, y):
                    mine.world.pour(column, y, 1, 1, "water")
            mine.speaker.play("splash")
            mine.burst(effects.DROPS, self.x, self.y)
            self.remove()


class Dynamite(MineActor):
    image = "dynamite"
    width, height, scale, layer, front = 0.4, 0.5, 1.25, 3, True
    glow, glow_colour = 2.5, (255, 170, 90)
    _hiss: Voice | None = None

    def act(self) -> None:
        mine = self.stage
        self._hiss = self._hiss or mine.speaker.play("fuse", loop=True)
        self.vy = min(self.vy, FALL_SPEED)
        if self.fly(GRAVITY, bounce=0.3).y:
            self.vx *= 0.6
        self.lit = sin(8 * self.age**2.2) < 0  # It blinks ever faster.
        self.scale = Dynamite.scale * (1.0 if self.lit else 1.15)
        if mine.ticks % 2:
            mine.burst(effects.FUSE_SPARK, self.x + 0.08, self.y - 0.28)
        if self.age >= FUSE_TIME:
            self._explode()

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield from super().sprites(x, y)
        side, tint = 2 * HARM_RADIUS, (*effects.DANGER, round(70 + 150 * min(self.age / FUSE_TIME, 1)))
        yield Sprite(load_image("ring"), x, y, side, side, 30 * self.age, tint=tint, lit=False, front=True)

    def remove(self) -> None:
        if self._hiss:
            self._hiss.stop()
        super().remove()

    def _explode(self) -> None:
        mine, (middle_x, middle_y), reach = self.stage, self.cell, ceil(BLAST_RADIUS)
        self.remove()
        # It digs from the top down, so that only the new roof is undermined.
        for y in range(middle_y - reach, middle_y + reach + 1):
            for x in range(middle_x - reach, middle_x + reach + 1):
                inside = hypot(x - middle_x, y - middle_y) <= BLAST_RADIUS
                if inside and mine.world.block(x, y) != Block.AIR and not isinf(mine.hardness(x, y)):
                    mine.break_block(x, y, chips=3)
        mine.world.smooth(*Rect(middle_x, middle_y, 1, 1).grown(reach + 1))
        for other in mine.actors(Dynamite):
            if hypot(other.x - self.x, other.y - self.y) <= BLAST_RADIUS:
                other.age = max(other.age, FUSE_TIME - CHAIN_DELAY)
        for miner in mine.actors(Miner):
            if hypot(miner.x - self.x, miner.y - self.y) <= HARM_RADIUS:
                miner.hurt("Dynamite", self.x)
        for beetle in mine.actors(Beetle):
            if hypot(beetle.x - self.x, beetle.y - self.y) <= BLAST_RADIUS:
                beetle.defeat()
        mine.add(effects.Flash(self.x, self.y, BLAST_RADIUS))
        mine.speaker.play("blast")
        mine.shake(0.3)


@lru_cache(maxsize=2)
def _boulder_image(theme: Theme) -> Image.Image:
    """One block's worth of the theme's own stone, cut to a boulder's shape."""
    texture, shape = theme.blocks[Block.STONE].texture, load_image("boulder")
    stone = texture.frames(texture.image)[0]
    side = min(stone.width / texture.scale, *stone.size)
    resample = Image.Resampling.NEAREST if theme.pixel_art else Image.Resampling.BICUBIC
    return ImageChops.multiply(stone.resize(shape.size, resample, (0, 0, side, side)), shape)
