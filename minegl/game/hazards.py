"""What can hurt: stone that has been undermined, and dynamite."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, hypot, isinf, sin

from PIL import Image, ImageChops

from minegl import Block, Theme
from minegl.game import effects
from minegl.game.mine import MineActor
from minegl.game.miner import FALL_SPEED, GRAVITY, Miner
from minegl.kit import Voice, is_solid, load_image
from minegl.render import Sprite

SHAKE_TIME = 1.2  # Seconds. A miner who keeps tunnelling is out from under the stone in time.
FUSE_TIME = 2.2  # Seconds.
CHAIN_DELAY = 0.15  # Seconds until a stick goes off that is caught in another's blast.
BLAST_RADIUS = 3.2  # Blocks.
HARM_RADIUS = 2.7  # It lies inside the crater, so that a miner who looks clear is clear.


class Boulder(MineActor):
    """While it shakes it is still a block, and can be dug away. Then it falls and shatters."""

    width, height, scale, layer, front = 0.8, 0.98, 1.1, 1, True

    def act(self) -> None:
        mine, (x, y) = self.stage, self.cell
        if self.age < SHAKE_TIME:
            if mine.world.block(x, y) != Block.STONE:
                self.remove()
            elif mine.ticks % 7 == 0:
                mine.burst(effects.TRICKLE, self.x + 0.35 * sin(mine.ticks), self.y + 0.5)
            return
        if mine.world.block(x, y) == Block.STONE:
            mine.world.set_block(x, y, Block.AIR)
            if not (is_solid(mine.world, x - 1, y - 1) or is_solid(mine.world, x + 1, y - 1)):
                mine.undermine(x, y - 1)  # With no rock beside it, the stone above falls too.
        self.vy = min(self.vy, FALL_SPEED)
        landed, victims = self.fly(GRAVITY), [miner for miner in self.touching(Miner) if miner.y > self.y]
        for miner in victims:
            miner.hurt(self.x)
        if landed or victims:
            mine.speaker.play("crumble")
            mine.burst(effects.debris(mine.world.theme.blocks[Block.STONE].colour, 14), self.x, self.y)
            mine.burst(effects.DUST, self.x, self.y + 0.4)
            self.remove()

    def picture(self) -> Image.Image:
        return _boulder_image(self.stage.world.theme)

    def sprites(self, x: float, y: float) -> Iterable[Sprite]:
        self.angle = 0.0
        if self.age < SHAKE_TIME:  # It shakes ever harder until it falls.
            strength = self.age / SHAKE_TIME
            self.angle = 5 * strength * sin(self.age * 37)
            x += (0.025 + 0.05 * strength) * sin(self.age * 55)
        return super().sprites(x, y)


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
        for other in mine.actors(Dynamite):
            if hypot(other.x - self.x, other.y - self.y) <= BLAST_RADIUS:
                other.age = max(other.age, FUSE_TIME - CHAIN_DELAY)
        for miner in mine.actors(Miner):
            if hypot(miner.x - self.x, miner.y - self.y) <= HARM_RADIUS:
                miner.hurt(self.x)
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
